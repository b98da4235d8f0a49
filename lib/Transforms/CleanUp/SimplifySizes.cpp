// Gives equal sizes one value, and simplifies the ops that depend on them.

#include "DynamicMoves.h"

#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

#include <map>

using namespace mlir;
using namespace ridge;

namespace {
/// Erases no op that has results, so the values that it knows stay valid.
class Simplifier : OpBuilder::Listener {
public:
  explicit Simplifier(MLIRContext *context) : b(context, this) {}

  void simplify(Operation *op);

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    sizes.visit(op);
  }
  void useFirstEqual(OpOperand &use);
  std::optional<bool> decide(arith::CmpIOp compare) const;
  Value rewrite(Operation *op);
  void simplifyAssert(cf::AssertOp assertion);

  OpBuilder b;
  SizeAlgebra sizes;
  std::map<std::pair<Size, bool>, Value> firstValues;
  DenseSet<Value> asserted;
};
} // namespace

void Simplifier::useFirstEqual(OpOperand &use) {
  std::optional<Size> size = sizes.get(use.get());
  // A constant in place of a dynamic size would call for other types.
  if (size && !size->unknowns.empty())
    use.set(firstValues
                .try_emplace({*size, use.get().getType().isIndex()}, use.get())
                .first->second);
}

std::optional<bool> Simplifier::decide(arith::CmpIOp compare) const {
  std::optional<Size> left = sizes.get(compare.getLhs()),
                      right = sizes.get(compare.getRhs());
  if (!left || !right || right->factor != 0)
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

void Simplifier::simplifyAssert(cf::AssertOp assertion) {
  Value condition = assertion.getArg();
  if (matchPattern(condition, m_One()) || !asserted.insert(condition).second)
    return assertion.erase();
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare || compare.getPredicate() != arith::CmpIPredicate::eq)
    return;
  std::optional<Size> left = sizes.get(compare.getLhs()),
                      right = sizes.get(compare.getRhs());
  if (left && right)
    sizes.assumeEqual(*left, *right);
}

void Simplifier::simplify(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    useFirstEqual(use);
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    return simplifyAssert(assertion);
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
