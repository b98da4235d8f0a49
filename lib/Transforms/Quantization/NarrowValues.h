// Narrows the values of weights that are going to be encoded as sparse.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_NARROWVALUES_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_NARROWVALUES_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// Gives the ops of `decision` a 16-bit copy of their constant, with the same
/// shape and zeros, and widens it in their bodies. The ops that this leaves to
/// be erased go to `replaced`.
void narrowValues(const Decision &decision,
                  llvm::SmallVectorImpl<mlir::Operation *> &replaced);

} // namespace ridge::quantization

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_NARROWVALUES_H
