// Describes a kernel to the tile model.

#include "ridge/Analysis/Tiling/Kernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Slots for each lane of an op that has no vector instruction.
static constexpr double kLibraryCallSlots = 30, kIntegerDivisionSlots = 6;
// IEEE minimum and maximum add a fix-up for NaN and signed zero.
static constexpr double kExactMaximumSlots = 4;

static unsigned getBits(Type type) {
  return type.isIndex() ? 64 : std::max(8U, type.getIntOrFloatBitWidth());
}

/// The time of `node` on one vector of its own element type, in vector FMAs.
static double getSlots(const Node &node, const Target &target) {
  // The target counts an FMA as two operations.
  double division = target.divisionCost / 2;
  double lanes = double(target.vectorBits) / getBits(node.type);
  if (node.is<arith::BitcastOp>())
    return 0;
  if (node.is<arith::DivFOp, math::SqrtOp>())
    return division;
  if (node.is<math::RsqrtOp>())
    return 2 * division;
  if (node.is<arith::MaximumFOp, arith::MinimumFOp>())
    return kExactMaximumSlots;
  if (node.is<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
              arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>())
    return kIntegerDivisionSlots * lanes;
  if (node.is<math::ExpOp, math::TanhOp, math::ErfOp>() && !node.type.isF64())
    return target.transcendentalCost / 2;
  bool isInstruction = !node.name ||
                       node.name->getDialectNamespace() != "math" ||
                       node.is<math::AbsFOp, math::AbsIOp, math::CopySignOp,
                               math::FloorOp, math::CeilOp, math::RoundEvenOp,
                               math::TruncOp, math::FmaOp, math::FPowIOp>();
  return isInstruction ? 1 : kLibraryCallSlots * lanes;
}

ShapedType Operand::getStoredType() const {
  auto type = cast<ShapedType>(value.getType());
  if (!blockShape.empty())
    return type.clone(blockShape);
  return layout.empty() ? type
                        : type.clone(applyPermutation(type.getShape(), layout));
}

void Operand::setLayout(ArrayRef<int64_t> order) {
  if (!layout.empty())
    subscript =
        applyPermutation(ArrayRef(subscript), invertPermutationVector(layout));
  layout.assign(order.begin(), order.end());
  if (!layout.empty())
    subscript = applyPermutation(ArrayRef(subscript), layout);
}

/// Elements from one index of each axis to the next, and whether that is only
/// assumed because an inner size is dynamic.
static SmallVector<std::pair<int64_t, bool>>
getAxisStrides(const Operand &operand, ArrayRef<Loop> loops) {
  ShapedType type = operand.getStoredType();
  SmallVector<int64_t> written;
  if (auto memref = dyn_cast<MemRefType>(type))
    written = memref.getStridesAndOffset().first;
  SmallVector<std::pair<int64_t, bool>> strides(type.getRank());
  std::pair<int64_t, bool> next = {1, false};
  for (size_t axis = strides.size(); axis-- > 0;) {
    if (!written.empty())
      next = ShapedType::isDynamic(written[axis])
                 ? std::pair(next.first, true)
                 : std::pair(written[axis], false);
    strides[axis] = next;
    int64_t size = type.getDimSize(axis);
    if (ShapedType::isDynamic(size)) {
      size = 1;
      for (auto [loop, coefficient] :
           llvm::zip(loops, operand.subscript[axis].coefficients))
        size += std::abs(coefficient) * (loop.extent - 1);
      next.second = true;
    }
    next.first *= size;
  }
  return strides;
}

