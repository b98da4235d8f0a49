// Describes the loops of an op that no kernel took, as LLVM will see them.
//
// Unlike a kernel's, this description need not be exact, so it takes any map
// and any body. It follows which loops each value of the body varies with, and
// each index as an affine expression for as long as it is one. A lookup at any
// other index is a gather.
//
//   out[i][j] = a[i floordiv 2][j]     `a` moves half a row for each i.
//   out[i][j] = t[index[i]][j]         `t` is gathered along i, in whole rows.

#include "PlainOps.h"
#include "PlannedSizes.h"

#include "Analysis/Cost/ScalarWork.h"
#include "Model/Tiling/PlainCost.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// What is known of a value of the body.
struct Scalar {
  LoopMask loops = 0;
  /// The value in terms of the loops; null if it depends on data.
  AffineExpr index;
};

class LoopReader {
public:
  LoopReader(Step &step, const FusionOptions &options, const Machine &machine)
      : step(step), options(options), machine(machine), b(step.op),
        plain{step.op} {}

  std::optional<PlainOp> read();

private:
  Scalar get(Value value);
  Scalar readSubscript(AffineExpr expr);
  AffineExpr getIndex(Operation *op);
  LoopMask addAccess(Value buffer, ArrayRef<Scalar> subscript, bool isWrite);
  void readBodyOp(Operation *op);

  Step &step;
  const FusionOptions &options;
  const Machine &machine;
  Builder b;
  PlainOp plain;
  DenseMap<Value, Scalar> scalars;
  /// For each item of the nest's work.
  SmallVector<std::pair<Instruction, ElementKind>> instructions;
  /// LLVM vectorizes none of these loops.
  LoopMask scalarLoops = 0;
};
} // namespace

Scalar LoopReader::get(Value value) {
  if (auto known = scalars.find(value); known != scalars.end())
    return known->second;
  // An offset or a factor from outside changes little.
  return {0, b.getAffineConstantExpr(getConstantIntValue(value).value_or(1))};
}

/// Also adds the work of its divisions, which no vector follows.
Scalar LoopReader::readSubscript(AffineExpr expr) {
  expr.walk([&](AffineExpr part) {
    if (part.getKind() == AffineExprKind::Add ||
        part.getKind() == AffineExprKind::Mul || !isa<AffineBinaryOpExpr>(part))
      return;
    // LLVM shifts, or else multiplies by an inverse and corrects the result.
    auto divisor =
        dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(part).getRHS());
    bool isShift = divisor && llvm::isPowerOf2_64(divisor.getValue());
    plain.nest.work.push_back({LoopMask(cost::loopsOf(part)),
                               isShift ? 1 : Machine::kConstantDivisionOps});
    instructions.emplace_back(Instruction::Add, ElementKind::I32);
    scalarLoops |= cost::loopsOf(part);
  });
  return {LoopMask(cost::loopsOf(expr)), expr};
}

/// The result of `op` in terms of the loops, or null.
AffineExpr LoopReader::getIndex(Operation *op) {
  if (auto index = dyn_cast<linalg::IndexOp>(op))
    return b.getAffineDimExpr(index.getDim());
  if (!op->getNumOperands() ||
      llvm::any_of(op->getOperands(),
                   [&](Value value) { return !get(value).index; }))
    return {};
  // Clamps, casts and scaling in floats keep neighbours near each other.
  Scalar left = get(op->getOperands().take_back(2).front()),
         right = get(op->getOperands().back());
  if (isa<arith::AddIOp>(op))
    return left.index + right.index;
  if (isa<arith::SubIOp>(op))
    return left.index - right.index;
  if (isa<arith::MulIOp>(op))
    return left.loops && right.loops ? nullptr : left.index * right.index;
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp>(op))
    return right.loops ? nullptr : left.index.floorDiv(right.index);
  if (op->getResult(0).getType().isIndex() && !isa<arith::IndexCastOp>(op))
    scalarLoops |= left.loops | right.loops;
  return left.loops ? left.index : right.index;
}

