// Selecting and applying tiles, as library functions.

#ifndef RIDGE_TRANSFORMS_TILING_TILING_H
#define RIDGE_TRANSFORMS_TILING_TILING_H

#include "ridge/Analysis/Tiling/KernelPlan.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge::tiling {

// Each takes a target that describes caches and vectors, and fails, with an
// error and no change to the IR, if a `ridge.schedule` is illegal.

/// The plan of each function. Changes no IR.
mlir::FailureOr<std::vector<KernelPlan>> planModule(mlir::ModuleOp module,
                                                    const Target &target,
                                                    const PlanOptions &options);

/// Records a `ridge.schedule` on each kernel's root that has none.
mlir::LogicalResult selectTiles(mlir::ModuleOp module, const Target &target,
                                const PlanOptions &options);

/// Replaces each op that has a `ridge.schedule`, with the ops that fuse into
/// it, by a call of a generated kernel.
mlir::LogicalResult applyTiles(mlir::ModuleOp module, const Target &target,
                               bool strictFp);

} // namespace ridge::tiling

#endif // RIDGE_TRANSFORMS_TILING_TILING_H
