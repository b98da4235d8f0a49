// Emits the linalg ops of one register tile of a kernel.

#ifndef RIDGE_LIB_CODEGEN_LOOPS_TILEOPS_H
#define RIDGE_LIB_CODEGEN_LOOPS_TILEOPS_H

#include "TileBuilder.h"

#include "ridge/Model/Tiling/Schedule.h"
#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling::loops {

/// What the ops of a register tile need to know of the loops around them.
struct TileContext {
  TileBuilder &b;
  const Kernel &kernel;
  /// With its loops collapsed.
  const LoopNest &nest;
  const Schedule &schedule;
  /// For each operand.
  llvm::SmallVector<Array, 4> views;
  /// The current cache tile.
  llvm::SmallVector<Span> ranges;
  /// The input that is the first output before the kernel updates it, or -1.
  int updatedInput = -1;
  /// If the reduction is tiled: whether this is its first tile, and its last.
  mlir::Value isFirst, isLast;
};

/// Does the work of `tile`, with the current cache tile's part of the
/// reduction. Takes and returns the kernel's outputs.
Values emitRegisterTile(TileContext &context, const Tile &tile, Values outputs);

/// Copies `tile` of an input into `panels`, widened if its every use is.
mlir::Value emitPanelCopy(TileContext &context, unsigned input,
                          const Array &panels, const Tile &tile);

/// Whether the value of `node` is made from an element of `input`, other than
/// by way of the reduction.
bool reads(const Kernel &kernel, int node, int input);

} // namespace ridge::tiling::loops

#endif // RIDGE_LIB_CODEGEN_LOOPS_TILEOPS_H
