// Emits the linalg ops of one register tile of a kernel.
//
// The sums live in a small tensor that the loops of the reduction carry, which
// a back end that hoists loop-invariant subsets keeps in registers. For a
// matmul with a bias and a ReLU:
//
//   %start = linalg.fill ins(%zero) outs(tensor<6x16xf32>)
//   %sums = scf.for %k ... iter_args(%sum = %start) {
//     linalg.generic ins(tensor<6x1xf32>, tensor<1x16xf32>) outs(%sum)
//   }
//   linalg.generic ins(%sums, tensor<16xf32>) outs(a slice of the result)
//
// A step of a product is a contraction, as here. Any other step is an
// elementwise update of the sums, which vectorizes whatever its body is and
// keeps the order of the reduction. If the vectors run along the reduction,
// each lane has a sum of its own, and one more op joins them.

#include "TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using namespace ridge::tiling::loops;

static Value createOp(ImplicitLocOpBuilder &b, OperationName name, Type type,
                      ValueRange inputs, Attribute attributes = {}) {
  OperationState state(b.getLoc(), name);
  state.addOperands(inputs);
  state.addTypes(type);
  if (attributes)
    state.addAttributes(cast<DictionaryAttr>(attributes).getValue());
  return b.OpBuilder::create(state)->getResult(0);
}

namespace {
/// A linalg.generic whose body is made of the kernel's nodes.
class NodeEmitter : public GenericBuilder {
public:
  NodeEmitter(TileContext &context, const Tile &tile, ArrayRef<Slice> outputs)
      : GenericBuilder(context.b, outputs), context(context), tile(tile) {}

  Value get(int position) {
    if (Value known = values.lookup(position))
      return known;
    Value value = emit(context.kernel.nodes[position]);
    return values[position] = value;
  }

  /// What the nodes of the kind Total stand for.
  ArrayRef<Slice> totals;
  /// The reduction loop of a contraction, or -1.
  int contractedLoop = -1;

private:
  Value emit(const Node &node);
  Value emitPosition(const LinearIndex &index);

  TileContext &context;
  const Tile &tile;
  DenseMap<int, Value> values;
};

class RegisterTile {
public:
  RegisterTile(TileContext &context, const Tile &tile);
  Values emit(Values outputs);

private:
  SmallVector<Slice> start();
  SmallVector<Slice> startLanes(const Tile &steps);
  int findContractedLoop() const;
  void step(MutableArrayRef<Slice> sums, const Tile &steps, int contractedLoop);
  void join(ArrayRef<Slice> lanes, MutableArrayRef<Slice> sums);
  void reduce(MutableArrayRef<Slice> sums);
  Value store(const Array &view, int node, ArrayRef<Slice> sums);

  TileContext &context;
  TileBuilder &b;
  const Kernel &kernel;
  const Tile &tile;
  /// The axes of the sums, with the vector loop last; and the other loops.
  SmallVector<int64_t> parallelLoops, reductionLoops;
};
} // namespace

Value NodeEmitter::emitPosition(const LinearIndex &index) {
  TileBuilder &b = context.b;
  Value position = b.materialize(b.compute(index, tile.position));
  for (auto [d, coefficient] : llvm::enumerate(index.coefficients))
    if (Value offset = coefficient ? getOffset(d) : Value()) {
      Value factor = b.materialize(b.getIndexAttr(coefficient));
      position = arith::AddIOp::create(
          body, position, arith::MulIOp::create(body, offset, factor));
    }
  return position;
}

Value NodeEmitter::emit(const Node &node) {
  switch (node.kind) {
  case Node::Load:
    return read(context.b.read(context.views[node.ref], tile, contractedLoop));
  case Node::Constant:
    return arith::ConstantOp::create(context.b,
                                     cast<TypedAttr>(node.attribute));
  case Node::Captured:
    return context.kernel.scalars[node.ref];
  case Node::Position:
    return emitPosition(context.kernel.indices[node.ref]);
  case Node::Partial:
    return readOutput(node.ref);
  case Node::Total:
    return read(totals[node.ref]);
  case Node::Inside:
  case Node::Assert:
    llvm_unreachable("only Ridge's own kernels have these");
  case Node::Fma:
  case Node::Compute:
    break;
  }
  Values inputs;
  for (int input : node.inputs)
    inputs.push_back(get(input));
  // Panels are widened as they are packed.
  if (inputs[0].getType() != context.kernel.nodes[node.inputs[0]].type)
    return inputs[0];
  if (node.kind == Node::Compute)
    return createOp(body, *node.name, node.type, inputs, node.attribute);
  auto contract = arith::FastMathFlags::contract;
  Value product = arith::MulFOp::create(body, inputs[0], inputs[1], contract);
  return arith::AddFOp::create(body, inputs[2], product, contract);
}

