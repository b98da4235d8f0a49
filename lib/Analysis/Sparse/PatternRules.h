// The patterns that hints declare and that linalg ops compute.

#ifndef RIDGE_LIB_ANALYSIS_SPARSE_PATTERNRULES_H
#define RIDGE_LIB_ANALYSIS_SPARSE_PATTERNRULES_H

#include "ridge/Analysis/Sparse/SparsityAnalysis.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

/// Parses the `ridge.sparsity` of `argument`, and reads the file that it names.
llvm::Expected<SparsityRef> readSparsityHint(mlir::BlockArgument argument,
                                             mlir::Attribute hint);

/// The pattern of `result` of `op`, given those of its operands.
TensorPattern propagatePattern(mlir::linalg::LinalgOp op, unsigned result,
                               llvm::ArrayRef<TensorPattern> operands);

/// `shape`, with its dynamic sizes at their assumed value.
llvm::SmallVector<int64_t> assumeSizes(llvm::ArrayRef<int64_t> shape);

/// The loop that is the subscript of each dimension, or kNoLoop.
llvm::SmallVector<int, 4> getPlainLoops(mlir::AffineMap map);

/// Gives `loopSizes` the static sizes of an operand of `shape` that is indexed
/// by `map`. Upstream asks only the first operand, whose size may be dynamic.
void adoptStaticSizes(llvm::MutableArrayRef<int64_t> loopSizes,
                      mlir::AffineMap map, llvm::ArrayRef<int64_t> shape);

/// The zero of a number type, complex ones included.
mlir::Attribute getZero(mlir::Type type);

/// `fill`, or null if it is a zero.
mlir::Attribute nonzeroOrNull(mlir::Attribute fill);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_SPARSE_PATTERNRULES_H
