// Moves allocations from functions to their callers.

#ifndef RIDGE_LIB_LOWERING_WORKSPACE_H
#define RIDGE_LIB_LOWERING_WORKSPACE_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Makes the large scratch of each kernel a temporary of its callers, so that
/// it joins their arenas. glibc gives its heap back to the system whenever
/// twice the largest recent allocation is free. With several of a like size,
/// every call would fault their pages in again.
mlir::LogicalResult passScratchToKernels(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_WORKSPACE_H
