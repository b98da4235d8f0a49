// Lists what a function runs, in order, for the estimate of residency.
//
// The estimate is needed twice. Schedules are chosen for what the caches hold,
// and only then is it known which tensors exist at all: those inside a band are
// never more than a block, and need no memory of their full size.

#include "Steps.h"

#include "PlainOps.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
struct Steps {
  Steps(FunctionOpInterface function, KernelPlan &plan,
        const KernelPlanner &planner);

  std::vector<Step> steps;
  /// For each step its kernel, or null for the next of `plainOps`.
  std::vector<PlannedKernel *> kernels;
  std::vector<PlainOp> plainOps;
  double workingSetBytes;
};
} // namespace

/// A lookup touches a line or a row for each index, however far apart they are.
static double getTouchedBytes(const LoopNest &nest, size_t position,
                              double lineBytes) {
  const Access &access = nest.accesses[position];
  double span = access.getSpanBytes(nest.loops);
  if (access.storage.kind != Storage::Gathered)
    return span;
  LoopMask scattered = access.storage.scatteredLoops;
  double row = nest.countIterations(access.getLoops() & ~scattered) *
               access.elementBytes;
  return std::min(span,
                  nest.countIterations(scattered) * std::max(row, lineBytes));
}

static void addTouches(const PlannedKernel &planned, Step &step,
                       const Machine &machine) {
  for (auto [index, operand] : llvm::enumerate(planned.kernel.operands))
    if (!planned.stage ||
        planned.stage->kernel.operands[index].blockShape.empty())
      step.touches.push_back(
          {operand.value,
           getTouchedBytes(planned.nest, index, machine.getLineBytes()),
           operand.role == Access::Role::Output,
           operand.constant || operand.coded});
}

/// Whether `op` is still there once the kernels are.
static bool remains(Operation *op, const KernelPlan &plan) {
  if (!plan.lookup(op))
    return !isOpTriviallyDead(op);
  // A fill starts the sums of one kernel, and may be another op's operand too.
  return isa<linalg::FillOp>(op) && plan.lookup(op)->kernel.root != op &&
         llvm::any_of(op->getUsers(), [&](Operation *user) {
           return isa<linalg::LinalgOp>(user) && !plan.lookup(user);
         });
}

/// The slices that are copied, because a kernel or another function takes them.
static DenseSet<Operation *> findGathered(FunctionOpInterface function,
                                          const KernelPlan &plan) {
  DenseSet<Operation *> slices;
  for (const PlannedKernel &planned : plan.kernels)
    for (const Operand &operand : planned.kernel.operands)
      if (planned.kernel.backEnd == BackEnd::Kernels && !operand.constant &&
          !operand.coded)
        slices.insert(findGatheredSlice(operand.value));
  function->walk([&](CallOpInterface call) {
    for (Value operand : call.getArgOperands())
      slices.insert(findGatheredSlice(operand));
  });
  return slices;
}

Steps::Steps(FunctionOpInterface function, KernelPlan &plan,
             const KernelPlanner &planner) {
  DenseMap<Operation *, PlannedKernel *> standingAt;
  for (PlannedKernel &planned : plan.kernels)
    standingAt[planned.kernel.last] = &planned;
  DenseSet<Operation *> gathered = findGathered(function, plan);
  function->walk([&](Operation *op) {
    PlannedKernel *planned = standingAt.lookup(op);
    if (!planned && !(mayBePlain(op) && remains(op, plan)))
      return;
    Step step{op, {}, countExecutions(op)};
    if (planned)
      addTouches(*planned, step, planner.getMachine());
    else if (auto plain =
                 readPlainOp(step, planner.options, planner.getMachine(),
                             gathered.contains(op)))
      plainOps.push_back(std::move(*plain));
    else
      return;
    steps.push_back(std::move(step));
    kernels.push_back(planned);
  });
  workingSetBytes = estimateResidency(steps);
}

void tiling::setResidency(FunctionOpInterface function, KernelPlan &plan,
                          const KernelPlanner &planner) {
  Steps all(function, plan, planner);
  plan.workingSetBytes = all.workingSetBytes;
  for (auto [step, planned] : llvm::zip_equal(all.steps, all.kernels)) {
    if (!planned)
      continue;
    double own = llvm::sum_of(llvm::map_range(
        step.touches, [](const Touch &touch) { return touch.bytes; }));
    // The model itself sees the kernel's own bytes. Beyond them, a factor of
    // two is all that the estimate is good for, and it lets more nests be
    // equal.
    for (auto [access, touch] :
         llvm::zip_equal(planned->nest.accesses, step.touches)) {
      double distance = touch.reuseDistanceBytes;
      access.reuseDistanceBytes =
          distance >= plan.workingSetBytes ? distance
          : distance < 2 * own             ? 0
                               : std::exp2(std::floor(std::log2(distance)));
    }
  }
}

void tiling::priceWhatIsLeft(FunctionOpInterface function, KernelPlan &plan,
                             const KernelPlanner &planner) {
  const Machine &machine = planner.getMachine();
  Steps all(function, plan, planner);
  plan.plainOps = std::move(all.plainOps);
  PlainOp *plain = plan.plainOps.data();
  for (auto [step, planned] : llvm::zip_equal(all.steps, all.kernels)) {
    ScheduleCost *cost = planned ? &planned->choice.cost : &plain->cost;
    double executions = step.executions;
    if (!planned) {
      pricePlainOp(*plain, step, machine);
      cost = plain->copy ? &*plain->copy : cost;
      executions = plain->copy && plain->copiesOnce ? 1 : executions;
      ++plain;
    }
    if (!step.allocations && !step.freshBytes)
      continue;
    // The threads of a band share its faults, though each stage is for one.
    int64_t threads = planned && planned->stage
                          ? machine.limitThreads(planner.options.threads)
                          : 1;
    cost->loopDemand.freshBytes = step.freshBytes / executions *
                                  machine.freshMemory.bytesPerSecond(1) /
                                  machine.freshMemory.bytesPerSecond(threads);
    cost->loopDemand.fixedSeconds +=
        step.allocations * Machine::kAllocationSlots * machine.slotSeconds;
    cost->predict(machine);
  }
}
