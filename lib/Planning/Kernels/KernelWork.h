// Describes the arithmetic of a kernel to the model.

#ifndef RIDGE_LIB_PLANNING_KERNELS_KERNELWORK_H
#define RIDGE_LIB_PLANNING_KERNELS_KERNELWORK_H

#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

/// Sets the `laneBits`, `work` and latencies of the kernel's `nest`.
void describeWork(LoopNest &nest, const Kernel &kernel, const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_KERNELWORK_H
