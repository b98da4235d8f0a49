// Counts scalar and vector code that is already lowered.

#ifndef RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDWORK_H
#define RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDWORK_H

#include "Analysis/Cost/OpWork.h"
#include "Analysis/Residency.h"
#include "ridge/Analysis/Sparse/SparsityAnalysis.h"
#include "ridge/Model/Cost/Roofline.h"

namespace ridge::cost {

/// The work of `op` with all that it holds or calls, if that is only loops,
/// branches, loads, stores and arithmetic. The work has `code`, unless a trip
/// count is not a number: then each of its counts is that trip count.
std::optional<OpWork> countLowered(mlir::Operation *op, SizeEvaluator &sizes,
                                   SparsityAnalysis &sparsity,
                                   const RooflineModel &model);

/// The time of such work, where `step` has a touch for each of its uses.
RooflineTime predictLowered(const OpWork &work, const Step &step,
                            const Machine &machine);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_LOWERED_LOWEREDWORK_H
