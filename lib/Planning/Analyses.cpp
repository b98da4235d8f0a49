// Ridge's findings as MLIR analyses of a module.

#include "ridge/Planning/Analyses.h"

#include "ridge/Analysis/TargetLookup.h"

using namespace mlir;
using namespace ridge;

CostAnalysis::CostAnalysis(ModuleOp module) {
  if (FailureOr<Target> target = lookupTarget(module, ""); succeeded(target))
    run(module, *target, 1, {});
}

CostAnalysis::CostAnalysis(ModuleOp module, const Target &target,
                           unsigned threads, const DynamicSizes &sizes) {
  run(module, target, threads, sizes);
}

void CostAnalysis::run(ModuleOp module, const Target &target, unsigned threads,
                       const DynamicSizes &sizes) {
  if (llvm::Error error =
          diagnose(module, target, threads, sizes).moveInto(diagnosis)) {
    emitError(module.getLoc(), toString(std::move(error)));
    return;
  }
  for (const FunctionDiagnosis &function : diagnosis->functions)
    for (const OpDiagnosis &row : function.ops)
      rows[row.op] = &row;
}

KernelAnalysis::KernelAnalysis(ModuleOp module) {
  FailureOr<Target> target = lookupTarget(module, "");
  if (failed(target))
    return;
  tiling::KernelPlanner planner(codegenTarget(module, *target), {});
  module.walk([&](FunctionOpInterface function) {
    if (FailureOr<tiling::KernelPlan> plan = planner.plan(function);
        succeeded(plan))
      plans[function] = std::move(*plan);
  });
}

const tiling::PlannedKernel *KernelAnalysis::lookup(Operation *op) const {
  auto found = plans.find(op->getParentOfType<FunctionOpInterface>());
  return found == plans.end() ? nullptr : found->second.lookup(op);
}
