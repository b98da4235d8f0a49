// Plans a function: its kernels, each with its schedule and predicted time.
//
// 1. Read: group the ops into kernels, describe each as a loop nest, and
//    estimate what the caches hold when it starts.
// 2. Choose the order in which the tensors between kernels are stored.
// 3. Search each kernel's schedule, or check and price the one that it records.
// 4. Join neighbouring kernels into bands, where that is faster.
// 5. Price the ops that no kernel took, the copies and the allocations.
//
// Steps 2 and 4 try alternatives by searching the nests that they would give.
// Layers repeat, so every search is remembered by its nest.

#include "ridge/Planning/Kernels/KernelPlan.h"

#include "Bands.h"
#include "SparseKernels.h"
#include "Steps.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Model/Tiling/Lookahead.h"
#include "ridge/Model/Tiling/Winograd.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

const PlannedKernel *KernelPlan::lookup(Operation *op) const {
  auto found = kernelOf.find(op);
  return found == kernelOf.end() ? nullptr : &kernels[found->second];
}

Choice KernelPlanner::searchAnew(const LoopNest &nest) const {
  if (!options.isUnoptimized)
    return findSchedule(nest, machine, machine.limitThreads(options.threads),
                        options.search);
  Choice result;
  result.schedule = Schedule::getTrivial(nest.loops.size());
  result.cost = getCost(nest, result.schedule, machine);
  return result;
}

const Choice &KernelPlanner::search(const LoopNest &nest) {
  auto [entry, isNew] = searched.try_emplace(nest.getKey());
  if (isNew)
    entry->second = searchAnew(nest);
  return entry->second;
}

void KernelPlanner::searchInParallel(MLIRContext *context,
                                     ArrayRef<const LoopNest *> nests) {
  std::vector<std::pair<const LoopNest *, Choice *>> jobs;
  for (const LoopNest *nest : nests) {
    auto [entry, isNew] = searched.try_emplace(nest->getKey());
    if (isNew)
      jobs.emplace_back(nest, &entry->second);
  }
  parallelForEach(context, jobs,
                  [&](auto job) { *job.second = searchAnew(*job.first); });
}

static LogicalResult reject(Operation *op, const Twine &reason) {
  return op->emitError("illegal ") << kScheduleAttrName << ": " << reason;
}

/// Takes over the schedule that the root records, which is checked later.
static llvm::Error readRecorded(PlannedKernel &planned) {
  Attribute recorded = planned.kernel.root->getAttr(kScheduleAttrName);
  if (!recorded || planned.kernel.sparse)
    return llvm::Error::success();
  planned.origin = PlannedKernel::Recorded;
  return parseSchedule(recorded, planned.nest.loops.size())
      .moveInto(planned.choice.schedule);
}

LogicalResult KernelPlanner::choose(PlannedKernel &planned) {
  if (planned.kernel.sparse) {
    priceSparseKernel(planned, target);
    return success();
  }
  const LoopNest &nest = planned.stage ? planned.stage->nest : planned.nest;
  if (planned.origin == PlannedKernel::Recorded) {
    const Schedule &schedule = planned.choice.schedule;
    std::string reason = toString(verify(schedule, nest, machine));
    if (reason.empty()) {
      planned.choice.cost = getCost(nest, schedule, machine);
      return success();
    }
    LoopNest relaxed = nest;
    relaxed.canReorder = true;
    bool isForbidden =
        (options.strictFp && getModel(schedule.algorithm).isLenient) ||
        (isWinograd(schedule.algorithm) && !options.allowsWinograd);
    // For loops, planModule has found the schedule legal for a kernel.
    if (options.backEnd == BackEnd::Kernels && !isForbidden &&
        (!options.strictFp || errorToBool(verify(schedule, relaxed, machine))))
      return reject(planned.kernel.root, reason);
    planned.origin = PlannedKernel::Overruled;
  }
  planned.choice = search(nest);
  return success();
}

LogicalResult KernelPlanner::chooseSchedules(KernelPlan &plan) {
  bool hasBands = !options.isUnoptimized && options.backEnd == BackEnd::Kernels;
  if (hasBands && failed(readBands(plan, machine)))
    return failure();
  SmallVector<const LoopNest *> open;
  for (const PlannedKernel &planned : plan.kernels)
    if (planned.origin == PlannedKernel::Searched && !planned.kernel.sparse)
      open.push_back(&planned.nest);
  if (!open.empty())
    searchInParallel(plan.kernels.front().kernel.root->getContext(), open);
  for (PlannedKernel &planned : plan.kernels)
    if (failed(choose(planned)))
      return failure();
  if (hasBands)
    chooseBands(plan, *this);
  for (PlannedKernel &planned : plan.kernels)
    planned.choice.schedule.layout = planned.kernel.operands.back().layout;
  return success();
}

