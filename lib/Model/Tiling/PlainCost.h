// The predicted time of loops that run as they are written.

#ifndef RIDGE_LIB_MODEL_TILING_PLAINCOST_H
#define RIDGE_LIB_MODEL_TILING_PLAINCOST_H

#include "ridge/Model/Tiling/ScheduleCost.h"

namespace ridge::tiling {

/// The loop of `nest` that runs innermost, or -1 if it has only one iteration.
int getInnermostLoop(const LoopNest &nest);

/// The cost of `nest` in its written order, on one thread, with `lanes`
/// iterations of the innermost loop at a time. Its work is for so many lanes.
ScheduleCost getPlainCost(const LoopNest &nest, int64_t lanes,
                          const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_PLAINCOST_H
