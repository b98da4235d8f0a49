// The time that the core spends on register tiles, were all data in L1.

#ifndef RIDGE_MODEL_TILING_REGISTERCOST_H
#define RIDGE_MODEL_TILING_REGISTERCOST_H

#include "ridge/Model/Tiling/Schedule.h"

namespace ridge::tiling {

/// Seconds for the whole nest on one core. No part depends on the cache tiles.
struct RegisterCost {
  /// The steps of the reduction.
  double reductionSeconds = 0;
  /// Starting, finishing and storing every output once.
  double edgeSeconds = 0;
  /// Storing and reloading every output, for each further reduction tile.
  double resumeSeconds = 0;

  double getLeastSeconds() const { return reductionSeconds + edgeSeconds; }
};

/// The time of single instructions on full vectors.
struct CoreRates {
  explicit CoreRates(const Target &target);

  /// One FMA, or any other simple operation.
  double slot;
  double vectorLoad;
  double scalarLoad;
  double vectorStore;
  double scalarStore;
  /// Entering and leaving a loop.
  double loopEntry;
};

/// `nest` is collapsed already.
RegisterCost getRegisterCost(const LoopNest &nest, const Schedule &schedule,
                             const Target &target);

/// Vector registers that the innermost loop keeps live.
int64_t countLiveRegisters(const LoopNest &nest, const Schedule &schedule,
                           const Target &target);

/// The core's time to copy one element of `access` into a panel.
double getPackSecondsPerElement(const Access &access, const LoopNest &nest,
                                const Schedule &schedule, const Target &target);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_REGISTERCOST_H
