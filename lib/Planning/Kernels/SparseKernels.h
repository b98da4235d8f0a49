// Plans the kernels whose root has a sparse operand.

#ifndef RIDGE_LIB_PLANNING_KERNELS_SPARSEKERNELS_H
#define RIDGE_LIB_PLANNING_KERNELS_SPARSEKERNELS_H

#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// An op with encoded operands, and the sparse kernel that runs it. Only a
/// direct kernel fuses anything; upstream's sparsifier takes its op as it is.
struct SparseRoot {
  SparseOp described;
  SparseKernel kernel;
};

/// The extents of `op`'s loops, with the dynamic ones as they are planned for.
llvm::SmallVector<int64_t>
getPlannedSizes(mlir::linalg::LinalgOp op,
                const decltype(FusionOptions::getDynamicSize) &getDynamicSize);

/// Null if `op` is dense, if the model does not cover it, or if it records no
/// kernel or an illegal one.
std::shared_ptr<const SparseRoot> readSparseRoot(mlir::Operation *op,
                                                 SparsityAnalysis &analysis,
                                                 const KernelPlanner &planner);

/// Gives a sparse kernel that was just read the storages of its operands, and
/// the schedule of its epilogue.
void describeSparseKernel(PlannedKernel &planned);

/// Tells the nest of `root` what the kernel around it adds: the reuse distances
/// of the operands, and the epilogue. The kernel may still be a dense one.
void addSurroundings(SparseOp &root, const PlannedKernel &planned,
                     const Machine &machine);

/// Sets the cost of a sparse kernel, once residency is known.
void priceSparseKernel(PlannedKernel &planned, const Target &target);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_SPARSEKERNELS_H
