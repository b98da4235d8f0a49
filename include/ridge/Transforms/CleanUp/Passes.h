// Constructors and registration of Ridge's clean-up pass.

#ifndef RIDGE_TRANSFORMS_CLEANUP_PASSES_H
#define RIDGE_TRANSFORMS_CLEANUP_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ridge {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Transforms/CleanUp/Passes.h.inc"

} // namespace ridge

#endif // RIDGE_TRANSFORMS_CLEANUP_PASSES_H
