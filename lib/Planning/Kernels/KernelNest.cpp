// Describes a kernel to the model, as a loop nest that holds no IR.
//
// Each operand becomes an access with a stride for each loop, and each node of
// the body an item of work with its slots from the machine's instruction table.
// In `C[m][n] += A[m][k] * B[k][n]` with 64 columns, B has the strides 0, 1 and
// 64, and the one FMA varies with all three loops and takes one slot.

#include "ridge/Planning/Kernels/Kernel.h"

#include "Analysis/Cost/ScalarWork.h"
#include "Analysis/IndexFormula.h"
#include "Factors.h"
#include "KernelWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

ShapedType Operand::getStoredType() const {
  auto type = cast<ShapedType>(value.getType());
  if (!blockShape.empty())
    return type.clone(blockShape);
  return layout.empty() ? type
                        : type.clone(applyPermutation(type.getShape(), layout));
}

unsigned Operand::getStoredAxis(unsigned axis) const {
  return layout.empty() ? axis : llvm::find(layout, axis) - layout.begin();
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
      for (const Lookup &lookup : operand.lookups)
        size = operand.getStoredAxis(lookup.axis) == axis ? lookup.size : size;
      next.second = true;
    }
    next.first *= size;
  }
  return strides;
}

static Access getAccess(const Kernel &kernel, const Operand &operand,
                        const Machine &machine) {
  Type element = cast<ShapedType>(operand.value.getType()).getElementType();
  Access access;
  access.role = operand.role;
  access.elementBytes = access.widenedBytes = getElementBytes(element);
  if (operand.role != Access::Role::Output && operand.node >= 0)
    access.widenedBytes = getElementBytes(kernel.nodes[operand.node].type);
  // A vector of i1 is a bit mask, but memory holds a byte for each element.
  access.isVectorizable = !element.isInteger(1) || operand.carrier;

  // The address, as a function of the loops.
  LinearIndex address;
  LoopMask varying = 0;
  for (auto [index, stride] :
       llvm::zip(operand.subscript, getAxisStrides(operand, kernel.loops))) {
    address.add(index, stride.first);
    varying |= index.getLoops();
    access.dynamicStrides |= stride.second ? index.getLoops() : 0;
  }
  // A stride of 0 means that the loop is not used, which must not be assumed.
  LoopMask cancelled = varying & ~address.getLoops();
  access.dynamicStrides |= cancelled;
  double touched = 1;
  for (auto [d, loop] : llvm::enumerate(kernel.loops)) {
    access.strides.push_back(has(cancelled, d) ? 1 : address.coefficients[d]);
    if (has(varying, d))
      touched *= loop.isDynamic ? INFINITY : loop.extent;
  }
  // Ridge aligns the tensors that it allocates; callers need not.
  access.isAligned = isa<TensorType>(operand.value.getType()) &&
                     !isa<BlockArgument>(operand.value) && address.offset == 0;
  // Packing overlapping windows or a broadcast would blow the constant up.
  access.isConstant = operand.constant && !element.isInteger(1) &&
                      touched <= operand.constant->storage.getNumElements();
  // Nor is a huge one kept twice, as a tied embedding would be.
  if (!operand.isInternal &&
      touched * access.elementBytes > machine.caches.back().capacityBytes)
    access.isConstant = false;
  if (!operand.guards.empty())
    access.shares.assign(kernel.loops.size(), 1);
  for (int ref : operand.guards) {
    const auto &[index, size] = kernel.guards[ref];
    auto [least, most] = getValues(index, getIterations(kernel.loops));
    if (llvm::has_single_bit(index.getLoops()))
      access.shares[llvm::countr_zero(index.getLoops())] *=
          (std::min(most, size - 1) - std::max<int64_t>(least, 0) + 1.0) /
          (most - least + 1);
  }
  if (const CodedWeights *coded = operand.coded.get()) {
    const quantization::WeightLayout &layout = coded->format->layout;
    access.isConstant = true;
    access.storage = {Storage::Coded, layout, coded->depth,
                      coded->roundsActivations
                          ? machine.findDotUnit(layout.bits)
                          : DotUnit::None};
  }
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
    return node.kind == Node::Inside
               ? isContiguous(kernel.guards[node.ref].index.coefficients)
               : node.kind != Node::Position ||
                     isContiguous(kernel.indices[node.ref].coefficients);
  });
}

/// Whether `node` depends on no data, but only on where it is in the loops.
static bool followsPositions(const Kernel &kernel, int node) {
  SetVector<int> needed;
  needed.insert(node);
  for (size_t next = 0; next < needed.size(); ++next) {
    const Node &each = kernel.nodes[needed[next]];
    if (each.kind == Node::Load && each.loops &&
        !isMadeOfPositions(kernel.operands[each.ref].value))
      return false;
    needed.insert_range(each.inputs);
  }
  return true;
}

