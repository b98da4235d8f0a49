// The time that the core spends on register tiles, were all data in L1.

#ifndef RIDGE_MODEL_TILING_REGISTERCOST_H
#define RIDGE_MODEL_TILING_REGISTERCOST_H

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Tiling/Schedule.h"

namespace ridge::tiling {

/// For the whole nest on one core. No part depends on the cache tiles.
struct RegisterSlots {
  /// The steps of the reduction.
  Slots reduction;
  /// Starting, finishing and storing every output once.
  Slots edge;
  /// Storing and reloading every output, for each further reduction tile.
  Slots resume;

  Slots getLeast() const { return reduction + edge; }
};

/// `nest` is collapsed already.
RegisterSlots countRegisterSlots(const LoopNest &nest, const Schedule &schedule,
                                 const Machine &machine);

/// Vector registers that the innermost loop keeps live.
int64_t countLiveRegisters(const LoopNest &nest, const Schedule &schedule,
                           const Machine &machine);

/// The slots to put one element of `access` into a panel.
double getPackSlots(const Access &access, const LoopNest &nest,
                    const Schedule &schedule, const Machine &machine);

// Deprecated: the same in seconds, which only `predict` should make.

struct RegisterCost {
  double reductionSeconds = 0, edgeSeconds = 0, resumeSeconds = 0;
  double getLeastSeconds() const { return reductionSeconds + edgeSeconds; }
};
struct CoreRates {
  explicit CoreRates(const Target &target);
  double slot, vectorLoad, scalarLoad, vectorStore, scalarStore, loopEntry;
};
RegisterCost getRegisterCost(const LoopNest &nest, const Schedule &schedule,
                             const Target &target);
double getPackSecondsPerElement(const Access &access, const LoopNest &nest,
                                const Schedule &schedule, const Target &target);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_REGISTERCOST_H
