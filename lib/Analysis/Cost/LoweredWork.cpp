// Counts scalar and vector code that is already lowered, by running samples of
// its loop control.
//
// Bounds and addresses in such code are arbitrary arithmetic, and in a sparse
// kernel they are loaded from arrays. So nothing is solved; it is evaluated:
//
// 1. Read the loops, branches and callees into a tree.
// 2. Evaluate each address in the first and the last trip of each loop around
//    it. The difference gives its stride in that loop.
// 3. Run the loop control. A loop whose variable decides no inner bound runs
//    one trip that stands for all. Others run their first, their last (where
//    the remainder is) and evenly spaced ones in between.
//
// In `for i in 0..100 step 32: for j in i..min(i + 32, 100): a[j] += 1`, all
// four trips of i run, and j has 25 trips on average. The strides are 4 bytes
// and 128. Model/Cost/LoopTree.cpp turns trips and strides into traffic.

#include "LoweredWork.h"

#include "Addresses.h"
#include "Model/Cost/LoopTree.h"
#include "SparseWork.h"

#include "ridge/Analysis/Cost/CostInterface.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// The trips that are sampled in a whole nest, unless it is very deep.
static constexpr double kSamples = 512;
// Larger code is left to be counted op by op, which has limits of its own.
static constexpr int64_t kMaxDepth = 64, kMaxNodes = 4096, kMaxRuns = 200000;

namespace {
/// One induction variable of a loop, one side of a branch, or a callee's body.
struct Node {
  enum Kind { Plain, Loop, Side, Call } kind;
  Operation *op;
  /// Which variable, or which region.
  unsigned position;
  int index, depth;
  Block *body = nullptr;
  SmallVector<Node *> children;
  SmallVector<Operation *> ops;
  /// Each load or store, with its place in the tree's accesses.
  llvm::MapVector<Operation *, size_t> accesses;
  ScalarMix mix;
  bool isLowered = true;
  /// Whether inner control depends on the variable, and how deep such loops
  /// nest from here.
  bool controls = false;
  int controlDepth = 0;
  /// Of one trip, alone and as `lanes` trips that LLVM vectorizes.
  Slots scalar, vector;
  int64_t lanes = 1;
  double entries = 0, trips = 0;
};

class LoweredCounter {
public:
  LoweredCounter(Operation *root, const RooflineModel &model)
      : root(root), machine(model.getMachine()), threads(model.threads()) {}
  std::optional<OpWork> count(SizeEvaluator &sizes);

private:
  Node &add(Node *parent, Node::Kind kind, Operation *op, unsigned position);
  bool read(Operation *op, Node &node);
  bool readBody(Region &region, Node &node);
  void markControl(ValueRange values);
  void enter(Node &node, Addresses &frame, int64_t trip,
             function_ref<void(Addresses &)> visit);
  void probe(Node &node, Addresses &frame, const Node *moved, double trips);
  void probe(Operation *op, Node &node, Addresses &frame, const Node *moved,
             double trips);
  Value findLoaded(ValueRange values) const;
  int getBuffer(const Addresses::View &view);
  double countChainedOps(const Node &node) const;
  int64_t findLanes(const Node &node) const;
  Slots getSlots(const Node &node, int64_t lanes) const;
  Slots runTrip(Node &node, Addresses &frame, int64_t trip, double weight,
                double samples);
  Slots runLoop(Node &node, Addresses &frame, double weight, double samples);
  Node *chooseSide(ArrayRef<Node *> sides, Addresses &frame, double samples);
  void addUses(OpWork &work, Addresses &frame);

  Operation *root;
  const Machine &machine;
  /// Those that may be used, and those that the enclosing loops have started.
  double threads, working = 1;
  LoopTree tree;
  std::deque<Node> nodes;
  llvm::SetVector<Value> storages;
  DenseSet<Value> controlling;
  DenseMap<Block *, int> loopOf;
  int64_t runs = 0;
  /// A trip count that is not a number.
  Count gap;
};
} // namespace

/// Only differences matter, so an offset that is not known counts as 0.
static double getConstantTerm(const Count &count) {
  auto range = count.interval([](StringRef) { return Count::Interval(); });
  return range ? range->first : 0;
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

/// True for a slice that is taken, or put back into the tensor that it is of.
static bool staysInPlace(Operation *op) {
  auto getStorage = [](Value value) {
    while (Value source = getUnderlying(value))
      value = source;
    return value;
  };
  return isa<tensor::ExtractSliceOp>(op) ||
         (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op) &&
          getStorage(op->getOperand(0)) == getStorage(op->getOperand(1)));
}

