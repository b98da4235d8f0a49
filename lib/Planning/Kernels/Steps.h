// What the kernels and plain ops of a function cost each other.

#ifndef RIDGE_LIB_PLANNING_KERNELS_STEPS_H
#define RIDGE_LIB_PLANNING_KERNELS_STEPS_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// Before any choice: sets the reuse distance of every access of a kernel, and
/// the working set.
void setResidency(mlir::FunctionOpInterface function, KernelPlan &plan,
                  const KernelPlanner &planner);

/// After all choices: prices the plain ops, and charges each kernel and plain
/// op for the memory that it allocates.
void priceWhatIsLeft(mlir::FunctionOpInterface function, KernelPlan &plan,
                     const KernelPlanner &planner);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_STEPS_H
