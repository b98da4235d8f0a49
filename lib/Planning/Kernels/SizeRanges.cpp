// Decides for which sizes a function is worth a version of its own.
//
// A schedule suits the size that it was searched for. A linear layer of 300
// rows is compute-bound, and reuses each panel of weights 50 times. With one
// row it only streams them, and wants other registers, threads and precision.
//
// The best choice changes slowly with the size, so three ranges cover it: one,
// a few, and many. The function itself serves the range of the size that it is
// planned for. For each other range, its kernels are read at a typical size and
// priced twice: with their present schedules, and with new ones. The range gets
// a version if that saves enough.

#include "SizeRanges.h"

#include "Analysis/Cost/SizeEvaluator.h"

#include "ridge/Analysis/Cost/SizeLookup.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
struct Rung {
  int64_t least, most, typical;
};
} // namespace

static constexpr Rung kLadder[] = {
    {1, 1, 1},
    {2, Machine::kMostStreamingRows, Machine::kMostStreamingRows / 2},
    {Machine::kMostStreamingRows + 1, SizeRange::kUnbounded, 256}};
// A version costs compile time and code. It must save this share of the time,
// and more than the few calls that choose it take.
static constexpr double kLeastGain = 0.1, kLeastSeconds = 1e-6;
// Each is tried on its own, so a function of very many is not tried for all.
static constexpr size_t kMaxFreeSizes = 4;

using Axes = SmallVector<SizeRange::Axis, 2>;

/// The dynamic axes of the arguments, in sets that must be equal.
static std::vector<Axes> findFreeSizes(FunctionOpInterface function) {
  DynamicSizes none;
  cost::SizeEvaluator sizes(function, none, nullptr);
  llvm::MapVector<std::string, Axes, llvm::StringMap<unsigned>> sets;
  for (BlockArgument argument : function.getArguments())
    if (isa<RankedTensorType, MemRefType>(argument.getType()))
      for (int64_t axis : cost::openDimensions(argument))
        if (Count size = sizes.size(argument, axis); !size.isNumber())
          sets[size.str()].emplace_back(argument.getArgNumber(), axis);
  auto all = llvm::make_second_range(sets);
  return {all.begin(), all.end()};
}

/// `sizes`, with those of `range` at the one that it is planned for.
static DynamicSizes resize(DynamicSizes sizes, const SizeRange &range) {
  for (SizeRange::Axis axis : range.axes)
    sizes.named[(range.original.getValue() + "." + SizeRange::getName(axis))
                    .str()] = range.planned;
  return sizes;
}

/// Whether every tensor that has elements at the function's own sizes keeps
/// some at the `other` ones. If not, those sizes are none that it is run on.
static bool keepsElements(FunctionOpInterface function, const DynamicSizes &own,
                          const DynamicSizes &other) {
  cost::SizeEvaluator before(function, own, nullptr),
      after(function, other, nullptr);
  auto isPositive = [](const Count &size) {
    return size.isFormula() || (size.isNumber() && *size > 0);
  };
  WalkResult walk = function.walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (isa<RankedTensorType>(result.getType()))
        for (int64_t axis : cost::openDimensions(result))
          if (isPositive(before.size(result, axis)) &&
              !isPositive(after.size(result, axis)))
            return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return !walk.wasInterrupted();
}

static std::vector<PlannedKernel> readAt(FunctionOpInterface function,
                                         const DynamicSizes &sizes,
                                         KernelPlanner &planner) {
  planner.forget();
  planner.options.getDynamicSize = makeSizeLookup(sizes);
  std::vector<PlannedKernel> kernels = planner.read(function).kernels;
  llvm::erase_if(kernels, [](auto &each) { return bool(each.kernel.sparse); });
  return kernels;
}