Node &LoweredCounter::add(Node *parent, Node::Kind kind, Operation *op,
                          unsigned position) {
  tree.loops.push_back({parent ? parent->index : -1});
  Node &node = nodes.emplace_back(Node{kind, op, position, int(nodes.size()),
                                       parent ? parent->depth + 1 : 0});
  if (parent)
    parent->children.push_back(&node);
  return node;
}

void LoweredCounter::markControl(ValueRange values) {
  SmallVector<Value> pending = values;
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (!controlling.insert(value).second)
      continue;
    if (Operation *op = value.getDefiningOp();
        op && loopOf.contains(op->getBlock()))
      llvm::append_range(pending, op->getOperands());
  }
}

bool LoweredCounter::readBody(Region &region, Node &node) {
  if (region.empty())
    return true;
  node.body = &region.front();
  loopOf[node.body] = node.index;
  return region.hasOneBlock() && node.depth < kMaxDepth &&
         nodes.size() < kMaxNodes &&
         llvm::all_of(
             *node.body, [&](Operation &op) { return read(&op, node); });
}

bool LoweredCounter::read(Operation *op, Node &node) {
  if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, affine::AffineForOp,
          affine::AffineParallelOp>(op)) {
    auto parallel = dyn_cast<affine::AffineParallelOp>(op);
    SmallVector<Value> variables =
        parallel ? SmallVector<Value>(parallel.getIVs())
                 : *cast<LoopLikeOpInterface>(op).getLoopInductionVars();
    Node *inner = &node;
    SmallVector<Node *> axes;
    for (unsigned axis = 0; axis < variables.size(); ++axis)
      axes.push_back(inner = &add(inner, Node::Loop, op, axis));
    if (axes.empty() || !readBody(op->getRegion(0), *inner))
      return false;
    for (auto [axis, variable] : llvm::zip(axes, variables))
      axis->controls = controlling.contains(variable);
    markControl(llvm::filter_to_vector(op->getOperands(), [](Value operand) {
      return operand.getType().isIntOrIndex();
    }));
    return true;
  }
  if (auto call = dyn_cast<CallOpInterface>(op); call && !isIntrinsic(op)) {
    auto callee = dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
    if (!callee || callee.isExternal() ||
        !readBody(callee.getFunctionBody(), add(&node, Node::Call, op, 0)))
      return false;
    for (auto [argument, operand] :
         llvm::zip(callee.getArguments(), call.getArgOperands()))
      if (controlling.contains(argument))
        markControl(operand);
    return true;
  }
  bool isSide = isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp>(op);
  if (isSide || isa<scf::ExecuteRegionOp, scf::InParallelOp, scf::ReduceOp,
                    memref::AllocaScopeOp, vector::MaskOp>(op)) {
    markControl(isSide ? op->getOperands() : ValueRange());
    for (Region &region : op->getRegions()) {
      Node &inner = add(&node, isSide ? Node::Side : Node::Plain, op,
                        region.getRegionNumber());
      // A side that is never taken may hold anything.
      inner.isLowered = readBody(region, inner);
      if (!inner.isLowered && !isSide)
        return false;
    }
    return true;
  }
  if (std::optional<MemoryOp> access = MemoryOp::get(op)) {
    auto vector = dyn_cast<VectorType>(access->data.getType());
    if ((vector && vector.isScalable()) || hasSparseTensors(op) ||
        !bytesPerElement(access->base.getType()).isNumber())
      return false;
    node.accesses[op] = tree.accesses.size();
    tree.accesses.push_back({node.index, -1, access->isWrite});
  } else if (isFree(op) || staysInPlace(op)) {
    if (!isa<memref::AllocOp, memref::PrefetchOp>(op))
      return true;
  } else if (isa<CostOpInterface>(op) || !addLoweredOp(op, node.mix)) {
    return false;
  }
  node.ops.push_back(op);
  return true;
}

