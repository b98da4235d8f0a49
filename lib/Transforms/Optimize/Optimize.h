// Makes the plan of a module, and records it.

#ifndef RIDGE_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H
#define RIDGE_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H

#include "Planning/Plan.h"

#include "ridge/Transforms/Optimize/Passes.h"

namespace ridge {

/// The parts of the plan that a pass is for.
struct Request {
  DynamicSizes sizes;
  /// Its threads and strict-fp hold for every part.
  tiling::PlanOptions kernels;
  /// Set for the storages that are to be chosen.
  std::optional<quantization::PrecisionOptions> precision;
  std::optional<EncodingOptions> encodings;
  /// Whether schedules are explained and recorded, and whether the caller will
  /// go on to generate the kernels.
  bool selects = false, emits = false;
  tiling::TileReview review;
  /// If set, gets each kernel's choice and demands.
  llvm::raw_ostream *log = nullptr;
};

/// Bad options, files and attributes are errors that leave the IR as it was.
mlir::FailureOr<Plan> optimize(mlir::ModuleOp module, const Target &target,
                               Request request);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_OPTIMIZE_OPTIMIZE_H
