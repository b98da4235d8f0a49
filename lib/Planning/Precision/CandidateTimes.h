// Predicts the time of an op with its weights in each candidate format.

#ifndef RIDGE_LIB_PLANNING_PRECISION_CANDIDATETIMES_H
#define RIDGE_LIB_PLANNING_PRECISION_CANDIDATETIMES_H

#include "ridge/Planning/Kernels/KernelPlan.h"
#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

class CandidateTimes {
public:
  /// `planner` is for `target`, or for the host if that describes no core.
  CandidateTimes(const Target &target, tiling::KernelPlanner &planner)
      : model(target, planner.options.threads), planner(planner) {}

  /// Gives a site that has its roofline the time and the bound of its kernel.
  void priceOriginal(Site &site);
  CandidateTime price(const Site &site, const Candidate &candidate);
  /// Whether the site's kernel can round its activations for `format`.
  bool canRound(const Site &site, const WeightFormat &format);
  /// The machine that code is generated for.
  const Machine &getMachine() const { return planner.getMachine(); }

private:
  std::optional<tiling::LoopNest>
  getNest(const Site &site, const WeightFormat *format, bool rounds);
  Demand getRooflineDemand(const Site &site, const Candidate &candidate) const;

  RooflineModel model;
  tiling::KernelPlanner &planner;
  /// The bytes of each function's constant weights.
  llvm::DenseMap<mlir::Operation *, double> weightBytes;
};

/// Replaces the time of what `decision` chose by that of its ops in `plan`, so
/// that remarks, records and reports agree.
void adoptPlannedTimes(Decision &decision, const tiling::KernelPlan &plan,
                       const tiling::KernelPlanner &planner);

/// The same for the records that an earlier pass left on the ops of `plan`.
void updateRecordedTimes(const tiling::KernelPlan &plan,
                         const tiling::KernelPlanner &planner);

} // namespace ridge::quantization

#endif // RIDGE_LIB_PLANNING_PRECISION_CANDIDATETIMES_H
