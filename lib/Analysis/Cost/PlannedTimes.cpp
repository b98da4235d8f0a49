// Prices ops as the kernels that ridge-optimize would make of them.

#include "PlannedTimes.h"

#include "SourceLocation.h"
#include "ridge/Analysis/Tiling/KernelPlan.h"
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

PlannedTimes::PlannedTimes(const RooflineModel &model, Code code)
    : model(model) {
  if (model.target().hasOnlyRates() || !model.target().vectorBits)
    return;
  tiling::PlanOptions options;
  options.threads = model.threads();
  options.isUnoptimized = code == Code::Unoptimized;
  options.getDynamicSize = [this](Value value, unsigned axis) {
    return largestExtent(*current, value, axis);
  };
  planner = std::make_unique<tiling::KernelPlanner>(model.target(), options);
}

PlannedTimes::~PlannedTimes() = default;

/// The bytes of a kernel if it moved each element once.
static double compulsoryBytes(const tiling::LoopNest &nest) {
  double bytes = 0;
  for (const tiling::Access &access : nest.accesses) {
    double points = 1, span = 1;
    for (auto [loop, stride] : llvm::zip(nest.loops, access.strides)) {
      points *= stride ? loop.extent : 1;
      span += double(std::abs(stride)) * (loop.extent - 1);
    }
    bytes += std::min(points, span) * access.elementBytes;
  }
  return bytes;
}

/// The planner's cost in the roofline's terms.
static RooflineTime toRoofline(const tiling::ScheduleCost &cost, double bytes,
                               double arithmeticSeconds,
                               const RooflineModel &model) {
  RooflineTime time;
  time.seconds = cost.seconds;
  for (auto [index, level] : llvm::enumerate(cost.levels)) {
    time.levelBytes[index + 1] = level.bytes;
    time.levelSeconds[index + 1] = level.seconds;
  }
  // The outer levels take turns, so they bind together, as the slowest of them.
  double outerSeconds = llvm::sum_of(time.levelSeconds);
  *llvm::max_element(time.levelSeconds) = outerSeconds;
  // The core's time is that of its loads and stores, or of its arithmetic.
  time.levelBytes[0] = std::max(bytes, time.levelBytes[1]);
  time.levelSeconds[0] = time.levelBytes[0] / model.bytesPerSecond(0);
  time.computeSeconds = arithmeticSeconds;
  (time.levelSeconds[0] > arithmeticSeconds ? time.levelSeconds[0]
                                            : time.computeSeconds) =
      cost.coreSeconds;
  return time;
}

/// How much of the planned nest one execution in `batch` is.
static double sizeRatio(const Batch &batch, const tiling::LoopNest &nest) {
  double ratio = 1;
  for (auto [loop, extent] : llvm::zip(nest.loops, batch.work.extents))
    if (loop.isDynamic && extent.isNumber())
      ratio *= double(*extent) / loop.extent;
  return ratio;
}

namespace {
/// Shares the time of each kernel among its rows.
struct TimeSharer {
  const RooflineModel &model;
  Trace &trace;
  MutableArrayRef<OpDiagnosis> rows;
  /// Each row's arithmetic at the peak, for its largest execution.
  std::vector<double> arithmetic;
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

  /// A fused op has the time of its arithmetic, as far as that is not hidden
  /// behind other work. The root has the rest, and all of the traffic.
  void share(const tiling::PlannedKernel &planned, size_t root) {
    const tiling::Kernel &kernel = planned.kernel;
    SmallVector<std::pair<size_t, double>> members;
    double fused = 0;
    for (Operation *op : kernel.fused)
      if (std::optional<size_t> row = pricedRow(trace, op)) {
        bool runsWithRoot = op->getBlock() == kernel.root->getBlock();
        members.emplace_back(*row, runsWithRoot ? arithmetic[*row] : 0);
        fused += members.back().second;
      }
    double bytes = compulsoryBytes(planned.nest),
           all = fused + arithmetic[root];
    RooflineTime time = toRoofline(planned.choice.cost, bytes, all, model);
    double scale = all > time.seconds ? time.seconds / all : 1;
    time.seconds = std::max(0.0, time.seconds - fused * scale);

    for (Batch &batch : trace.batchesOf(root)) {
      double ratio = sizeRatio(batch, planned.nest);
      batch.time.emplace().add(time, ratio);
      batch.kernelBytes = bytes * ratio;
    }
    isPlanned[root] = true;
    rows[root].details.emplace_back("schedule",
                                    planned.choice.schedule.describe());
    for (auto [row, seconds] : members)
      addShare(row, seconds * scale, trace.batchesOf(root).front());
  }
};
} // namespace

void PlannedTimes::apply(FunctionOpInterface function, Trace &trace,
                         MutableArrayRef<OpDiagnosis> rows) {
  if (!planner || failed)
    return;
  current = &trace;
  FailureOr<tiling::KernelPlan> plan = planner->plan(function);
  failed = mlir::failed(plan);
  if (failed)
    return;

  TimeSharer sharer{model, trace, rows, std::vector<double>(rows.size()),
                    std::vector<bool>(rows.size())};
  for (const Batch &batch : trace.batches)
    if (batch.time)
      sharer.arithmetic[batch.row] =
          std::max(sharer.arithmetic[batch.row], batch.time->computeSeconds);
  // An op that is both a root and repeated in a later kernel is met as a root
  // first, because kernels come in the order in which they run.
  for (const tiling::PlannedKernel &planned : plan->kernels)
    if (std::optional<size_t> root = pricedRow(trace, planned.kernel.root))
      sharer.share(planned, *root);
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
