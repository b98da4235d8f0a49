// Finds the ops that read weights, with their diagnosis, pins and samples.

#ifndef RIDGE_LIB_PLANNING_PRECISION_SITES_H
#define RIDGE_LIB_PLANNING_PRECISION_SITES_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// In program order. Ops on which nothing can be decided go to `plan.declined`.
mlir::FailureOr<std::vector<Site>> findSites(mlir::ModuleOp module,
                                             const Target &target,
                                             const PrecisionOptions &options,
                                             tiling::KernelPlanner &kernels,
                                             PrecisionPlan &plan);

} // namespace ridge::quantization

#endif // RIDGE_LIB_PLANNING_PRECISION_SITES_H
