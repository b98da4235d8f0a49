// The one walk through the ops that only move data, or show it another way.
//
// Frontends seldom hand an op its operand as it is stored. Weights may arrive
// like this:
//
//   %w = arith.constant ... : tensor<8x4xf32>
//   %t = linalg.transpose ins(%w)    tensor<4x8xf32>      (i, j) -> (j, i)
//   %e = tensor.expand_shape %t      tensor<1x4x8xf32>    (b, i, j) -> (i, j)
//
// `findSource` leads from %e back to %w, and lists the two *moves* between
// them. `getSourceMap` gives the subscripts on the right, for one move.
//
// The walk says where elements came from, not that they are still there. A
// rewrite that reads a source in place of its copy must also ask `Effects`,
// unless the source is a constant.

#ifndef RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H
#define RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H

#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

namespace ridge {

/// True for an op whose result is its first operand, seen another way.
bool isView(mlir::Operation *op);
/// The value that `value` is a reshape, cast or slice of, or null.
mlir::Value viewSource(mlir::Value value);
/// Follows `viewSource` as far as it goes.
mlir::Value storageOf(mlir::Value value);

/// The operand that `op` takes its elements from, if `op` is a view or a linalg
/// op that only yields an input tensor: a copy, transpose or broadcast.
mlir::OpOperand *getMovedInput(mlir::Operation *op);

/// The way from a source to a value that is made of its elements.
struct Route {
  mlir::Value source;
  /// The moved input of each op on the way. The first is a use of `source`.
  llvm::SmallVector<mlir::OpOperand *, 4> moves;
};

/// False for the moves that reinterpret bits or involve memrefs.
bool staysInTensors(mlir::Operation *op);

/// Walks back from `value` for as long as ops move data and `mayPass` them.
Route findSource(
    mlir::Value value,
    llvm::function_ref<bool(mlir::Operation *)> mayPass = staysInTensors);

/// The linear map from the subscripts of the result of a move to those of its
/// `input`. Null if there is none, as for a dynamic offset, or for a collapse
/// of two long axes, which would need a quotient and a remainder.
mlir::AffineMap getSourceMap(mlir::OpOperand &input);

/// The map from the subscripts of an `expanded` tensor to those of the one with
/// an axis for each of `groups`. Null if it depends on a dynamic size.
mlir::AffineMap
getCollapsingMap(mlir::ShapedType expanded,
                 llvm::ArrayRef<mlir::ReassociationIndices> groups);

/// What `axis` of one `side` of a reshape is on its other side, if `op` is one
/// and leaves that axis whole.
std::optional<unsigned> crossReshape(mlir::Operation *op, mlir::Value side,
                                     unsigned axis);

/// The factor of each dimension in result `position` of a linear `map`, and
/// then the constant term.
llvm::SmallVector<int64_t, 8> getCoefficients(mlir::AffineMap map,
                                              unsigned position);

/// The offset of each element of a strided view, in row-major order. An axis is
/// a size and a stride: {{2, 1}, {3, 10}} gives 0, 10, 20, 1, 11, 21.
std::vector<int64_t>
listOffsets(llvm::ArrayRef<std::pair<int64_t, int64_t>> axes, int64_t first);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H
