// Counts the slots of one trip through a body of lowered code.
//
// A trip takes as long as the busiest of the arithmetic units, the memory ports
// and the decoder, or as its longest chain of operations that wait for the trip
// before. `sum += a[i] * b[i]` is bound by that chain, and `c[i] = a[i] * b[i]`
// by its loads and its store, but LLVM runs it a whole vector at a time. A
// short loop is unrolled first, so the loop around it may be the one in
// vectors.

#include "CodeTree.h"

#include "Analysis/Cost/OpWork.h"

#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Node = CodeTree::Node;

// LLVM unrolls a loop of constant length fully if that gives fewer ops.
static constexpr int64_t kMaxUnrolledOps = 150;

/// Of a sequential loop; 0 if they are not constant.
static int64_t getConstantTrips(Operation *op) {
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return std::min<uint64_t>(affine::getConstantTripCount(loop).value_or(0),
                              INT64_MAX);
  auto loop = dyn_cast<scf::ForOp>(op);
  std::optional<APInt> trips = loop ? loop.getStaticTripCount() : std::nullopt;
  return trips ? trips->getLimitedValue(INT64_MAX) : 0;
}

namespace {
struct SlotCounter {
  enum class Cell { None, Sum, Temporary };
  Cell getCell(const Node &node, Operation *op) const;
  bool isInRegisters(const Node &node, const LoopTree::Access &access) const;
  double countChainedOps(const Node &node) const;
  int64_t countUnrolledOps(const Node &node) const;
  std::optional<double> findWidest(const Node &node, const Node &loop) const;
  int64_t findLanes(const Node &node) const;
  Slots getSlots(const Node &node, int64_t lanes, int outward) const;
  Slots getVectorSlots(const Node &node, const Node &loop) const;

  const CodeTree &code;
  const Machine &machine;
  const LoopTree &tree = code.model;
};
} // namespace

/// LLVM puts memory on the stack in registers if, once short loops are
/// unrolled, its addresses are constant.
bool SlotCounter::isInRegisters(const Node &node,
                                const LoopTree::Access &access) const {
  if (!code.storages[access.buffer].getDefiningOp<memref::AllocaOp>() ||
      access.scatterLoop >= 0 ||
      tree.buffers[access.buffer].bytes >
          machine.vectorRegisters * machine.vectorBits / 8.0)
    return false;
  int loop = node.index;
  for (double stride : access.strides) {
    if (stride && !getConstantTrips(code.nodes[loop].op))
      return false;
    loop = tree.loops[loop].parent;
  }
  return true;
}

/// Whether `op` touches the same place in every trip, and the body both loads
/// and stores that. It is a sum if the load comes first, and otherwise only
/// passes a value on. LLVM keeps either in a register.
SlotCounter::Cell SlotCounter::getCell(const Node &node, Operation *op) const {
  const LoopTree::Access &own = tree.accesses[node.accesses.lookup(op)];
  Cell otherwise = isInRegisters(node, own) ? Cell::Temporary : Cell::None;
  if (node.kind != Node::Loop || own.strides[0] ||
      own.scatterLoop == node.index)
    return otherwise;
  std::optional<bool> startsWithStore;
  for (auto [other, index] : node.accesses) {
    const LoopTree::Access &access = tree.accesses[index];
    if (access.buffer != own.buffer || access.address != own.address ||
        access.strides[0])
      continue;
    startsWithStore = startsWithStore.value_or(access.isWrite);
    if (access.isWrite != *startsWithStore)
      return *startsWithStore ? Cell::Temporary : Cell::Sum;
  }
  return otherwise;
}

/// The longest chain of float operations from one trip to the next, in
/// latencies of an FMA.
double SlotCounter::countChainedOps(const Node &node) const {
  if (node.kind != Node::Loop || !node.body)
    return 0;
  DenseMap<Value, double> lengths;
  for (Value carried : node.body->getArguments())
    if (!carried.getType().isIndex() && !isBuffer(carried))
      lengths[carried] = 0;
  double longest = 0;
  for (Operation *op : node.ops) {
    double length = -1;
    for (Value operand : op->getOperands())
      length = std::max(length, lengths.lookup_or(operand, -1));
    if (node.accesses.contains(op)) {
      if (getCell(node, op) == Cell::Sum) {
        longest = std::max(longest, length);
        lengths[MemoryOp::get(op)->data] = std::max(length, 0.0);
      }
    } else if (length >= 0 && op->getNumResults()) {
      bool isFloat = isa<FloatType>(getElementTypeOrSelf(op->getResult(0)));
      if (isFloat && !isa<arith::SelectOp>(op) &&
          getArithmeticSlots(op, 1, machine) > 0)
        length += isa<arith::AddFOp>(op) ? machine.additionLatency : 1;
      lengths[op->getResult(0)] = length;
    }
  }
  for (Value next : node.body->back().getOperands())
    longest = std::max(longest, lengths.lookup(next));
  return longest;
}

/// The ops that a loop becomes if LLVM unrolls it fully, or else 0.
int64_t SlotCounter::countUnrolledOps(const Node &node) const {
  int64_t trips = getConstantTrips(node.op), ops = 0;
  for (Operation *op : node.ops)
    ops += !node.accesses.contains(op) || getCell(node, op) == Cell::None;
  for (const Node *child : node.children)
    ops += child->unrolledOps ? child->unrolledOps : kMaxUnrolledOps;
  return trips <= kMaxUnrolledOps && ops * trips < kMaxUnrolledOps ? ops * trips
                                                                   : 0;
}

