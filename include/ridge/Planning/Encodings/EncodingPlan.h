// Decides the encodings of a module's tensors, without changing it.

#ifndef RIDGE_PLANNING_ENCODINGS_ENCODINGPLAN_H
#define RIDGE_PLANNING_ENCODINGS_ENCODINGPLAN_H

#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Model/Sparse/FormatSearch.h"

namespace ridge {

namespace tiling {
class KernelPlanner;
struct KernelPlan;
} // namespace tiling

struct PlannedTensor;
/// Returns the index in `ranking` of the format to apply: 0 agrees, and nothing
/// keeps the tensor as it is.
using EncodingReview =
    std::function<std::optional<size_t>(const PlannedTensor &)>;

struct EncodingOptions {
  unsigned threads = 1;
  /// Whether public functions may change their types.
  bool signatures = false;
  bool strictFp = false;
  /// Prices sparse constants as if each value took so many bytes, if not 0.
  unsigned constantValueBytes = 0;
  EncodingReview review;
  /// The size to plan for along a dynamic axis of a value, if one is known.
  std::function<std::optional<int64_t>(mlir::Value, unsigned)> getDynamicSize;
};

/// Values that must have one type: a tensor, across calls and returns.
struct TensorGroup {
  llvm::SmallVector<mlir::Value, 1> values;
  /// Set if the group is one constant. Ops may go on reading it as it is.
  std::shared_ptr<const ExactSparsity> constant;
  /// The constants that calls and returns pass into the group.
  llvm::SmallVector<
      std::pair<mlir::OpOperand *, std::shared_ptr<const ExactSparsity>>, 0>
      feeds;
  bool isComputed = false;
  bool isInPublicSignature = false;
  /// Why the group cannot take an encoding, if it cannot.
  std::string obstacle;
};

struct PlannedTensor {
  TensorGroup group;
  SparsityRef sparsity;
  /// The first op that reads or writes it.
  mlir::Operation *firstUser = nullptr;
  /// The choice, then the other candidates, fastest first.
  std::vector<PricedFormat> ranking;
  /// A better format that Ridge may not apply, because the user wrote another
  /// or because a public signature would change.
  std::optional<PricedFormat> advice;
  bool hasAssumedDensity = false;
  /// Whether it had an encoding when it was planned.
  bool hadEncoding = false;

  const Format &format() const { return ranking.front().format; }
  bool wasEncoded() const { return hadEncoding; }
};

struct PlannedOp {
  SparseOp described;
  /// For each operand, its index in the plan's tensors, or -1.
  llvm::SmallVector<int, 3> tensors;
  /// Of one run on dense operands.
  double denseSeconds = 0;
  /// None if the op stays dense.
  std::optional<NestCost> kernel;

  double seconds() const { return kernel ? kernel->seconds : denseSeconds; }
};

struct EncodingPlan {
  std::vector<PlannedTensor> tensors;
  std::vector<PlannedOp> ops;
  /// Ops with a sparse input that are left alone, and why.
  std::vector<std::pair<mlir::Operation *, std::string>> declined;
};

/// Emits an error and fails on a bad `ridge.sparsity` or `ridge.sparse`.
mlir::FailureOr<EncodingPlan> planEncodings(mlir::ModuleOp module,
                                            const Target &target,
                                            const EncodingOptions &options);
/// The same with the planner that will go on to schedule the module. It is for
/// `target`, or for the host if that describes no core.
mlir::FailureOr<EncodingPlan> planEncodings(mlir::ModuleOp module,
                                            const Target &target,
                                            const EncodingOptions &options,
                                            tiling::KernelPlanner &kernels);

/// Replaces the times of what `plan` chose by those of the `kernels` that its
/// ops became, so that remarks and reports agree.
void adoptPlannedTimes(EncodingPlan &plan, const tiling::KernelPlan &kernels);

} // namespace ridge

#endif // RIDGE_PLANNING_ENCODINGS_ENCODINGPLAN_H