/// Visits the body of `node` in one trip.
void LoweredCounter::enter(Node &node, Addresses &frame, int64_t trip,
                           function_ref<void(Addresses &)> visit) {
  SizeEvaluator &sizes = frame.sizes;
  if (node.kind == Node::Call)
    return frame.enterCall(cast<CallOpInterface>(node.op),
                           cast<FunctionOpInterface>(node.body->getParentOp()),
                           visit);
  LoopAxis axis;
  if (node.kind == Node::Loop)
    axis = sizes.getAxes(node.op)[node.position];
  sizes.enterLoop(axis.variable, axis.first, axis.step, {{trip, trip}});
  visit(frame);
  sizes.leaveLoop();
}

//===----------------------------------------------------------------------===//
// Strides
//===----------------------------------------------------------------------===//

int LoweredCounter::getBuffer(const Addresses::View &view) {
  Count bytes = view.storedElements * bytesPerElement(view.storage.getType());
  if (storages.insert(view.storage))
    tree.buffers.push_back({bytes.isNumber() ? double(*bytes) : HUGE_VAL});
  return llvm::find(storages, view.storage) - storages.begin();
}

/// A loaded integer that one of `values` is computed from.
Value LoweredCounter::findLoaded(ValueRange values) const {
  llvm::SetVector<Value> pending(values.begin(), values.end());
  for (size_t next = 0; next < pending.size(); ++next) {
    Operation *op = pending[next].getDefiningOp();
    if (!op || !loopOf.contains(op->getBlock()) || isBuffer(pending[next]))
      continue;
    if (MemoryOp::get(op))
      return pending[next].getType().isIntOrIndex() ? pending[next] : Value();
    // In `base + column`, the last operand tends to be the innermost.
    pending.insert_range(llvm::reverse(op->getOperands()));
  }
  return {};
}

/// Gives `access` the shape of the vector that `op` moves, if it moves one.
static void setShape(LoopTree::Access &access, Operation *op, Type data,
                     const Addresses::View &view) {
  auto vector = dyn_cast<VectorType>(data);
  if (!vector || data == getElementTypeOrSelf(view.storage))
    return;
  auto transfer = dyn_cast<VectorTransferOpInterface>(op);
  for (auto [axis, size] : llvm::enumerate(vector.getShape())) {
    int64_t dim = view.strides.size() - vector.getRank() + axis;
    if (transfer) {
      auto source =
          dyn_cast<AffineDimExpr>(transfer.getPermutationMap().getResult(axis));
      dim = source ? int64_t(source.getPosition()) : -1;
    }
    if (dim >= 0)
      access.axes.emplace_back(
          size, std::abs(getConstantTerm(view.strides[dim])) * access.bytes);
  }
  llvm::sort(access.axes, llvm::less_second());
  if (!access.axes.empty() && access.axes[0].second == access.bytes &&
      !isa<vector::GatherOp, vector::ScatterOp>(op)) {
    access.bytes *= access.axes[0].first;
    access.axes.erase(access.axes.begin());
  }
}

void LoweredCounter::probe(Operation *op, Node &node, Addresses &frame,
                           const Node *moved, double trips) {
  MemoryOp memory = *MemoryOp::get(op);
  LoopTree::Access &access = tree.accesses[node.accesses[op]];
  double elementBytes = *bytesPerElement(memory.base.getType());
  Value loaded = findLoaded(memory.indices);
  Addresses::View view;
  auto getAddress = [&](int64_t loadedValue) {
    if (loaded)
      frame.sizes.enterLoop(loaded, loadedValue, 0, {{0, 0}});
    view = frame.locate(memory);
    if (loaded)
      frame.sizes.leaveLoop();
    return getConstantTerm(view.offset) * elementBytes;
  };
  double address = getAddress(0);
  if (moved) {
    access.strides[node.depth - moved->depth] =
        (address - access.address) / trips;
  } else {
    access.address = address;
    access.bytes = elementBytes;
    access.buffer = getBuffer(view);
    access.strides.resize(node.depth + 1);
    auto store = dyn_cast<vector::StoreOp>(op);
    access.bypassesCaches = store && store.getNontemporal();
    setShape(access, op, memory.data.getType(), view);
  }
  if (!loaded && !isa<vector::GatherOp, vector::ScatterOp>(op))
    return;
  // Known coordinates show how far they reach; others may reach anywhere.
  auto &[places, pitch] = access.scatter;
  pitch = loaded ? std::abs(getAddress(1) - address) : 0;
  pitch = pitch ? pitch : elementBytes;
  Count chosen = loaded ? frame.sizes.integer(loaded) : Count::unknown("?");
  places = std::max(places, chosen.isNumber()
                                ? *chosen + 1
                                : tree.buffers[access.buffer].bytes / pitch);
  access.scatterLoop = loaded ? loopOf[loaded.getParentBlock()] : node.index;
}

