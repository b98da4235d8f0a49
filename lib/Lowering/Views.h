// Makes and follows views of buffers.

#ifndef RIDGE_LIB_LOWERING_VIEWS_H
#define RIDGE_LIB_LOWERING_VIEWS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace ridge {

/// Whether the first result of `op` is a view of its first operand.
bool isBufferView(mlir::Operation *op);

/// The buffer that `memref` is a view of, through any number of views.
mlir::Value getViewedBuffer(mlir::Value memref);

/// Skips the views that keep every element, in order: casts, reshapes and those
/// of `viewAsDense`.
mlir::Value skipReshapes(mlir::Value memref);

/// Whether two contiguous memrefs are known to be the same elements.
bool isSameView(mlir::Value a, mlir::Value b);

/// Whether the elements of `type` lie in row-major order, without gaps.
bool isContiguous(mlir::MemRefType type);

/// Views the contiguous `memref` as a `type` with the identity layout, which is
/// what a kernel takes. Unlike a cast, this works for a slice at any offset.
mlir::Value viewAsDense(mlir::ImplicitLocOpBuilder &b, mlir::Value memref,
                        mlir::MemRefType type, mlir::ValueRange dynamicSizes);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_VIEWS_H
