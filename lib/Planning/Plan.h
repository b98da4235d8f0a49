// Everything that Ridge has decided for a module.

#ifndef RIDGE_LIB_PLANNING_PLAN_H
#define RIDGE_LIB_PLANNING_PLAN_H

#include "ridge/Planning/Encodings/EncodingPlan.h"
#include "ridge/Planning/Kernels/KernelPlan.h"
#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge {

/// Remarks, attributes and generated code are all made from one of these.
struct Plan {
  /// What the kernels are for.
  Target target;
  /// The storage of each constant: its precision, and its encoding.
  quantization::PrecisionPlan precision;
  EncodingPlan encodings;
  /// The kernels of each function, each with its choice and its runner-up.
  std::vector<tiling::KernelPlan> functions;
};

} // namespace ridge

#endif // RIDGE_LIB_PLANNING_PLAN_H
