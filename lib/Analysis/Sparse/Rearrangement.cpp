// Looks through the ops that only change how a tensor is indexed.

#include "Rearrangement.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;

static ArrayRef<int64_t> shapeOf(Value value) {
  return cast<ShapedType>(value.getType()).getShape();
}

static SmallVector<int64_t> withoutOnes(ArrayRef<int64_t> shape) {
  return llvm::filter_to_vector(shape, [](int64_t size) { return size != 1; });
}

static bool yieldsItsInput(linalg::LinalgOp op) {
  Block *body = op.getBlock();
  return llvm::hasSingleElement(*body) &&
         body->getTerminator()->getOperand(0) == body->getArgument(0);
}

OpOperand *ridge::getRearrangedInput(Operation *op) {
  if (!op || op->getNumResults() != 1 ||
      llvm::any_of(op->getOperandTypes(), isEncoded) ||
      isEncoded(op->getResult(0).getType()))
    return nullptr;
  if (isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op))
    return withoutOnes(shapeOf(op->getOperand(0))) ==
                   withoutOnes(shapeOf(op->getResult(0)))
               ? &op->getOpOperand(0)
               : nullptr;
  auto copy = dyn_cast<linalg::LinalgOp>(op);
  if (!copy || !copy.isSingleInputOutput() || !yieldsItsInput(copy) ||
      !copy.isAllParallelLoops() ||
      !isa<RankedTensorType>(op->getOperand(0).getType()))
    return nullptr;
  SmallVector<AffineMap> maps = copy.getIndexingMapsArray();
  return maps[0].isProjectedPermutation(true) && maps[1].isPermutation()
             ? &op->getOpOperand(0)
             : nullptr;
}

/// From the indices of the result of `op` to those of its `input`.
static AffineMap getInputMap(Operation *op, OpOperand *input) {
  if (auto copy = dyn_cast<linalg::LinalgOp>(op))
    return copy.getMatchingIndexingMap(input).compose(
        inversePermutation(copy.getIndexingMapsArray().back()));
  ArrayRef<int64_t> result = shapeOf(op->getResult(0));
  SmallVector<AffineExpr> subscripts;
  Builder b(op->getContext());
  unsigned dim = 0;
  for (int64_t size : shapeOf(input->get())) {
    while (size != 1 && result[dim] == 1)
      ++dim;
    subscripts.push_back(size == 1 ? b.getAffineConstantExpr(0)
                                   : b.getAffineDimExpr(dim++));
  }
  return AffineMap::get(result.size(), 0, subscripts, op->getContext());
}

void ridge::traceToSource(Value &value, AffineMap &map) {
  while (OpOperand *input = getRearrangedInput(value.getDefiningOp())) {
    map = getInputMap(input->getOwner(), input).compose(map);
    value = input->get();
  }
}
