// Finds the iterations of a band that a causal mask makes needless.

#ifndef RIDGE_LIB_PLANNING_KERNELS_MASKEDPARTS_H
#define RIDGE_LIB_PLANNING_KERNELS_MASKEDPARTS_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge::tiling {

/// Sets the `maskedLoop` of the `stages` of these `kernels`, and makes that
/// loop a dynamic one of its average length. Changes nothing unless every stage
/// can do without the same iterations.
void skipMaskedParts(llvm::ArrayRef<PlannedKernel> kernels,
                     llvm::MutableArrayRef<Stage> stages);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_MASKEDPARTS_H
