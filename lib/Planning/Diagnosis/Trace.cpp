// Follows a function's loops, splitting them where the sizes inside change.
//
// A loop's body is first counted once for all its iterations. If a count turns
// out to depend on the iteration, the range is split and tried again: first the
// last iteration, which is where a remainder tile is, and then in halves.

#include "Trace.h"

#include "Analysis/Cost/SparseWork.h"
#include "Analysis/Lowered/LoweredOps.h"
#include "Analysis/Lowered/LoweredWork.h"
#include "Planning/Kernels/PlainOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// Op visits that one loop nest may spend on splitting: under a second's worth.
static constexpr int64_t kMaxVisits = 200000;

namespace {
/// Each function returns the loops that must be split before it can finish,
/// with a bit for each depth; 0 means that it did finish.
class Tracer {
public:
  Tracer(SizeEvaluator &sizes, SparseCounter &sparse, CalleeLookup lookupCallee)
      : sizes(sizes), sparsity(sparse.getAnalysis()), model(sparse.getModel()),
        counter(sizes, sparse), lookupCallee(lookupCallee) {}

  LoopSet traceRegion(Region &region, const Count &executions);
  Trace trace;

private:
  LoopSet traceOp(Operation *op, const Count &executions);
  LoopSet traceRegions(Operation *op, const Count &executions);
  LoopSet traceCall(CallOpInterface call, const Count &executions);
  LoopSet traceAxes(Operation *loop, ArrayRef<LoopAxis> axes,
                    const Count &executions);
  LoopSet traceRange(Operation *loop, ArrayRef<LoopAxis> axes,
                     const Count &executions, Count::Interval range);
  std::optional<LoopSet> traceLowered(Operation *op, const Count &executions);
  LoopSet record(Operation *op, Batch batch);
  LoopSet toSplit(LoopSet loops) const {
    return visits < kMaxVisits ? loops : 0;
  }

  SizeEvaluator &sizes;
  SparsityAnalysis &sparsity;
  const RooflineModel &model;
  OpCounter counter;
  CalleeLookup lookupCallee;
  DenseSet<Operation *> finished;
  /// The ops that turned out not to be lowered code with known trip counts.
  DenseSet<Operation *> takenApart;
  int64_t visits = 0;
};
} // namespace

bool cost::isBranch(Operation *op) {
  if (isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp>(op))
    return true;
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  return branch && op->getNumRegions() == 1 && !isa<LoopLikeOpInterface>(op) &&
         !branch.hasLoop();
}

LoopSet Tracer::record(Operation *op, Batch batch) {
  LoopSet loops = 0;
  for (const auto &field : kCountFields)
    loops |= (batch.work.counts.*field.second).loops();
  if (toSplit(loops))
    return loops;
  constexpr StringLiteral tooMany = "a size changes in too many iterations";
  if (loops)
    batch.work = OpWork::unknown(tooMany);
  if (batch.executions.loops())
    batch.executions = Count::unknown(tooMany);
  sizes.noteFormula(batch.executions);
  for (const auto &field : kCountFields)
    sizes.noteFormula(batch.work.counts.*field.second);

  size_t next = trace.rows.size();
  batch.row = trace.rowsOf.try_emplace(op, next, next + 1).first->second.first;
  if (batch.row == next)
    trace.rows.push_back(op);
  trace.batches.push_back(std::move(batch));
  return 0;
}

LoopSet Tracer::traceCall(CallOpInterface call, const Count &executions) {
  ArgumentSizes arguments;
  LoopSet loops = 0;
  for (auto [index, operand] : llvm::enumerate(call.getArgOperands()))
    for (int64_t dim : openDimensions(operand)) {
      Count size = sizes.size(operand, dim);
      loops |= size.loops();
      if (!size.loops())
        arguments[{index, dim}] = size;
    }
  Batch batch{0, executions};
  llvm::Expected<const FunctionDiagnosis *> callee =
      lookupCallee(call, arguments);
  if (!callee) {
    batch.work = OpWork::unknown(toString(callee.takeError()));
    return record(call, std::move(batch));
  }
  const FunctionDiagnosis &found = **callee;
  if (toSplit(loops) && (found.fullCounts.firstGap() ||
                         llvm::any_of(found.sizes, [](const NamedSize &size) {
                           return size.value.has_value();
                         })))
    return loops;
  batch.callee = &found;
  // With nothing but gaps to carry, the call is itself unknown.
  bool isEmpty = found.unknownOps && found.time.seconds == 0;
  batch.work.counts = isEmpty ? found.fullCounts : found.counts;
  for (Value operand : call.getArgOperands())
    if (isBuffer(operand))
      batch.work.uses.push_back({operand, 0, false});
  return record(call, std::move(batch));
}

