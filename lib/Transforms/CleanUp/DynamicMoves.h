// Rewrites the forms that frontends give to data movement when sizes are
// dynamic. Each function returns the new value, or null if it made nothing.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_DYNAMICMOVES_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_DYNAMICMOVES_H

#include "SizeAlgebra.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge {

/// A reshape as a collapse and an expansion of as few axes as possible.
mlir::Value regroup(mlir::OpBuilder &b, mlir::tensor::ReshapeOp reshape,
                    SizeAlgebra &sizes);

/// An op that only extracts at its own indices, as one with an input.
mlir::Value rewriteGatherAsMap(mlir::OpBuilder &b, mlir::linalg::GenericOp op,
                               SizeAlgebra &sizes);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_DYNAMICMOVES_H
