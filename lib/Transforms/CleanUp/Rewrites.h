// The steps of ridge-clean-up that put frontends' idioms in reach of kernels.
// Each takes an op on tensors, and leaves dead ops behind.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_REWRITES_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_REWRITES_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge {

/// Runs all the steps on one function.
void cleanUp(mlir::FunctionOpInterface function, bool strictFp);

/// Makes the types of `function` as static as its casts allow. That may leave
/// an op that is invalid at those sizes.
void propagateStaticSizes(mlir::FunctionOpInterface function);

/// A linear `formula` of the `count` loops of the linalg op around `b`.
mlir::Value createIndex(mlir::ImplicitLocOpBuilder &b, mlir::AffineExpr formula,
                        unsigned count);

/// Makes the lookups of `op` say which of their indices just follow a loop.
/// Returns the op that takes its place.
mlir::linalg::GenericOp simplifyLookups(mlir::linalg::GenericOp op);

/// For each loop, the extents of the inner loops to split off it.
using LoopFactors = llvm::SmallVector<llvm::SmallVector<int64_t, 2>>;
/// With `allowsZeros`, the result may have axes that no loop runs along.
bool canSplit(mlir::linalg::LinalgOp op, bool allowsZeros = false);
/// Replaces `op`, unless its operands would not give all loops their extents.
/// Returns the op that takes its place, or null.
mlir::linalg::GenericOp splitLoops(mlir::linalg::LinalgOp op,
                                   const LoopFactors &factors);

/// Splits the loops of `op` that its subscripts divide. May erase `op`.
void splitDividedLoops(mlir::linalg::GenericOp op);

/// Splits the batch loop of a product into the axes that were merged to make
/// it. May erase `product`, and the generics of a softmax after it.
void splitBatchLoop(mlir::linalg::BatchMatmulOp product);

/// If `op` is a convolution over an input with zeros put in, replaces it by
/// convolutions over the input alone.
void skipInsertedZeros(mlir::linalg::LinalgOp op);

/// If some taps of the convolution `op` only ever read zero padding, or do for
/// a large part of the outputs, replaces it by convolutions without them.
void skipPaddedTaps(mlir::linalg::LinalgOp op);

/// If all the weights of many channels of the product `op` are zero, replaces
/// it by a product of the others.
void removeZeroChannels(mlir::linalg::LinalgOp op);

/// If `op` masks attention's scores over a cache, makes that attention end at
/// the last key that the mask leaves.
void skipUnfilledKeys(mlir::linalg::LinalgOp op);

/// Replaces an insertion into a fill by a pad, if it is one.
void padInstead(mlir::tensor::InsertSliceOp insertion);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_REWRITES_H
