// Constructors and registration of Ridge's sparse passes.

#ifndef RIDGE_TRANSFORMS_SPARSE_PASSES_H
#define RIDGE_TRANSFORMS_SPARSE_PASSES_H

#include "ridge/Planning/Encodings/EncodingPlan.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ridge {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Transforms/Sparse/Passes.h.inc"

/// The pass, with a callback that can veto or override each of its choices.
std::unique_ptr<mlir::Pass>
createSelectEncodings(SelectEncodingsOptions options, EncodingReview review);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_SPARSE_PASSES_H
