// The traffic of reading a table at places that data decides.

#ifndef RIDGE_LIB_MODEL_TILING_GATHERCOST_H
#define RIDGE_LIB_MODEL_TILING_GATHERCOST_H

#include "ridge/Model/Tiling/ScheduleCost.h"

namespace ridge::tiling {

/// Adds all the traffic of a gathered `access` in plain loops.
void addGather(const Access &access, const LoopNest &nest,
               const Machine &machine, ScheduleCost &cost);

/// Adds what random places cost a kernel, which has counted the first fetch of
/// each as it does for any array.
void addRandomMisses(const Access &access, const LoopNest &nest,
                     const Machine &machine, ScheduleCost &cost);

} // namespace ridge::tiling

#endif // RIDGE_LIB_MODEL_TILING_GATHERCOST_H
