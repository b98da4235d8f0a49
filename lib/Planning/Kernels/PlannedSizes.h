// The sizes that a plan assumes, where the IR leaves them open.

#ifndef RIDGE_LIB_PLANNING_KERNELS_PLANNEDSIZES_H
#define RIDGE_LIB_PLANNING_KERNELS_PLANNEDSIZES_H

#include "ridge/Planning/Kernels/Fusion.h"

namespace ridge::tiling {

/// The shape of a tensor or memref.
llvm::SmallVector<int64_t> getPlannedShape(mlir::Value value,
                                           const FusionOptions &options);

/// The bytes of one of its elements, and of all of them.
int64_t getPlannedElementBytes(mlir::Value value);
double getPlannedBytes(mlir::Value value, const FusionOptions &options);

/// See Kernel::extentSources. A pad has a loop for each axis of its source, and
/// a `tensor.generate` for each of its result.
llvm::SmallVector<std::pair<mlir::Value, unsigned>>
getLoopSources(mlir::Operation *op);

/// The loops of such an op, or of a linalg op. Those that `options` has no size
/// for run `iterations` in all, if that is given.
llvm::SmallVector<Loop>
getPlannedLoops(mlir::Operation *op, const FusionOptions &options,
                std::optional<int64_t> iterations = std::nullopt);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_PLANNEDSIZES_H
