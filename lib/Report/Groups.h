// The rows that people read: kernels, with the equal ones taken together.

#ifndef RIDGE_LIB_REPORT_GROUPS_H
#define RIDGE_LIB_REPORT_GROUPS_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

namespace ridge::report {

/// An op with loops of its own, and the ops that are fused or folded into them.
struct KernelRow {
  const OpDiagnosis *root;
  llvm::SmallVector<const OpDiagnosis *, 4> fused;
  /// The root's layer, or else the first that one of the others has.
  llvm::StringRef layer;
  /// Of all these ops and all their executions. The second is unset if the
  /// baseline lacks the root.
  double seconds = 0;
  std::optional<double> baselineSeconds;
};

/// Kernels of one kind, shape and choice.
struct KernelGroup {
  /// In program order.
  std::vector<KernelRow> kernels;
  /// Their layers as one, such as "blocks.*.mix".
  std::string name;
  /// Sums over the kernels, where all of them have one.
  double seconds = 0;
  std::optional<double> baselineSeconds;
  std::optional<Outcome> outcome;

  const OpDiagnosis &getRoot() const { return *kernels.front().root; }
};

/// The known ops of `function`, with the dearest group first.
std::vector<KernelGroup> groupKernels(const FunctionDiagnosis &function);

/// The roof that binds a kernel: the bandwidth of a level, or a peak.
struct Roof {
  std::string name;
  /// What the kernel moves at that level, or in all if it is compute-bound.
  double bytes;
  /// The share of the roof's rate that the kernel reaches.
  double share;
};

/// Nothing for an op that takes no time, and for a call.
std::optional<Roof> findRoof(const OpDiagnosis &root,
                             const RooflineModel &model);

} // namespace ridge::report

#endif // RIDGE_LIB_REPORT_GROUPS_H
