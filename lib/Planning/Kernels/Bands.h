// Decides which kernels run together as bands.

#ifndef RIDGE_LIB_PLANNING_KERNELS_BANDS_H
#define RIDGE_LIB_PLANNING_KERNELS_BANDS_H

#include "Analysis/Effects.h"
#include "Stages.h"

namespace ridge::tiling {

class Bands {
public:
  Bands(KernelPlan &plan, KernelPlanner &planner)
      : plan(plan), planner(planner), users(findUsers(plan.kernels)) {}

  /// Adds a band that was recorded, or says why it is illegal.
  llvm::Error add(const Band &band);

  /// Adds the bands that are predicted faster than their kernels, which must
  /// have their schedules. Those with a recorded schedule stay as they are.
  void choose(int64_t threads);

  /// Turns the cost of each stage's block into that of its whole kernel.
  void scaleCosts();

private:
  const char *findObstacle(size_t index, size_t last, size_t depth);
  std::vector<Band> listCandidates(size_t last, size_t depth, int64_t threads);
  double price(const Band &band);

  KernelPlan &plan;
  KernelPlanner &planner;
  KernelUsers users;
  /// Made when the first band is tried.
  std::optional<Effects> effects;
  llvm::StringMap<double> prices;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_BANDS_H