/// Calls `visit` with each kernel that may pack weights in a way of its own,
/// their position, and what tells them from other weights.
template <typename Visit>
static void forEachWeights(KernelPlan &plan, Visit visit) {
  for (PlannedKernel &planned : plan.kernels)
    for (auto [position, operand] : llvm::enumerate(planned.kernel.operands)) {
      if (!operand.isWeights() || planned.kernel.sparse ||
          !planned.nest.accesses[position].isConstant ||
          (operand.coded && !operand.coded->format->layout.sumsWhole))
        continue;
      // Splat and elided weights only stand in for real ones.
      ElementsAttr storage =
          operand.coded ? operand.coded->parts[0] : operand.constant->storage;
      if (hasData(storage) && !isa<SplatElementsAttr>(storage))
        visit(planned, position,
              std::pair<Attribute, int64_t>(
                  storage, operand.coded ? 0 : operand.constant->offset));
    }
}

/// How often a kernel uses each of the weights at `position`: a product's rows.
static double countUses(const LoopNest &nest, size_t position) {
  return nest.countIterations(~nest.accesses[position].getLoops());
}

const KernelPlan &KernelPlanner::read(FunctionOpInterface function) {
  auto [entry, isNew] = drafts.try_emplace(function);
  KernelPlan &plan = entry->second;
  if (!isNew)
    return plan;
  SparsityAnalysis own(function->getParentOfType<ModuleOp>());
  Fusion fusion = fuse(function, options, [&](Operation *op) {
    return readSparseRoot(op, options.sparsity ? *options.sparsity : own,
                          *this);
  });
  plan.declined = std::move(fusion.declined);
  for (Kernel &kernel : fusion.kernels) {
    if ((options.onlyRecorded && !kernel.sparse &&
         !kernel.root->hasAttr(kScheduleAttrName)) ||
        options.excluded.contains(kernel.root) ||
        (options.isSelected && !options.isSelected(kernel.root)))
      continue;
    LoopNest nest = getLoopNest(kernel, machine);
    plan.kernelOf[kernel.root] = plan.kernels.size();
    for (Operation *op : kernel.fused)
      plan.kernelOf.try_emplace(op, plan.kernels.size());
    plan.kernels.push_back({std::move(kernel), std::move(nest)});
    if (plan.kernels.back().kernel.sparse)
      describeSparseKernel(plan.kernels.back());
  }
  setResidency(function, plan, *this);
  forEachWeights(plan, [&](PlannedKernel &planned, size_t position, auto key) {
    if (countUses(planned.nest, position) < machine.getLanes(32))
      weightsOfFewRows.insert(key);
  });
  return plan;
}

FailureOr<KernelPlan> KernelPlanner::plan(FunctionOpInterface function) {
  read(function);
  KernelPlan plan = std::move(drafts.extract(function).mapped());
  SparsityAnalysis sparsity(function->getParentOfType<ModuleOp>());
  for (auto [op, obstacle] : plan.declined) {
    if (op->hasAttr(kScheduleAttrName))
      return reject(op, Twine("the op cannot be tiled, because ") + obstacle);
    if (op->hasAttr(kSparseKernelAttrName) &&
        failed(readRecordedKernel(cast<linalg::LinalgOp>(op), sparsity)))
      return failure();
  }
  for (PlannedKernel &planned : plan.kernels)
    if (!options.isUnoptimized)
      if (llvm::Error error = readRecorded(planned))
        return reject(planned.kernel.root, toString(std::move(error)));
  forEachWeights(plan, [&](PlannedKernel &planned, size_t position, auto key) {
    Access &access = planned.nest.accesses[position];
    if (auto known = packings.find(key); known != packings.end())
      access.sharedPacking = known->second;
    else if (countUses(planned.nest, position) >= machine.getLanes(32))
      access.isSharedWithFewRows = weightsOfFewRows.contains(key);
  });
  if ((!options.isUnoptimized && failed(chooseLayouts(plan.kernels))) ||
      failed(chooseSchedules(plan)))
    return failure();
  forEachWeights(plan, [&](PlannedKernel &planned, size_t position, auto key) {
    const Schedule &schedule = planned.choice.schedule;
    if (std::optional<Packing> packing =
            getPacking(position, restate(planned.nest, schedule, machine),
                       schedule, machine);
        packing && options.backEnd == BackEnd::Kernels)
      packings.try_emplace(key, *packing);
  });
  priceWhatIsLeft(function, plan, *this);
  return plan;
}