static Values getValues(ArrayRef<Slice> slices) {
  Values values;
  for (const Slice &slice : slices)
    values.push_back(slice.value);
  return values;
}

static void setValues(MutableArrayRef<Slice> slices, ArrayRef<Value> values) {
  for (auto [slice, value] : llvm::zip_equal(slices, values))
    slice.value = value;
}

RegisterTile::RegisterTile(TileContext &context, const Tile &tile)
    : context(context), b(context.b), kernel(context.kernel), tile(tile) {
  for (int64_t d : context.schedule.order)
    (context.nest.loops[d].isReduction ? reductionLoops : parallelLoops)
        .push_back(d);
  llvm::stable_sort(parallelLoops, [&](int64_t x, int64_t y) {
    return (x == b.vectorLoop) < (y == b.vectorLoop);
  });
}

/// The sums before this cache tile's part of the reduction.
SmallVector<Slice> RegisterTile::start() {
  SmallVector<Slice> sums;
  for (const Accumulator &accumulator : kernel.accumulators) {
    const Node &initial = kernel.nodes[accumulator.initial];
    Slice &sum =
        sums.emplace_back(b.allocate(tile, parallelLoops, initial.type));
    if (initial.kind == Node::Constant && !context.isFirst) {
      sum.value = fill(
          b, sum,
          arith::ConstantOp::create(b, cast<TypedAttr>(initial.attribute)));
      continue;
    }
    NodeEmitter op(context, tile, sum);
    Value value = op.get(accumulator.initial);
    // Between the tiles of a reduction, its sums rest in the output.
    if (context.isFirst &&
        (initial.kind != Node::Load || initial.ref != context.updatedInput))
      value =
          arith::SelectOp::create(op.body, context.isFirst, value,
                                  op.read(b.read(context.views.back(), tile)));
    sum.value = op.finish(value).front();
  }
  return sums;
}

/// A neutral sum for each lane of `steps`.
SmallVector<Slice> RegisterTile::startLanes(const Tile &steps) {
  SmallVector<int64_t> axes = parallelLoops;
  axes.push_back(b.vectorLoop);
  SmallVector<Slice> lanes;
  for (const Accumulator &accumulator : kernel.accumulators) {
    Slice &sum = lanes.emplace_back(
        b.allocate(steps, axes, accumulator.neutral.getType()));
    sum.value = fill(b, sum, arith::ConstantOp::create(b, accumulator.neutral));
  }
  return lanes;
}

/// The reduction loop along which a step is a product of two matrices, or -1.
int RegisterTile::findContractedLoop() const {
  auto axes = llvm::filter_to_vector(
      parallelLoops, [&](int64_t d) { return tile.sizes[d] > 1; });
  if (!context.nest.isFloatProduct || axes.size() != 2 ||
      llvm::is_contained(reductionLoops, b.vectorLoop))
    return -1;
  const Array &left = context.views[0], &right = context.views[1];
  auto isMatrix = [&](const Array &view, int64_t d) {
    int rows = view.getAxis(axes[0]), columns = view.getAxis(axes[1]);
    int depth = view.getAxis(d);
    return (rows < 0) != (columns < 0) && depth >= 0 && depth != rows &&
           depth != columns;
  };
  if ((left.getAxis(axes[0]) < 0) == (right.getAxis(axes[0]) < 0))
    return -1;
  for (int64_t d : llvm::reverse(reductionLoops))
    if (isMatrix(left, d) && isMatrix(right, d) && context.nest.canTile(bit(d)))
      return d;
  return -1;
}

void RegisterTile::step(MutableArrayRef<Slice> sums, const Tile &steps,
                        int contractedLoop) {
  NodeEmitter op(context, steps, sums);
  op.contractedLoop = contractedLoop;
  Values next;
  for (const Accumulator &accumulator : kernel.accumulators)
    next.push_back(op.get(accumulator.next));
  setValues(sums, op.finish(next));
}

/// Adds the sums of all lanes to `sums`.
void RegisterTile::join(ArrayRef<Slice> lanes, MutableArrayRef<Slice> sums) {
  for (auto [accumulator, parts, sum] :
       llvm::zip_equal(kernel.accumulators, lanes, sums)) {
    GenericBuilder op(b, sum);
    Value part = op.read(parts);
    sum.value = op.finish(createOp(op.body, *accumulator.combiner,
                                   part.getType(), {op.readOutput(0), part}))
                    .front();
  }
}

