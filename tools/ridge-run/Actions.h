// What ridge-run does with a module, which must be the only one of its context.

#ifndef RIDGE_TOOLS_RUN_ACTIONS_H
#define RIDGE_TOOLS_RUN_ACTIONS_H

#include "Options.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace ridge {

/// Reads the module anew, into a context of the caller's. Null if that fails.
using Rereader =
    llvm::function_ref<mlir::OwningOpRef<mlir::ModuleOp>(mlir::MLIRContext *)>;

/// Runs, checks and times the public functions.
llvm::Error runModule(const RunOptions &options,
                      mlir::OwningOpRef<mlir::ModuleOp> module,
                      Rereader reread);

/// Writes the statistics of the function in `source`, which `module` was read
/// from.
llvm::Error calibrateModule(const RunOptions &options, mlir::ModuleOp module,
                            llvm::MemoryBufferRef source);

/// Writes the object file or library, and its header.
llvm::Error emitModule(const RunOptions &options,
                       mlir::OwningOpRef<mlir::ModuleOp> module);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_ACTIONS_H
