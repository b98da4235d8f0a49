// Gives the rows of a report the times of the plan.
//
// The plan has one time for each kernel, and a report one row for each op. A
// fused op gets the time of its arithmetic, and the root gets the rest, with
// all of the traffic. So in a matmul kernel of 65 us that ends with a tanh, the
// tanh may show 34 us and the matmul 31 us.

#include "PlannedTimes.h"

#include "Analysis/Cost/SourceLocation.h"
#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Planning/Kernels/KernelPlan.h"
#include "ridge/Support/Json.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

/// The row of `op`, if it has one whose batches are all priced.
static std::optional<size_t> pricedRow(const Trace &trace, Operation *op) {
  auto found = trace.rowsOf.find(op);
  if (found == trace.rowsOf.end() ||
      llvm::any_of(trace.batchesOf(found->second.first),
                   [](const Batch &batch) { return !batch.time; }))
    return std::nullopt;
  return found->second.first;
}

/// The largest extent that the trace saw along a dynamic axis of `value`.
static std::optional<int64_t> largestExtent(const Trace &trace, Value value,
                                            unsigned axis) {
  for (OpOperand &use : value.getUses()) {
    auto op = dyn_cast<linalg::LinalgOp>(use.getOwner());
    std::optional<size_t> row = op ? pricedRow(trace, op) : std::nullopt;
    if (!row)
      continue;
    auto loop = dyn_cast<AffineDimExpr>(
        op.getMatchingIndexingMap(&use).getResult(axis));
    if (!loop)
      continue;
    Count largest;
    for (const Batch &batch : trace.batchesOf(*row))
      largest = Count::max(largest, batch.work.extents[loop.getPosition()]);
    if (largest.isNumber())
      return *largest;
  }
  return std::nullopt;
}

PlannedTimes::PlannedTimes(const RooflineModel &model, Code code, bool strictFp)
    : model(model) {
  if (!model.getMachine().describesCore())
    return;
  tiling::PlanOptions options;
  options.threads = model.threads();
  options.strictFp = strictFp;
  options.choosesSparse = !strictFp;
  if (code == Code::Unoptimized) {
    options.isUnoptimized = true;
    options.isSelected = [](Operation *) { return false; };
  }
  options.getDynamicSize = [this](Value value, unsigned axis) {
    std::optional<int64_t> extent = largestExtent(*current, value, axis);
    Count size = extent ? *extent : currentSizes->size(value, axis);
    return size.isNumber() ? std::optional(*size) : std::nullopt;
  };
  planner = std::make_unique<tiling::KernelPlanner>(model.target(), options);
}

PlannedTimes::~PlannedTimes() = default;

/// How much of the planned nest one execution in `batch` is.
static double sizeRatio(const Batch &batch, const tiling::LoopNest &nest) {
  double ratio = 1;
  for (auto [loop, extent] : llvm::zip(nest.loops, batch.work.extents))
    if (loop.isDynamic && extent.isNumber())
      ratio *= double(*extent) / loop.extent;
  return ratio;
}

/// Makes the counts of an op of which kernels run only a share describe that
/// share, as its time does. Weights that are never widened still have bytes.
static void countOnlyWhatRuns(const tiling::KernelPlan &plan, Trace &trace) {
  llvm::MapVector<Operation *, double> shares;
  for (const tiling::PlannedKernel &planned : plan.kernels) {
    // A causal mask lets a stage skip part of a loop.
    int masked = planned.stage ? planned.stage->maskedLoop : -1;
    double run = masked < 0
                     ? 1
                     : double(planned.stage->kernel.loops[masked].extent) /
                           planned.kernel.loops[masked].extent;
    shares[planned.kernel.root] += run;
    for (Operation *op :
         llvm::SetVector<Operation *>(llvm::from_range, planned.kernel.fused))
      shares[op] += run * planned.kernel.partialOps.lookup_or(op, 1);
  }
  for (auto [op, share] : shares) {
    std::optional<size_t> row = pricedRow(trace, op);
    if (share >= 1 || !row)
      continue;
    auto scale = [share = share](Count &count) {
      count = count.isNumber() ? Count::fromReal(std::round(*count * share))
                               : count;
    };
    for (Batch &batch : trace.batchesOf(*row)) {
      OpCounts &counts = batch.work.counts;
      for (Count *count :
           {&counts.flops, &counts.intOps, &counts.transcendentals})
        scale(*count);
      for (ScalarMix::Entry &entry : batch.work.mix.entries)
        scale(entry.count);
      if (share > 0) {
        scale(counts.bytesRead);
        scale(counts.bytesWritten);
      }
    }
  }
}

