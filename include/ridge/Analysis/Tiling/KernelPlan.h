// The kernels of a function, each with its schedule and predicted time. Reports
// and transforms read the same plan. Changes no IR.

#ifndef RIDGE_ANALYSIS_TILING_KERNELPLAN_H
#define RIDGE_ANALYSIS_TILING_KERNELPLAN_H

#include "ridge/Analysis/Tiling/Fusion.h"
#include "ridge/Model/Tiling/Search.h"

#include "llvm/ADT/StringMap.h"

namespace ridge::tiling {

struct PlanOptions : FusionOptions {
  /// 0 is all cores.
  unsigned threads = 1;
  SearchKind search = SearchKind::Gradient;
  /// Leave out the kernels whose root has no `ridge.schedule`.
  bool onlyRecorded = false;
};

struct PlannedKernel {
  enum Origin {
    Searched,
    /// Taken from the root's `ridge.schedule`.
    Recorded,
    /// Searched, because strict-fp forbids the recorded schedule.
    Overruled
  };

  Kernel kernel;
  LoopNest nest;
  /// `choice.cost` is for one execution of the kernel.
  SearchResult choice;
  Origin origin = Searched;
};

struct KernelPlan {
  /// The kernel that does the work of `op`, as its root or fused into it. Null
  /// if `op` is dead or stays as it is. Of several, the first.
  const PlannedKernel *lookup(mlir::Operation *op) const;

  /// In the order in which they run.
  std::vector<PlannedKernel> kernels;
  /// The linalg ops that no kernel can do, each with the reason.
  std::vector<std::pair<mlir::Operation *, const char *>> declined;
  llvm::DenseMap<mlir::Operation *, size_t> kernelOf;
};

/// Plans functions for one target, and searches equal nests only once.
class KernelPlanner {
public:
  /// `target` must describe caches and vectors; see codegenTarget.
  KernelPlanner(Target target, PlanOptions options)
      : target(std::move(target)), options(std::move(options)) {}

  /// Fails, with an error, if a `ridge.schedule` is illegal.
  mlir::FailureOr<KernelPlan> plan(mlir::FunctionOpInterface function);

  /// The best schedule for any nest, such as one that is only being considered.
  const SearchResult &search(const LoopNest &nest);

  /// Has `search` know these, with the context's threads.
  void searchInParallel(mlir::MLIRContext *context,
                        llvm::ArrayRef<const LoopNest *> nests);

  const Target &getTarget() const { return target; }

private:
  SearchResult searchAnew(const LoopNest &nest) const;
  mlir::LogicalResult
  chooseLayouts(llvm::MutableArrayRef<PlannedKernel> kernels);
  mlir::LogicalResult choose(PlannedKernel &planned);

  Target target;
  PlanOptions options;
  llvm::StringMap<SearchResult> searched;
};

} // namespace ridge::tiling

#endif // RIDGE_ANALYSIS_TILING_KERNELPLAN_H
