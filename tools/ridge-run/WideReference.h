// Turns a module into one that computes the same in f64.

#ifndef RIDGE_TOOLS_RUN_WIDEREFERENCE_H
#define RIDGE_TOOLS_RUN_WIDEREFERENCE_H

#include "ridge/Execution/HostTensor.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Calls the function `name` of `module` with every narrower float held as f64.
/// Returns the results, then the memref arguments; or nothing if the module
/// depends on the width of its floats. `module` is used up.
std::optional<std::vector<HostTensor>>
callInF64(mlir::ModuleOp module, llvm::StringRef name,
          llvm::ArrayRef<HostTensor> arguments);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_WIDEREFERENCE_H
