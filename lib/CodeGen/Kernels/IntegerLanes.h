// How the factors of an integer product are held: in lanes of 32 bits, each
// with two or four neighbouring steps. See Model/Tiling/LaneAlgorithms.cpp.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_INTEGERLANES_H
#define RIDGE_LIB_CODEGEN_KERNELS_INTEGERLANES_H

#include "AlgorithmEmitters.h"

#include "ridge/Model/Tiling/Algorithms.h"

namespace ridge::tiling {

/// What all parts of an integer product agree on.
struct IntegerPlan : ProductLoops {
  /// `nest` is collapsed, but not restated.
  IntegerPlan(const Kernel &kernel, const LoopNest &nest,
              const Schedule &schedule, const Machine &machine);

  /// Known weights are one array of lanes. It starts with the panels. Then each
  /// channel has a lane with the sum of its weights, and if they are quantized
  /// floats, one with their scale.
  int64_t getChannelsStart() const { return panels * steps * width; }
  int64_t getScalesStart() const { return getChannelsStart() + panels * width; }
  /// Where pairs may saturate, the second of such a pair is moved to a *rest*:
  /// an extra step for one vector of channels. For each such vector the array
  /// has the number of its first rest, and after them the total. A rest is two
  /// vectors: one that starts with the number of its step, and the weights.
  int64_t getRestIndexStart() const {
    return getScalesStart() + (rounds ? panels * width : 0);
  }
  int64_t getRestsStart() const {
    return getRestIndexStart() + llvm::alignTo(countVectors() + 1, lanes);
  }
  int64_t countVectors() const { return panels * width / lanes; }

  int activations, weights;
  DotUnit unit;
  int64_t stepsPerLane, lanes;
  /// Whether the weights are packed at compile time, and whether they are
  /// quantized floats, for which the activations are rounded.
  bool isKnown, rounds;
  bool hasRests;
  /// What is added to an activation to give it the sign that the unit needs.
  int64_t bias = 0;
  /// Of the weights: the channels of a panel, the panels, and the steps of
  /// each.
  int64_t width, panels = 1, steps = 1;
  /// The iterations of each loop, with the depth counted in lanes.
  llvm::SmallVector<int64_t> extents;
};

/// The activations, and weights that are not known.
ScratchFactory makeActivationLanes, makeWeightLanes;

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_INTEGERLANES_H
