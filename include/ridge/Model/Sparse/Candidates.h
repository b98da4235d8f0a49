// Lists the formats that are worth pricing for a tensor.

#ifndef RIDGE_MODEL_SPARSE_CANDIDATES_H
#define RIDGE_MODEL_SPARSE_CANDIDATES_H

#include "ridge/Model/Sparse/Format.h"
#include "ridge/Model/Sparse/Sparsity.h"

#include <vector>

namespace ridge {

/// What is known of a tensor that may take a format.
struct TensorFacts {
  SparsityRef sparsity;
  unsigned elementBytes = 4;
  /// Whether `sparsity` describes the very data that will be stored. If not,
  /// widths must hold even a full tensor.
  bool isConstant = false;
  bool hasDynamicSizes = false;
  /// Whether an op writes it; upstream assembles only some formats that way.
  bool isComputed = false;
};

/// Encoded formats over dimension order, level kinds and block sizes, each with
/// the narrowest widths that are safe.
std::vector<Format> listFormats(const TensorFacts &tensor);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_CANDIDATES_H
