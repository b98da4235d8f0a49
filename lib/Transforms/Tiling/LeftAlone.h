// Remarks on the ops that do work which no kernel takes over.

#ifndef RIDGE_LIB_TRANSFORMS_TILING_LEFTALONE_H
#define RIDGE_LIB_TRANSFORMS_TILING_LEFTALONE_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// Leaves out the linalg ops that `plans` decline, which explainSchedules
/// covers, and the ops that only allocate, view or describe data.
void explainOpsLeftAlone(mlir::ModuleOp module,
                         llvm::ArrayRef<KernelPlan> plans);

} // namespace ridge::tiling

#endif // RIDGE_LIB_TRANSFORMS_TILING_LEFTALONE_H
