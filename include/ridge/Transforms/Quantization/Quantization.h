// Applies a precision plan, and generates the kernels that make it pay.

#ifndef RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H
#define RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// Emits a remark for each op of `plan`.
void explainPrecision(const PrecisionPlan &plan, const QualityPolicy &policy);

/// Replaces the chosen weights by narrow constants and upstream ops that widen
/// them, and erases the originals that nothing reads any more.
void applyPrecision(PrecisionPlan plan);
/// The same, leaving each dense site of `plan` with the op that took its place.
/// Returns whether anything changed. If Ridge's kernels for `machine` are going
/// to run the products, lookups read the weights as those do.
bool storeWeights(PrecisionPlan &plan, const Machine *machine = nullptr);

/// Replaces each product that applyPrecision made by a call of a kernel that
/// widens the weights in registers. `target` must describe vectors.
void emitQuantizedKernels(mlir::ModuleOp module, const Target &target,
                          unsigned threads);

} // namespace ridge::quantization

#endif // RIDGE_TRANSFORMS_QUANTIZATION_QUANTIZATION_H
