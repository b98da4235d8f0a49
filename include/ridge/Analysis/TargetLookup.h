// Finds the target that a pass works for.

#ifndef RIDGE_ANALYSIS_TARGETLOOKUP_H
#define RIDGE_ANALYSIS_TARGETLOOKUP_H

#include "ridge/Target/Target.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Resolves a pass's `target` option: the option wins over the module's DLTI,
/// which wins over `host`. Emits an error on failure.
mlir::FailureOr<Target> lookupTarget(mlir::ModuleOp module,
                                     llvm::StringRef option);

/// The machine to generate code for: `target` itself, or the host, with a
/// remark, if `target` describes no caches or vectors.
Target codegenTarget(mlir::ModuleOp module, const Target &target);

/// Says so if `threads` asks for more than the cores of `target`, since no plan
/// has more threads than cores.
void remarkOnThreads(mlir::ModuleOp module, const Target &target,
                     unsigned threads);

} // namespace ridge

#endif // RIDGE_ANALYSIS_TARGETLOOKUP_H