/// Gives the loops that a lookup's indices vary with the strides of an even
/// spread over the table, so that the model can count it like any access. If
/// data picks the rows, then no two iterations are taken to share one.
static void describeLookup(Access &access, const Kernel &kernel,
                           const Node &load) {
  const Operand &operand = kernel.operands[load.ref];
  auto strides = getAxisStrides(operand, kernel.loops);
  struct Spread {
    double step = INFINITY, range = 0;
    bool isOrdered = true;
  };
  // Axes whose indices vary with the same loops are like one long axis.
  std::map<LoopMask, Spread> spreads;
  Storage &storage = access.storage;
  storage.kind = Storage::Gathered;
  storage.tableBytes = access.getSpanBytes(kernel.loops);
  LoopMask linear = access.getLoops(), shared = 0, inRow = 0;
  for (auto [lookup, index] : llvm::zip_equal(operand.lookups, load.inputs)) {
    unsigned axis = operand.getStoredAxis(lookup.axis);
    double stride = strides[axis].first;
    LoopMask loops = kernel.nodes[index].loops;
    Spread &spread = spreads[loops & ~linear];
    spread.step = std::min(spread.step, stride);
    spread.range = std::max(spread.range, stride * lookup.size);
    spread.isOrdered &= followsPositions(kernel, index);
    storage.isRandom |= !spread.isOrdered;
    shared |= storage.scatteredLoops & loops;
    storage.scatteredLoops |= loops;
    storage.tableBytes += stride * (lookup.size - 1) * access.elementBytes;
    if (stride == 1 && !strides[axis].second && spread.isOrdered &&
        operand.subscript[axis] == LinearIndex() && access.elementBytes == 4)
      inRow |= loops;
  }
  for (auto [loops, spread] : spreads) {
    double step = spread.range;
    for (auto [d, loop] : llvm::enumerate(kernel.loops))
      step /= has(loops, d) ? loop.extent : 1;
    if (step > 1)
      inRow &= ~loops;
    step = std::max(step, spread.isOrdered ? 0 : spread.step);
    for (size_t d = kernel.loops.size(); d-- > 0;)
      if (has(loops, d)) {
        access.strides[d] += std::ceil(step);
        step *= kernel.loops[d].extent;
      }
  }
  storage.nearLoops = inRow & ~shared & ~linear;
  access.isAligned = false;
}

/// Plain linalg reaches an operand only through slices. This keeps the register
/// tiles, and the collapsed loops, to those that slices can express.
static void limitToSlices(LoopNest &nest, const Operand &operand) {
  auto type = cast<ShapedType>(operand.value.getType());
  if (isa<MemRefType>(type)) {
    nest.canPack = false;
    nest.collapsible = 0;
  }
  LoopMask seen = 0, sharingAxes = 0;
  for (const LinearIndex &index : operand.subscript) {
    for (auto [d, step] : llvm::enumerate(index.coefficients)) {
      // Vectors of i1 are not laid out as memory is, and upstream's vectorizer
      // takes every insertion to have a stride of 1.
      if (step &&
          (step < 0 || has(seen, d) || type.getElementType().isInteger(1) ||
           (step > 1 && operand.role == Access::Role::Output)))
        nest.clashes.push_back(bit(d));
      for (unsigned other = 0; step && other < d; ++other)
        if (index.coefficients[other])
          nest.clashes.push_back(bit(other) | bit(d));
    }
    sharingAxes |= seen & index.getLoops();
    seen |= index.getLoops();
  }
  // Two loops collapse within one axis, or by merging two that are theirs
  // alone.
  for (unsigned d = 0; d < nest.loops.size(); ++d) {
    if (!has(nest.collapsible & seen, d))
      continue;
    LoopMask both = bit(d) | bit(nest.getNextLoop(d));
    if ((sharingAxes & both) ||
        llvm::any_of(operand.subscript, [&](const LinearIndex &index) {
          LoopMask loops = index.getLoops();
          return (loops & both) && (loops & both) != both && (loops & ~both);
        }))
      nest.collapsible &= ~bit(d);
  }
}

LoopNest tiling::getLoopNest(const Kernel &kernel, const Machine &machine) {
  LoopNest nest;
  nest.loops = kernel.loops;
  for (const Operand &operand : kernel.operands)
    nest.accesses.push_back(getAccess(kernel, operand, machine));
  describeWork(nest, kernel, machine);
  for (unsigned d = 0; d < nest.loops.size(); ++d)
    if (isCollapsible(kernel, nest, d))
      nest.collapsible |= bit(d);
  for (const Node &node : kernel.nodes)
    if (node.kind == Node::Load && !node.inputs.empty() &&
        nest.accesses[node.ref].storage.kind != Storage::Gathered)
      describeLookup(nest.accesses[node.ref], kernel, node);
  nest.backEnd = kernel.backEnd;
  if (nest.backEnd == BackEnd::Loops)
    for (const Operand &operand : kernel.operands)
      limitToSlices(nest, operand);

  nest.accumulators = kernel.accumulators.size();
  // Both factors of a complex product have two parts.
  if (nest.accumulators > 1 && kernel.operands[0].carrier)
    nest.spareRegisters = 2;
  describeFactors(nest, kernel, machine);
  nest.canReorder =
      nest.accumulators &&
      llvm::all_of(kernel.accumulators, [](const Accumulator &accumulator) {
        return accumulator.combiner.has_value();
      });
  // Between tiles, partial results rest in the output.
  const Operand &output = kernel.operands.back();
  nest.canSplitReduction = nest.accumulators == 1 && !kernel.isScan() &&
                           kernel.nodes[kernel.accumulators[0].next].type ==
                               kernel.nodes[output.node].type;
  return nest;
}
