// Runs a pipeline only on the modules that need it.

#ifndef RIDGE_LIB_PIPELINES_CONDITIONAL_H
#define RIDGE_LIB_PIPELINES_CONDITIONAL_H

#include "mlir/Pass/PassManager.h"

namespace ridge {

/// Adds the passes that `build` adds, to run only if some op `needsThem`.
void addConditionalPasses(
    mlir::OpPassManager &pm, bool (*needsThem)(mlir::Operation *),
    llvm::function_ref<void(mlir::OpPassManager &)> build);

} // namespace ridge

#endif // RIDGE_LIB_PIPELINES_CONDITIONAL_H
