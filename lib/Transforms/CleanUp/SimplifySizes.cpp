// Gives equal sizes one value, and simplifies the ops that depend on them.
//
// Frontends compute each dynamic size anew wherever they need it, as in
// `dim(%x, 0) * 24 / 24`, and guard it with asserts. One pass over the block
// replaces each size by the first value that is known to equal it. Comparisons
// then fold, repeated asserts go, and DynamicMoves.cpp can see what reshapes
// do.

#include "DynamicMoves.h"

#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;

namespace {
/// Erases no op that has results, so the values that it knows stay valid.
class Simplifier : OpBuilder::Listener {
public:
  explicit Simplifier(MLIRContext *context)
      : b(context, this), sizes(context) {}

  void simplify(Operation *op);

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    sizes.visit(op);
  }
  void useFirstEqual(OpOperand &use);
  std::optional<bool> decide(arith::CmpIOp compare);
  Value rewrite(Operation *op);

  OpBuilder b;
  SizeAlgebra sizes;
  /// By size, and by whether it is an index or an i64.
  DenseMap<std::pair<Size, unsigned>, Value> firstValues;
  DenseSet<Value> asserted;
};
} // namespace

void Simplifier::useFirstEqual(OpOperand &use) {
  Size size = sizes.get(use.get());
  // A constant in place of a dynamic size would call for other types.
  if (size && !isa<AffineConstantExpr>(size))
    use.set(firstValues
                .try_emplace({size, use.get().getType().isIndex()}, use.get())
                .first->second);
}

std::optional<bool> Simplifier::decide(arith::CmpIOp compare) {
  if (!sizes.get(compare.getLhs()) || !matchPattern(compare.getRhs(), m_Zero()))
    return std::nullopt;
  if (compare.getPredicate() == arith::CmpIPredicate::sge)
    return true;
  if (compare.getPredicate() == arith::CmpIPredicate::slt)
    return false;
  return std::nullopt;
}

/// A simpler value for the result of `op`, or null.
Value Simplifier::rewrite(Operation *op) {
  if (auto reshape = dyn_cast<tensor::ReshapeOp>(op))
    return regroup(b, reshape, sizes);
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return rewriteGatherAsMap(b, generic, sizes);
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    if (std::optional<bool> outcome = decide(compare))
      return arith::ConstantOp::create(b, op->getLoc(),
                                       b.getBoolAttr(*outcome));
  SmallVector<Value, 1> folded;
  if (isa_and_nonnull<arith::ArithDialect>(op->getDialect()) &&
      op->getNumResults() == 1 && op->getResult(0).getType().isIntOrIndex() &&
      succeeded(b.tryFold(op, folded)) && !folded.empty())
    return folded[0];
  return nullptr;
}

void Simplifier::simplify(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    useFirstEqual(use);
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    if (matchPattern(assertion.getArg(), m_One()) ||
        !asserted.insert(assertion.getArg()).second)
      return assertion.erase();
  b.setInsertionPoint(op);
  if (Value simpler = rewrite(op))
    return op->getResult(0).replaceAllUsesWith(simpler);
  sizes.visit(op);
}

void ridge::simplifySizes(Block &block) {
  Simplifier simplifier(block.getParentOp()->getContext());
  for (Operation &op : llvm::make_early_inc_range(block))
    simplifier.simplify(&op);
}
