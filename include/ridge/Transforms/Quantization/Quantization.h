// Applies a precision plan, and generates the kernels that make it pay.

#ifndef RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H
#define RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H

#include "ridge/Analysis/Quantization/PrecisionPlan.h"

namespace ridge::quant {

/// Emits a remark for each op of `plan`.
void explainPrecision(const PrecisionPlan &plan, const QualityPolicy &policy);

/// Replaces the chosen weights by narrow constants and upstream ops that widen
/// them, and erases the originals that nothing reads any more.
void applyPrecision(PrecisionPlan plan);

/// Replaces each product that applyPrecision made by a call of a kernel that
/// widens the weights in registers. `target` must describe vectors.
void emitQuantizedKernels(mlir::ModuleOp module, const Target &target,
                          unsigned threads);

} // namespace ridge::quant

#endif // RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H
