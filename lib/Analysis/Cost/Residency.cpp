// Estimates how much other data passes through the caches between two uses.

#include "Dataflow.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

static bool isKnown(const Batch &batch) {
  return batch.executions.isNumber() && batch.work.counts.areNumbers();
}

/// True for arguments and constants, which outlive a call.
static bool isExternal(Value storage, const Trace &trace) {
  if (Operation *op = storage.getDefiningOp())
    return !trace.rowsOf.contains(op) && !op->getNumOperands() &&
           !isa<memref::AllocOp, memref::AllocaOp, tensor::EmptyOp>(op);
  return isa<FunctionOpInterface>(storage.getParentBlock()->getParentOp());
}

/// The distinct bytes that one call touches.
static double workingSetBytes(const Trace &trace, const Count &temporaries) {
  llvm::MapVector<Value, double> touched;
  double largestOp = 0, callees = 0;
  for (const Batch &batch : llvm::make_filter_range(trace.batches, isKnown)) {
    if (batch.callee)
      callees += batch.work.counts.bytes();
    else
      largestOp = std::max(largestOp, batch.work.counts.bytes());
    for (const OpWork::Use &use : batch.work.uses)
      if (Value storage = storageOf(use.value); isExternal(storage, trace))
        touched[storage] += double(*use.bytes) * *batch.executions;
  }
  double total = callees + (temporaries.isNumber() ? *temporaries : largestOp);
  for (auto [storage, bytes] : touched) {
    auto type = cast<ShapedType>(storage.getType());
    double size = *bytesPerElement(type);
    if (type.hasStaticShape())
      for (int64_t extent : type.getShape())
        size *= extent;
    total += type.hasStaticShape() ? std::min(bytes, size) : bytes;
  }
  return total;
}

std::vector<RooflineOp> cost::findResidency(const Trace &trace,
                                            const Count &peakTemporaryBytes) {
  double workingSet = workingSetBytes(trace, peakTemporaryBytes);
  // Bytes moved before each row, counting each op once and counting all.
  std::vector<double> once = {0}, all = {0};
  for (size_t row = 0; row < trace.rows.size(); ++row) {
    double largest = 0, sum = 0;
    for (const Batch &batch :
         llvm::make_filter_range(trace.batchesOf(row), isKnown)) {
      largest = std::max(largest, batch.work.counts.bytes());
      sum += batch.work.counts.bytes() * *batch.executions;
    }
    once.push_back(once.back() + largest);
    all.push_back(all.back() + sum);
  }

  std::vector<RooflineOp> result;
  DenseMap<Value, size_t> lastRow;
  for (auto [row, op] : llvm::enumerate(trace.rows)) {
    Operation *loop = op->getParentOfType<LoopLikeOpInterface>();
    std::pair<size_t, size_t> loopRows = trace.rowsOf.lookup(loop);
    auto distanceOf = [&, row = row](OpWork::Use use) {
      Value storage = storageOf(use.value);
      // Each iteration uses the same data again.
      if (loop && !loop->isAncestor(use.value.getParentBlock()->getParentOp()))
        return once[loopRows.second] - once[loopRows.first];
      // A tile of a larger value has waited since before the loop.
      if (loop && storage != use.value)
        return workingSet;
      if (auto last = lastRow.find(storage); last != lastRow.end()) {
        const std::vector<double> &moved = loop ? once : all;
        // The data itself is in the bytes of both ops.
        return moved[row + 1] - moved[last->second] - *use.bytes;
      }
      // A new result takes the place of one that was freed recently.
      if (use.isWrite && !isExternal(storage, trace) &&
          peakTemporaryBytes.isNumber())
        return double(*peakTemporaryBytes);
      return workingSet;
    };
    for (const Batch &batch : trace.batchesOf(row)) {
      RooflineOp &data = result.emplace_back();
      if (!batch.work.counts.areNumbers())
        continue;
      double own = batch.work.counts.bytes();
      for (const OpWork::Use &use : batch.work.uses)
        data.uses.push_back(
            {double(*use.bytes),
             std::max(own, std::min(distanceOf(use), workingSet))});
      Count steps = Count::product(batch.work.extents);
      if (batch.work.isContraction && steps.isNumber() && !data.uses.empty()) {
        data.contractionSteps = *steps;
        data.elementBytes =
            *bytesPerElement(batch.work.uses[0].value.getType());
      }
    }
    for (const OpWork::Use &use : trace.batchesOf(row).front().work.uses)
      lastRow[storageOf(use.value)] = row;
  }
  return result;
}
