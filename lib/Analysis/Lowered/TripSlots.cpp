// Counts the slots of one trip through a body of lowered code.
//
// A trip takes as long as the busiest of the arithmetic units, the memory ports
// and the decoder, or as its longest chain of operations that wait for the trip
// before. `sum += a[i] * b[i]` is bound by that chain, and `c[i] = a[i] * b[i]`
// by its loads and its store, but LLVM runs it a whole vector at a time.

#include "CodeTree.h"

#include "Analysis/Cost/OpWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Node = CodeTree::Node;

namespace {
struct SlotCounter {
  enum class Cell { None, Sum, Temporary };
  Cell getCell(const Node &node, Operation *op) const;
  double countChainedOps(const Node &node) const;
  int64_t findLanes(const Node &node) const;
  Slots getSlots(const Node &node, int64_t lanes) const;

  const LoopTree &tree;
  const Machine &machine;
};
} // namespace

/// Whether `op` touches the same place in every trip, and the body both loads
/// and stores that. It is a sum in memory if the load comes first. Otherwise it
/// only passes a value on, which LLVM keeps in a register.
SlotCounter::Cell SlotCounter::getCell(const Node &node, Operation *op) const {
  const LoopTree::Access &own = tree.accesses[node.accesses.lookup(op)];
  if (node.kind != Node::Loop || own.strides[0] ||
      own.scatterLoop == node.index)
    return Cell::None;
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
  return Cell::None;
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
        length += isa<arith::AddFOp>(op) ? Machine::kAdditionLatency : 1;
      lengths[op->getResult(0)] = length;
    }
  }
  for (Value next : node.body->back().getOperands())
    longest = std::max(longest, lengths.lookup(next));
  return longest;
}

/// The trips of a scalar loop that LLVM runs at once. It keeps the order of
/// float sums, and needs contiguous accesses that no store gets in the way of.
int64_t SlotCounter::findLanes(const Node &node) const {
  if (node.kind != Node::Loop || !node.children.empty() ||
      llvm::any_of(node.ops, hasVectors) || countChainedOps(node))
    return 1;
  double widest = 1;
  for (auto [op, index] : node.accesses) {
    if (getCell(node, op) == Cell::Temporary)
      continue;
    const LoopTree::Access &access = tree.accesses[index];
    auto overlaps = [&](auto entry) {
      const LoopTree::Access &other = tree.accesses[entry.second];
      return other.buffer == access.buffer && other.address != access.address;
    };
    if (access.scatterLoop == node.index ||
        (access.strides[0] != access.bytes &&
         (access.strides[0] || access.isWrite)) ||
        (access.isWrite && llvm::any_of(node.accesses, overlaps)))
      return 1;
    widest = std::max(widest, access.bytes);
  }
  return machine.getLanes(8 * widest);
}

/// One trip through the ops of `node` itself, or `lanes` trips at once.
Slots SlotCounter::getSlots(const Node &node, int64_t lanes) const {
  double arithmetic = 0, divider = 0, memory = 0, waits = 0, instructions = 0;
  double vectorBytes = machine.vectorBits / 8.0;
  DenseSet<Operation *> hoisted;
  for (Operation *op : node.ops) {
    auto isFixed = [&](Value value) {
      return value.getParentBlock() != node.body ||
             hoisted.contains(value.getDefiningOp());
    };
    double before = arithmetic + divider + memory;
    if (auto found = node.accesses.find(op); found != node.accesses.end()) {
      if (getCell(node, op) == Cell::Temporary)
        continue;
      const LoopTree::Access &access = tree.accesses[found->second];
      double pieces = 1, bytes = access.bytes * (access.strides[0] ? lanes : 1);
      for (auto [count, stride] : access.axes)
        pieces *= count;
      // A vector that straddles two cache lines takes two accesses.
      bool isAligned = !std::fmod(access.strides[0], access.bytes) &&
                       !std::fmod(access.address, access.bytes);
      double vectors = bytes / vectorBytes *
                       (1 + !isAligned * Machine::kMisalignedShare *
                                vectorBytes / machine.getLineBytes());
      memory += pieces * (access.isWrite
                              ? std::max(machine.scalarStoreSlots,
                                         vectors * machine.vectorStoreSlots)
                              : std::max(machine.scalarLoadSlots,
                                         vectors * machine.vectorLoadSlots));
      // Lanes that are loaded one by one must be put together.
      if (access.bytes == *bytesPerElement(MemoryOp::get(op)->base.getType()))
        arithmetic += pieces - 1;
    } else if (isa<memref::PrefetchOp>(op)) {
      memory += machine.scalarLoadSlots;
    } else if (isa<memref::AllocOp>(op)) {
      waits += Machine::kAllocationSlots;
    } else if (node.kind == Node::Loop &&
               llvm::all_of(op->getOperands(), isFixed)) {
      hoisted.insert(op);
    } else {
      (usesDivider(op) ? divider : arithmetic) +=
          getArithmeticSlots(op, lanes, machine);
    }
    instructions += arithmetic + divider + memory > before;
  }
  waits += node.kind == Node::Loop ? Machine::kLoopStepSlots : 0;
  return Slots::issue(overlap({arithmetic, divider}), memory,
                      instructions * Machine::kDecodeSlots) +
         Slots::wait(waits);
}

void cost::countTripSlots(CodeTree &code, const Machine &machine) {
  SlotCounter counter{code.model, machine};
  for (Node &node : code.nodes) {
    // The accesses of a side that is not lowered have not been evaluated.
    if (!node.accesses.empty() &&
        code.model.accesses[node.accesses.front().second].buffer < 0)
      continue;
    node.scalar = counter.getSlots(node, 1);
    node.chainSlots = counter.countChainedOps(node) * machine.getLatencySlots();
    node.lanes = counter.findLanes(node);
    node.vector = counter.getSlots(node, node.lanes);
  }
}
