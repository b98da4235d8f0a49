// The constant behind an operand, seen through the ops that only move data.

#ifndef RIDGE_ANALYSIS_CONSTANTVIEW_H
#define RIDGE_ANALYSIS_CONSTANTVIEW_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Value.h"

#include <optional>
#include <vector>

namespace ridge {

/// A tensor value as a strided view of constant storage: its element `i` is the
/// element `offset + dot(strides, i)` of the storage in row-major order.
struct ConstantView {
  /// The constant or global load that the view starts from.
  mlir::Value source;
  /// Dense, splat, resource or sparse elements.
  mlir::ElementsAttr storage;
  llvm::SmallVector<int64_t> shape;
  /// In elements; 0 along a broadcast.
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;

  /// Looks through transposes, broadcasts, copies, reshapes, slices, casts and
  /// loads of immutable globals. Reads no data.
  static std::optional<ConstantView> get(mlir::Value value);

  mlir::Type getElementType() const { return storage.getElementType(); }
};

/// Bytes that one element takes in memory, or 0 if it takes no whole number of
/// them (i4) or is not a number.
int64_t getElementBytes(mlir::Type elementType);

/// Whether `elements` comes with all of its data. Elided weights do not.
bool hasData(mlir::ElementsAttr elements);

/// The row-major bytes of `elements`, which must have data and a nonzero
/// getElementBytes. Splat, sparse and i1 storage is expanded into `scratch`.
llvm::ArrayRef<char> getDenseBytes(mlir::ElementsAttr elements,
                                   std::vector<char> &scratch);

/// Row-major strides of a static shape, in elements.
llvm::SmallVector<int64_t> getRowMajorStrides(llvm::ArrayRef<int64_t> shape);

} // namespace ridge

#endif // RIDGE_ANALYSIS_CONSTANTVIEW_H
