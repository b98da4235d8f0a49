// Selecting and applying tiles, as library functions.

#ifndef RIDGE_TRANSFORMS_TILING_TILING_H
#define RIDGE_TRANSFORMS_TILING_TILING_H

#include "ridge/Analysis/Tiling/KernelPlan.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge::tiling {

/// May change the schedule, all but its layout, or return false to leave the
/// kernel's ops as they are. After a veto it is asked again about the others.
using TileReview = std::function<bool(const PlannedKernel &, Schedule &)>;

// Each takes a target that describes caches and vectors, and fails, with an
// error and no change to the IR, if a `ridge.schedule` is illegal.

/// The plan of each function. Changes no IR.
mlir::FailureOr<std::vector<KernelPlan>> planModule(mlir::ModuleOp module,
                                                    const Target &target,
                                                    const PlanOptions &options);

/// Records a `ridge.schedule` on each kernel's root that has none.
mlir::LogicalResult selectTiles(mlir::ModuleOp module, const Target &target,
                                const PlanOptions &options,
                                const TileReview &review = nullptr);

/// Replaces each op that has a `ridge.schedule`, with the ops that fuse into
/// it, by a call of a generated kernel.
mlir::LogicalResult applyTiles(mlir::ModuleOp module, const Target &target,
                               bool strictFp);

/// The tile of each loop of the kernel's root at a level of its schedule, as
/// upstream's tiling takes it: 0 leaves a loop whole. The levels after the
/// cache tiles all stand for the register tile.
llvm::SmallVector<int64_t> getTileSizes(const PlannedKernel &planned,
                                        unsigned level);

/// Prints a library of upstream transform ops that tiles the module as planned.
void printTransformScript(llvm::ArrayRef<KernelPlan> plans,
                          llvm::raw_ostream &os);

} // namespace ridge::tiling

#endif // RIDGE_TRANSFORMS_TILING_TILING_H
