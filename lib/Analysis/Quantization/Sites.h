// Finds the ops that read weights, with their diagnosis, pins and samples.

#ifndef RIDGE_LIB_ANALYSIS_QUANTIZATION_SITES_H
#define RIDGE_LIB_ANALYSIS_QUANTIZATION_SITES_H

#include "ridge/Analysis/Quantization/PrecisionPlan.h"

namespace ridge::quant {

/// In program order. Ops on which nothing can be decided go to `plan.declined`.
mlir::FailureOr<std::vector<Site>> findSites(mlir::ModuleOp module,
                                             const Target &target,
                                             const PrecisionOptions &options,
                                             PrecisionPlan &plan);

} // namespace ridge::quant

#endif // RIDGE_LIB_ANALYSIS_QUANTIZATION_SITES_H
