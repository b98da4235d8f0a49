// Reads the integer arithmetic in the body of a linalg op as a formula.
//
//   %i = linalg.index 0                      d0
//   %j = arith.subi %c7, %i                  7 - d0
//   %k = arith.index_cast %loaded            s0, which stands for %loaded
//   %l = arith.addi %j, %k                   7 - d0 + s0

#ifndef RIDGE_LIB_ANALYSIS_INDEXFORMULA_H
#define RIDGE_LIB_ANALYSIS_INDEXFORMULA_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

/// `index` in terms of the loops of the linalg op that uses it. Each part that
/// is no such formula is a symbol, and is appended to `symbols`.
mlir::AffineExpr readIndex(mlir::Value index,
                           llvm::SmallVectorImpl<mlir::Value> &symbols);

/// The element at `subscript` of a tensor of integers that holds a linear
/// function of its subscripts, as `arange` gives it. Null for any other.
mlir::AffineExpr readRange(mlir::Value tensor,
                           llvm::ArrayRef<mlir::AffineExpr> subscript);

/// The terms whose sum is `formula`.
llvm::SmallVector<mlir::AffineExpr> splitSum(mlir::AffineExpr formula);

/// Whether each element of the result of `op` is an element of a tensor, at a
/// subscript that is linear in the loops. Frontends write a flip that way.
bool isLinearLookup(mlir::linalg::LinalgOp op);

/// Whether `value` is made of the indices of loops and of scalars, by a few
/// ops. Such are a causal mask, and the positions that a resize reads.
bool isMadeOfPositions(mlir::Value value);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_INDEXFORMULA_H