double cost::getPeakSeconds(const ScalarMix &mix, const RooflineModel &model) {
  ScalarMix plain;
  for (const ScalarMix::Entry &entry : mix.entries)
    if (entry.scalarClass != ScalarClass::Move)
      plain.add(ScalarClass::Plain, entry.kind, entry.count);
  return model.computeSeconds(plain);
}

/// If not, the kernel may beat the peak of the operations that its op counts.
static bool doesWrittenArithmetic(const tiling::PlannedKernel &planned) {
  tiling::Algorithm algorithm = planned.choice.schedule.algorithm;
  if (algorithm != tiling::Algorithm::Blocks)
    return !tiling::getModel(algorithm).savesArithmetic;
  int coded = tiling::findCodedAccess(planned.nest);
  return planned.nest.accesses[coded].storage.dot == DotUnit::None;
}

/// The time of the instructions that a kernel's algorithm really executes.
static double getArithmeticSeconds(const tiling::ScheduleCost &cost,
                                   const Machine &machine) {
  Demand arithmeticAlone;
  arithmeticAlone.slots.elapsed = cost.loopDemand.slots.arithmetic;
  return predict(arithmeticAlone, machine).computeSeconds;
}

namespace {
/// Shares the time of each kernel among its rows.
struct TimeSharer {
  const RooflineModel &model;
  Trace &trace;
  MutableArrayRef<OpDiagnosis> rows;
  /// Each row's arithmetic at the peak, for its largest execution.
  std::vector<double> arithmetic;
  /// The same if a division or a transcendental were one plain operation, and
  /// casts were free. No row may take less.
  std::vector<double> least;
  std::vector<bool> isPlanned;

  /// Adds `seconds` to the row's largest execution, and in proportion to
  /// others.
  void addShare(size_t row, double seconds, const Batch &root) {
    bool isFirst = !isPlanned[row];
    isPlanned[row] = true;
    for (Batch &batch : trace.batchesOf(row)) {
      if (isFirst) {
        batch.time.emplace();
        batch.kernelRoot = &root;
      }
      if (seconds == 0)
        continue;
      double share =
          seconds * model.computeSeconds(batch.work.mix) / arithmetic[row];
      batch.time->seconds += share;
      batch.time->computeSeconds += share;
    }
    if (!isFirst)
      return;
    Operation *op = trace.rows[row], *host = trace.rows[root.row];
    bool isFolded =
        isa<linalg::FillOp>(op) ||
        (op->getNumResults() && ConstantView::get(op->getResult(0)));
    rows[row].details.emplace_back(
        isFolded ? "folded_into" : "fused_into",
        jsonText((host->getName().getStringRef() + " at " +
                  llvm::sys::path::filename(describeLocation(host->getLoc())))
                     .str()));
  }

