// The time that an encoding has to beat.

#include "DenseBaseline.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

using namespace mlir;
using namespace ridge;

static double countAll(const SparseNest &nest) {
  double points = 1;
  for (int64_t size : nest.loopSizes)
    points *= size;
  return points;
}

static double countDenseBytes(const SparseNest &nest) {
  double bytes = 0;
  for (const NestOperand &operand : nest.operands)
    bytes += operand.elements() * operand.elementBytes;
  return bytes;
}

static double predictRoofline(const SparseOp &op,
                              const SparseMachine &machine) {
  const Target &target = machine.target;
  linalg::LinalgOp body = op.sampled ? op.sampled : op.op;
  double operations =
      countAll(op.nest) * (body.getBlock()->getOperations().size() - 1);
  unsigned cores = std::min(machine.threads, target.cores);
  double peak = target.peak(op.nest.output().elementBytes > sizeof(float)
                                ? ElementKind::F64
                                : ElementKind::F32);
  double bytes = countDenseBytes(op.nest);
  return std::max(operations / (peak * cores),
                  bytes *
                      streamSeconds(target, bytes + op.nest.otherBytes, cores));
}

static double predictTiled(const SparseOp &op, const tiling::KernelPlan &plan,
                           const SparseMachine &machine) {
  Operation *root = op.sampled ? op.sampled : op.op;
  const tiling::PlannedKernel *planned = plan.lookup(root);
  double roofline = predictRoofline(op, machine);
  // An op that is fused into another adds only its own share.
  if (op.nest.countEncoded() || (planned && planned->kernel.root != root))
    return roofline;
  // Plain loops wait a floating-point latency for each step of a sum.
  constexpr double kUntiledCycles = 4;
  if (!planned)
    return std::max(roofline,
                    countAll(op.nest) * kUntiledCycles * machine.cycleSeconds);
  return planned->choice.cost.seconds;
}

/// What passes through the caches between two runs of an op, if the constants
/// with many zeros all take an encoding.
static void setOtherBytes(MutableArrayRef<PlannedOp> ops,
                          const tiling::KernelPlan &plan) {
  // A coordinate rarely needs more or fewer bytes.
  constexpr double kCoordinateBytes = 2;
  auto savedBytes = [&](const NestOperand &operand) {
    if (!operand.isConstant || operand.format.isEncoded())
      return 0.0;
    return std::max(0.0, operand.elements() * operand.elementBytes -
                             operand.sparsity->nonzeros() *
                                 (operand.elementBytes + kCoordinateBytes));
  };
  double bytes = 0;
  for (const tiling::PlannedKernel &planned : plan.kernels)
    for (const tiling::Access &access : planned.nest.accesses)
      bytes = std::max(bytes, access.reuseDistanceBytes);
  DenseSet<Value> seen;
  for (const PlannedOp &op : ops)
    for (auto [operand, described] :
         llvm::zip_equal(op.described.operands, op.described.nest.operands))
      if (described.sparsity && seen.insert(operand.value).second)
        bytes -= savedBytes(described);
  for (PlannedOp &op : ops) {
    SparseNest &nest = op.described.nest;
    double own = countDenseBytes(nest);
    for (const NestOperand &operand : nest.operands)
      own -= operand.sparsity ? savedBytes(operand) : 0;
    nest.otherBytes = std::max(0.0, bytes - own);
  }
}

LogicalResult ridge::priceDenseOps(MutableArrayRef<PlannedOp> ops,
                                   const SparseMachine &machine,
                                   bool strictFp) {
  tiling::PlanOptions options;
  options.threads = machine.threads;
  options.strictFp = strictFp;
  // Each op is priced at the sizes of its sparse nest.
  DenseMap<std::pair<Value, unsigned>, int64_t> sizes;
  for (const PlannedOp &planned : ops) {
    linalg::LinalgOp op = planned.described.op;
    ArrayRef<int64_t> loopSizes = planned.described.nest.loopSizes;
    for (unsigned loop = 0;
         loopSizes.size() == op.getNumLoops() && loop < loopSizes.size();
         ++loop)
      if (std::pair<Value, unsigned> axis;
          succeeded(op.mapIterationSpaceDimToOperandDim(loop, axis.first,
                                                        axis.second)))
        sizes[axis] = loopSizes[loop];
  }
  options.getDynamicSize = [&](Value value, unsigned axis) {
    return sizes.lookup_or({value, axis}, kAssumedSparseSize);
  };
  tiling::KernelPlanner planner(machine.target, options);
  bool canTile = !machine.target.hasOnlyRates() && machine.target.vectorBits;

  auto functionOf = [](const PlannedOp &op) {
    return op.described.op->getParentOfType<FunctionOpInterface>();
  };
  while (!ops.empty()) {
    FunctionOpInterface function = functionOf(ops.front());
    MutableArrayRef<PlannedOp> own = ops.take_while(
        [&](const PlannedOp &op) { return functionOf(op) == function; });
    ops = ops.drop_front(own.size());
    if (!canTile || !function) {
      for (PlannedOp &op : own)
        op.denseSeconds = predictRoofline(op.described, machine);
      continue;
    }
    FailureOr<tiling::KernelPlan> plan = planner.plan(function);
    if (failed(plan))
      return failure();
    setOtherBytes(own, *plan);
    for (PlannedOp &op : own)
      op.denseSeconds = predictTiled(op.described, *plan, machine);
  }
  return success();
}
