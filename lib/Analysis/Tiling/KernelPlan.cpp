// The kernels of a function, each with its schedule and predicted time.

#include "ridge/Analysis/Tiling/KernelPlan.h"

#include "Bands.h"
#include "Layouts.h"

#include "ridge/Analysis/Tiling/ScheduleAttr.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

const PlannedKernel *KernelPlan::lookup(Operation *op) const {
  auto found = kernelOf.find(op);
  return found == kernelOf.end() ? nullptr : &kernels[found->second];
}

/// Weights and arguments were last read one call ago, and everything that the
/// function touches has passed through the caches since. Any other operand was
/// written by a kernel shortly before.
static void setReuseDistances(MutableArrayRef<PlannedKernel> kernels) {
  DenseSet<Value> seen;
  SmallVector<Access *> lasting;
  double lastingBytes = 0, temporaryBytes = 0;
  for (PlannedKernel &planned : kernels) {
    double bytesHere = 0;
    for (auto [operand, access] :
         llvm::zip(planned.kernel.operands, planned.nest.accesses)) {
      double bytes = access.getSpanBytes(planned.nest.loops);
      if (!operand.constant && !isa<BlockArgument>(operand.value)) {
        bytesHere += bytes;
        continue;
      }
      lasting.push_back(&access);
      if (seen.insert(operand.value).second)
        lastingBytes += bytes;
    }
    temporaryBytes = std::max(temporaryBytes, bytesHere);
  }
  for (Access *access : lasting)
    access->reuseDistanceBytes = lastingBytes + temporaryBytes;
}

SearchResult KernelPlanner::searchAnew(const LoopNest &nest) const {
  if (options.isUnoptimized) {
    SearchResult result;
    result.schedule = Schedule::getTrivial(nest.loops.size());
    result.cost = getCost(nest, result.schedule, target);
    return result;
  }
  return findSchedule(nest, target, target.resolveThreads(options.threads),
                      options.search);
}

const SearchResult &KernelPlanner::search(const LoopNest &nest) {
  auto [entry, isNew] = searched.try_emplace(nest.getKey());
  if (isNew)
    entry->second = searchAnew(nest);
  return entry->second;
}

void KernelPlanner::searchInParallel(MLIRContext *context,
                                     ArrayRef<const LoopNest *> nests) {
  std::vector<std::pair<const LoopNest *, SearchResult *>> jobs;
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

LogicalResult
KernelPlanner::chooseLayouts(MutableArrayRef<PlannedKernel> kernels) {
  Layouts layouts(kernels, *this);
  for (auto [index, planned] : llvm::enumerate(kernels)) {
    Operation *root = planned.kernel.root;
    Attribute recorded = root->getAttr(kScheduleAttrName);
    if (!recorded)
      continue;
    auto schedule = parseSchedule(recorded, planned.nest.loops.size());
    if (!schedule)
      return reject(root, llvm::toString(schedule.takeError()));
    if (!schedule->layout.empty())
      if (llvm::Error error = layouts.set(index, schedule->layout))
        return reject(root, llvm::toString(std::move(error)));
  }
  layouts.choose();
  return success();
}

LogicalResult KernelPlanner::choose(PlannedKernel &planned) {
  Operation *root = planned.kernel.root;
  const LoopNest &nest = planned.stage ? planned.stage->nest : planned.nest;
  Attribute recorded = root->getAttr(kScheduleAttrName);
  if (!recorded || options.isUnoptimized) {
    planned.choice = search(nest);
    return success();
  }
  auto schedule = parseSchedule(recorded, nest.loops.size());
  if (!schedule)
    return reject(root, llvm::toString(schedule.takeError()));
  if (llvm::Error error = verify(*schedule, nest, target)) {
    std::string reason = llvm::toString(std::move(error));
    LoopNest relaxed = nest;
    relaxed.canReorder = true;
    if (!options.strictFp || errorToBool(verify(*schedule, relaxed, target)))
      return reject(root, reason);
    planned.choice = search(nest);
    planned.origin = PlannedKernel::Overruled;
    return success();
  }
  planned.choice.schedule = *schedule;
  planned.choice.cost = getCost(nest, *schedule, target);
  planned.origin = PlannedKernel::Recorded;
  return success();
}

LogicalResult KernelPlanner::chooseSchedules(KernelPlan &plan) {
  Bands bands(plan, *this);
  SmallVector<const LoopNest *> open;
  for (auto [index, planned] : llvm::enumerate(plan.kernels)) {
    Operation *root = planned.kernel.root;
    if (!root->hasAttr(kScheduleAttrName))
      open.push_back(&planned.nest);
    if (Attribute recorded = root->getAttr(kBandAttrName);
        recorded && !options.isUnoptimized) {
      llvm::Expected<Band> band = parseBand(recorded, index);
      if (llvm::Error error = band ? bands.add(*band) : band.takeError())
        return root->emitError("illegal ")
               << kBandAttrName << ": " << toString(std::move(error));
    }
  }
  if (!open.empty())
    searchInParallel(plan.kernels.front().kernel.root->getContext(), open);
  for (PlannedKernel &planned : plan.kernels)
    if (failed(choose(planned)))
      return failure();
  if (!options.isUnoptimized)
    bands.choose(target.resolveThreads(options.threads));
  bands.scaleCosts();
  for (PlannedKernel &planned : plan.kernels)
    planned.choice.schedule.layout = planned.kernel.operands.back().layout;
  return success();
}

FailureOr<KernelPlan> KernelPlanner::plan(FunctionOpInterface function) {
  Fusion fusion = fuse(function, options);
  KernelPlan plan;
  plan.declined = std::move(fusion.declined);
  for (auto [op, obstacle] : plan.declined)
    if (op->hasAttr(kScheduleAttrName))
      return reject(op, Twine("the op cannot be tiled, because ") + obstacle);

  for (Kernel &kernel : fusion.kernels) {
    if ((options.onlyRecorded && !kernel.root->hasAttr(kScheduleAttrName)) ||
        options.excluded.contains(kernel.root))
      continue;
    LoopNest nest = getLoopNest(kernel, target);
    plan.kernelOf[kernel.root] = plan.kernels.size();
    for (Operation *op : kernel.fused)
      plan.kernelOf.try_emplace(op, plan.kernels.size());
    plan.kernels.push_back({std::move(kernel), std::move(nest)});
  }
  setReuseDistances(plan.kernels);
  if (!options.isUnoptimized && failed(chooseLayouts(plan.kernels)))
    return failure();
  if (failed(chooseSchedules(plan)))
    return failure();
  return plan;
}
