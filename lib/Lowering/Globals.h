// Replaces ml_program globals by constants and by memref globals.

#ifndef RIDGE_LIB_LOWERING_GLOBALS_H
#define RIDGE_LIB_LOWERING_GLOBALS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Upstream's bufferization lets a store to a global change the tensors that
/// were loaded from it before, so loads of mutable globals become copies here.
void lowerGlobals(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_GLOBALS_H
