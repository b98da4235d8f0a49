// Looks through the ops that only change how a tensor is indexed.

#ifndef RIDGE_LIB_ANALYSIS_SPARSE_REARRANGEMENT_H
#define RIDGE_LIB_ANALYSIS_SPARSE_REARRANGEMENT_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Value.h"

namespace ridge {

/// Moves `value`, which an op reads through `map`, back to the tensor that it
/// rearranges, and updates `map` so that the op reads the same elements.
void traceToSource(mlir::Value &value, mlir::AffineMap &map);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_SPARSE_REARRANGEMENT_H
