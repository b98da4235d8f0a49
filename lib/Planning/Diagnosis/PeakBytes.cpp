// Finds the most bytes that are live at once, with ops in program order.

#include "Dataflow.h"

#include "Analysis/Residency.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

void cost::forEachUser(Operation &op, function_ref<void(Operation *)> visit) {
  if (op.getNumRegions())
    op.walk(visit);
  else
    visit(&op);
}

static Count storedBytes(Value value, SizeEvaluator &sizes) {
  if (sparse_tensor::getSparseTensorEncoding(value.getType()))
    return Count::unknown("the size of a sparse tensor is not in its type");
  return sizes.elements(value) * bytesPerElement(value.getType());
}

namespace {
struct Liveness {
  const Trace &trace;
  SizeEvaluator &sizes;
  /// Why the peak is not known, if it is not.
  Count gap;

  double bytesOf(Value value) {
    if (!gap.isNumber())
      return 0;
    Count bytes = storedBytes(value, sizes);
    if (bytes.isNumber())
      return *bytes;
    // Inside a loop, a tile is as large as the most that its op writes.
    Operation *op = value.getDefiningOp();
    auto [row, end] = trace.rowsOf.lookup(op);
    if (end == row + 1 && !isa<FunctionOpInterface>(op->getParentOp())) {
      bytes = 0;
      for (const Batch &batch : trace.batchesOf(row))
        bytes = Count::max(bytes, batch.work.counts.bytesWritten);
    }
    if (bytes.isNumber())
      return *bytes;
    gap = Count::unknown("the size of a value is not known");
    return 0;
  }

  /// What `op` needs only while it runs.
  double scratchOf(Operation &op) {
    if (!op.getNumRegions() && !isa<CallOpInterface>(op))
      return 0;
    auto [first, end] = trace.rowsOf.lookup(&op);
    double scratch = 0;
    if (first == end || trace.rows[first] != &op) {
      for (Region &region : op.getRegions())
        for (Block &block : region)
          scratch = std::max(scratch, first == end ? 0 : peakOf(block));
      return scratch;
    }
    for (const Batch &batch : trace.batchesOf(first)) {
      scratch = std::max(scratch, batch.work.allocatedBytes);
      if (!batch.callee)
        continue;
      const Count &peak = batch.callee->peakTemporaryBytes;
      if (!peak.isNumber())
        gap = peak;
      scratch = std::max<double>(scratch, peak.isNumber() ? *peak : 0);
    }
    return scratch;
  }

  /// An empty tensor takes no room until an op writes it.
  bool allocates(Operation &op) const {
    return isa<memref::AllocOp, memref::AllocaOp>(op) ||
           (trace.rowsOf.contains(&op) && op.getNumResults() &&
            !viewSource(op.getResult(0)));
  }

  double peakOf(Block &block) {
    struct Buffer {
      size_t lastUse;
      double bytes = 0;
      /// True for a tile that is updated inside storage from outside the block.
      bool isBorrowed = false;
    };
    DenseMap<Value, Buffer> buffers(block.getOperations().size());
    size_t position = 0;
    for (Operation &op : block) {
      auto use = [&](Operation *user) {
        for (Value operand : user->getOperands())
          if (isBuffer(operand))
            if (auto found = buffers.find(storageOf(operand));
                found != buffers.end())
              found->second.lastUse = position;
      };
      forEachUser(op, use);
      if (allocates(op))
        for (Value result : op.getResults())
          if (isBuffer(result))
            buffers[result] = {position};
      ++position;
    }

    std::vector<double> freedAfter(position);
    double live = 0, peak = 0;
    position = 0;
    for (Operation &op : block) {
      double before = live;
      for (OpResult result : op.getResults()) {
        auto found = buffers.find(result);
        if (found == buffers.end())
          continue;
        Buffer &buffer = found->second;
        Value init = initOf(result), storage = init ? storageOf(init) : Value();
        auto old = buffers.find(storage);
        buffer.isBorrowed =
            old != buffers.end()
                ? old->second.isBorrowed
                : isa_and_nonnull<BlockArgument>(storage) &&
                      !isa<FunctionOpInterface>(
                          storage.getParentBlock()->getParentOp());
        buffer.bytes = buffer.isBorrowed ? 0 : bytesOf(result);
        live += buffer.bytes;
        freedAfter[buffer.lastUse] += buffer.bytes;
        // An init that dies here is overwritten in place.
        if (old != buffers.end() && old->second.lastUse == position) {
          double reused = std::exchange(old->second.bytes, 0);
          live -= reused;
          freedAfter[position] -= reused;
        }
      }
      // The results of a call or branch are among the values inside it.
      double scratch = scratchOf(op);
      peak =
          std::max({peak, live,
                    scratch + (isa<LoopLikeOpInterface>(op) ? live : before)});
      live -= freedAfter[position++];
    }
    return peak;
  }
};
} // namespace

void cost::findPeakBytes(FunctionOpInterface function, const Trace &trace,
                         SizeEvaluator &sizes, FunctionDiagnosis &result) {
  Liveness liveness{trace, sizes};
  double peak = 0;
  for (Block &block : function.getFunctionBody())
    peak = std::max(peak, liveness.peakOf(block));
  result.peakTemporaryBytes = liveness.gap + Count::fromReal(peak);
  result.peakLiveBytes = result.peakTemporaryBytes;
  for (Value argument : function.getArguments())
    if (isBuffer(argument))
      result.peakLiveBytes += storedBytes(argument, sizes);
}
