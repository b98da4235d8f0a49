// Decides which kernels run together as bands.
//
// In attention, one kernel writes all scores before the next reads any, so they
// travel through memory. A *band* runs consecutive kernels on one block of
// their shared outer loops at a time, say 16 rows of one head, and the scores
// stay in a cache. From each kernel, the search goes back as far as a band is
// legal, tries a few depths and block sizes, and keeps the one that saves the
// most time.
//
// A *stage* is a kernel, restricted to one block. That is legal if each stage
// reads only the block that an earlier one has just written. A softmax over
// rows can follow a matmul in blocks of rows; one over columns cannot. A stage
// is a loop nest like any other, with shorter loops and shorter reuse
// distances, so the usual search finds its schedule.

#include "Bands.h"

#include "Analysis/Effects.h"
#include "MaskedParts.h"

#include "ridge/Planning/Kernels/ScheduleAttr.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Attention, the longest chain that frontends emit, has six kernels.
static constexpr size_t kMaxStages = 8;
// Batch, groups of heads, heads and rows.
static constexpr size_t kMaxDepth = 4;
// Blocks of up to these sizes are tried; between them the time is nearly flat.
static constexpr int64_t kBlockLimits[] = {1, 4, 16, 64};
// As many as the heads that share their keys.
static constexpr int64_t kFewBlocks = 8;
// Of a block that is written for a dynamic loop, whose scratch is that long.
static constexpr int64_t kLargestBlock = 1 << 16;

std::string Band::describe() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleave(block, os << last - first + 1 << " kernels in blocks of ",
                   "x");
  if (threads > 1)
    os << ", " << threads << " threads";
  return text;
}

KernelUsers tiling::findUsers(ArrayRef<PlannedKernel> kernels) {
  KernelUsers users;
  for (auto [index, planned] : llvm::enumerate(kernels))
    for (const Operand &operand : planned.kernel.operands)
      if (auto &list = users[operand.value];
          !planned.kernel.sparse && (list.empty() || list.back() != index))
        list.push_back(index);
  return users;
}

/// Up to `depth` of the outermost loops with several iterations, as far as they
/// are parallel.
static SmallVector<unsigned, 3> getOuterLoops(const Kernel &kernel,
                                              size_t depth) {
  SmallVector<unsigned, 3> outer;
  for (auto [d, loop] : llvm::enumerate(kernel.loops)) {
    if (loop.isUnit())
      continue;
    if (loop.isReduction || outer.size() == depth)
      break;
    outer.push_back(d);
  }
  return outer;
}

/// For each of `loops`, the one axis of `operand` that it alone runs along.
static std::optional<SmallVector<int64_t, 3>>
findAxes(const Operand &operand, ArrayRef<unsigned> loops) {
  SmallVector<int64_t, 3> axes;
  for (unsigned d : loops) {
    LinearIndex alone;
    alone.coefficients[d] = 1;
    const auto *found = llvm::find(operand.subscript, alone);
    if (found == operand.subscript.end() ||
        llvm::count_if(operand.subscript, [&](const LinearIndex &index) {
          return has(index.getLoops(), d);
        }) != 1)
      return std::nullopt;
    axes.push_back(found - operand.subscript.begin());
  }
  return axes;
}

/// Why a kernel can be in no band that shares `loops`.
static const char *findStageObstacle(const Kernel &kernel,
                                     ArrayRef<unsigned> loops) {
  if (kernel.sparse)
    return "a stage has a sparse operand";
  for (const Operand &operand : kernel.operands) {
    if (!isa<TensorType>(operand.value.getType()))
      return "a stage works on memrefs";
    if (operand.border || (operand.role == Access::Role::Output &&
                           &operand != &kernel.operands.back()))
      return "a stage has a padded output, or several";
    if (operand.isScanned)
      return "a stage is a scan";
    if (operand.isWeights())
      return "a stage reads weights";
  }
  for (const Node &node : kernel.nodes)
    for (unsigned d : loops)
      if (node.kind == Node::Inside && has(node.loops, d))
        return "a stage pads or concatenates along a shared loop";
  return nullptr;
}

