// The algorithms that stage their activations in lanes, as the model sees them.
// Two of them multiply integers.
//
// One instruction, or a few, adds two products of 16 bits or four of 8 to each
// 32-bit lane. So both factors are held as *lanes* of neighbouring steps: the
// weights in panels, and the activations of one cache tile in a scratch with
// their channels innermost. The micro-kernel is then the usual one, with a
// reduction that is a half or a quarter as long. A matmul of depth 768 is 192
// steps of `bytes`.
//
// The sums are exact. Both also run a product of floats whose weights are
// quantized with one scale for each channel: they round the activations as they
// stage them, and scale the sums before the epilogue.
//
// `staged` has one float in each lane, and otherwise runs the written body. A
// convolution of f16 or bf16 then widens each pixel once, and not for every
// tap.

#include "LaneAlgorithms.h"

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Tiling/Candidates.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

// So many products of rounded bytes fit in 32 bits.
static constexpr int64_t kMostByteSteps = INT32_MAX / (255 * 128);

static DotUnit getUnit(Algorithm algorithm, const Machine &machine) {
  return algorithm == Algorithm::Bytes ? machine.findByteUnit()
                                       : machine.findDotUnit(16);
}

static bool hasStaticDepth(const LoopNest &nest) {
  ProductLoops loops(nest);
  return loops.channels >= 0 && loops.depth >= 0 &&
         llvm::none_of(nest.loops, [](const Loop &loop) {
           return loop.isReduction && loop.isDynamic;
         });
}

template <Algorithm Kind>
static bool canRunInLanes(const LoopNest &nest) {
  if (!nest.factors)
    return false;
  const Storage &weights = nest.accesses[nest.factors->weights].storage;
  if (weights.kind == Storage::Coded)
    return weights.dot != DotUnit::None &&
           getRoundingAlgorithm(weights.layout) == Kind &&
           (weights.layout.isWords() || weights.depth <= kMostByteSteps) &&
           hasStaticDepth(nest);
  return nest.factors->kind >=
             (Kind == Algorithm::Bytes ? Factors::Bytes : Factors::Words) &&
         hasStaticDepth(nest);
}

/// The slots to stage one element of `access`, with vectors along `loop`.
static double getStageSlots(const Access &access, int loop, double ops,
                            const LoopNest &nest, const Machine &machine) {
  double lanes = machine.getLanes(32), loads = machine.vectorLoadSlots;
  if (!access.hasUnitStride(loop)) {
    bool hasRows = llvm::any_of(llvm::seq(nest.loops.size()), [&](size_t d) {
      return access.hasUnitStride(d);
    });
    ops += hasRows ? 2 * std::log2(lanes) : lanes;
    loads *= hasRows ? 1 : lanes;
  }
  return Slots::issue(ops, loads + machine.vectorStoreSlots).elapsed /
         std::min<double>(lanes, nest.loops[loop].extent);
}

template <Algorithm Kind>
static LoopNest restateInLanes(LoopNest nest, const Machine &machine) {
  ProductLoops loops(nest);
  Access &activations = nest.accesses[nest.factors->activations],
         &weights = nest.accesses[nest.factors->weights];
  bool rounds = weights.storage.kind == Storage::Coded;
  int64_t steps = getStepsPerLane(Kind);
  LoopMask all = activations.getLoops() | weights.getLoops();

  double slots = getStageSlots(
      activations, loops.depth,
      rounds ? Machine::kRoundOps : Machine::kNarrowOps, nest, machine);
  if (rounds && nest.factors->windows.empty())
    slots +=
        Machine::kRowScaleOps / nest.countIterations(nest.getReductionLoops());
  activations.packSlots = steps * slots;
  activations.isConstant = false;
  activations.keepsWindows = true;
  if (!weights.isConstant)
    weights.packSlots =
        steps * getStageSlots(weights, loops.channels, Machine::kNarrowOps,
                              nest, machine);
  weights.storage = {};

  // An element of either factor becomes a lane.
  for (Access *factor : {&activations, &weights}) {
    factor->widenedBytes = 4;
    factor->elementBytes =
        factor->isConstant ? 4 : factor->elementBytes * steps;
    for (auto [d, stride] : llvm::enumerate(factor->strides))
      if (static_cast<int>(d) != loops.depth)
        stride = llvm::divideCeil(std::abs(stride), steps);
  }
  int64_t &depth = nest.loops[loops.depth].extent;
  depth = llvm::divideCeil(depth, steps);

  DotUnit unit = getUnit(Kind, machine);
  double stepSlots = machine.getDotSlots(unit, steps);
  if (unit == DotUnit::MultiplyAddPairs) {
    // A product needs a register until it is added, and bytes one for a vector
    // of ones. Only the addition waits for the step before.
    nest.spareRegisters = steps / 2;
    nest.chainedOps = 1 / Machine::kFmaCycles;
    // A step is done again if any pair in a vector may saturate.
    if (Kind == Algorithm::Bytes)
      stepSlots *=
          2 - std::pow(1 - nest.factors->saturatingShare, machine.getLanes(16));
  }
  llvm::erase_if(nest.work, [](Work &work) { return work.isInReduction; });
  nest.work.push_back({all, stepSlots, /*isInReduction=*/true});
  // The sums are scaled, or corrected for a zero point.
  nest.work.push_back({all, rounds ? 3.0 : 2.0, /*isInReduction=*/false});
  nest.laneBits = 32;
  nest.canSplitReduction = false;
  return nest;
}