void RegisterTile::reduce(MutableArrayRef<Slice> sums) {
  // Unrolling is left to the back end, unless the step can be a contraction.
  int contractedLoop = findContractedLoop();
  SmallVector<int64_t> sizes = context.schedule.registers;
  for (int64_t d : reductionLoops)
    if (d != contractedLoop && d != b.vectorLoop)
      sizes[d] = 1;

  SmallVector<Slice> carried(sums);
  bool hasLanes = llvm::is_contained(reductionLoops, b.vectorLoop);
  if (hasLanes) {
    Tile whole = tile;
    whole.sizes[b.vectorLoop] = sizes[b.vectorLoop];
    carried.append(startLanes(whole));
  }
  auto totals = MutableArrayRef(carried).take_front(sums.size());
  auto lanes = MutableArrayRef(carried).drop_front(sums.size());
  auto emitSteps = [&](const Tile &steps, Values values) {
    setValues(carried, values);
    if (!hasLanes || steps.sizes[b.vectorLoop] == 1) {
      step(totals, steps, contractedLoop);
    } else if (steps.sizes[b.vectorLoop] == sizes[b.vectorLoop]) {
      step(lanes, steps, contractedLoop);
    } else {
      SmallVector<Slice> fewer = startLanes(steps);
      step(fewer, steps, contractedLoop);
      join(fewer, totals);
    }
    return getValues(carried);
  };
  setValues(carried, b.forEachTile(tile, reductionLoops, context.ranges, sizes,
                                   getValues(carried), emitSteps));
  if (hasLanes)
    join(lanes, totals);
  llvm::copy(totals, sums.begin());
}

/// Writes `node` to the tile of `view`; or the one sum, if `node` is -1.
Value RegisterTile::store(const Array &view, int node, ArrayRef<Slice> sums) {
  NodeEmitter op(context, tile, b.getDestination(view, tile));
  op.totals = sums;
  Value value = node < 0 ? op.read(sums.front()) : op.get(node);
  return b.write(op.finish(value).front(), view, tile);
}

Values RegisterTile::emit(Values outputs) {
  auto views = MutableArrayRef(context.views).take_back(outputs.size());
  for (auto [view, output] : llvm::zip_equal(views, outputs))
    view.buffer = output;
  if (context.updatedInput >= 0)
    context.views[context.updatedInput] = views.front();

  SmallVector<Slice> sums = start();
  if (!sums.empty())
    reduce(sums);
  auto finish = [&] {
    auto operands = ArrayRef(kernel.operands).take_back(outputs.size());
    // An output on a memref may be an input too, so none is written before all
    // are computed.
    bool isStaged = b.stackFrame && outputs.size() > 1;
    SmallVector<Slice> staged;
    if (isStaged)
      for (const Operand &operand : operands) {
        Slice &slice = staged.emplace_back(
            b.allocate(tile, parallelLoops, kernel.nodes[operand.node].type));
        NodeEmitter op(context, tile, slice);
        op.totals = sums;
        op.finish(op.get(operand.node));
      }
    Values results;
    for (auto [position, view] : llvm::enumerate(views))
      results.push_back(isStaged ? store(view, -1, staged[position])
                                 : store(view, operands[position].node, sums));
    return results;
  };
  if (!context.isLast ||
      kernel.nodes[kernel.operands.back().node].kind == Node::Total)
    return finish();
  return b.choose(context.isLast, outputs, finish, [&] {
    Values results = outputs;
    results.back() = store(views.back(), -1, sums);
    return results;
  });
}

Values loops::emitRegisterTile(TileContext &context, const Tile &tile,
                               Values outputs) {
  return RegisterTile(context, tile).emit(std::move(outputs));
}

Value loops::emitPanelCopy(TileContext &context, unsigned input,
                           const Array &panels, const Tile &tile) {
  TileBuilder &b = context.b;
  NodeEmitter op(context, tile, b.getDestination(panels, tile));
  int cast = context.kernel.operands[input].node;
  Value value =
      cast < 0 ? op.read(b.read(context.views[input], tile)) : op.get(cast);
  return b.write(op.finish(value).front(), panels, tile);
}

bool loops::reads(const Kernel &kernel, int node, int input) {
  // Each node comes after its inputs.
  llvm::BitVector isNeeded(node + 1);
  isNeeded.set(node);
  for (; node >= 0; node = isNeeded.find_prev(node)) {
    const Node &needed = kernel.nodes[node];
    if (needed.kind == Node::Load && needed.ref == input)
      return true;
    for (int from : needed.inputs)
      isNeeded.set(from);
  }
  return false;
}
