// Simplifies the idioms of frontends.

#ifndef RIDGE_TRANSFORMS_CLEANUP_CLEANUP_H
#define RIDGE_TRANSFORMS_CLEANUP_CLEANUP_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

/// Gives equal sizes one value, and simplifies the reshapes, broadcasts and
/// asserts of `block` with that. Leaves dead ops behind.
void simplifySizes(mlir::Block &block);

/// If constants scale and shift the channels of `op`'s result, multiplies the
/// scales into its weights and leaves one addition. Leaves dead ops behind.
mlir::LogicalResult foldScales(mlir::linalg::LinalgOp op);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_CLEANUP_CLEANUP_H
