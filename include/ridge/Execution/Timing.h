// Times code on a machine that may be noisy.

#ifndef RIDGE_EXECUTION_TIMING_H
#define RIDGE_EXECUTION_TIMING_H

#include "llvm/ADT/ArrayRef.h"

#include <functional>
#include <vector>

namespace ridge {

struct TimingOptions {
  /// Rounds go on until both of these are reached.
  unsigned minRounds = 5;
  double minSeconds = 0.2;
  /// If set, runs untimed before every call, for example to evict the caches.
  /// Otherwise calls are timed warm, in batches that outlast the clock's tick.
  std::function<void()> beforeEachCall;
};

/// The best time of one call of each contender, in seconds. They take turns, so
/// that a slow spell of the machine hits them alike.
std::vector<double>
timeInterleaved(llvm::ArrayRef<std::function<void()>> contenders,
                const TimingOptions &options = {});

} // namespace ridge

#endif // RIDGE_EXECUTION_TIMING_H
