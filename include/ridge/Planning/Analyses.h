// Ridge's findings as MLIR analyses of a module, for its DLTI target or the
// host.

#ifndef RIDGE_PLANNING_ANALYSES_H
#define RIDGE_PLANNING_ANALYSES_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"
#include "ridge/Planning/Kernels/KernelPlan.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Each op's counts, bound and predicted time.
class CostAnalysis {
public:
  explicit CostAnalysis(mlir::ModuleOp module);
  /// Emits an error if the module cannot be diagnosed, as the other does.
  CostAnalysis(mlir::ModuleOp module, const Target &target, unsigned threads,
               const DynamicSizes &sizes = {});
  CostAnalysis(const CostAnalysis &) = delete;

  /// Null after an error.
  const Diagnosis *getDiagnosis() const {
    return diagnosis ? &*diagnosis : nullptr;
  }
  /// Null for an op that is free, such as a reshape.
  const OpDiagnosis *lookup(mlir::Operation *op) const {
    return rows.lookup(op);
  }

private:
  void run(mlir::ModuleOp module, const Target &target, unsigned threads,
           const DynamicSizes &sizes);

  std::optional<Diagnosis> diagnosis;
  llvm::DenseMap<mlir::Operation *, const OpDiagnosis *> rows;
};

/// The kernels of each function, with their schedules.
class KernelAnalysis {
public:
  explicit KernelAnalysis(mlir::ModuleOp module);

  /// The kernel that does the work of `op`, or null.
  const tiling::PlannedKernel *lookup(mlir::Operation *op) const;

private:
  llvm::DenseMap<mlir::Operation *, tiling::KernelPlan> plans;
};

} // namespace ridge

#endif // RIDGE_PLANNING_ANALYSES_H
