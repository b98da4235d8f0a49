// Decides which kernels run together as bands.

#ifndef RIDGE_LIB_PLANNING_KERNELS_BANDS_H
#define RIDGE_LIB_PLANNING_KERNELS_BANDS_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// For each tensor, the dense kernels that write or read it, in order.
using KernelUsers = llvm::DenseMap<mlir::Value, llvm::SmallVector<size_t, 4>>;
KernelUsers findUsers(llvm::ArrayRef<PlannedKernel> kernels);

/// Adds the bands that are recorded. Fails, with an error, if one is illegal.
mlir::LogicalResult readBands(KernelPlan &plan, const Machine &machine);

/// Adds the bands that are predicted faster than their kernels, which must have
/// their schedules. Those with a recorded schedule stay as they are. Then turns
/// the cost of each stage's block into that of its whole kernel.
void chooseBands(KernelPlan &plan, KernelPlanner &planner);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_BANDS_H
