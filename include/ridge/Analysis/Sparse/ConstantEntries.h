// Reads the nonzeros of constants in the IR, without densifying sparse ones.

#ifndef RIDGE_ANALYSIS_SPARSE_CONSTANTENTRIES_H
#define RIDGE_ANALYSIS_SPARSE_CONSTANTENTRIES_H

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Data/SparseEntries.h"

namespace ridge {

/// The data type of an element type, if tensor data can have it.
std::optional<ScalarType> getScalarType(mlir::Type elementType);

/// The canonical entries of `elements`. None if it has no data, is too large,
/// or has more than `maxDensity` of nonzeros.
std::optional<SparseEntries> readEntries(mlir::ElementsAttr elements,
                                         double maxDensity = 1);

/// The entries of `view`, given those of its storage. None if it broadcasts.
std::optional<SparseEntries> viewEntries(const SparseEntries &storage,
                                         const ConstantView &view);

/// The entries of `value`, if it is a sparse_tensor.assemble of valid
/// constants.
std::optional<SparseEntries> readAssembledEntries(mlir::Value value);

/// Whether `value` is a fill or a splat of zero.
bool isZeroTensor(mlir::Value value);

} // namespace ridge

#endif // RIDGE_ANALYSIS_SPARSE_CONSTANTENTRIES_H
