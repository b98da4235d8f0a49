// Plans the kernels whose root has a sparse operand.
//
// Such a kernel is read like any other, so it has an epilogue, a step in the
// estimate of residency, and a choice with a demand. Only its inner loops
// differ: the levels of the sparse operand drive them, and Model/Sparse counts
// them. There is nothing to search, since the format and the kernel were chosen
// together and are recorded in the IR:
//
//   %y = linalg.matvec {ridge.sparse = {kernel = "slices", lanes = 8}}
//            ins(%w, %x : tensor<512x512xf32, #CSR>, ...)
//   %r = linalg.exp ins(%y)
//
// is one kernel that reads %w in a sparse storage, and stores only %r.

#include "SparseKernels.h"

#include "Legality.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Model/Sparse/NestCost.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

SmallVector<int64_t> tiling::getPlannedSizes(
    linalg::LinalgOp op,
    const decltype(FusionOptions::getDynamicSize) &getDynamicSize) {
  SmallVector<int64_t> sizes = op.getStaticLoopRanges();
  for (auto [loop, size] : llvm::enumerate(sizes)) {
    if (ShapedType::isStatic(size))
      continue;
    size = kAssumedSparseSize;
    Value value;
    if (unsigned axis;
        getDynamicSize &&
        succeeded(op.mapIterationSpaceDimToOperandDim(loop, value, axis)))
      size = std::max<int64_t>(1, getDynamicSize(value, axis).value_or(size));
  }
  return sizes;
}

std::shared_ptr<const SparseRoot>
tiling::readSparseRoot(Operation *op, SparsityAnalysis &analysis,
                       const KernelPlanner &planner) {
  bool isRecorded = op->hasAttr(kSparseKernelAttrName);
  if (llvm::none_of(op->getOperandTypes(), isEncoded) ||
      op->hasAttr(kScheduleAttrName) ||
      planner.options.backEnd != BackEnd::Kernels ||
      !(isRecorded || planner.options.choosesSparse))
    return nullptr;
  auto root = cast<linalg::LinalgOp>(op);
  std::optional<SparseOp> described = llvm::expectedToOptional(
      describeEncodedOp(root, analysis,
                        getPlannedSizes(root, planner.options.getDynamicSize)));
  if (!described)
    return nullptr;
  SparseMachine machine(planner.getTarget(), planner.options.threads);
  std::optional<SparseKernel> kernel;
  if (isRecorded)
    kernel = llvm::expectedToOptional(getRecordedKernel(*described));
  else if (auto costs = priceKernels(described->nest, machine); !costs.empty())
    kernel = costs.front().kernel;
  // The sparsifier takes more than a kernel's body can hold, as complex sums.
  if (!kernel || (!kernel->isDirect() &&
                  (findObstacle(root, Reach::Sparse) ||
                   !priceKernel(described->nest, *kernel, machine))))
    return nullptr;
  return std::make_shared<SparseRoot>(SparseRoot{*described, *kernel});
}

static Storage getSparseStorage(const NestOperand &operand) {
  Storage storage{Storage::Sparse};
  storage.format = std::make_shared<Format>(operand.format);
  storage.sparseBytes =
      storedBytes(describeStorage(operand.format, *operand.sparsity,
                                  operand.elementBytes)) /
      operand.elements();
  return storage;
}

/// The access of `planned` that reads or writes `value`, or -1.
static int findAccess(const PlannedKernel &planned, Value value) {
  for (auto [position, operand] : llvm::enumerate(planned.kernel.operands))
    if (operand.value == value)
      return position;
  return -1;
}

void tiling::describeSparseKernel(PlannedKernel &planned) {
  const auto &[described, kernel] = *planned.kernel.sparse;
  for (auto [operand, nested] :
       llvm::zip_equal(described.operands, described.nest.operands))
    if (int position = findAccess(planned, operand.value);
        position >= 0 && nested.format.isEncoded())
      planned.nest.accesses[position].storage = getSparseStorage(nested);

  // The epilogue walks the output front to back, in vectors.
  Schedule &schedule = planned.choice.schedule;
  schedule = Schedule::getTrivial(planned.nest.loops.size());
  // Only the operands of the sums keep rows and columns from merging.
  if (planned.nest.accumulators)
    schedule.collapsed =
        planned.nest.collapsible & ~planned.nest.getReductionLoops();
  ArrayRef<int> axes = described.nest.output().loops;
  llvm::stable_sort(schedule.order, [&](int first, int second) {
    return llvm::find(axes, first) < llvm::find(axes, second);
  });
  for (int d : axes)
    if (d != kNoLoop && !planned.nest.loops[d].isUnit())
      schedule.vectorLoop = d;
  if (schedule.vectorLoop >= 0)
    schedule.registers[schedule.vectorLoop] = llvm::bit_floor(kernel.lanes);
  planned.origin = PlannedKernel::Recorded;
}

void tiling::addSurroundings(SparseOp &root, const PlannedKernel &planned,
                             const Machine &machine) {
  const LoopNest &around = planned.nest;
  SparseNest &nest = root.nest;
  double farthest = 0, edgeBytes = 0;
  for (const Access &access : around.accesses) {
    farthest = std::max(farthest, access.reuseDistanceBytes);
    if (access.role == Access::Role::Edge && around.accumulators)
      edgeBytes += access.getSpanBytes(around.loops);
  }
  // An input that a dense kernel reads through a fused op has no access.
  for (auto [operand, nested] : llvm::zip_equal(root.operands, nest.operands)) {
    int position = operand.use ? findAccess(planned, operand.value)
                               : around.accesses.size() - 1;
    nested.reuseDistanceBytes =
        position < 0 ? farthest : around.accesses[position].reuseDistanceBytes;
  }

  // The nest itself counts the start of its sums.
  double outputs = nest.output().elements();
  nest.epilogueBytes =
      std::max(0.0, edgeBytes - (nest.startsFromZero ? 0 : outputs) *
                                    nest.output().elementBytes);
  for (const Work &work : around.work) {
    double slots = work.slots / machine.getLanes(around.laneBits);
    if (work.isInReduction || !around.accumulators)
      nest.pointSlots += slots;
    else
      nest.epilogueSlots += slots * outputs;
  }
}

void tiling::priceSparseKernel(PlannedKernel &planned, const Target &target) {
  SparseMachine machine(target, /*threads=*/0);
  SparseOp described = planned.kernel.sparse->described;
  addSurroundings(described, planned, *machine.hardware);
  std::optional<NestCost> priced =
      priceKernel(described.nest, planned.kernel.sparse->kernel, machine);
  assert(priced && "readSparseRoot declines what has no price");
  planned.choice.sparse = std::make_shared<NestCost>(*priced);

  ScheduleCost &cost = planned.choice.cost;
  cost.loopDemand = priced->getDemand(machine.predictors);
  // A level passes on what the levels beyond it send.
  for (unsigned level = 1; level < target.numLevels(); ++level)
    cost.levels.push_back(
        {llvm::sum_of(llvm::drop_begin(cost.loopDemand.bytes, level))});
  cost.predict(*machine.hardware);
}
