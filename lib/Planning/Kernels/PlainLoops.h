// Describes the loops of an op that no kernel took.

#ifndef RIDGE_LIB_PLANNING_KERNELS_PLAINLOOPS_H
#define RIDGE_LIB_PLANNING_KERNELS_PLAINLOOPS_H

#include "Analysis/Residency.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// The shape of a tensor or memref, with the sizes to plan for.
llvm::SmallVector<int64_t> getPlannedShape(mlir::Value value,
                                           const FusionOptions &options);

/// The bytes of one of its elements, and of all of them.
int64_t getPlannedElementBytes(mlir::Value value);
double getPlannedBytes(mlir::Value value, const FusionOptions &options);

/// The nest of `step.op`, which is a linalg op or a `tensor.generate`. Adds a
/// touch to `step` for each access. Nothing if it has too many loops.
std::optional<PlainOp> readPlainLoops(Step &step, const FusionOptions &options,
                                      const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_PLAINLOOPS_H
