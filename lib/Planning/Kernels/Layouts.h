// The order in which the axes of the tensors between kernels are stored.

#ifndef RIDGE_LIB_PLANNING_KERNELS_LAYOUTS_H
#define RIDGE_LIB_PLANNING_KERNELS_LAYOUTS_H

#include "Stages.h"

namespace ridge::tiling {

class Layouts {
public:
  Layouts(llvm::MutableArrayRef<PlannedKernel> kernels, KernelPlanner &planner)
      : kernels(kernels), planner(planner), users(findUsers(kernels)) {}

  /// Stores the output of a kernel in `order`, for it and for all its readers.
  /// Says why, if `order` does not fit the output.
  llvm::Error set(size_t kernel, llvm::ArrayRef<int64_t> order);

  /// Stores channels innermost where the kernels on both sides are then
  /// predicted faster together. Those with a recorded schedule stay as they
  /// are.
  void choose();

private:
  /// An output, the other order for it, and the kernels that touch it.
  struct Alternative {
    size_t producer;
    llvm::SmallVector<int64_t> order;
    llvm::SmallVector<size_t, 4> kernels;
  };

  std::vector<Alternative> findAlternatives() const;
  void store(size_t kernel, llvm::ArrayRef<int64_t> order);
  void flip(const Alternative &alternative);
  double getSeconds(llvm::ArrayRef<size_t> some);

  llvm::MutableArrayRef<PlannedKernel> kernels;
  KernelPlanner &planner;
  KernelUsers users;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_LAYOUTS_H
