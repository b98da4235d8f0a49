// Looks through the ops that only change how a tensor is indexed.

#include "Rearrangement.h"
#include "Analysis/DataMovement.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;

/// An encoding has a level for each axis, so it survives only the moves that
/// take every axis whole.
static bool keepsAxesWhole(Operation *op) {
  if (!isa<linalg::LinalgOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
          op) ||
      llvm::any_of(op->getOperandTypes(), isEncoded) ||
      llvm::any_of(op->getResultTypes(), isEncoded))
    return false;
  OpOperand *input = getMovedInput(op);
  AffineMap map = input ? getSourceMap(*input) : AffineMap();
  return map &&
         llvm::none_of(map.getResults(), llvm::IsaPred<AffineBinaryOpExpr>);
}

OpOperand *ridge::getRearrangedInput(Operation *op) {
  return op && keepsAxesWhole(op) ? getMovedInput(op) : nullptr;
}

void ridge::traceToSource(Value &value, AffineMap &map) {
  Route route = findSource(value, keepsAxesWhole);
  for (OpOperand *move : llvm::reverse(route.moves))
    map = getSourceMap(*move).compose(map);
  value = route.source;
}
