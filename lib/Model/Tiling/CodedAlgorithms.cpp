// The two algorithms that read quantized weights, as the model sees them.
//
// A weight is `scale * (code - zero)`, and making a float of it takes several
// times as long as the FMA that uses it. Where to do that work depends on how
// often a weight is used:
//
// - `widen` decodes one cache tile of weights into panels of floats, and runs
//   the ordinary micro-kernel on those. It suits convolutions and products with
//   many rows, which use each panel many times, and it can run any body.
// - `blocks` decodes in registers, a block of 32 steps at a time, and scales
//   the block's sum and not each weight. It suits products with few rows, whose
//   time is that of streaming the codes. With activations that are rounded to
//   bytes, it multiplies the codes as they are.

#include "CodedAlgorithms.h"

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Tiling/Candidates.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;
using quantization::kBlockDepth;

int tiling::findCodedAccess(const LoopNest &nest) {
  for (auto [position, access] : llvm::enumerate(nest.accesses))
    if (access.storage.kind == Storage::Coded)
      return position;
  return -1;
}

int tiling::getChannelLoop(const Access &coded, const LoopNest &nest) {
  int found = -1;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isReduction && coded.strides[d] &&
        (found < 0 || coded.strides[d] < coded.strides[found]))
      found = d;
  assert(found >= 0 && "weights of a single channel are not read as codes");
  return found;
}

bool tiling::hasContiguousBlocks(const Access &activations, const Access &coded,
                                 const LoopNest &nest) {
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isReduction && coded.strides[d] == 1)
      return activations.hasUnitStride(d) &&
             (loop.extent == coded.storage.depth ||
              loop.extent % kBlockDepth == 0);
  return false;
}

//===----------------------------------------------------------------------===//
// widen
//===----------------------------------------------------------------------===//

static LoopNest restateWidened(LoopNest nest, const Machine &machine) {
  Access &weights = nest.accesses[findCodedAccess(nest)];
  weights.isConstant = false;
  weights.storage.dot = DotUnit::None;
  weights.packSlots = Slots::issue(weights.storage.countUnpackOps() +
                                       weights.storage.countConvertOps() +
                                       Machine::kExactDecodeOps,
                                   machine.vectorStoreSlots)
                          .elapsed /
                      machine.getLanes(32);
  // Only the tile of a single loop is a run of steps, which can be decoded.
  nest.canSplitReduction &= llvm::count_if(nest.loops, [](const Loop &loop) {
                              return loop.isReduction && !loop.isUnit();
                            }) == 1;
  return nest;
}

static const char *findWidenObstacle(const Schedule &schedule,
                                     const LoopNest &nest, const Machine &) {
  return schedule.isPacked(findCodedAccess(nest))
             ? nullptr
             : "'pack' must list the quantized weights";
}

static std::vector<Schedule> getWidenCandidates(const LoopNest &nest,
                                                const Machine &machine) {
  int weights = findCodedAccess(nest);
  int channels = getChannelLoop(nest.accesses[weights], nest);
  std::vector<Schedule> candidates = getCandidates(nest, machine);
  // Panels run along the channels, so vectors along another loop of the weights
  // would be loaded lane by lane.
  llvm::erase_if(candidates, [&](const Schedule &candidate) {
    return candidate.vectorLoop != channels &&
           has(nest.accesses[weights].getLoops(), candidate.vectorLoop);
  });
  for (Schedule &candidate : candidates)
    if (!candidate.isPacked(weights))
      candidate.packed.push_back(weights);
  return candidates;
}

constexpr AlgorithmModel tiling::kWiden = {
    Algorithm::Widen,
    "widen",
    [](const LoopNest &nest) { return findCodedAccess(nest) >= 0; },
    restateWidened,
    findWidenObstacle,
    getWidenCandidates};

//===----------------------------------------------------------------------===//
// blocks
//===----------------------------------------------------------------------===//

/// The first two accesses of a product are its factors.
static bool canRunBlocks(const LoopNest &nest) {
  int weights = findCodedAccess(nest);
  if (weights < 0 || !nest.isFloatProduct || !nest.getReductionLoops() ||
      nest.accesses[weights].storage.layout.sumsWhole)
    return false;
  int channels = getChannelLoop(nest.accesses[weights], nest);
  return !nest.accesses[1 - weights].strides[channels];
}

/// The slots to prepare one block of one row of activations.
static double getPrepareSlots(const LoopNest &nest, int weights,
                              const Machine &machine) {
  const Access &coded = nest.accesses[weights];
  const Access &activations = nest.accesses[1 - weights];
  double ops = coded.storage.dot == DotUnit::None ? Machine::kPrepareBlockOps
                                                  : Machine::kRoundBlockOps;
  double vectors = double(kBlockDepth) / machine.getLanes(32);
  if (hasContiguousBlocks(activations, coded, nest))
    return vectors * ops;
  // Otherwise neighbouring rows fill the lanes, so nothing crosses them. If the
  // rows are not neighbours in memory either, each element is loaded alone.
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isReduction && activations.strides[d] > 0 &&
        activations.strides[d] <= Machine::kMaxShuffledStride)
      return vectors * (ops / 2 + activations.strides[d]);
  return vectors * ops / 2 + kBlockDepth * (machine.scalarLoadSlots + 1);
}