/// The bytes of the widest access under `node`, if `loop`, which is `node` or
/// around it, may run in vectors. That needs contiguous accesses that no store
/// gets in the way of.
std::optional<double> SlotCounter::findWidest(const Node &node,
                                              const Node &loop) const {
  if (llvm::any_of(node.ops, hasVectors))
    return std::nullopt;
  double widest = 1;
  for (auto [op, index] : node.accesses) {
    if (&node == &loop && getCell(node, op) != Cell::None)
      continue;
    const LoopTree::Access &access = tree.accesses[index];
    double stride = access.strides[node.depth - loop.depth];
    auto overlaps = [&](auto entry) {
      const LoopTree::Access &other = tree.accesses[entry.second];
      return other.buffer == access.buffer && other.address != access.address;
    };
    if (access.scatterLoop >= loop.index ||
        (stride != access.bytes && (stride || access.isWrite)) ||
        (access.isWrite && llvm::any_of(node.accesses, overlaps)))
      return std::nullopt;
    widest = std::max(widest, access.bytes);
  }
  for (const Node *child : node.children) {
    std::optional<double> inner = child->unrolledOps && child->lanes == 1
                                      ? findWidest(*child, loop)
                                      : std::nullopt;
    if (!inner)
      return std::nullopt;
    widest = std::max(widest, *inner);
  }
  return widest;
}

/// The trips of a scalar loop that LLVM runs at once. It keeps the order of
/// float sums.
int64_t SlotCounter::findLanes(const Node &node) const {
  if (node.kind != Node::Loop || node.chainSlots ||
      (node.body &&
       llvm::any_of(node.body->getArgumentTypes(), llvm::IsaPred<FloatType>)))
    return 1;
  std::optional<double> widest = findWidest(node, node);
  int64_t lanes = widest ? machine.getLanes(8 * *widest) : 1;
  return node.unrolledOps && getConstantTrips(node.op) < lanes ? 1 : lanes;
}

/// One vector of the trips of `loop`, through `node` and the loops inside it.
Slots SlotCounter::getVectorSlots(const Node &node, const Node &loop) const {
  Slots total = getSlots(node, loop.lanes, node.depth - loop.depth);
  for (const Node *child : node.children)
    total = total + getVectorSlots(*child, loop) * getConstantTrips(child->op);
  return total;
}

/// One trip through the ops of `node` itself, or `lanes` trips at once of the
/// loop that is `outward` levels around it.
Slots SlotCounter::getSlots(const Node &node, int64_t lanes,
                            int outward) const {
  double arithmetic = 0, divider = 0, loads = 0, stores = 0, waits = 0,
         instructions = 0;
  double vectorBytes = machine.vectorBits / 8.0;
  DenseSet<Operation *> hoisted;
  for (Operation *op : node.ops) {
    auto isFixed = [&](Value value) {
      return value.getParentBlock() != node.body ||
             hoisted.contains(value.getDefiningOp());
    };
    double before = arithmetic + divider + loads + stores;
    if (auto found = node.accesses.find(op); found != node.accesses.end()) {
      if (getCell(node, op) != Cell::None)
        continue;
      const LoopTree::Access &access = tree.accesses[found->second];
      double pieces = 1,
             bytes = access.bytes * (access.strides[outward] ? lanes : 1);
      for (auto [count, stride] : access.axes)
        pieces *= count;
      // A vector that straddles two cache lines takes two accesses.
      bool isAligned = !std::fmod(access.strides[0], access.bytes) &&
                       !std::fmod(access.address, access.bytes);
      double vectors = bytes / vectorBytes *
                       (1 + !isAligned * Machine::kMisalignedShare *
                                vectorBytes / machine.getLineBytes());
      (access.isWrite ? stores : loads) +=
          pieces * (access.isWrite
                        ? std::max(machine.scalarStoreSlots,
                                   vectors * machine.vectorStoreSlots)
                        : std::max(machine.scalarLoadSlots,
                                   vectors * machine.vectorLoadSlots));
      // Lanes that are loaded one by one must be put together, or taken apart.
      MemoryOp moved = *MemoryOp::get(op);
      if (auto vector = dyn_cast<VectorType>(moved.data.getType());
          vector && vector.getRank() && vector.getShape().back() > 1 &&
          access.bytes == *bytesPerElement(moved.base.getType()))
        arithmetic += pieces - 1;
    } else if (isa<memref::PrefetchOp>(op)) {
      loads += machine.scalarLoadSlots;
    } else if (isa<memref::AllocOp>(op)) {
      waits += Machine::kAllocationSlots;
    } else if (node.kind == Node::Loop &&
               llvm::all_of(op->getOperands(), isFixed)) {
      hoisted.insert(op);
    } else {
      (usesDivider(op) ? divider : arithmetic) +=
          getArithmeticSlots(op, lanes, machine);
    }
    instructions += arithmetic + divider + loads + stores > before;
  }
  waits += node.kind == Node::Loop && !node.unrolledOps
               ? Machine::kLoopStepSlots
               : 0;
  return Slots::issue(overlap({arithmetic, divider}), overlap({loads, stores}),
                      instructions * Machine::kDecodeSlots) +
         Slots::wait(waits);
}

void cost::countTripSlots(CodeTree &code, const Machine &machine) {
  SlotCounter counter{code, machine};
  for (Node &node : llvm::reverse(code.nodes)) {
    // The accesses of a side that is not lowered have not been evaluated.
    if (!node.accesses.empty() &&
        code.model.accesses[node.accesses.front().second].buffer < 0)
      continue;
    if (node.kind == Node::Loop)
      node.unrolledOps = counter.countUnrolledOps(node);
    node.scalar = counter.getSlots(node, 1, 0);
    node.chainSlots = counter.countChainedOps(node) * machine.getLatencySlots();
    node.lanes = counter.findLanes(node);
    if (node.lanes > 1)
      node.vector = counter.getVectorSlots(node, node);
  }
}
