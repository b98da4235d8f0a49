// Loads elements at indices that a kernel's body computes.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_LOOKUPS_H
#define RIDGE_LIB_CODEGEN_KERNELS_LOOKUPS_H

#include "TileMemory.h"

#include <deque>

namespace ridge::tiling {

/// Emits the lookups of one frame, within one block.
class LookupEmitter {
public:
  LookupEmitter(KernelBuilder &b, const Frame &frame, TileMemory &memory,
                const Machine &machine)
      : b(b), frame(frame), memory(memory), machine(machine) {}

  /// `indices` has a scalar or a vector for each of the view's lookups.
  mlir::Value load(const View &view, const Point &point,
                   mlir::ValueRange indices);
  /// `table`, moved to where those of `indices` that are scalars lead.
  const View &findRow(const View &table, mlir::ValueRange indices);

private:
  /// One vector's length of a row, and where the lanes' elements lie in it.
  struct Window {
    mlir::Value start, picks, holdsAll;
  };
  mlir::Value getOffsets(mlir::Value indices, Index stride, mlir::Type type,
                         const Point &point);
  Window findWindow(mlir::Value offsets, Index rowSize);

  KernelBuilder &b;
  const Frame &frame;
  TileMemory &memory;
  const Machine &machine;
  /// TileMemory remembers a view by its address.
  std::deque<std::tuple<const View *, Index, View>> shifted;
  llvm::DenseMap<mlir::Value, Window> windows;
  llvm::DenseMap<std::tuple<mlir::Value, mlir::Value, mlir::Type>, mlir::Value>
      offsets;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_LOOKUPS_H
