// Finds the schedule with the least predicted time.

#ifndef RIDGE_MODEL_TILING_SEARCH_H
#define RIDGE_MODEL_TILING_SEARCH_H

#include "ridge/Model/Tiling/ScheduleCost.h"

#include <optional>

namespace ridge {
struct NestCost;
} // namespace ridge

namespace ridge::tiling {

enum class SearchKind { Gradient, Exhaustive };

/// One way to run a kernel, with its price and the next best way.
struct Choice {
  /// It names the algorithm too.
  Schedule schedule;
  ScheduleCost cost;
  /// The best schedule that differs in more than its cache tiles.
  std::optional<Schedule> runnerUp;
  double runnerUpSeconds = 0;
  /// Steps of descent, or points of the grid.
  int64_t steps = 0;
  /// If an operand is sparse: the kernel that walks it, and the cost of each of
  /// its levels. The schedule then says only how the epilogue runs.
  std::shared_ptr<const NestCost> sparse;

  /// The schedule, or the sparse kernel, in words.
  std::string describe() const;
  /// How the access at `position` of `nest` is held when it is read.
  Storage getStorage(const LoopNest &nest, unsigned position) const;
  /// The cost, with its parts put down to computing and to each level, so that
  /// the largest is the bound. `threads` share the work of `nest`.
  RooflineTime getRooflineTime(const LoopNest &nest, const Machine &machine,
                               unsigned threads) const;
};
using SearchResult = Choice;

/// `machine` must describe caches and vectors. Uses up to `threads` threads.
Choice findSchedule(const LoopNest &nest, const Machine &machine,
                    int64_t threads, SearchKind kind = SearchKind::Gradient);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_SEARCH_H
