// Prices ops as the kernels that ridge-optimize would make of them, or as the
// plain loops and copies that it would leave.

#ifndef RIDGE_LIB_PLANNING_DIAGNOSIS_PLANNEDTIMES_H
#define RIDGE_LIB_PLANNING_DIAGNOSIS_PLANNEDTIMES_H

#include "Trace.h"

namespace ridge::tiling {
class KernelPlanner;
} // namespace ridge::tiling

namespace ridge::cost {

/// One serves a whole module, so that equal kernels are searched once.
class PlannedTimes {
public:
  PlannedTimes(const RooflineModel &model, Code code, bool strictFp);
  ~PlannedTimes();

  /// Replaces the roofline times of the batches that the planner covers, and
  /// notes their schedules in `rows`. Does nothing if no code can be generated
  /// for the target.
  void apply(mlir::FunctionOpInterface function, Trace &trace,
             SizeEvaluator &sizes, llvm::MutableArrayRef<OpDiagnosis> rows);

  /// True once the planner has reported an illegal `ridge.schedule`.
  bool hasFailed() const { return failed; }

private:
  const RooflineModel &model;
  std::unique_ptr<tiling::KernelPlanner> planner;
  const Trace *current = nullptr;
  SizeEvaluator *currentSizes = nullptr;
  bool failed = false;
};

/// The time of `mix` if a division or a transcendental were one plain
/// operation, and casts were free.
double getPeakSeconds(const ScalarMix &mix, const RooflineModel &model);

} // namespace ridge::cost

#endif // RIDGE_LIB_PLANNING_DIAGNOSIS_PLANNEDTIMES_H
