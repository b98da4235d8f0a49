// Plans every function of a module, and lets an embedder review the choices.

#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Adds the kernel to `vetoed`, or gives it the schedule that `review` wants.
static LogicalResult submit(PlannedKernel &planned, const Machine &machine,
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
  const LoopNest &nest = planned.stage ? planned.stage->nest : planned.nest;
  // A review need not know what the algorithm that it left in place asks for.
  if (wanted.algorithm == planned.choice.schedule.algorithm &&
      getModel(wanted.algorithm).needsWindows &&
      errorToBool(verify(wanted, nest, machine))) {
    wanted.algorithm = Algorithm::Direct;
    wanted.packed.clear();
  }
  // Nor need it know of quantized weights: widening them suits any
  // schedule.
  if (int coded = findCodedAccess(planned.nest);
      coded >= 0 && wanted.algorithm == Algorithm::Direct) {
    wanted.algorithm = Algorithm::Widen;
    if (!wanted.isPacked(coded))
      wanted.packed.push_back(coded);
  }
  if (toAttribute(wanted, root->getContext()) ==
      toAttribute(planned.choice.schedule, root->getContext()))
    return success();
  if (llvm::Error error = verify(wanted, nest, machine))
    return root->emitError("the review gave an illegal schedule: ")
           << toString(std::move(error));
  Choice &choice = planned.choice;
  double repeats =
      choice.cost.seconds / getCost(nest, choice.schedule, machine).seconds;
  choice.runnerUpSeconds = choice.cost.seconds;
  choice.runnerUp = std::exchange(choice.schedule, wanted);
  choice.cost = getCost(nest, wanted, machine);
  choice.cost.repeat(repeats);
  return success();
}

/// The indices of `functions`, from the one that uses a weight most often. That
/// one needs the layout of its weights most, and so chooses it.
static SmallVector<size_t> orderByReuse(ArrayRef<FunctionOpInterface> functions,
                                        KernelPlanner &planner) {
  auto order = llvm::to_vector(llvm::seq(functions.size()));
  if (order.size() < 2)
    return order;
  auto reuses = llvm::map_to_vector(functions, [&](auto function) {
    double steps = 0, weights = 1;
    for (const PlannedKernel &planned : planner.read(function).kernels)
      for (auto [operand, access] :
           llvm::zip(planned.kernel.operands, planned.nest.accesses))
        if (operand.isWeights()) {
          steps += planned.nest.countIterations(~LoopMask(0));
          weights += planned.nest.countIterations(access.getLoops());
        }
    return steps / weights;
  });
  llvm::stable_sort(order,
                    [&](size_t x, size_t y) { return reuses[x] > reuses[y]; });
  return order;
}

FailureOr<std::vector<KernelPlan>>
tiling::planModule(ModuleOp module, KernelPlanner &planner,
                   const TileReview &review) {
  // A schedule is written for a kernel. One that is illegal there is an error,
  // and one that only loops cannot follow is overruled.
  if (planner.options.backEnd == BackEnd::Loops) {
    PlanOptions recorded = planner.options;
    recorded.backEnd = BackEnd::Kernels;
    recorded.onlyRecorded = true;
    if (failed(planModule(module, planner.getTarget(), recorded)))
      return failure();
  }
  SmallVector<FunctionOpInterface> functions;
  module.walk([&](FunctionOpInterface function) {
    // Kernels are functions of a builtin module, beside their callers.
    if (isa<ModuleOp>(function->getParentOp()))
      functions.push_back(function);
  });
  std::vector<KernelPlan> plans(functions.size());
  DenseSet<Operation *> &vetoed = planner.options.excluded;
  size_t vetoes = vetoed.size();
  planner.forgetPackings();
  for (size_t index : orderByReuse(functions, planner)) {
    FailureOr<KernelPlan> plan = planner.plan(functions[index]);
    if (failed(plan))
      return failure();
    plans[index] = std::move(*plan);
  }
  for (KernelPlan &plan : plans)
    for (PlannedKernel &planned : plan.kernels)
      if (review &&
          failed(submit(planned, planner.getMachine(), review, vetoed)))
        return failure();
  // Layouts and bands rest on the kernels around them.
  if (vetoed.size() > vetoes)
    return planModule(module, planner, review);
  return plans;
}

FailureOr<std::vector<KernelPlan>>
tiling::planModule(ModuleOp module, const Target &target,
                   const PlanOptions &options) {
  KernelPlanner planner(target, options);
  return planModule(module, planner);
}