/// Whether a window slides along a loop that the two nests differ in. An image
/// of one pixel is no size to plan for.
static bool resizesImage(const LoopNest &own, const LoopNest &other) {
  return own.factors &&
         llvm::any_of(own.factors->windows, [&](const Factors::Window &window) {
           return own.loops[window.outputLoop].extent !=
                  other.loops[window.outputLoop].extent;
         });
}

/// Prices the `resized` kernels. False if the range can have no version.
static bool
priceVersion(PlannedVersion &version, ArrayRef<PlannedKernel> resized,
             const DenseMap<Operation *, const PlannedKernel *> &own,
             KernelPlanner &planner) {
  const Machine &machine = planner.getMachine();
  auto isMemoryBound = [&](const LoopNest &nest) {
    return planner.search(nest)
        .getRooflineTime(nest, machine,
                         machine.limitThreads(planner.options.threads))
        .bindingLevel()
        .has_value();
  };
  for (const PlannedKernel &kernel : resized) {
    const PlannedKernel *original = own.lookup(kernel.kernel.root);
    if (original && resizesImage(original->nest, kernel.nest))
      return false;
    double seconds = planner.search(kernel.nest).cost.seconds, kept = seconds;
    if (original &&
        original->nest.accesses.size() == kernel.nest.accesses.size()) {
      const Schedule &schedule = planner.search(original->nest).schedule;
      if (!errorToBool(verify(schedule, kernel.nest, machine)))
        kept = getCost(kernel.nest, schedule, machine).seconds;
      if (llvm::any_of(kernel.kernel.operands,
                       std::mem_fn(&Operand::isWeights)) &&
          isMemoryBound(original->nest) != isMemoryBound(kernel.nest))
        version.reboundSeconds += seconds;
    }
    version.seconds += seconds;
    version.unversionedSeconds += kept;
  }
  return true;
}

/// The share of its time that a version saves, or may save by its precision.
static double getGain(const PlannedVersion &version, bool quantizes) {
  double saved = version.unversionedSeconds - version.seconds +
                 (quantizes ? version.reboundSeconds : 0);
  return saved < kLeastSeconds ? 0 : saved / version.unversionedSeconds;
}

std::vector<PlannedVersion> tiling::planVersions(FunctionOpInterface function,
                                                 const VersionOptions &options,
                                                 KernelPlanner &planner) {
  std::vector<Axes> freeSizes = findFreeSizes(function);
  if (freeSizes.empty())
    return {};
  std::vector<PlannedKernel> kernels = readAt(function, options.sizes, planner);
  DenseMap<Operation *, const PlannedKernel *> own;
  double ownSeconds = 0;
  for (const PlannedKernel &kernel : kernels) {
    own[kernel.kernel.root] = &kernel;
    ownSeconds += planner.search(kernel.nest).cost.seconds;
  }

  std::vector<PlannedVersion> best;
  double bestGain = -1;
  auto getSize = makeSizeLookup(options.sizes);
  for (const Axes &axes : ArrayRef(freeSizes).take_front(kMaxFreeSizes)) {
    int64_t size = getSize(function.getArgument(axes[0].first), axes[0].second)
                       .value_or(kDefaultDynamicExtent);
    std::vector<PlannedVersion> versions;
    double gain = 0;
    for (auto [least, most, typical] : kLadder) {
      PlannedVersion version{
          {axes, least, most, typical, function.getNameAttr()}};
      DynamicSizes other = resize(options.sizes, version.range);
      if ((size >= least && size <= most) ||
          !keepsElements(function, options.sizes, other) ||
          !priceVersion(version, readAt(function, other, planner), own,
                        planner))
        continue;
      double saved = getGain(version, options.quantizes);
      if (saved < kLeastGain && !options.takesAll)
        continue;
      versions.push_back(version);
      // A size that few kernels depend on gains a large share of little.
      gain += saved * std::abs(std::log(version.seconds / ownSeconds));
    }
    if (!versions.empty() && !(gain <= bestGain))
      std::tie(best, bestGain) = std::pair(versions, gain);
  }
  return best;
}