/// Returns the loops that the element varies with.
LoopMask LoopReader::addAccess(Value buffer, ArrayRef<Scalar> subscript,
                               bool isWrite) {
  ArrayRef<Loop> loops = plain.nest.loops;
  Access access;
  access.role = isWrite ? Access::Role::Output : Access::Role::Stream;
  access.elementBytes = access.widenedBytes = getPlannedElementBytes(buffer);
  access.strides.assign(loops.size(), 0);
  SmallVector<int64_t> shape = getPlannedShape(buffer, options);
  double axisStride = 1;
  for (auto [index, size] : llvm::reverse(llvm::zip(subscript, shape))) {
    if (!index.index)
      access.storage.scatteredLoops |= index.loops;
    // A loop's stride is the range that it covers alone, over its steps.
    for (auto [d, loop] : llvm::enumerate(loops)) {
      if (!index.index || !has(index.loops, d) || loop.extent < 2)
        continue;
      SmallVector<std::optional<int64_t>> first(loops.size(), 0), last = first;
      last[d] = loop.extent - 1;
      auto getBound = [&, &index = index, size = size](bool isUpper) {
        return getBoundForAffineExpr(index.index, loops.size(), 0, first, last,
                                     isUpper)
            .value_or(isUpper ? size - 1 : 0);
      };
      double range = std::min(getBound(true) - getBound(false), size - 1);
      access.strides[d] += std::ceil(range * axisStride / (loop.extent - 1));
    }
    axisStride *= size;
  }
  double allBytes = getPlannedBytes(buffer, options),
         bytes = access.getSpanBytes(loops);
  if (LoopMask scattered = access.storage.scatteredLoops) {
    access.storage.kind = Storage::Gathered;
    access.storage.tableBytes = std::max(1.0, allBytes);
    bytes = std::max<double>(bytes, machine.getLineBytes()) *
            plain.nest.countIterations(scattered);
    // Its index is loaded again in each step, since a store may have changed
    // it.
    scalarLoops = ~LoopMask(0);
  }
  for (auto [d, stride] : llvm::enumerate(access.strides))
    scalarLoops |= stride > Machine::kMaxShuffledStride ? bit(d) : 0;
  plain.nest.laneBits =
      std::max<unsigned>(plain.nest.laneBits, 8 * access.elementBytes);
  step.touches.push_back({buffer, std::min(bytes, allBytes), isWrite});
  plain.nest.accesses.push_back(access);
  return access.getLoops() | access.storage.scatteredLoops;
}

void LoopReader::readBodyOp(Operation *op) {
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::ConstantLike>())
    return;
  Scalar result;
  for (Value operand : op->getOperands())
    result.loops |= get(operand).loops;
  bool isStore = isa<memref::StoreOp>(op);
  if (isStore || isa<tensor::ExtractOp, memref::LoadOp>(op)) {
    auto subscript =
        llvm::map_to_vector(op->getOperands().drop_front(1 + isStore),
                            [&](Value index) { return get(index); });
    addAccess(op->getOperand(isStore), subscript, isStore);
  } else {
    if (op->getNumResults() == 1)
      result.index = getIndex(op);
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      result.loops = bit(index.getDim());
    Type type =
        op->getNumResults() ? op->getResult(0).getType() : b.getI1Type();
    Instruction instruction = cost::getInstruction(op->getName(), type);
    bool isComplex = isa<ComplexType>(type);
    if (isa<math::TanhOp, math::ErfOp, CallOpInterface>(op) ||
        (isComplex && !isa<complex::AddOp, complex::SubOp, complex::MulOp,
                           complex::NegOp, complex::CreateOp>(op)))
      instruction = Instruction::LibraryCall;
    if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
      instruction = Instruction::Free;
    // Beside a constant, the order of the operands alone settles NaN and zeros.
    if (instruction == Instruction::ExactMaximum &&
        matchPattern(op->getOperands().back(), m_Constant()))
      instruction = Instruction::Add;
    bool branches = op->getNumRegions() || !isMemoryEffectFree(op);
    if (branches || instruction >= Instruction::IntegerDivide)
      scalarLoops |= op->getNumRegions() ? ~LoopMask(0) : result.loops;
    // Past a branch, a sum is loaded from where the step before has stored it.
    if (branches)
      plain.nest.chainedOps =
          machine.additionLatency + Machine::kForwardingLatency;
    // The loops themselves step through an affine index.
    if (!result.index || !result.index.isPureAffine() || !type.isIndex()) {
      double repeats = countExecutions(op) / step.executions *
                       (isComplex ? Machine::kComplexOps : 1);
      plain.nest.work.push_back({result.loops, repeats});
      instructions.emplace_back(instruction, cost::peakKindOf(type));
    }
  }
  for (Value value : op->getResults())
    scalars[value] = result;
  for (Region &region : op->getRegions())
    for (Value argument : region.getArguments())
      scalars[argument] = {bit(plain.nest.loops.size()) - 1};
}

