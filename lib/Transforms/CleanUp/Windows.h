// Recognizes the sliding windows of a convolution.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_WINDOWS_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_WINDOWS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

/// Whether `op` sums the products of two dense tensors, and has no schedule.
bool isDenseProduct(mlir::linalg::LinalgOp op);

/// A subscript `stride * o + dilation * k + offset` of one factor, where o runs
/// along an axis of the output, and k along one of the other factor's.
struct Window {
  unsigned outputLoop = 0, tapLoop = 0, outputAxis = 0, weightsAxis = 0;
  int64_t stride = 0, dilation = 0, offset = 0, taps = 0;
};

/// The window along `axis` of the factor `input` of such an `op`, if there is
/// one of static size, and nothing else depends on its two loops.
std::optional<Window> findWindow(mlir::linalg::LinalgOp op, unsigned input,
                                 unsigned axis);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_WINDOWS_H
