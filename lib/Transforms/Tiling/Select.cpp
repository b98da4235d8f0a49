// Records each kernel's schedule on its root, and explains it.

#include "ridge/Transforms/Tiling/Tiling.h"

#include "../../Analysis/Effects.h"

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

/// Remarks on the ops that a write or a free keeps apart from their readers.
static void explainBarriers(const KernelPlan &plan) {
  if (plan.kernels.empty())
    return;
  Effects effects(
      plan.kernels.front().kernel.root->getParentOfType<FunctionOpInterface>());
  DenseSet<Operation *> explained;
  for (const PlannedKernel &planned : plan.kernels)
    for (const Operand &operand : planned.kernel.operands)
      if (Operation *producer = operand.value.getDefiningOp();
          operand.role != Access::Role::Output && plan.lookup(producer) &&
          !effects.canDelay(producer, planned.kernel.last) &&
          explained.insert(producer).second)
        remarkDeclined(producer, "ridge-tiles", "NotFused",
                       producer->getName().getStringRef() +
                           " is not fused with the op that reads its result: "
                           "its memory may be written or freed between them");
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

/// Adds the kernel to `vetoed`, or gives it the schedule that `review` wants.
static LogicalResult submit(PlannedKernel &planned, const Target &target,
                            const TileReview &review,
                            DenseSet<Operation *> &vetoed) {
  Operation *root = planned.kernel.root;
  Schedule wanted = planned.choice.schedule;
  if (planned.origin == PlannedKernel::Recorded)
    return success();
  if (!review(planned, wanted)) {
    vetoed.insert(root);
    return success();
  }
  wanted.layout = planned.choice.schedule.layout;
  if (toAttribute(wanted, root->getContext()) ==
      toAttribute(planned.choice.schedule, root->getContext()))
    return success();
  const LoopNest &nest = planned.stage ? planned.stage->nest : planned.nest;
  if (llvm::Error error = verify(wanted, nest, target))
    return root->emitError("the review gave an illegal schedule: ")
           << toString(std::move(error));
  SearchResult &choice = planned.choice;
  double repeats =
      choice.cost.seconds / getCost(nest, choice.schedule, target).seconds;
  choice.runnerUpSeconds = choice.cost.seconds;
  choice.runnerUp = std::exchange(choice.schedule, wanted);
  choice.cost = getCost(nest, wanted, target);
  choice.cost.repeat(repeats);
  return success();
}

static FailureOr<std::vector<KernelPlan>>
planReviewed(ModuleOp module, const Target &target, PlanOptions options,
             const TileReview &review) {
  while (true) {
    auto plans = planModule(module, target, options);
    if (failed(plans) || !review)
      return plans;
    size_t vetoes = options.excluded.size();
    for (KernelPlan &plan : *plans)
      for (PlannedKernel &planned : plan.kernels)
        if (failed(submit(planned, target, review, options.excluded)))
          return failure();
    // Layouts and bands rest on the kernels around them.
    if (options.excluded.size() == vetoes)
      return plans;
  }
}

LogicalResult tiling::selectTiles(ModuleOp module, const Target &target,
                                  const PlanOptions &options,
                                  const TileReview &review) {
  auto plans = planReviewed(module, target, options, review);
  if (failed(plans))
    return failure();
  for (const KernelPlan &plan : *plans) {
    explainBarriers(plan);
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