std::optional<PlainOp> LoopReader::read() {
  LoopNest &nest = plain.nest;
  Block &body = step.op->getRegion(0).front();
  auto op = dyn_cast<linalg::LinalgOp>(step.op);
  nest.loops = getPlannedLoops(step.op, options);
  if (nest.loops.size() > kMaxLoops || !nest.countIterations(~LoopMask(0)))
    return std::nullopt;
  nest.laneBits = 8;

  auto getSubscript = [&](AffineMap map) {
    return llvm::map_to_vector(
        map.getResults(), [&](AffineExpr expr) { return readSubscript(expr); });
  };
  if (!op) {
    auto identity = getSubscript(b.getMultiDimIdentityMap(nest.loops.size()));
    for (auto [argument, index] : llvm::zip(body.getArguments(), identity))
      scalars[argument] = index;
    addAccess(step.op->getResult(0), identity, /*isWrite=*/true);
  } else {
    for (auto [operand, map] :
         llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
      if (!isa<TensorType, MemRefType>(operand.get().getType()))
        continue;
      auto subscript = getSubscript(map);
      bool isInit = op.isDpsInit(&operand);
      if (op.payloadUsesValueFromOperand(&operand))
        scalars[op.getMatchingBlockArgument(&operand)] = {
            isInit ? bit(nest.loops.size()) - 1
                   : addAccess(operand.get(), subscript, /*isWrite=*/false)};
      if (isInit)
        addAccess(op->getNumResults() ? op.getTiedOpResult(&operand)
                                      : operand.get(),
                  subscript, /*isWrite=*/true);
    }
  }
  bool isFloat = llvm::any_of(body.back().getOperandTypes(),
                              llvm::IsaPred<FloatType, ComplexType>);
  nest.chainedOps = isFloat ? machine.additionLatency : 0;
  body.walk<WalkOrder::PreOrder>([&](Operation *inner) { readBodyOp(inner); });

  // LLVM may regroup a sum of integers, but not one of floats.
  int inner = getInnermostLoop(nest);
  plain.isVectorized = inner >= 0 && !has(scalarLoops, inner) &&
                       !(nest.loops[inner].isReduction && isFloat);
  for (auto [work, each] : llvm::zip_equal(nest.work, instructions)) {
    bool isVector = plain.isVectorized && has(work.loops, inner);
    auto [instruction, kind] = each;
    work.slots *= isVector ? machine.getSlots(instruction, kind,
                                              machine.getLanes(nest.laneBits))
                           : machine.getScalarSlots(instruction, kind);
  }
  return std::move(plain);
}

std::optional<PlainOp> tiling::readPlainLoops(Step &step,
                                              const FusionOptions &options,
                                              const Machine &machine) {
  return LoopReader(step, options, machine).read();
}
