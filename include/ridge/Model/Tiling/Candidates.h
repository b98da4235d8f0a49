// The discrete choices of a schedule: all but its cache tiles.

#ifndef RIDGE_MODEL_TILING_CANDIDATES_H
#define RIDGE_MODEL_TILING_CANDIDATES_H

#include "ridge/Model/Tiling/Schedule.h"

#include <vector>

namespace ridge::tiling {

/// Single-threaded schedules without cache tiles for a collapsed nest: for each
/// choice of vector loop, unrolled loop, packing and loop order, the register
/// tiles on which the core is fastest. Never empty.
std::vector<Schedule> getCandidates(const LoopNest &nest,
                                    const Machine &machine);

/// Those of them that have vectors along `vectorLoop`, of a full register each.
std::vector<Schedule> getCandidatesAlong(int vectorLoop, const LoopNest &nest,
                                         const Machine &machine);

/// Adds `schedule` to `candidates` once for each loop order that is worth
/// trying. `rowLoop` is the loop that its register tile unrolls, or -1.
void addLoopOrders(const LoopNest &nest, const Schedule &schedule, int rowLoop,
                   std::vector<Schedule> &candidates);

/// Ways to share the parallel loops among 2 to `threads` threads.
std::vector<llvm::SmallVector<int64_t>> getThreadSplits(const LoopNest &nest,
                                                        int64_t threads);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_CANDIDATES_H
