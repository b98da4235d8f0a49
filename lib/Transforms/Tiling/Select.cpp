// Records each kernel's schedule on its root, and explains it.

#include "ridge/Transforms/Tiling/Tiling.h"

#include "ridge/Analysis/Tiling/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Support/Units.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static std::string explain(const PlannedKernel &planned, SearchKind search) {
  const SearchResult &choice = planned.choice;
  std::string text = llvm::formatv(
      "{0}: {1}; predicted {2}", planned.kernel.root->getName().getStringRef(),
      choice.schedule.describe(), choice.cost.describe());
  if (planned.origin == PlannedKernel::Recorded)
    return text + "; as written in ridge.schedule";
  if (choice.runnerUp)
    text += "; runner-up " + choice.runnerUp->describe() + " at " +
            formatSeconds(choice.runnerUpSeconds);
  text += llvm::formatv("; {0} {1}", choice.steps,
                        search == SearchKind::Gradient ? "descent steps"
                                                       : "grid points");
  for (auto [d, loop] : llvm::enumerate(planned.nest.loops))
    if (loop.isDynamic)
      text += llvm::formatv("; assumed {0} iterations of dynamic loop {1}",
                            loop.extent, d);
  return text;
}

FailureOr<std::vector<KernelPlan>>
tiling::planModule(ModuleOp module, const Target &target,
                   const PlanOptions &options) {
  KernelPlanner planner(target, options);
  std::vector<KernelPlan> plans;
  WalkResult walk = module.walk([&](FunctionOpInterface function) {
    // Kernels are functions of a builtin module, beside their callers.
    if (!isa<ModuleOp>(function->getParentOp()))
      return WalkResult::advance();
    FailureOr<KernelPlan> plan = planner.plan(function);
    if (failed(plan))
      return WalkResult::interrupt();
    plans.push_back(std::move(*plan));
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();
  return plans;
}

LogicalResult tiling::selectTiles(ModuleOp module, const Target &target,
                                  const PlanOptions &options) {
  auto plans = planModule(module, target, options);
  if (failed(plans))
    return failure();
  for (const KernelPlan &plan : *plans) {
    for (auto [op, obstacle] : plan.declined)
      remarkDeclined(op, "ridge-tiles", "NotTiled",
                     op->getName().getStringRef() +
                         " is left as it is: " + obstacle);
    for (const PlannedKernel &planned : plan.kernels) {
      Operation *root = planned.kernel.root;
      if (planned.origin != PlannedKernel::Recorded)
        root->setAttr(kScheduleAttrName, toAttribute(planned.choice.schedule,
                                                     module.getContext()));
      remarkChosen(root, "ridge-tiles", "Schedule",
                   explain(planned, options.search));
    }
    for (const Band &band : plan.bands) {
      Operation *root = plan.kernels[band.last].kernel.root;
      root->setAttr(kBandAttrName, toAttribute(band, module.getContext()));
      remarkChosen(root, "ridge-tiles", "Band",
                   "runs " + band.describe() +
                       (band.seconds
                            ? "; predicted " + formatSeconds(band.seconds) +
                                  "; runner-up apart at " +
                                  formatSeconds(band.separateSeconds)
                            : "; as written in ridge.band"));
    }
  }
  return success();
}
