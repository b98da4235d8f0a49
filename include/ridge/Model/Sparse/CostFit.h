// Fits the predictors of the levels to measured kernels.

#ifndef RIDGE_MODEL_SPARSE_COSTFIT_H
#define RIDGE_MODEL_SPARSE_COSTFIT_H

#include "ridge/Model/Sparse/NestCost.h"

namespace ridge {

struct TimedKernel {
  NestCost cost;
  double measuredSeconds = 0;
};

/// Minimizes the squared logarithm of predicted over measured time. A weak pull
/// towards the defaults keeps every coefficient positive, and leaves those that
/// the samples say nothing about as they are.
SparseCoefficients fitPredictors(llvm::ArrayRef<TimedKernel> samples);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_COSTFIT_H