namespace {
/// Knows what may keep the kernels of a plan out of a band.
struct Obstacles {
  /// Why the kernel `index` cannot join those after it, up to `last`, in a band
  /// of `depth` loops; null if it can.
  const char *find(size_t index, size_t last, size_t depth);

  ArrayRef<PlannedKernel> kernels;
  KernelUsers users = findUsers(kernels);
  /// Made when the first band is tried.
  std::optional<Effects> effects = std::nullopt;
};
} // namespace

const char *Obstacles::find(size_t index, size_t last, size_t depth) {
  const Kernel &kernel = kernels[index].kernel;
  SmallVector<unsigned, 3> loops = getOuterLoops(kernel, depth);
  if (loops.size() < depth)
    return "a stage has fewer outer parallel loops than 'block' has entries";
  if (kernels[index].stage ||
      kernel.last->getBlock() != kernels[last].kernel.last->getBlock())
    return "a stage is in another band or region";
  if (const char *obstacle = findStageObstacle(kernel, loops);
      obstacle || index == last)
    return obstacle;

  const Operand &output = kernel.operands.back();
  ArrayRef<size_t> touching = users.at(output.value);
  if (!output.isInternal || !output.layout.empty() || touching.back() > last ||
      touching.size() < 2)
    return "a stage's result is used outside the band, or has a layout";
  std::optional<SmallVector<int64_t, 3>> axes = findAxes(output, loops);
  for (size_t reader : touching) {
    const Kernel &other = kernels[reader].kernel;
    SmallVector<unsigned, 3> theirs = getOuterLoops(other, depth);
    for (auto [own, shared] : llvm::zip(loops, theirs))
      if (kernel.loops[own].isDynamic != other.loops[shared].isDynamic ||
          (!kernel.loops[own].isDynamic &&
           kernel.loops[own].extent != other.loops[shared].extent))
        return "the stages' outer loops differ";
    for (const Operand &operand : other.operands)
      if (operand.value == output.value && (!axes || !operand.lookups.empty() ||
                                            findAxes(operand, theirs) != axes))
        return "a stage reads beyond its own block";
  }
  if (!effects)
    effects.emplace(kernel.root->getParentOfType<FunctionOpInterface>());
  for (const Operand &operand : kernel.operands)
    if (effects->mayChange(operand.value, kernel.last,
                           kernels[last].kernel.last))
      return "what a stage reads may be written or freed before the band ends";
  return nullptr;
}

/// `kernel` with its shared `loops` shortened to `block`. The tensors that are
/// `passed` between stages shrink to one block too.
static Kernel cutOneBlock(Kernel kernel, ArrayRef<unsigned> loops,
                          ArrayRef<int64_t> block,
                          const DenseSet<Value> &passed) {
  for (Operand &operand : kernel.operands) {
    if (!passed.contains(operand.value))
      continue;
    operand.blockShape = llvm::to_vector<0>(operand.getStoredType().getShape());
    SmallVector<int64_t, 3> axes = *findAxes(operand, loops);
    for (auto [axis, size] : llvm::zip(axes, block))
      operand.blockShape[axis] = size;
  }
  for (auto [d, size] : llvm::zip(loops, block)) {
    // The last block may be shorter.
    const Loop &whole = kernel.loops[d];
    kernel.loops[d] = {size, /*isReduction=*/false,
                       size > 1 && (whole.isDynamic || whole.extent % size)};
    if (size > 1)
      continue;
    for (Operand &operand : kernel.operands)
      for (LinearIndex &index : operand.subscript)
        index.coefficients[d] = 0;
    for (Node &node : kernel.nodes)
      node.loops &= ~bit(d);
  }
  return kernel;
}