  /// The whole kernel, from the times that its `root` and `members` were given.
  KernelTime sumUp(const tiling::PlannedKernel &planned, size_t root,
                   double rootSeconds,
                   ArrayRef<std::pair<size_t, double>> members) const {
    KernelTime whole;
    auto add = [&](size_t row, double seconds) {
      double operations = 0;
      for (const Batch &batch : trace.batchesOf(row))
        operations = std::max(operations, batch.work.counts.operations());
      whole.operations += operations;
      whole.seconds += seconds;
      whole.peakSeconds += least[row];
    };
    add(root, rootSeconds);
    for (auto [row, seconds] : members)
      if (trace.rows[row]->getBlock() == planned.kernel.root->getBlock())
        add(row, seconds);

    const tiling::ScheduleCost &cost = planned.choice.cost;
    if (!doesWrittenArithmetic(planned)) {
      whole.peakName = tiling::getModel(planned.choice.schedule.algorithm).name;
      whole.peakSeconds = getArithmeticSeconds(cost, model.getMachine());
    }
    whole.parts = {{"core", cost.coreSeconds}, {"packing", cost.packSeconds}};
    for (auto [index, level] : llvm::enumerate(cost.levels)) {
      whole.parts.emplace_back(model.target().levelName(index + 1),
                               level.seconds);
      whole.bytes[index + 1] =
          cost.loopDemand.bytes[index + 1] + cost.packDemand.bytes[index + 1];
    }
    whole.parts.emplace_back("starting", cost.loopDemand.fixedSeconds);
    return whole;
  }

  /// A fused op has the time of its arithmetic, as far as that is not hidden
  /// behind other work. The root has the rest, and all of the traffic.
  void share(const tiling::PlannedKernel &planned, size_t root) {
    const tiling::Kernel &kernel = planned.kernel;
    SmallVector<std::pair<size_t, double>> members;
    double rootLeast =
        doesWrittenArithmetic(planned)
            ? least[root]
            : getArithmeticSeconds(planned.choice.cost, model.getMachine());
    double floor = rootLeast,
           all = doesWrittenArithmetic(planned) ? arithmetic[root] : rootLeast;
    for (Operation *op :
         llvm::SetVector<Operation *>(llvm::from_range, kernel.fused))
      if (std::optional<size_t> row = pricedRow(trace, op)) {
        members.emplace_back(*row, 0);
        all += arithmetic[*row];
        floor += least[*row];
      }
    double bytes = planned.nest.getCompulsoryBytes();
    RooflineTime time = planned.choice.getRooflineTime(
        planned.nest, model.getMachine(), model.threads());
    double kernelSeconds = time.seconds;
    // The share of the arithmetic beyond the least that there is time for.
    double shown =
        all > floor
            ? std::clamp((time.seconds - floor) / (all - floor), 0.0, 1.0)
            : 0;
    for (auto &[row, seconds] : members) {
      seconds = least[row] + shown * (arithmetic[row] - least[row]);
      // An op from outside a loop has executions of its own to count.
      if (trace.rows[row]->getBlock() == kernel.root->getBlock())
        time.seconds -= seconds;
    }
    time.seconds = std::max(time.seconds, rootLeast);
    for (Batch &batch : trace.batchesOf(root)) {
      double ratio = sizeRatio(batch, planned.nest);
      batch.time.emplace().add(time, ratio);
      batch.kernelBytes = bytes * ratio;
    }
    isPlanned[root] = true;
    rows[root].kernel = sumUp(planned, root, time.seconds, members);
    rows[root].kernel->compulsoryBytes = bytes;
    rows[root].kernel->bytes[0] = time.levelBytes[0];
    rows[root].details.emplace_back("schedule", planned.choice.describe());
    const tiling::Schedule &schedule = planned.choice.schedule;
    if (auto countFlops = tiling::getModel(schedule.algorithm).countFlops)
      rows[root].details.emplace_back(
          "executed_flops",
          int64_t(countFlops(planned.nest.collapse(schedule.collapsed))));
    if (time.seconds < kernelSeconds)
      rows[root].details.emplace_back("kernel_seconds", kernelSeconds);
    for (auto [row, seconds] : members)
      addShare(row, seconds, trace.batchesOf(root).front());
  }

  /// Loops of scalar ops are one row, which also pays for a copy before them.
  void addCopyToLoop(const tiling::PlainOp &plain) {
    std::optional<size_t> row;
    for (Operation *op = plain.op; op && !row; op = op->getParentOp())
      row = isa<LoopLikeOpInterface>(op) ? pricedRow(trace, op) : std::nullopt;
    if (!row || !plain.copiesOnce)
      return;
    for (Batch &batch : trace.batchesOf(*row))
      batch.time->add(predict(plain.copy->loopDemand, model.getMachine()), 1);
    rows[*row].details.emplace_back("copied_bytes", plain.copiedBytes);
  }

