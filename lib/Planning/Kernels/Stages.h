// Cuts consecutive kernels into the stages of a band.

#ifndef RIDGE_LIB_PLANNING_KERNELS_STAGES_H
#define RIDGE_LIB_PLANNING_KERNELS_STAGES_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// For each tensor, the kernels that write or read it, in order.
using KernelUsers = llvm::DenseMap<mlir::Value, llvm::SmallVector<size_t, 4>>;
KernelUsers findUsers(llvm::ArrayRef<PlannedKernel> kernels);

/// Up to `depth` of the outermost loops with several iterations, as far as they
/// are parallel.
llvm::SmallVector<unsigned, 3> getOuterLoops(const Kernel &kernel,
                                             size_t depth);

/// Why the kernel `index` cannot join those after it, up to `last`, in a band
/// of `depth` loops; null if it can.
const char *findBandObstacle(llvm::ArrayRef<PlannedKernel> kernels,
                             const KernelUsers &users, size_t index,
                             size_t last, size_t depth);

/// The stages of a band that has no obstacle.
std::vector<Stage> makeStages(llvm::ArrayRef<PlannedKernel> kernels,
                              const Band &band, const Machine &machine);

/// The blocks of the busiest thread.
int64_t countBlocks(llvm::ArrayRef<PlannedKernel> kernels, const Band &band);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_STAGES_H
