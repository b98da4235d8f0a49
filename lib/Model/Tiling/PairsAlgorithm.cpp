// The algorithm that multiplies bf16 in pairs, as the model sees it.
//
// Some CPUs have one instruction for `sum += a[k] * w[k] + a[k + 1] * w[k + 1]`
// in each f32 lane. The products are exact, so only denormals and the order of
// the sum differ from widening first. Each lane needs its two weights side by
// side, so W[k][n] is packed at compile time as P[k / 2][n][k % 2]. The two
// activations are read where they are, as one word for all lanes.

#include "PairsAlgorithm.h"

#include "ridge/Model/Tiling/Candidates.h"

using namespace ridge;
using namespace ridge::tiling;

/// The first two accesses of a product are its factors.
static int findWeights(const LoopNest &nest) {
  return nest.accesses[1].isConstant ? 1 : 0;
}

int tiling::findPairedLoop(const LoopNest &nest) {
  if (!nest.isBFloatProduct || findCodedAccess(nest) >= 0)
    return -1;
  const Access &weights = nest.accesses[findWeights(nest)],
               &activations = nest.accesses[1 - findWeights(nest)];
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isReduction && !loop.isDynamic && loop.extent % 2 == 0 &&
        weights.isConstant && weights.strides[d] &&
        activations.hasUnitStride(d))
      return d;
  return -1;
}

/// A step is half an instruction, and nothing is widened.
static LoopNest restateInPairs(LoopNest nest, const Machine &machine) {
  llvm::erase_if(nest.work, [](Work &work) { return work.isInReduction; });
  nest.work.push_back(
      {nest.accesses[0].getLoops() | nest.accesses[1].getLoops(),
       machine.getBFloatDotSlots() / 2, true});
  nest.chainedOps = Machine::kPairLatency / 2;
  return nest;
}

static const char *findPairsObstacle(const Schedule &schedule,
                                     const LoopNest &nest,
                                     const Machine &machine) {
  int weights = findWeights(nest), v = schedule.vectorLoop;
  if (v < 0 || schedule.getLanes(nest, machine) != machine.getLanes(32) ||
      !nest.accesses[weights].strides[v] ||
      nest.accesses[1 - weights].strides[v])
    return "the weights' channels must fill whole vectors of the register tile";
  if (schedule.registers[findPairedLoop(nest)] % 2)
    return "the register tile must have an even number of the steps that are "
           "neighbours in the activations";
  return schedule.packed.size() == 1 && schedule.isPacked(weights)
             ? nullptr
             : "'pack' must list the weights alone";
}

static std::vector<Schedule> getPairsCandidates(const LoopNest &nest,
                                                const Machine &machine) {
  int paired = findPairedLoop(nest);
  std::vector<Schedule> candidates = getCandidates(nest, machine);
  for (Schedule &candidate : candidates) {
    // The pairs take the place of any other unrolling of the reduction.
    for (auto [d, loop] : llvm::enumerate(nest.loops))
      if (loop.isReduction && static_cast<int>(d) != candidate.vectorLoop)
        candidate.registers[d] = static_cast<int>(d) == paired ? 2 : 1;
  }
  llvm::erase_if(candidates, [&](const Schedule &candidate) {
    return findPairsObstacle(candidate, nest, machine);
  });
  return candidates;
}

constexpr AlgorithmModel tiling::kPairs = {
    Algorithm::Pairs,
    "pairs",
    [](const LoopNest &nest) { return findPairedLoop(nest) >= 0; },
    restateInPairs,
    findPairsObstacle,
    getPairsCandidates,
    /*needsWindows=*/false,
    /*savesArithmetic=*/true};
