// Records each kernel's schedule on its root, and explains it.

#include "ridge/Transforms/Tiling/Tiling.h"

#include "Analysis/Effects.h"
#include "Analysis/LoneFunction.h"

#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Support/Units.h"

#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// "computing", or the level that the kernel waits for longest.
static std::string describeBound(const ScheduleCost &cost) {
  std::pair<double, std::string> longest{cost.coreSeconds, "computing"};
  for (auto [index, level] : llvm::enumerate(cost.levels))
    if (level.seconds > longest.first)
      longest = {level.seconds,
                 index + 1 == cost.levels.size()
                     ? "waiting for memory"
                     : "waiting for L" + std::to_string(index + 2)};
  return longest.second;
}

/// The first of the ways in which `other` is not `chosen`.
static std::string describeDifference(const Schedule &chosen,
                                      const Schedule &other) {
  if (other.algorithm != chosen.algorithm)
    return "the algorithm " + getModel(other.algorithm).name.str();
  if (other.getThreadCount() != chosen.getThreadCount())
    return "another number of threads";
  if (other.vectorLoop != chosen.vectorLoop)
    return "its vectors along another loop";
  if (other.registers != chosen.registers)
    return "another register tile";
  if (other.packed != chosen.packed)
    return other.packed.empty() ? "no packing" : "other inputs packed";
  return other.order != chosen.order ? "another loop order" : "other tiles";
}

/// What a remark opens with, for those who do not read schedules.
static std::string summarize(const PlannedKernel &planned) {
  const Choice &choice = planned.choice;
  std::string text = llvm::formatv(
      "This op is predicted to take {0}, most of it {1}.",
      formatSeconds(choice.cost.seconds), describeBound(choice.cost));
  if (choice.sparse)
    return text + " Its loops follow the encoding of its sparse operands.";
  if (planned.origin == PlannedKernel::Recorded)
    return text + " Its schedule was given, and is obeyed.";
  if (Algorithm algorithm = choice.schedule.algorithm;
      algorithm != Algorithm::Direct)
    text += " It uses the algorithm " + getModel(algorithm).name.str() + ".";
  if (!choice.runnerUp || !(choice.cost.seconds > 0))
    return text;
  double percent = 100 * (choice.runnerUpSeconds / choice.cost.seconds - 1);
  return text + " The next best schedule has " +
         describeDifference(choice.schedule, *choice.runnerUp) +
         ", and takes " +
         (percent < 1 ? "about as long."
                      : llvm::formatv("{0:f0}% longer.", percent).str());
}

static std::string explain(const PlannedKernel &planned, SearchKind search) {
  const Choice &choice = planned.choice;
  std::string text = llvm::formatv(
      "{0} In figures, {1}: {2}; predicted {3}", summarize(planned),
      planned.kernel.root->getName().getStringRef(), choice.describe(),
      choice.cost.describe());
  if (std::string fused = describeFusedWork(planned.kernel); !fused.empty())
    text += " together with the fused " + fused;
  if (choice.sparse)
    return text;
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

void tiling::explainSchedules(ArrayRef<KernelPlan> plans, SearchKind search) {
  for (const KernelPlan &plan : plans) {
    explainBarriers(plan);
    for (auto [op, obstacle] : plan.declined)
      remarkDeclined(op, "ridge-tiles", "NotTiled",
                     op->getName().getStringRef() +
                         " is left as it is: " + obstacle);
    for (const PlannedKernel &planned : plan.kernels)
      remarkChosen(planned.kernel.root, "ridge-tiles", "Schedule",
                   explain(planned, search));
    for (const Band &band : plan.bands)
      remarkChosen(plan.kernels[band.last].kernel.root, "ridge-tiles", "Band",
                   "These kernels take turns on each block of rows, so that "
                   "what they pass on stays in cache. The band runs " +
                       band.describe() +
                       (band.seconds
                            ? "; predicted " + formatSeconds(band.seconds) +
                                  "; runner-up apart at " +
                                  formatSeconds(band.separateSeconds)
                            : "; as written in ridge.band"));
  }
}

void tiling::printChoices(ArrayRef<KernelPlan> plans, raw_ostream &os) {
  for (const KernelPlan &plan : plans) {
    for (const PlannedKernel &planned : plan.kernels) {
      const Choice &choice = planned.choice;
      os << planned.kernel.root->getName() << " at "
         << planned.kernel.root->getLoc() << "\n";
      for (Operation *op : planned.kernel.fused)
        os << "  fuses     " << op->getName() << " at " << op->getLoc() << "\n";
      for (auto [position, operand] : llvm::enumerate(planned.kernel.operands))
        os << "  operand " << position << " " << operand.getStoredType() << ", "
           << choice.getStorage(planned.nest, position).describe()
           << ", reuse distance "
           << formatBytes(planned.nest.accesses[position].reuseDistanceBytes)
           << "\n";
      os << "  schedule  " << choice.describe() << "\n"
         << "  loops     " << choice.cost.loopDemand.describe() << "\n";
      if (choice.cost.packSeconds)
        os << "  packing   " << choice.cost.packDemand.describe() << "\n";
      os << "  time      " << choice.cost.describe() << "\n";
    }
    for (const PlainOp &plain : plan.plainOps)
      os << plain.op->getName() << " at " << plain.op->getLoc()
         << "\n  plain     "
         << (plain.isVectorized ? "vector loop, " : "scalar loops, ")
         << plain.cost.loopDemand.describe() << "\n  time      "
         << plain.cost.describe() << "\n";
  }
}

void tiling::recordSchedules(ModuleOp module, ArrayRef<KernelPlan> plans,
                             bool strictFp) {
  MLIRContext *context = module.getContext();
  // A nested pass may not change the module.
  Operation *scope =
      holdsLoneFunction(module) ? &module.getBody()->back() : module;
  for (const KernelPlan &plan : plans) {
    for (const PlannedKernel &planned : plan.kernels)
      if (planned.origin != PlannedKernel::Recorded)
        planned.kernel.root->setAttr(
            kScheduleAttrName, toAttribute(planned.choice.schedule, context));
    for (const Band &band : plan.bands)
      plan.kernels[band.last].kernel.root->setAttr(kBandAttrName,
                                                   toAttribute(band, context));
    if (strictFp && !plan.kernels.empty())
      scope->setAttr(kStrictFpAttrName, UnitAttr::get(context));
  }
}

llvm::Expected<BackEnd> tiling::parseBackEnd(StringRef name) {
  if (name != "kernels" && name != "loops")
    return llvm::createStringError("unknown back end '" + name +
                                   "'; use kernels or loops");
  return name == "loops" ? BackEnd::Loops : BackEnd::Kernels;
}

LogicalResult tiling::selectTiles(ModuleOp module, const Target &target,
                                  const PlanOptions &options,
                                  const TileReview &review) {
  KernelPlanner planner(target, options);
  auto plans = planModule(module, planner, review);
  if (failed(plans))
    return failure();
  explainSchedules(*plans, options.search);
  recordSchedules(module, *plans, options.strictFp);
  return success();
}
