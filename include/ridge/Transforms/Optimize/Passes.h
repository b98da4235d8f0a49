// Constructors and registration of the pass that applies the whole plan.

#ifndef RIDGE_TRANSFORMS_OPTIMIZE_PASSES_H
#define RIDGE_TRANSFORMS_OPTIMIZE_PASSES_H

#include "ridge/Planning/Encodings/EncodingPlan.h"
#include "ridge/Planning/Precision/PrecisionPlan.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Pass/Pass.h"

namespace ridge {

/// Callbacks that can veto or override each choice. Any may be null.
struct Reviews {
  quantization::PrecisionReview precision;
  EncodingReview encoding;
  tiling::TileReview tiles;
};

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ridge/Transforms/Optimize/Passes.h.inc"

std::unique_ptr<mlir::Pass> createPlanPass(PlanPassOptions options,
                                           Reviews reviews);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_OPTIMIZE_PASSES_H
