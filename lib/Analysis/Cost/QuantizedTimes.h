// Prices quantized products as the kernels that they become.

#ifndef RIDGE_LIB_ANALYSIS_COST_QUANTIZEDTIMES_H
#define RIDGE_LIB_ANALYSIS_COST_QUANTIZEDTIMES_H

#include "Trace.h"

namespace ridge::cost {

/// Shows each `ridge.quantized` in its row. On a target with caches, gives the
/// op its kernel's time, and none to the op that widens its weights.
void priceQuantizedOps(Trace &trace, llvm::MutableArrayRef<OpDiagnosis> rows,
                       const RooflineModel &model);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_QUANTIZEDTIMES_H
