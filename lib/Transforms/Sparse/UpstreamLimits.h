// Rewrites what upstream's sparsifier would refuse, crash on or get wrong.

#ifndef RIDGE_LIB_TRANSFORMS_SPARSE_UPSTREAMLIMITS_H
#define RIDGE_LIB_TRANSFORMS_SPARSE_UPSTREAMLIMITS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Emits an error for an encoding that cannot be lowered. Changes nothing.
mlir::LogicalResult checkEncodings(mlir::ModuleOp module);

/// Converts the operands that would make the sparsifier fail. Ridge chooses no
/// such encodings, but users may write them.
void avoidSparsifierFaults(mlir::ModuleOp module);

/// Runs the ops that the sparsifier has passed over on dense copies.
void densifyLeftoverOps(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_SPARSE_UPSTREAMLIMITS_H
