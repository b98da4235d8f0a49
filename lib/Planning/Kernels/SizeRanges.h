// Decides for which sizes a function is worth a version of its own.

#ifndef RIDGE_LIB_PLANNING_KERNELS_SIZERANGES_H
#define RIDGE_LIB_PLANNING_KERNELS_SIZERANGES_H

#include "Analysis/Versions.h"

#include "ridge/Analysis/Cost/DynamicSizes.h"
#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

struct VersionOptions {
  /// What the function itself is planned for.
  DynamicSizes sizes;
  /// Whether the precision of weights is going to follow their bound.
  bool quantizes = false;
  /// Whether to take every version that can be made, whatever it gains.
  bool takesAll = false;
};

struct PlannedVersion {
  SizeRange range;
  /// At the planned size of the range: the time with schedules of its own, and
  /// with those of the function.
  double seconds = 0, unversionedSeconds = 0;
  /// The time of the kernels that read weights, and whose bound is another than
  /// in the function.
  double reboundSeconds = 0;
};

/// The worthwhile versions of `function`, all for one of its dynamic sizes.
/// Changes the sizes that `planner` assumes.
std::vector<PlannedVersion> planVersions(mlir::FunctionOpInterface function,
                                         const VersionOptions &options,
                                         KernelPlanner &planner);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_SIZERANGES_H
