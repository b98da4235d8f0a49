// Constructors and registration of Ridge's quantization passes.

#ifndef RIDGE_TRANSFORMS_QUANTIZATION_PASSES_H
#define RIDGE_TRANSFORMS_QUANTIZATION_PASSES_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ridge {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Transforms/Quantization/Passes.h.inc"

/// The pass, with a callback that can veto or override each of its choices.
std::unique_ptr<mlir::Pass>
createQuantize(QuantizeOptions options, quantization::PrecisionReview review);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_QUANTIZATION_PASSES_H