/// Makes the last reduction loop one over blocks, and an element of either
/// factor a whole block.
static LoopNest restateInBlocks(LoopNest nest, const Machine &machine) {
  int position = findCodedAccess(nest);
  Access &weights = nest.accesses[position];
  Access &activations = nest.accesses[1 - position];
  activations.packSlots = getPrepareSlots(nest, position, machine);
  Storage codes = std::exchange(weights.storage, {});
  int64_t blocks = codes.layout.paddedDepth(codes.depth) / kBlockDepth;
  bool rounds = codes.dot != DotUnit::None;

  int overBlocks = llvm::Log2_32(nest.getReductionLoops());
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    if (loop.isReduction) {
      bool isLast = static_cast<int>(d) == overBlocks;
      loop.extent = isLast ? blocks : 1;
      weights.strides[d] = activations.strides[d] = isLast && blocks > 1;
    } else {
      weights.strides[d] = weights.strides[d] / codes.depth * blocks;
      activations.strides[d] =
          llvm::divideCeil(std::abs(activations.strides[d]), kBlockDepth);
    }
  }
  weights.elementBytes = weights.widenedBytes =
      std::lround(double(codes.layout.channelBytes(codes.depth)) / blocks);
  // A prepared block has two words beside its values: their sum, and a scale.
  activations.elementBytes *= kBlockDepth;
  activations.widenedBytes = kBlockDepth * (rounds ? 1 : 4) + 8;
  activations.isConstant = false;

  llvm::erase_if(nest.work, [](Work &work) { return work.isInReduction; });
  LoopMask all = weights.getLoops() | activations.getLoops();
  nest.work.push_back({weights.getLoops(),
                       kBlockDepth * machine.moveSlots *
                           (codes.countUnpackOps() + codes.countConvertOps()),
                       /*isInReduction=*/true, /*widensAccess=*/-1,
                       /*onlyMoves=*/true});
  nest.work.push_back({all, kBlockDepth * codes.countMultiplyOps(), true});
  // Sums of pairs are added in one cycle; every other step waits for a product.
  nest.chainedOps = codes.dot == DotUnit::MultiplyAddPairs ? 2
                    : rounds                               ? kBlockDepth / 4
                                                           : kBlockDepth;
  nest.canSplitReduction = false;
  return nest;
}

/// In the restated nest, only the activations are prepared at run time.
static const Access &getBlockWeights(const LoopNest &restated) {
  return restated.accesses[restated.accesses[0].packSlots ? 1 : 0];
}

static const char *findBlocksObstacle(const Schedule &schedule,
                                      const LoopNest &nest,
                                      const Machine &machine) {
  const Access &weights = getBlockWeights(nest);
  int channels = getChannelLoop(weights, nest);
  if (schedule.vectorLoop != channels ||
      schedule.registers[channels] % machine.getLanes(32))
    return "the weights' channels must fill whole vectors of the register tile";
  for (auto [d, size] : llvm::enumerate(schedule.registers))
    if (size > 1 && static_cast<int>(d) != channels && weights.strides[d])
      return "the register tile must span no other loop of the weights";
  for (const auto &level : schedule.tiles)
    for (auto [size, loop] : llvm::zip_equal(level, nest.loops))
      if (size && loop.isReduction)
        return "the reduction must stay whole";
  return schedule.isPacked(0) && schedule.isPacked(1)
             ? nullptr
             : "'pack' must list both factors";
}

static std::vector<Schedule> getBlocksCandidates(const LoopNest &nest,
                                                 const Machine &machine) {
  const Access &weights = getBlockWeights(nest);
  Schedule base = Schedule::getTrivial(nest.loops.size());
  int channels = base.vectorLoop = getChannelLoop(weights, nest);
  base.packed = {0, 1};
  // Half of the registers hold sums, and the rest weights and masks.
  int64_t sums = std::max(machine.vectorRegisters / 2, 2U);
  int64_t lanes = machine.getLanes(32);

  std::vector<Schedule> candidates;
  // Each vector is a stream from memory, and the model does not see that
  // several are faster than one. So a tile is narrower only to make room for
  // more rows.
  int64_t widest = std::min<int64_t>(
      {Machine::kMemoryStreams, sums,
       llvm::divideCeilSigned(nest.loops[channels].extent, lanes)});
  for (int64_t vectors = widest; vectors > 0; --vectors) {
    base.registers[channels] = vectors * lanes;
    if (vectors == widest)
      addLoopOrders(nest, base, -1, candidates);
    for (auto [d, loop] : llvm::enumerate(nest.loops)) {
      int64_t room = loop.extent > Machine::kMaxBlockRows
                         ? std::min(sums, Machine::kMostBusySums)
                         : sums;
      int64_t most = std::min(room / vectors, Machine::kMaxBlockRows);
      if (loop.isReduction || loop.extent == 1 || weights.strides[d] ||
          most == 1)
        continue;
      Schedule tall = base;
      tall.registers[d] =
          llvm::divideCeil(loop.extent, llvm::divideCeil(loop.extent, most));
      if (vectors == widest || tall.registers[d] * (vectors + 1) > room)
        addLoopOrders(nest, tall, d, candidates);
    }
  }
  return candidates;
}

constexpr AlgorithmModel tiling::kBlocks = {
    Algorithm::Blocks, "blocks",           canRunBlocks,
    restateInBlocks,   findBlocksObstacle, getBlocksCandidates};
