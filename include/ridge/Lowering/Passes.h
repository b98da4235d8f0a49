// Constructors and registration of Ridge's lowering passes.

#ifndef RIDGE_LOWERING_PASSES_H
#define RIDGE_LOWERING_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ridge {

/// Marks, between two steps of the lowering, a function without tensors whose
/// buffers are its author's to free.
constexpr llvm::StringLiteral kManualMemoryAttrName = "ridge.manual_memory";

/// The internal function that lowered code calls when a run-time check fails:
/// `void (const char *format, int64_t, int64_t)`, with a format for printf that
/// ends in a newline. It does not return.
constexpr llvm::StringLiteral kFailureFunctionName = "__ridge_fail";

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Lowering/Passes.h.inc"

} // namespace ridge

#endif // RIDGE_LOWERING_PASSES_H