/// The stages of a band that has no obstacle.
static std::vector<Stage> makeStages(ArrayRef<PlannedKernel> kernels,
                                     const Band &band, const Machine &machine) {
  kernels = kernels.slice(band.first, band.last - band.first + 1);
  DenseSet<Value> passed, seen;
  for (const PlannedKernel &planned : kernels.drop_back())
    passed.insert(planned.kernel.operands.back().value);

  std::vector<Stage> stages;
  DenseMap<Value, double> blockBytes, outerBytes;
  for (const PlannedKernel &planned : kernels) {
    Stage &stage = stages.emplace_back();
    stage.loops = getOuterLoops(planned.kernel, band.block.size());
    stage.kernel = cutOneBlock(planned.kernel, stage.loops, band.block, passed);
  }
  skipMaskedParts(kernels, stages);
  for (auto [planned, stage] : llvm::zip_equal(kernels, stages)) {
    stage.nest = getLoopNest(stage.kernel, machine);
    stage.nest.isSerial = true;
    for (auto [operand, whole, part] :
         llvm::zip(stage.kernel.operands, planned.nest.accesses,
                   stage.nest.accesses)) {
      blockBytes[operand.value] = part.getSpanBytes(stage.nest.loops);
      if (!passed.contains(operand.value))
        outerBytes[operand.value] = whole.getSpanBytes(planned.nest.loops);
    }
  }
  double block = llvm::sum_of(llvm::make_second_range(blockBytes));
  double outer = llvm::sum_of(llvm::make_second_range(outerBytes));

  // Only the first stage to touch a new block of an outer tensor has to fetch
  // it. One that the innermost shared loop does not move is new only now and
  // then, which is negligible unless that loop is short.
  const Loop &inner = kernels.back().kernel.loops[stages.back().loops.back()];
  bool hasFewBlocks = band.block.back() == 1 && inner.extent <= kFewBlocks;
  for (auto [planned, stage] : llvm::zip(kernels, stages))
    for (auto [operand, whole, part] :
         llvm::zip(stage.kernel.operands, planned.nest.accesses,
                   stage.nest.accesses)) {
      part.reuseDistanceBytes = block;
      if (passed.contains(operand.value))
        continue;
      if ((has(whole.getLoops(), stage.loops.back()) || hasFewBlocks) &&
          seen.insert(operand.value).second)
        part.reuseDistanceBytes = std::max(whole.reuseDistanceBytes, outer);
      for (unsigned d : stage.loops)
        part.isAligned &=
            !has(whole.dynamicStrides, d) &&
            whole.strides[d] * whole.elementBytes % machine.getLineBytes() == 0;
    }
  return stages;
}

/// The blocks of the busiest thread.
static int64_t countBlocks(ArrayRef<PlannedKernel> kernels, const Band &band) {
  const Kernel &last = kernels[band.last].kernel;
  int64_t blocks = 1;
  for (auto [d, size] :
       llvm::zip(getOuterLoops(last, band.block.size()), band.block))
    blocks *= llvm::divideCeil(last.loops[d].extent, size);
  return llvm::divideCeil(blocks, band.threads);
}

static void addBand(KernelPlan &plan, const Band &band,
                    const Machine &machine) {
  size_t index = band.first;
  for (Stage &stage : makeStages(plan.kernels, band, machine))
    plan.kernels[index++].stage = std::move(stage);
  plan.bands.push_back(band);
}

static llvm::Error checkBand(const Band &band, Obstacles &obstacles) {
  size_t depth = band.block.size();
  for (size_t index = band.last + 1; index-- > band.first;)
    if (const char *obstacle = obstacles.find(index, band.last, depth))
      return llvm::createStringError(obstacle);
  const Kernel &last = obstacles.kernels[band.last].kernel;
  for (auto [d, size] : llvm::zip(getOuterLoops(last, depth), band.block))
    if (size > (last.loops[d].isDynamic ? kLargestBlock : last.loops[d].extent))
      return llvm::createStringError("a block of " + Twine(size) +
                                     " is too long for loop " + Twine(d));
  return llvm::Error::success();
}

LogicalResult tiling::readBands(KernelPlan &plan, const Machine &machine) {
  Obstacles obstacles{plan.kernels};
  for (auto [index, planned] : llvm::enumerate(plan.kernels)) {
    Attribute recorded = planned.kernel.root->getAttr(kBandAttrName);
    if (!recorded)
      continue;
    llvm::Expected<Band> band = parseBand(recorded, index);
    if (llvm::Error error =
            band ? checkBand(*band, obstacles) : band.takeError())
      return planned.kernel.root->emitError("illegal ")
             << kBandAttrName << ": " << toString(std::move(error));
    addBand(plan, *band, machine);
  }
  return success();
}

