// Lets a pass that works on modules nest under a function.

#ifndef RIDGE_LIB_ANALYSIS_LONEFUNCTION_H
#define RIDGE_LIB_ANALYSIS_LONEFUNCTION_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Whether `withModule` takes an op of this kind.
bool isModuleOrFunction(mlir::RegisteredOperationName name);

/// Calls `run` with `op` if that is a module. For a function, it is called with
/// a module that holds that function alone. It may change the function's body
/// and attributes; changes to the module are dropped.
mlir::LogicalResult
withModule(mlir::Operation *op,
           llvm::function_ref<mlir::LogicalResult(mlir::ModuleOp)> run);

/// True for the module that `withModule` puts around a function.
bool holdsLoneFunction(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_LONEFUNCTION_H
