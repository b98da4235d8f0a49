// Emits the transforms of one Winograd tile, on vectors of channels.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_WINOGRADTRANSFORMS_H
#define RIDGE_LIB_CODEGEN_KERNELS_WINOGRADTRANSFORMS_H

#include "BodyEmitter.h"

#include "ridge/Model/Tiling/Winograd.h"

namespace ridge::tiling {

/// Gives the value of a tile at a row and a column. With one axis, the row is
/// 0.
using TileSource = llvm::function_ref<mlir::Value(int64_t, int64_t)>;

/// Each of these gives its results row by row: the points of a tile from its
/// inputs or from the taps, and the outputs from the sums at the points.
using TileTransform = llvm::SmallVector<mlir::Value>(KernelBuilder &b,
                                                     const WinogradShape &shape,
                                                     TileSource source);
TileTransform transformInputs, transformTaps, transformSums;

/// Where the transformed weights lie: by point, then as any panels do.
View viewWinogradWeights(const KernelContext &product, mlir::Value memref,
                         Index &elements);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_WINOGRADTRANSFORMS_H