  /// The plan's time is for the largest execution, and others are in
  /// proportion.
  void setPlain(const tiling::PlainOp &plain, size_t row) {
    auto getTime = [&](const tiling::ScheduleCost &cost) {
      RooflineTime time = predict(cost.loopDemand, model.getMachine());
      // An op that only moves data keeps the first cache busy, not the pipes.
      if (cost.loopDemand.slots.memory > cost.loopDemand.slots.arithmetic &&
          (plain.isVectorized || !arithmetic[row]))
        time.levelSeconds[0] =
            std::exchange(time.computeSeconds, arithmetic[row]);
      for (auto [index, level] : llvm::enumerate(cost.levels))
        time.levelBytes[index + 1] = level.bytes;
      return time;
    };
    double largest = 1, executions = 0;
    for (const Batch &batch : trace.batchesOf(row)) {
      largest = std::max(largest, batch.work.counts.bytes());
      executions += batch.executions.isNumber() ? *batch.executions : 1;
    }
    for (Batch &batch : trace.batchesOf(row)) {
      double bytes = batch.work.counts.bytes();
      batch.kernelRoot = nullptr;
      batch.time.emplace().add(getTime(plain.cost), bytes / largest);
      if (plain.copy)
        batch.time->add(getTime(*plain.copy),
                        plain.copiesOnce ? 1 / std::max(1.0, executions) : 1);
      if (batch.time->seconds)
        batch.time->levelBytes[0] = std::max(bytes, batch.time->levelBytes[1]);
    }
    if (plain.copy)
      rows[row].details.emplace_back("copied_bytes", plain.copiedBytes);
  }
};
} // namespace

void PlannedTimes::apply(FunctionOpInterface function, Trace &trace,
                         SizeEvaluator &sizes,
                         MutableArrayRef<OpDiagnosis> rows) {
  if (!planner || failed)
    return;
  current = &trace;
  currentSizes = &sizes;
  FailureOr<tiling::KernelPlan> plan = planner->plan(function);
  failed = mlir::failed(plan);
  if (failed)
    return;

  countOnlyWhatRuns(*plan, trace);
  std::vector<double> zeros(rows.size());
  TimeSharer sharer{model, trace, rows,
                    zeros, zeros, std::vector<bool>(rows.size())};
  for (const Batch &batch : trace.batches) {
    if (!batch.time)
      continue;
    double &least = sharer.least[batch.row],
           &all = sharer.arithmetic[batch.row];
    least = std::max(least, getPeakSeconds(batch.work.mix, model));
    all = std::max({all, least, model.computeSeconds(batch.work.mix)});
  }
  // An op that is both a root and repeated in a later kernel is met as a root
  // first, because kernels come in the order in which they run.
  for (const tiling::PlannedKernel &planned : plan->kernels)
    if (std::optional<size_t> root = pricedRow(trace, planned.kernel.root))
      sharer.share(planned, *root);
  for (const tiling::PlainOp &plain : plan->plainOps)
    if (std::optional<size_t> row = pricedRow(trace, plain.op))
      sharer.setPlain(plain, *row);
    else if (plain.copy)
      sharer.addCopyToLoop(plain);
  for (const tiling::Band &band : plan->bands) {
    std::optional<size_t> last =
        pricedRow(trace, plan->kernels[band.last].kernel.root);
    for (size_t index = band.first; last && index <= band.last; ++index)
      if (auto row = pricedRow(trace, plan->kernels[index].kernel.root)) {
        rows[*row].details.emplace_back("band", band.describe());
        if (row != last)
          rows[*row].host = last;
      }
  }
  for (auto [op, obstacle] : plan->declined)
    if (std::optional<size_t> row = pricedRow(trace, op);
        row && !trace.batchesOf(*row).front().work.sparse)
      rows[*row].details.emplace_back("not_tiled", obstacle);
}