LoopSet Tracer::traceRange(Operation *loop, ArrayRef<LoopAxis> axes,
                           const Count &executions, Count::Interval range) {
  const LoopAxis &axis = axes.front();
  auto [low, high] = range;
  LoopSet own = LoopSet(1) << sizes.loopDepth();
  size_t before = trace.batches.size();
  sizes.enterLoop(axis.variable, axis.first, axis.step, range);
  LoopSet split =
      traceAxes(loop, axes.drop_front(), executions * (high - low + 1));
  sizes.leaveLoop();
  // Outer loops are split first: that often settles the inner ones.
  if (!split || split & (own - 1))
    return split;
  trace.batches.resize(before);
  bool isWhole = high - low + 1 == *axis.trips;
  int64_t middle = isWhole ? high - 1 : low + (high - low) / 2;
  split = traceRange(loop, axes, executions, {low, middle});
  return split ? split : traceRange(loop, axes, executions, {middle + 1, high});
}

LoopSet Tracer::traceAxes(Operation *loop, ArrayRef<LoopAxis> axes,
                          const Count &executions) {
  if (axes.empty())
    return traceRegions(loop, executions);
  const LoopAxis &axis = axes.front();
  if (LoopSet loops = toSplit(axis.trips.loops()))
    return loops;
  if (axis.trips.isNumber() && *axis.trips > 0 && sizes.loopDepth() < kMaxLoops)
    return traceRange(loop, axes, executions, {0, *axis.trips - 1});
  sizes.enterLoop(axis.variable, axis.first, axis.step,
                  axis.trips.is(0) ? std::optional(Count::Interval())
                                   : std::nullopt);
  LoopSet split = traceAxes(loop, axes.drop_front(), executions * axis.trips);
  sizes.leaveLoop();
  return split;
}

LoopSet Tracer::traceRegions(Operation *op, const Count &executions) {
  for (Region &region : op->getRegions())
    if (LoopSet split = traceRegion(region, executions))
      return split;
  return 0;
}

