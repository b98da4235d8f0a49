// What ridge-run does with a module, which must be the only one of its context.

#ifndef RIDGE_TOOLS_RUN_ACTIONS_H
#define RIDGE_TOOLS_RUN_ACTIONS_H

#include "Options.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Runs, checks and times the public functions.
llvm::Error runModule(const RunOptions &options,
                      mlir::OwningOpRef<mlir::ModuleOp> module);

/// Writes the object file or library, and its header.
llvm::Error emitModule(const RunOptions &options,
                       mlir::OwningOpRef<mlir::ModuleOp> module);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_ACTIONS_H
