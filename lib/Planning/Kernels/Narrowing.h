// Does in 32 bits what frontends write in 64, where the result is the same.

#ifndef RIDGE_LIB_PLANNING_KERNELS_NARROWING_H
#define RIDGE_LIB_PLANNING_KERNELS_NARROWING_H

#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

// Both leave dead nodes behind.

/// Narrows comparisons with a constant, and conversions of positions to floats.
/// Returns whether there were any.
bool narrowWideOps(Kernel &kernel);

/// Narrows the accumulator `ref`, a sum in i64 whose value before a step is the
/// node `partial`, if only its lower half is used.
void narrowSum(Kernel &kernel, int ref, int partial);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_NARROWING_H