template <Algorithm Kind>
static const char *findLaneObstacle(const Schedule &schedule,
                                    const LoopNest &nest,
                                    const Machine &machine) {
  if (getUnit(Kind, machine) == DotUnit::None)
    return "the target must have such a dot product of integers";
  const Factors &factors = *nest.factors;
  int channels = ProductLoops(nest).channels;
  if (schedule.vectorLoop != channels ||
      schedule.getLanes(nest, machine) != machine.getLanes(32))
    return "the weights' channels must fill whole vectors of the register tile";
  if (getPanelLoop(nest.accesses[factors.weights], nest, schedule) != channels)
    return "the register tile must span no other loop of the weights";
  return schedule.packed.size() == 2 && schedule.isPacked(factors.weights) &&
                 schedule.isPacked(factors.activations)
             ? nullptr
             : "'pack' must list both factors";
}

template <Algorithm Kind>
static std::vector<Schedule> getLaneCandidates(const LoopNest &nest,
                                               const Machine &machine) {
  ProductLoops loops(nest);
  std::vector<Schedule> candidates =
      getCandidatesAlong(loops.channels, nest, machine);
  for (Schedule &candidate : candidates) {
    candidate.packed = {nest.factors->activations, nest.factors->weights};
    llvm::sort(candidate.packed);
    // The depth is innermost in the scratch.
    llvm::erase(candidate.order, loops.depth);
    candidate.order.push_back(loops.depth);
  }
  llvm::erase_if(candidates, [&](const Schedule &candidate) {
    return findLaneObstacle<Kind>(candidate, nest, machine);
  });
  return candidates;
}

template <Algorithm Kind>
static constexpr AlgorithmModel makeLaneRow(llvm::StringLiteral name) {
  return {Kind,
          name,
          canRunInLanes<Kind>,
          restateInLanes<Kind>,
          findLaneObstacle<Kind>,
          getLaneCandidates<Kind>,
          /*needsWindows=*/true,
          /*savesArithmetic=*/true};
}

constexpr AlgorithmModel tiling::kWords =
    makeLaneRow<Algorithm::Words>("words"),
                         tiling::kBytes =
                             makeLaneRow<Algorithm::Bytes>("bytes");

//===----------------------------------------------------------------------===//
// staged
//===----------------------------------------------------------------------===//

static bool canStage(const LoopNest &nest) {
  if (!nest.factors || nest.factors->kind != Factors::Floats ||
      nest.factors->windows.empty() || findCodedAccess(nest) >= 0)
    return false;
  const Access &image = nest.accesses[nest.factors->activations];
  return image.widenedBytes > image.elementBytes && !image.isConstant &&
         hasStaticDepth(nest);
}

static LoopNest restateStaged(LoopNest nest, const Machine &machine) {
  Access &image = nest.accesses[nest.factors->activations];
  image.packSlots = getStageSlots(image, ProductLoops(nest).depth,
                                  Machine::kNarrowOps, nest, machine);
  image.keepsWindows = true;
  nest.canSplitReduction = false;
  return nest;
}

static const char *findStagedObstacle(const Schedule &schedule,
                                      const LoopNest &nest, const Machine &) {
  if (!has(ProductLoops(nest).columns, schedule.vectorLoop))
    return "the vectors must run along the weights' channels";
  return schedule.isPacked(nest.factors->activations)
             ? nullptr
             : "'pack' must list the image";
}

static std::vector<Schedule> getStagedCandidates(const LoopNest &nest,
                                                 const Machine &machine) {
  std::vector<Schedule> candidates =
      getCandidatesAlong(ProductLoops(nest).channels, nest, machine);
  for (Schedule &candidate : candidates)
    if (!candidate.isPacked(nest.factors->activations))
      candidate.packed.push_back(nest.factors->activations);
  return candidates;
}

constexpr AlgorithmModel tiling::kStaged = {Algorithm::Staged,
                                            "staged",
                                            canStage,
                                            restateStaged,
                                            findStagedObstacle,
                                            getStagedCandidates,
                                            /*needsWindows=*/true,
                                            /*savesArithmetic=*/false,
                                            /*isLenient=*/true};
