// When a kernel may, and when it should, compute what it would otherwise load.

#ifndef RIDGE_LIB_PLANNING_KERNELS_INLINING_H
#define RIDGE_LIB_PLANNING_KERNELS_INLINING_H

#include "ridge/Planning/Kernels/Kernel.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge::tiling {

/// Whether `kernel` can do the work of `producer` in place of this `load`.
bool canInline(mlir::Operation *producer, const Operand &load,
               const Kernel &kernel);

/// All but the terminator.
size_t countBodyOps(mlir::linalg::LinalgOp op);
/// Whether `op` turns constants into wider ones, as a dequantization does.
bool widensConstants(mlir::linalg::LinalgOp op);
/// Whether `value` is an elementwise `exp`, or a view of one.
bool isExponential(mlir::Value value);
/// Whether `op` divides such a value by one that stays the same while the
/// product `reader` sums over `load`. The kernel can then divide its sums
/// instead.
bool normalizesFactor(mlir::linalg::LinalgOp op, const Operand &load,
                      const Kernel &reader);
/// Whether `op` only widens narrow elements, and perhaps subtracts a zero
/// point. Packing does that on the way.
bool onlyWidens(mlir::linalg::LinalgOp op);
/// Whether `op` is one of the two that make floats of bytes with a scale for
/// each row, as a narrow cache is read. Storing the floats would undo what it
/// saves.
bool scalesBytes(mlir::linalg::LinalgOp op);
/// Whether `op` does little work on a single tensor of its own size.
bool isCheap(mlir::linalg::LinalgOp op);
/// Whether `op` makes a range or a mask from the indices of its loops, in fewer
/// steps than it takes to store that and load it again.
bool isCheaperThanLoad(mlir::linalg::LinalgOp op);

/// The share of the elements of its tensor that `operand` reads, at most 1.
double getShareRead(const Operand &operand, llvm::ArrayRef<Loop> loops);
/// Whether the load reads each element of its tensor in at most one iteration.
bool readsOnce(const Operand &operand, llvm::ArrayRef<Loop> loops);
/// Whether only overlapping windows read an element again, as in a pooling or a
/// depthwise convolution. A copy of the tensor is then much of the time.
bool readsInWindows(const Operand &operand, llvm::ArrayRef<Loop> loops);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_INLINING_H