/// Whether the regions of an op that nothing is known about do work.
static bool holdsWork(Operation *op, bool countsLowered) {
  countsLowered &= llvm::none_of(op->getOperands(), isBuffer) &&
                   llvm::none_of(op->getResults(), isBuffer);
  return op
      ->walk([&](Operation *inner) {
        return inner != op && (isa<linalg::LinalgOp>(inner) ||
                               (countsLowered && MemoryOp::get(inner)))
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Whether to try to count `op`, and all that it holds or calls, as one row of
/// lowered code. Where the core is not described, there is no telling how a
/// loop runs, and so each op in it keeps a row of its own.
static bool isCountedAsCode(Operation *op, const Machine &machine) {
  if (machine.describesCore())
    return isa<LoopLikeOpInterface, CallOpInterface>(op) ||
           (hasVectors(op) && !isFree(op) && !isBranch(op));
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    Operation *callee = call.resolveCallable();
    return callee && isKernel(callee);
  }
  return hasVectors(op) && !isFree(op) && !op->getNumRegions() &&
         (op->getName().getDialectNamespace() == "vector" || MemoryOp::get(op));
}

/// Returns nothing if `op` must be followed op by op.
std::optional<LoopSet> Tracer::traceLowered(Operation *op,
                                            const Count &executions) {
  if (takenApart.contains(op) || !isCountedAsCode(op, model.getMachine()))
    return std::nullopt;
  std::optional<OpWork> work = countLowered(op, sizes, sparsity, model);
  bool hasRow = trace.rowsOf.contains(op);
  if (!work || (!work->code && !hasRow && !work->counts.flops.loops())) {
    takenApart.insert(op);
    return std::nullopt;
  }
  counter.forgetFills();
  op->walk([&](Operation *) { ++visits; });
  return record(op, {0, executions, std::move(*work)});
}

static std::optional<OpWork> countCopiedResults(Operation *op,
                                                SizeEvaluator &sizes) {
  OpWork work;
  for (Value result : tiling::findCopiedResults(op)) {
    work.extents = sizes.shape(result);
    work.read(result, sizes.elements(result));
    work.write(result, sizes.elements(result));
  }
  return work.uses.empty() ? std::nullopt : std::optional(work);
}

LoopSet Tracer::traceOp(Operation *op, const Count &executions) {
  visits = sizes.loopDepth() ? visits + 1 : 0;
  if (std::optional<LoopSet> split = traceLowered(op, executions))
    return *split;
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    counter.forgetFills();
    return traceCall(call, executions);
  }
  if (op->getNumRegions() && !isa<linalg::LinalgOp>(op)) {
    if (isa<SymbolOpInterface>(op))
      return 0;
    bool runsOnce = isBranch(op) || isa<scf::InParallelOp, scf::ReduceOp>(op);
    bool isLoop = isa<LoopLikeOpInterface>(op);
    if (runsOnce || isLoop ||
        holdsWork(op, model.getMachine().describesCore())) {
      trace.hasBranches |= op->getNumRegions() > 1;
      size_t first = trace.rows.size();
      first = trace.rowsOf.try_emplace(op, first, first).first->second.first;
      LoopSet split =
          isLoop ? traceAxes(op, sizes.getAxes(op), executions)
          : runsOnce
              ? traceRegions(op, executions)
              : traceRegions(op, Count::unknown(("it is not known how often " +
                                                 op->getName().getStringRef() +
                                                 " runs its body")
                                                    .str()));
      // Rows are added until the first complete visit.
      if (!split && finished.insert(op).second)
        trace.rowsOf[op] = {first, trace.rows.size()};
      return split;
    }
  }
  // Only the plan prices the copies that these ops hide.
  bool isPlanned = model.getMachine().describesCore();
  std::optional<OpWork> work = counter.count(
      op, sizes.loopDepth() > 0 || (isPlanned && tiling::insertsIntoCopy(op)));
  if (!work && isPlanned)
    work = countCopiedResults(op, sizes);
  return work ? record(op, {0, executions, std::move(*work)}) : 0;
}

LoopSet Tracer::traceRegion(Region &region, const Count &executions) {
  llvm::SmallPtrSet<Block *, 4> inCycle;
  if (!region.empty() && !region.hasOneBlock()) {
    trace.hasBranches = true;
    for (auto blocks = llvm::scc_begin(&region); !blocks.isAtEnd(); ++blocks)
      if (blocks.hasCycle())
        inCycle.insert_range(*blocks);
  }
  for (Block &block : region) {
    bool repeats = inCycle.contains(&block);
    Count times = executions;
    if (repeats) {
      times *=
          Count::unknown("the trip count of a loop of blocks is not known");
      sizes.enterLoop({}, 0, 1, std::nullopt);
    }
    counter.forgetFills();
    LoopSet split = 0;
    for (auto op = block.begin(); op != block.end() && !split; ++op)
      split = traceOp(&*op, times);
    counter.forgetFills();
    if (repeats)
      sizes.leaveLoop();
    if (split)
      return split;
  }
  return 0;
}

Trace cost::traceFunction(FunctionOpInterface function, SizeEvaluator &sizes,
                          SparseCounter &sparse, CalleeLookup lookupCallee) {
  Tracer tracer(sizes, sparse, lookupCallee);
  Trace &trace = tracer.trace;
  size_t numOps = function.front().getOperations().size();
  trace.batches.reserve(numOps);
  trace.rowsOf.reserve(numOps);
  tracer.traceRegion(function.getFunctionBody(), 1);
  auto byRow = [](const Batch &a, const Batch &b) { return a.row < b.row; };
  if (!llvm::is_sorted(trace.batches, byRow))
    llvm::stable_sort(trace.batches, byRow);
  for (auto [index, batch] : llvm::enumerate(trace.batches))
    if (batch.row == trace.firstBatch.size())
      trace.firstBatch.push_back(index);
  trace.firstBatch.push_back(trace.batches.size());
  return std::move(trace);
}
