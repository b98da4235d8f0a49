// Counts ops on sparse tensors by what is stored.

#include "SparseWork.h"

#include "ridge/Analysis/Sparse/SparseCost.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

bool cost::hasSparseTensors(Operation *op) {
  return sparse_tensor::hasAnySparseOperandOrResult(op);
}

OpWork SparseCounter::count(Operation *op, const OpWork &dense,
                            const ScalarMix &iteration) {
  SmallVector<int64_t> loopSizes;
  for (const Count &extent : dense.extents) {
    if (!extent.isNumber())
      return OpWork::unknown(
          "a size is dynamic; dynamic-size can give it a value");
    loopSizes.push_back(*extent);
  }
  auto linalgOp = cast<linalg::LinalgOp>(op);
  llvm::Expected<SparseCost> cost = getSparseCost(
      linalgOp, analysis, model.target(), model.threads(), loopSizes);
  if (!cost)
    return OpWork::unknown(toString(cost.takeError()));

  OpWork work;
  work.extents = dense.extents;
  work.body = dense.body;
  work.sparse = {cost->demand, cost->description};
  Count iterations = Count::fromReal(cost->iterations);
  work.compute(iteration, iterations);
  for (OpWork::Use use : dense.uses) {
    Value operand = use.value;
    if (operand.getDefiningOp() == op)
      operand = linalgOp.getTiedOpOperand(cast<OpResult>(operand))->get();
    size_t index = llvm::find(op->getOperands(), operand) - op->operand_begin();
    if (index < cost->storedBytes.size() && cost->storedBytes[index])
      use.bytes = Count::fromReal(*cost->storedBytes[index]);
    else if (!use.isWrite)
      // As in a gather, each iteration reads at most one element.
      use.bytes = Count::min(use.bytes,
                             iterations * bytesPerElement(operand.getType()));
    (use.isWrite ? work.counts.bytesWritten : work.counts.bytesRead) +=
        use.bytes;
    work.uses.push_back(use);
  }
  return work;
}
