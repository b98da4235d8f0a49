// The time that an encoding has to beat.

#ifndef RIDGE_LIB_ANALYSIS_SPARSE_DENSEBASELINE_H
#define RIDGE_LIB_ANALYSIS_SPARSE_DENSEBASELINE_H

#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Target/Target.h"

namespace ridge {

/// The seconds of `op`, and of the product that it samples, on dense operands.
double predictDenseSeconds(const SparseOp &op, const Target &target,
                           unsigned threads);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_SPARSE_DENSEBASELINE_H