/// Evaluates the addresses under `node`, with every loop in its first trip but
/// `moved`, which has gone on by `trips`.
void LoweredCounter::probe(Node &node, Addresses &frame, const Node *moved,
                           double trips) {
  if (!node.isLowered)
    return;
  auto visit = [&](Addresses &inner) {
    for (Operation *op : node.ops)
      if (node.accesses.contains(op))
        probe(op, node, inner, moved, trips);
      else if (isa<memref::PrefetchOp>(op) && !moved)
        tree.buffers[getBuffer(inner.locate(op->getOperand(0)))].isPrefetched =
            true;
    for (Node *child : node.children)
      probe(*child, inner, moved, trips);
  };
  enter(node, frame, 0, visit);
  if (moved || node.kind != Node::Loop)
    return;
  moved = &node;
  trips = std::max(
      1.0,
      getConstantTerm(frame.sizes.getAxes(node.op)[node.position].trips) - 1);
  enter(node, frame, trips, visit);
}

//===----------------------------------------------------------------------===//
// The core
//===----------------------------------------------------------------------===//

/// Whether both are to one place, which is the same in every trip.
static bool isSumInMemory(const LoopTree::Access &store,
                          const LoopTree::Access &load) {
  return store.isWrite && !load.isWrite && store.buffer == load.buffer &&
         store.address == load.address && !store.strides[0] && !load.strides[0];
}

/// The longest chain of float operations from one trip to the next.
double LoweredCounter::countChainedOps(const Node &node) const {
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
    if (auto found = node.accesses.find(op); found != node.accesses.end()) {
      const LoopTree::Access &own = tree.accesses[found->second];
      if (!own.strides[0] && llvm::any_of(node.accesses, [&](auto entry) {
            const LoopTree::Access &other = tree.accesses[entry.second];
            return isSumInMemory(own, other) || isSumInMemory(other, own);
          })) {
        longest = std::max(longest, length);
        lengths[MemoryOp::get(op)->data] = std::max(length, 0.0);
      }
    } else if (length >= 0 && op->getNumResults()) {
      lengths[op->getResult(0)] =
          length + (isa<FloatType>(getElementTypeOrSelf(op->getResult(0))) &&
                    !isa<arith::SelectOp>(op) &&
                    getArithmeticSlots(op, 1, machine) > 0);
    }
  }
  for (Value next : node.body->back().getOperands())
    longest = std::max(longest, lengths.lookup(next));
  return longest;
}

