// Finds the schedule with the least predicted time.

#ifndef RIDGE_MODEL_TILING_SEARCH_H
#define RIDGE_MODEL_TILING_SEARCH_H

#include "ridge/Model/Tiling/ScheduleCost.h"

#include <optional>

namespace ridge::tiling {

enum class SearchKind { Gradient, Exhaustive };

struct SearchResult {
  Schedule schedule;
  ScheduleCost cost;
  /// The best schedule that differs in more than its cache tiles.
  std::optional<Schedule> runnerUp;
  double runnerUpSeconds = 0;
  /// Steps of descent, or points of the grid.
  int64_t steps = 0;
};

/// `target` must describe caches and vectors. Uses up to `threads` threads.
SearchResult findSchedule(const LoopNest &nest, const Target &target,
                          int64_t threads,
                          SearchKind kind = SearchKind::Gradient);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_SEARCH_H
