// What the rewrites of quantized ops share.

#include "Rewriting.h"

#include "ridge/Planning/Precision/QuantizedAttr.h"

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace ridge;

linalg::GenericOp quantization::supersede(linalg::LinalgOp op,
                                          ValueRange inputs,
                                          ArrayRef<AffineMap> maps,
                                          ArrayRef<utils::IteratorType> kinds) {
  OpBuilder b(op);
  auto generic =
      linalg::GenericOp::create(b, op.getLoc(), op->getResultTypes(), inputs,
                                op.getDpsInits(), maps, kinds);
  generic.getRegion().takeBody(op->getRegion(0));
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName().strref().contains('.') &&
        !attribute.getName().strref().starts_with("linalg."))
      generic->setAttr(attribute.getName(), attribute.getValue());
  op->replaceAllUsesWith(generic);
  return generic;
}

void quantization::markQuantized(Operation *op, DictionaryAttr record) {
  for (StringRef stale : {"ridge.schedule", "ridge.cost"})
    op->removeAttr(stale);
  op->setAttr(kQuantizedAttrName, record);
}

void quantization::eraseWithProducers(Operation *op) {
  llvm::SetVector<Operation *> dead;
  dead.insert(op);
  while (!dead.empty()) {
    op = dead.pop_back_val();
    llvm::SetVector<Operation *> producers;
    for (Value operand : op->getOperands())
      if (Operation *producer = operand.getDefiningOp())
        producers.insert(producer);
    ml_program::GlobalOp global;
    if (auto name = op->getAttrOfType<SymbolRefAttr>("global"))
      global =
          SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(op, name);
    op->erase();
    if (global && global.isPrivate() &&
        global.symbolKnownUseEmpty(global->getParentOp()))
      global.erase();
    for (Operation *producer : producers)
      if (producer->use_empty() && producer->getNumResults() == 1 &&
          (isOpTriviallyDead(producer) ||
           ConstantView::get(producer->getResult(0))))
        dead.insert(producer);
  }
}