static Access getAccess(const Kernel &kernel, const Operand &operand,
                        const Target &target) {
  Type element = cast<ShapedType>(operand.value.getType()).getElementType();
  Access access;
  access.role = operand.role;
  access.elementBytes = access.widenedBytes = getElementBytes(element);
  if (operand.role != Access::Role::Output && operand.node >= 0)
    access.widenedBytes = getElementBytes(kernel.nodes[operand.node].type);
  // A vector of i1 is a bit mask, but memory holds a byte for each element.
  access.isVectorizable = !element.isInteger(1);
  access.strides.assign(kernel.loops.size(), 0);

  double touched = 1;
  auto axisStrides = getAxisStrides(operand, kernel.loops);
  for (auto [d, loop] : llvm::enumerate(kernel.loops)) {
    bool varies = false;
    for (auto [index, stride] : llvm::zip(operand.subscript, axisStrides)) {
      access.strides[d] += index.coefficients[d] * stride.first;
      varies |= index.coefficients[d] != 0;
      if (index.coefficients[d] && stride.second)
        access.dynamicStrides |= bit(d);
    }
    // A stride of 0 means that the loop is not used, which must not be assumed.
    if (varies && access.strides[d] == 0) {
      access.strides[d] = 1;
      access.dynamicStrides |= bit(d);
    }
    if (varies)
      touched *= loop.isDynamic ? INFINITY : loop.extent;
  }
  // Ridge aligns the tensors that it allocates; callers need not.
  int64_t offset = 0;
  for (auto [index, stride] : llvm::zip(operand.subscript, axisStrides))
    offset += index.offset * stride.first;
  access.isAligned = isa<TensorType>(operand.value.getType()) &&
                     !isa<BlockArgument>(operand.value) && offset == 0;
  // Packing overlapping windows or a broadcast would blow the constant up.
  access.isConstant =
      operand.constant && touched <= operand.constant->storage.getNumElements();
  // Nor is a huge one kept twice, as a tied embedding would be.
  if (!operand.isInternal &&
      touched * access.elementBytes > target.caches.back().capacityBytes)
    access.isConstant = false;
  return access;
}

static bool isCollapsible(const Kernel &kernel, const LoopNest &nest,
                          unsigned outer) {
  int inner = nest.getNextLoop(outer);
  if (nest.loops[outer].isUnit() || inner < 0 || nest.loops[inner].isDynamic)
    return false;
  auto isContiguous = [&](const auto &strides) {
    return strides[outer] == strides[inner] * nest.loops[inner].extent;
  };
  for (auto [operand, access] : llvm::zip(kernel.operands, nest.accesses)) {
    if ((access.dynamicStrides & (bit(outer) | bit(inner))) ||
        !isContiguous(access.strides))
      return false;
    if (operand.constant &&
        !isContiguous(
            getStoredIndex(*operand.constant, operand.subscript).coefficients))
      return false;
  }
  return llvm::all_of(kernel.nodes, [&](const Node &node) {
    return node.kind != Node::Position ||
           isContiguous(kernel.indices[node.ref].coefficients);
  });
}

static void addWork(LoopNest &nest, const Kernel &kernel,
                    const Target &target) {
  nest.laneBits = 8;
  for (const Node &node : kernel.nodes)
    if (node.loops && node.isInReduction == !kernel.accumulators.empty())
      nest.laneBits = std::max(nest.laneBits, getBits(node.type));
  for (const Accumulator &accumulator : kernel.accumulators)
    nest.laneBits =
        std::max(nest.laneBits, getBits(kernel.nodes[accumulator.next].type));

  for (auto [position, node] : llvm::enumerate(kernel.nodes)) {
    if (node.inputs.empty() || !node.loops)
      continue;
    double vectors = std::max(1.0, double(getBits(node.type)) / nest.laneBits);
    Work work{node.loops, vectors * getSlots(node, target), node.isInReduction};
    const Node &input = kernel.nodes[node.inputs[0]];
    if (input.kind == Node::Load &&
        kernel.operands[input.ref].node == static_cast<int>(position))
      work.widensAccess = input.ref;
    nest.work.push_back(work);
  }
}

LoopNest tiling::getLoopNest(const Kernel &kernel, const Target &target) {
  LoopNest nest;
  nest.loops = kernel.loops;
  for (const Operand &operand : kernel.operands)
    nest.accesses.push_back(getAccess(kernel, operand, target));
  addWork(nest, kernel, target);
  for (unsigned d = 0; d < nest.loops.size(); ++d)
    if (isCollapsible(kernel, nest, d))
      nest.collapsible |= bit(d);

  nest.accumulators = kernel.accumulators.size();
  nest.canReorder =
      nest.accumulators &&
      llvm::all_of(kernel.accumulators, [](const Accumulator &accumulator) {
        return accumulator.combiner.has_value();
      });
  // Between tiles, partial results rest in the output.
  const Operand &output = kernel.operands.back();
  nest.canSplitReduction = nest.accumulators == 1 &&
                           kernel.nodes[kernel.accumulators[0].next].type ==
                               kernel.nodes[output.node].type;
  return nest;
}
