// Elements that have no vectors of their own, and the integers that carry them.

#ifndef RIDGE_LIB_PLANNING_KERNELS_CARRIERS_H
#define RIDGE_LIB_PLANNING_KERNELS_CARRIERS_H

#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

/// Whether `op` is one on complex numbers that a kernel can do.
/// ridge-clean-up writes the others in terms of these.
bool hasRealForm(mlir::Operation *op);

/// Gives the operands of complex numbers and truth values their carriers, and
/// leaves only real nodes in use. The nodes must be in order, and will not be.
/// Returns whether anything has changed.
bool useCarriers(Kernel &kernel);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_CARRIERS_H
