// Keeps the ops whose memory effects MLIR does not know out of kernels.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_OPAQUEOPS_H
#define RIDGE_LIB_CODEGEN_KERNELS_OPAQUEOPS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge::tiling {

/// Replaces each intrinsic and each fence in `kernels` by a call.
void callOpaqueOps(llvm::ArrayRef<mlir::Operation *> kernels);

/// Undoes that in all kernels of `module`.
void restoreOpaqueOps(mlir::ModuleOp module);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_OPAQUEOPS_H