/// The longest legal band that ends with the kernel `last`, in a few sizes.
static std::vector<Band> listCandidates(Obstacles &obstacles, size_t last,
                                        size_t depth,
                                        const KernelPlanner &planner) {
  ArrayRef<PlannedKernel> kernels = obstacles.kernels;
  auto canJoin = [&](size_t index) {
    return kernels[index].origin == PlannedKernel::Searched &&
           !obstacles.find(index, last, depth);
  };
  Band band{last + 1, last};
  double largestBytes = 0;
  while (band.first > 0 && last + 1 - band.first < kMaxStages &&
         canJoin(band.first - 1)) {
    const PlannedKernel &planned = kernels[--band.first];
    band.separateSeconds += planned.choice.cost.seconds;
    for (const Access &access : planned.nest.accesses)
      largestBytes =
          std::max(largestBytes, access.getSpanBytes(planned.nest.loops));
  }
  // Apart, the kernels lose nothing while their tensors stay in the second
  // cache.
  if (band.first >= last ||
      largestBytes < planner.getMachine().secondCache().capacityBytes / 2.0)
    return {};

  const Kernel &kernel = kernels[last].kernel;
  const Loop &inner = kernel.loops[getOuterLoops(kernel, depth).back()];
  band.block.assign(depth, 1);
  band.threads = planner.getMachine().limitThreads(planner.options.threads);
  std::vector<Band> candidates;
  for (int64_t limit : kBlockLimits) {
    // Equal blocks need no code for a remainder.
    int64_t size = limit = std::clamp<int64_t>(inner.extent - 1, 1, limit);
    while (!inner.isDynamic && inner.extent % size)
      --size;
    size = 2 * size < limit ? limit : size;
    band.block.back() = size;
    if (candidates.empty() || candidates.back().block != band.block)
      candidates.push_back(band);
  }
  return candidates;
}

static double price(const Band &band, const KernelPlan &plan,
                    KernelPlanner &planner, llvm::StringMap<double> &prices) {
  // Layers repeat, and their stages take longer to make than this key.
  std::string key = band.describe();
  for (size_t index = band.first; index <= band.last; ++index)
    key += plan.kernels[index].nest.getKey();
  auto [entry, isNew] = prices.try_emplace(key, 0);
  if (!isNew)
    return entry->second;
  const Machine &machine = planner.getMachine();
  for (const Stage &stage : makeStages(plan.kernels, band, machine))
    entry->second += planner.search(stage.nest).cost.seconds *
                     countBlocks(plan.kernels, band);
  return entry->second += band.threads > 1 ? machine.forkJoinSeconds : 0;
}

static void scaleCosts(KernelPlan &plan, const Band &band,
                       const Machine &machine) {
  double blocks = countBlocks(plan.kernels, band) *
                  llvm::divideCeil(band.threads, machine.cores);
  for (size_t index = band.first; index <= band.last; ++index) {
    Choice &choice = plan.kernels[index].choice;
    choice.runnerUpSeconds *= blocks;
    choice.cost.repeat(blocks);
    for (ScheduleCost::Level &level : choice.cost.levels)
      level.bytes *= band.threads;
  }
  if (band.threads > 1) {
    ScheduleCost &last = plan.kernels[band.last].choice.cost;
    last.loopDemand.fixedSeconds += machine.forkJoinSeconds;
    last.predict(machine);
  }
}

void tiling::chooseBands(KernelPlan &plan, KernelPlanner &planner) {
  Obstacles obstacles{plan.kernels};
  llvm::StringMap<double> prices;
  for (size_t last = plan.kernels.size(); last-- > 0;) {
    Band best;
    for (size_t depth = 1; depth <= kMaxDepth; ++depth)
      for (Band &band : listCandidates(obstacles, last, depth, planner)) {
        band.seconds = price(band, plan, planner, prices);
        if (band.separateSeconds - band.seconds >
            best.separateSeconds - best.seconds)
          best = band;
      }
    if (best.block.empty())
      continue;
    addBand(plan, best, planner.getMachine());
    for (size_t index = best.first; index <= last; ++index)
      plan.kernels[index].choice =
          planner.search(plan.kernels[index].stage->nest);
  }
  for (const Band &band : plan.bands)
    scaleCosts(plan, band, planner.getMachine());
}
