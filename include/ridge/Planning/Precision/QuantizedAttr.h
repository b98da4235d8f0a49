// The record that ridge-quantize leaves on an op.

#ifndef RIDGE_PLANNING_PRECISION_QUANTIZEDATTR_H
#define RIDGE_PLANNING_PRECISION_QUANTIZEDATTR_H

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// The `ridge.quantized` of one site of `decision`.
mlir::DictionaryAttr recordDecision(const Decision &decision, size_t site);

/// Corrects the time of the chosen format in the record of `op`, if it has one.
void updateRecordedTime(mlir::Operation *op, double seconds);

} // namespace ridge::quantization

#endif // RIDGE_PLANNING_PRECISION_QUANTIZEDATTR_H
