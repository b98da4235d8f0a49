// Generated sparse matrices, and programs that run them in a given way.

#ifndef RIDGE_EXECUTION_SPARSESAMPLES_H
#define RIDGE_EXECUTION_SPARSESAMPLES_H

#include "ridge/Data/SparseEntries.h"
#include "ridge/Model/Sparse/NestCost.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace ridge {

/// A seeded random f32 matrix.
struct MatrixRecipe {
  int64_t rows = 0;
  int64_t columns = 0;
  /// About so many; entries that collide are merged.
  int64_t nonzeros = 0;
  /// Nonzeros come in full, aligned squares of this size.
  int64_t block = 1;
  /// If not 0, nonzeros lie within this distance of the diagonal.
  int64_t band = 0;
  /// Whether row lengths follow a power law.
  bool skewed = false;
};

SparseEntries generateMatrix(const MatrixRecipe &recipe, uint64_t seed = 1);

/// One way to run a product.
struct ProductVariant {
  Format format;
  NestCost cost;
};

/// A function @main that multiplies a constant f32 matrix by its argument.
struct ProductSample {
  const SparseEntries &matrix;
  /// 1 for a vector.
  int64_t columns = 1;
  /// Makes it a linear layer, `argument @ transpose(matrix)`.
  bool matrixOnRight = false;

  /// With no encoding, or with that of `format` and a `kernel` recorded.
  mlir::OwningOpRef<mlir::ModuleOp>
  build(mlir::MLIRContext &context, const Format &format = {},
        const SparseKernel &kernel = {}) const;

  /// Every sparse format and kernel that the search prices, fastest first.
  std::vector<ProductVariant> listVariants(mlir::MLIRContext &context,
                                           const Target &target) const;
};

} // namespace ridge

#endif // RIDGE_EXECUTION_SPARSESAMPLES_H
