// Sees through the ops that only move data, or show it another way.

#ifndef RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H
#define RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H

#include "mlir/IR/Operation.h"

namespace ridge {

/// True for an op whose result is its first operand, seen another way.
bool isView(mlir::Operation *op);
/// The value that `value` is a reshape, cast or slice of, or null.
mlir::Value viewSource(mlir::Value value);
/// Follows `viewSource` as far as it goes.
mlir::Value storageOf(mlir::Value value);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_DATAMOVEMENT_H
