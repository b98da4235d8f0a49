// Uncovers the strides in subscripts that are written as lookups.
//
// A frontend writes `x[:, ids]` with a tensor of indices for every axis, and
// `arange` for those that it keeps. Kernels would gather along all of them. So
// a range is replaced by the index of the loop that reads it.

#include "Rewrites.h"

#include "Analysis/IndexFormula.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace ridge;
using linalg::GenericOp;

static bool hasLookup(GenericOp op) {
  return !op.getBlock()->getOps<tensor::ExtractOp>().empty();
}

Value ridge::createIndex(ImplicitLocOpBuilder &b, AffineExpr formula,
                         unsigned count) {
  SmallVector<Value> loops;
  for (unsigned d = 0; d < count; ++d)
    loops.push_back(formula.isFunctionOfDim(d) ? linalg::IndexOp::create(b, d)
                                               : Value());
  return affine::expandAffineExpr(b, b.getLoc(), formula, loops, {});
}

GenericOp ridge::simplifyLookups(GenericOp op) {
  if (!hasLookup(op))
    return op;
  Block &body = *op.getBlock();
  auto isOutside = [&](Value value) { return value.getParentBlock() != &body; };
  for (Operation &inner : llvm::make_early_inc_range(body))
    if (isa<arith::ConstantOp, tensor::DimOp>(inner) &&
        llvm::all_of(inner.getOperands(), isOutside))
      inner.moveBefore(op);

  auto b = ImplicitLocOpBuilder::atBlockBegin(op.getLoc(), &body);
  for (OpOperand *input : op.getDpsInputOperands()) {
    BlockArgument element = op.getMatchingBlockArgument(input);
    if (AffineExpr formula = readRange(
            input->get(), op.getMatchingIndexingMap(input).getResults()))
      element.replaceAllUsesWith(getValueOrCreateCastToIndexLike(
          b, op.getLoc(), element.getType(),
          createIndex(b, formula, op.getNumLoops())));
  }
  // Without the inputs that it no longer reads, their producers are dead.
  IRRewriter rewriter(op);
  return linalg::deduplicateOperandsAndRemoveDeadResults(
             rewriter, op, /*removeOutputs=*/false)
      .value_or(op);
}
