// Fits the sparse cost model to kernels that are timed on this machine.

#ifndef RIDGE_EXECUTION_SPARSECALIBRATION_H
#define RIDGE_EXECUTION_SPARSECALIBRATION_H

#include "ridge/Target/Target.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace ridge {

/// Times kernels on generated tensors for about `budgetSeconds`, and stores the
/// fitted predictors in `target`, whose other rates must be this machine's and
/// final. `progress` gets a line of text for each step, and the fit's error.
llvm::Error fitSparseCosts(Target &target,
                           llvm::function_ref<void(llvm::StringRef)> progress,
                           double budgetSeconds = 15);

} // namespace ridge

#endif // RIDGE_EXECUTION_SPARSECALIBRATION_H
