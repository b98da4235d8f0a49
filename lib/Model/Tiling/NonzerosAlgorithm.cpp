// The algorithm for pruned convolutions, as the model sees it.
//
// Zeros differ from channel to channel, so channels cannot fill the lanes.
// Pixels do: a register tile is a few rows of one output channel, and its
// reduction is a list of that channel's nonzero weights, each with the place of
// its inputs.
//
//   for (offset, weight) in list: sums[row][v] += weight * X[offset][row][v]
//
// X is a staged tile of the image, with one copy for each tap along the rows so
// that every vector is aligned. Each FMA has a load of its own, so the lists
// are cut by input channel until X fits the first cache. With a tenth of the
// weights left, that takes about a quarter of the time of the dense
// convolution.

#include "NonzerosAlgorithm.h"

#include "ridge/Model/Tiling/Candidates.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

// An entry of a list is an offset and a weight.
static constexpr int64_t kEntryBytes = 8;

int tiling::getPixelLoop(const LoopNest &nest) {
  const Access &image = nest.accesses[nest.factors->activations];
  LoopMask rows = ProductLoops(nest).rows;
  int found = -1;
  for (auto [d, stride] : llvm::enumerate(image.strides))
    if (has(rows, d) &&
        (found < 0 || std::abs(stride) <= std::abs(image.strides[found])))
      found = d;
  return found;
}

static bool canSkipZeros(const LoopNest &nest) {
  if (!nest.factors || nest.factors->density == 1)
    return false;
  int pixels = getPixelLoop(nest);
  if (pixels < 0 || ProductLoops(nest).depth < 0)
    return false;
  // The offsets in the lists are known at compile time.
  LoopMask known = nest.factors->getWindowLoops() | bit(pixels) |
                   nest.accesses[nest.factors->weights].getLoops();
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isDynamic && (loop.isReduction || has(known, d)))
      return false;
  return true;
}

static LoopNest restateSparsely(LoopNest nest, const Machine &machine) {
  Access &image = nest.accesses[nest.factors->activations],
         &weights = nest.accesses[nest.factors->weights];
  int pixels = getPixelLoop(nest), depth = ProductLoops(nest).depth;
  LoopMask all = image.getLoops() | weights.getLoops();
  // The taps along the rows become one step.
  int64_t copies = 1;
  llvm::erase_if(nest.factors->windows, [&](const Factors::Window &window) {
    if (window.outputLoop != pixels)
      return false;
    copies = std::exchange(nest.loops[window.tapLoop].extent, 1);
    image.strides[window.tapLoop] = weights.strides[window.tapLoop] = 0;
    return true;
  });
  double reads = nest.factors->density * copies,
         lanes = std::min(machine.getLanes(32), nest.loops[pixels].extent);
  int64_t stride = std::abs(image.strides[pixels]);
  double loads = stride <= Machine::kMaxShuffledStride ? 2 * stride : 2 * lanes;
  image.packSlots =
      copies * (loads * machine.vectorLoadSlots + machine.vectorStoreSlots) /
      lanes;
  image.widenedBytes = copies * sizeof(float);
  image.isConstant = false;
  image.keepsWindows = true;
  image.readsPerStep = weights.readsPerStep = nest.chainedOps = reads;
  weights.elementBytes = std::ceil(kEntryBytes * reads);
  weights.widenedBytes = kEntryBytes;
  weights.packSlots = 1;

  llvm::erase_if(nest.work, [](Work &work) { return work.isInReduction; });
  nest.work.push_back({all, reads, /*isInReduction=*/true});
  nest.wholeLoops = nest.getReductionLoops() & ~bit(depth);
  // The FMAs read the image from memory. And no branch predictor knows how long
  // a list is.
  nest.spareRegisters = -1;
  nest.exitSlots = Machine::kMispredictionCycles * machine.getCycleSlots();
  return nest;
}

static const char *findNonzerosObstacle(const Schedule &schedule,
                                        const LoopNest &nest, const Machine &) {
  ProductLoops loops(nest);
  if (schedule.vectorLoop != getPixelLoop(nest))
    return "the vectors must run along the rows of the image";
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    if (schedule.registers[d] > 1 && !has(loops.rows, d))
      return "the register tile must span only pixels";
    for (const auto &level : llvm::drop_begin(
             schedule.tiles, std::min<size_t>(1, schedule.tiles.size())))
      if (loop.isReduction && level[d])
        return "only the outermost level of tiles may cut the channels";
  }
  return schedule.packed.size() == 2 && schedule.isPacked(0) &&
                 schedule.isPacked(1)
             ? nullptr
             : "'pack' must list both factors";
}

/// The size of the fewest equal parts of `count` that have at most `most`.
static int64_t cutEvenly(int64_t count, int64_t most) {
  return llvm::divideCeil(count, llvm::divideCeil(count, most));
}

static std::vector<Schedule> getSparseCandidates(const LoopNest &nest,
                                                 const Machine &machine) {
  ProductLoops loops(nest);
  Schedule shape = Schedule::getTrivial(nest.loops.size());
  int pixels = shape.vectorLoop = getPixelLoop(nest);
  shape.packed = {0, 1};
  // A staged tile serves every output channel in turn.
  llvm::stable_sort(shape.order, [&](int64_t x, int64_t y) {
    auto rank = [&](int64_t d) {
      return std::pair(nest.loops[d].isReduction, has(loops.columns, d));
    };
    return rank(x) < rank(y);
  });
  int rows = llvm::Log2_32(loops.rows & ~bit(pixels));
  int64_t width = nest.loops[pixels].extent,
          lanes = std::min<int64_t>(machine.getLanes(32),
                                    llvm::PowerOf2Ceil(width)),
          sums = std::min<int64_t>(machine.vectorRegisters - 2,
                                   2 * machine.fmasInFlight);
  std::vector<Schedule> candidates;
  // A narrower tile would use only a part of each line that it holds in the
  // cache.
  int64_t least = std::max<int64_t>(1, machine.getLineBytes() / (4 * lanes));
  for (int64_t most = std::max(sums, least); most >= least;
       most = most > least ? std::max(least, most / 2) : 0) {
    int64_t vectors = cutEvenly(llvm::divideCeil(width, lanes), most);
    shape.registers[pixels] = vectors * lanes;
    if (rows >= 0)
      shape.registers[rows] = cutEvenly(nest.loops[rows].extent,
                                        std::max<int64_t>(1, sums / vectors));
    if (candidates.empty() || candidates.back().registers != shape.registers)
      candidates.push_back(shape);
  }
  return candidates;
}

constexpr AlgorithmModel tiling::kNonzeros = {
    Algorithm::Nonzeros,
    "nonzeros",
    canSkipZeros,
    restateSparsely,
    findNonzerosObstacle,
    getSparseCandidates,
    /*needsWindows=*/true,
    /*savesArithmetic=*/true,
    /*isLenient=*/true,
    [](const LoopNest &nest) {
      return 2 * nest.factors->density * nest.countIterations(~0U);
    }};
