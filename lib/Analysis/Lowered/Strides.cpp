// Finds how the addresses of lowered code move, by evaluating them.
//
// Each address is evaluated with all loops in their first trip, and again with
// one loop in its last. The difference, over the trips between, is its stride
// in that loop. So `a[100 * i + j]` of f32 has strides of 400 and 4 bytes.
//
// An address that depends on a loaded integer, as in `x[column[k]]`, is
// evaluated with 0 and with 1 for that integer, which gives the distance
// between the places that it chooses among. If the integers are a constant,
// the order in which they choose shows how soon a place is met again.

#include "CodeTree.h"

#include "Analysis/Cost/OpWork.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Node = CodeTree::Node;

// The longest run of coordinates that is read to see how they repeat.
static constexpr int64_t kMaxWindow = 1 << 18;

namespace {
struct StrideFinder {
  void probe(Node &node, Addresses &frame, const Node *moved, double trips);
  void probe(Operation *op, Node &node, Addresses &frame, const Node *moved,
             double trips);
  Value findLoaded(ValueRange values) const;
  void findScatter(LoopTree::Access &access, Value loaded, Addresses &frame);
  int getBuffer(const Addresses::View &view);

  CodeTree &code;
  double lineBytes;
  LoopTree &tree = code.model;
  /// By the array of coordinates, and the coordinates that share a line.
  DenseMap<std::pair<Value, int64_t>, LoopTree::Scatter> scatters{};
};
} // namespace

/// Only differences matter, so an offset that is not known counts as 0.
static double getConstantTerm(const Count &count) {
  auto range = count.interval([](StringRef) { return Count::Interval(); });
  return range ? range->first : 0;
}

int StrideFinder::getBuffer(const Addresses::View &view) {
  Count bytes = view.storedElements * bytesPerElement(view.storage.getType());
  if (code.storages.insert(view.storage))
    tree.buffers.push_back({bytes.isNumber() ? double(*bytes) : HUGE_VAL});
  return llvm::find(code.storages, view.storage) - code.storages.begin();
}

/// A loaded integer that one of `values` is computed from.
Value StrideFinder::findLoaded(ValueRange values) const {
  llvm::SetVector<Value> pending(values.begin(), values.end());
  for (size_t next = 0; next < pending.size(); ++next) {
    Operation *op = pending[next].getDefiningOp();
    if (!op || !code.nodeOf.contains(op->getBlock()) || isBuffer(pending[next]))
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

/// Known coordinates show how far they reach; others may reach anywhere.
void StrideFinder::findScatter(LoopTree::Access &access, Value loaded,
                               Addresses &frame) {
  double pitch = access.scatter.pitch;
  double places = tree.buffers[access.buffer].bytes / pitch;
  access.scatter.places = places;
  Value storage =
      loaded ? frame.locate(MemoryOp::get(loaded.getDefiningOp())->base).storage
             : Value();
  std::optional<IntegerArray> array =
      storage ? IntegerArray::get(storage) : std::nullopt;
  if (!array || !array->size)
    return;
  int64_t perLine = std::max(1.0, lineBytes / pitch);
  auto [known, isNew] = scatters.try_emplace({storage, perLine});
  LoopTree::Scatter &found = known->second;
  if (isNew) {
    // The start of a matrix is often unlike the rest.
    int64_t window = std::min(array->size, kMaxWindow);
    int64_t first = (array->size - window) / 2;
    DenseSet<uint64_t> lines;
    for (int64_t drawn = 1; drawn <= window; ++drawn) {
      int64_t place = (*array)[first + (window / 2 + drawn) % window];
      lines.insert(llvm::AbsoluteValue(place / perLine));
      if (llvm::isPowerOf2_64(drawn))
        found.distinct.push_back(lines.size());
    }
    for (int64_t index = 0; index < array->size; ++index)
      found.places = std::max(found.places, (*array)[index] + 1.0);
  }
  access.scatter = {std::min(found.places, places), pitch, found.distinct};
}

void StrideFinder::probe(Operation *op, Node &node, Addresses &frame,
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
  if (moved)
    return;
  double pitch = loaded ? std::abs(getAddress(1) - address) : 0;
  access.scatter.pitch = pitch ? pitch : elementBytes;
  findScatter(access, loaded, frame);
  access.scatterLoop =
      loaded ? code.nodeOf[loaded.getParentBlock()] : node.index;
}

/// Evaluates the addresses under `node`, with every loop in its first trip but
/// `moved`, which has gone on by `trips`.
void StrideFinder::probe(Node &node, Addresses &frame, const Node *moved,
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
  node.enter(frame, 0, visit);
  if (moved || node.kind != Node::Loop)
    return;
  tree.loops[node.index].isRagged = bool(findLoaded(node.op->getOperands()));
  moved = &node;
  trips = std::max(
      1.0,
      getConstantTerm(frame.sizes.getAxes(node.op)[node.position].trips) - 1);
  node.enter(frame, trips, visit);
}

void cost::findStrides(CodeTree &code, Addresses &frame,
                       const Machine &machine) {
  double lineBytes = machine.hasOnlyRates() ? 0 : machine.getLineBytes();
  StrideFinder{code, lineBytes}.probe(code.nodes.front(), frame,
                                      /*moved=*/nullptr, 0);
}