/// The trips of a scalar loop that LLVM runs at once. It keeps the order of
/// float sums, and needs contiguous accesses that no store gets in the way of.
int64_t LoweredCounter::findLanes(const Node &node) const {
  if (node.kind != Node::Loop || !node.children.empty() ||
      llvm::any_of(node.ops, hasVectors) || countChainedOps(node))
    return 1;
  double widest = 1;
  for (auto [op, index] : node.accesses) {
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
Slots LoweredCounter::getSlots(const Node &node, int64_t lanes) const {
  double arithmetic = 0, memory = 0, waits = 0, instructions = 0;
  double vectorBytes = machine.vectorBits / 8.0;
  DenseSet<Operation *> hoisted;
  for (Operation *op : node.ops) {
    auto isFixed = [&](Value value) {
      return value.getParentBlock() != node.body ||
             hoisted.contains(value.getDefiningOp());
    };
    double before = arithmetic + memory;
    if (auto found = node.accesses.find(op); found != node.accesses.end()) {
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
      arithmetic += getArithmeticSlots(op, lanes, machine);
    }
    instructions += arithmetic + memory > before;
  }
  waits += node.kind == Node::Loop ? Machine::kLoopStepSlots : 0;
  double chain = countChainedOps(node) * machine.getLatencySlots();
  return Slots::issue(arithmetic, memory,
                      std::max(chain, instructions * Machine::kDecodeSlots)) +
         Slots::wait(waits);
}

//===----------------------------------------------------------------------===//
// Running the loop control
//===----------------------------------------------------------------------===//

/// Returns the slots of one trip through `node`, which stands for `weight`.
Slots LoweredCounter::runTrip(Node &node, Addresses &frame, int64_t trip,
                              double weight, double samples) {
  node.trips += weight;
  Slots total = node.scalar;
  if (!node.isLowered)
    gap = Count::unknown("a branch is not lowered");
  if (++runs > kMaxRuns)
    gap = Count::unknown("a size changes in too many iterations");
  if (node.children.empty() || !gap.isNumber())
    return total;
  enter(node, frame, trip, [&](Addresses &inner) {
    for (ArrayRef<Node *> rest = node.children; !rest.empty();) {
      Node *child = rest.front();
      ArrayRef<Node *> sides = rest.take_front(
          child->kind == Node::Side ? child->op->getNumRegions() : 1);
      rest = rest.drop_front(sides.size());
      for (Node *side : sides)
        side->entries += weight;
      if (child->kind == Node::Side)
        child = chooseSide(sides, inner, samples);
      total = total + (child->kind == Node::Loop
                           ? runLoop(*child, inner, weight, samples)
                           : runTrip(*child, inner, 0, weight, samples));
    }
  });
  return total;
}

/// The side that the condition picks, or else the dearest.
Node *LoweredCounter::chooseSide(ArrayRef<Node *> sides, Addresses &frame,
                                 double samples) {
  if (auto branch = dyn_cast<scf::IfOp>(sides[0]->op))
    if (Count holds = frame.sizes.integer(branch.getCondition());
        holds.isNumber())
      return sides[holds.is(0)];
  auto slots = llvm::map_to_vector(sides, [&](Node *side) {
    return runTrip(*side, frame, 0, /*weight=*/0, samples).elapsed;
  });
  return sides[llvm::max_element(slots) - slots.begin()];
}

Slots LoweredCounter::runLoop(Node &node, Addresses &frame, double weight,
                              double samples) {
  Count count = frame.sizes.getAxes(node.op)[node.position].trips;
  if (!count.isNumber())
    gap = count;
  if (!gap.isNumber() || count.is(0))
    return {};
  int64_t trips = *count;
  // Each trip of a kernel's `forall` has a thread. Others share what is left.
  double team = 1;
  if (!isa<scf::ForOp, affine::AffineForOp>(node.op))
    team =
        node.op->getParentOfType<FunctionOpInterface>()->hasAttr("ridge.kernel")
            ? trips
            : std::clamp<double>(threads / working, 1, trips);
  llvm::SaveAndRestore withTeam(working, working * std::floor(team));
  team = std::floor(team);
  tree.loops[node.index].threads = team;
  tree.demand.threads = std::max<int64_t>(tree.demand.threads, working);
  if (team > 1 && team == working)
    tree.demand.fixedSeconds += weight * machine.forkJoinSeconds;

  // Samples lie symmetrically, so that a count which grows linearly is exact.
  SmallVector<std::pair<int64_t, double>> chosen;
  int64_t between = trips - 2;
  int64_t pairs = std::max(
      1.0, std::pow(samples, 1.0 / std::max(1, node.controlDepth)) / 2);
  if (!node.controls) {
    chosen = {{0, trips}};
  } else if (between <= 2 * pairs) {
    for (int64_t trip = 0; trip < trips; ++trip)
      chosen.emplace_back(trip, 1);
  } else {
    chosen = {{0, 1}, {trips - 1, 1}};
    double share = between / (2.0 * pairs);
    for (int64_t pair = 0; pair < pairs; ++pair) {
      int64_t trip = 1 + int64_t((pair + 0.5) * share);
      chosen.append({{trip, share}, {trips - 1 - trip, share}});
    }
  }
  Slots total, busiest;
  for (auto [trip, share] : chosen) {
    Slots one =
        runTrip(node, frame, trip, weight * share, samples / chosen.size());
    total = total + one * share;
    busiest = one.elapsed > busiest.elapsed ? one : busiest;
  }
  if (team == trips)
    total = busiest;
  else if (team > 1)
    total = total * (std::ceil(trips / team) / trips);
  else if (int64_t vectors = trips / node.lanes; node.lanes > 1)
    total = node.vector * vectors + node.scalar * (trips % node.lanes);
  return total + Slots::wait(machine.getLatencySlots());
}

/// Adds what the code reads and writes, by the values that its function knows.
void LoweredCounter::addUses(OpWork &work, Addresses &frame) {
  DenseMap<Value, Value> resultIn;
  auto noteResults = [&](Addresses &where, ValueRange values) {
    for (auto [value, result] : llvm::zip(values, root->getResults()))
      if (isBuffer(value))
        resultIn[where.locate(value).storage] = result;
  };
  if (isa<CallOpInterface>(root))
    enter(nodes[1], frame, 0, [&](Addresses &callee) {
      noteResults(callee, nodes[1].body->back().getOperands());
    });
  else
    noteResults(frame, root->getResults());

  for (auto [index, storage] : llvm::enumerate(storages)) {
    Operation *maker = storage.getDefiningOp();
    bool isOwn = loopOf.contains(Value(storage).getParentBlock()) && maker &&
                 !isa<memref::GetGlobalOp>(maker) &&
                 !maker->hasTrait<OpTrait::ConstantLike>();
    if (isOwn && std::isfinite(tree.buffers[index].bytes))
      work.allocatedBytes += tree.buffers[index].bytes;
    if (isOwn && !resultIn.contains(storage))
      continue;
    for (bool isWrite : {false, true}) {
      Value value = isWrite ? resultIn.lookup_or(storage, storage) : storage;
      Count elements = Count::fromReal(std::round(
          tree.countBytes(index, isWrite) / *bytesPerElement(value.getType())));
      // Partial sums that are read back are no input.
      if (elements.is(0) ||
          (!isWrite && (isOwn || isa_and_nonnull<tensor::EmptyOp>(maker))))
        continue;
      if (tree.buffers[index].use < 0)
        tree.buffers[index].use = work.uses.size();
      isWrite ? work.write(value, elements) : work.read(value, elements);
    }
  }
}

std::optional<OpWork> LoweredCounter::count(SizeEvaluator &sizes) {
  Node &top = add(nullptr, Node::Plain, root, 0);
  if (!read(root, top))
    return std::nullopt;
  for (Node &node : llvm::reverse(nodes)) {
    for (Node *child : node.children)
      node.controlDepth = std::max(node.controlDepth, child->controlDepth);
    node.controlDepth += node.controls;
  }
  Addresses frame(sizes);
  probe(top, frame, nullptr, 0);
  for (Node &node : nodes) {
    // The accesses of a side that is not lowered have not been evaluated.
    if (!node.accesses.empty() &&
        tree.accesses[node.accesses.front().second].buffer < 0)
      continue;
    node.scalar = getSlots(node, 1);
    node.lanes = findLanes(node);
    node.vector = getSlots(node, node.lanes);
  }
  top.entries = 1;
  tree.demand.slots = runTrip(top, frame, 0, 1, kSamples);

  OpWork work;
  if (!gap.isNumber()) {
    for (const auto &field : kCountFields)
      work.counts.*field.second = gap;
    return work;
  }
  for (auto [node, loop] : llvm::zip_equal(nodes, tree.loops)) {
    loop.trips = node.entries ? node.trips / node.entries : 0;
    work.compute(node.mix, Count::fromReal(std::round(node.trips)));
  }
  addUses(work, frame);
  if (isa<CallOpInterface>(root))
    work.body = SymbolTable::getSymbolName(nodes[1].body->getParentOp());
  work.code = std::make_shared<LoopTree>(std::move(tree));
  return work;
}

std::optional<OpWork> cost::countLowered(Operation *op, SizeEvaluator &sizes,
                                         const RooflineModel &model) {
  return LoweredCounter(op, model).count(sizes);
}

RooflineTime cost::predictLowered(const OpWork &work, const Step &step,
                                  const Machine &machine) {
  Demand demand = work.code->getDemand(
      machine, llvm::map_to_vector(step.touches, [](const Touch &touch) {
        return touch.reuseDistanceBytes;
      }));
  demand.freshBytes = step.freshBytes / std::max(1.0, step.executions);
  RooflineTime time = predict(demand, machine);
  // A report shows what comes from each level or beyond it.
  for (unsigned level = machine.caches.size(); level-- > 0;)
    time.levelBytes[level] += time.levelBytes[level + 1];
  time.levelBytes[0] = std::max(time.levelBytes[0], work.counts.bytes());
  return time;
}
