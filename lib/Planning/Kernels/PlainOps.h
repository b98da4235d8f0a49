// The ops that run outside every kernel: plain loops and copies.

#ifndef RIDGE_LIB_PLANNING_KERNELS_PLAINOPS_H
#define RIDGE_LIB_PLANNING_KERNELS_PLAINOPS_H

#include "Analysis/Residency.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// True for a slice that compiled code does not copy: one that is taken and not
/// returned, or one that is put back where it was taken from and updated. Also
/// true where the op that computes a tensor writes it to its destination.
bool isSliceInPlace(mlir::Operation *op);

/// If `op` returns from a function, the tensors that it has to copy, since each
/// result needs a buffer of its own.
llvm::SmallVector<mlir::Value> findCopiedResults(mlir::Operation *op);

/// Whether `op` inserts an element into a tensor that it must copy first.
bool insertsIntoCopy(mlir::Operation *op);

/// A function takes tensors without gaps. If `passed` is a slice that has some,
/// this is the op whose result is copied for the call.
mlir::Operation *findGatheredSlice(mlir::Value passed);

/// True for the kinds of op that loop over, or copy, dense tensors or memrefs.
bool mayBePlain(mlir::Operation *op);

/// Describes an op that no kernel took, and adds a touch to `step` for each
/// access of its nest. Nothing if it has no such form.
std::optional<PlainOp> readPlainOp(Step &step, const FusionOptions &options,
                                   const Machine &machine, bool isGathered);

/// The part of that for a linalg op or a `tensor.generate`: its loops alone.
std::optional<PlainOp> readPlainLoops(Step &step, const FusionOptions &options,
                                      const Machine &machine);

/// Sets the costs of `plain`, once the reuse distances of `step` are known.
void pricePlainOp(PlainOp &plain, const Step &step, const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_PLAINOPS_H
