// Checks that tensors fit their encodings.

#ifndef RIDGE_LIB_TRANSFORMS_SPARSE_STORAGECHECKS_H
#define RIDGE_LIB_TRANSFORMS_SPARSE_STORAGECHECKS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Emits an error for an encoding that cannot be lowered, or that a static size
/// does not fit. Changes nothing.
mlir::LogicalResult checkEncodings(mlir::ModuleOp module);

/// Adds a cf.assert wherever a dynamic size or a number of entries might not
/// fit an encoding.
void insertStorageChecks(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_SPARSE_STORAGECHECKS_H
