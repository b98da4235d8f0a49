// Selecting and applying tiles, as library functions.

#ifndef RIDGE_TRANSFORMS_TILING_TILING_H
#define RIDGE_TRANSFORMS_TILING_TILING_H

#include "ridge/Planning/Kernels/KernelPlan.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge::tiling {

// Each takes a target that describes caches and vectors, and fails, with an
// error and no change to the IR, if a `ridge.schedule` is illegal.

/// Records a `ridge.schedule` on each kernel's root that has none.
mlir::LogicalResult selectTiles(mlir::ModuleOp module, const Target &target,
                                const PlanOptions &options,
                                const TileReview &review = nullptr);

/// Replaces each op that has a `ridge.schedule`, with the ops that fuse into
/// it, by a call of a generated kernel.
mlir::LogicalResult applyTiles(mlir::ModuleOp module, const Target &target,
                               bool strictFp);

/// The back end that an option names: "kernels" or "loops".
llvm::Expected<BackEnd> parseBackEnd(llvm::StringRef name);

// The steps of the two, for plans that are made already.

void explainSchedules(llvm::ArrayRef<KernelPlan> plans, SearchKind search);
/// Prints each kernel's ops, storages, schedule and demands.
void printChoices(llvm::ArrayRef<KernelPlan> plans, llvm::raw_ostream &os);
void recordSchedules(mlir::ModuleOp module, llvm::ArrayRef<KernelPlan> plans,
                     bool strictFp);
/// Afterwards the plans refer to ops that are gone.
void emitKernels(llvm::ArrayRef<KernelPlan> plans, const Target &target,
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
