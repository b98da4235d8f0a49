// Replaces the ops of planned kernels by small linalg ops in scf loops.
//
// The frame is that of Ridge's own kernels, from the outside in: threads, cache
// tiles, panels and register tiles. Only a register tile is ever sliced out of
// an operand. The loops around it carry the whole output, because a vectorizer
// that takes every op of static shape would make one huge vector of a cache
// tile. For the same reason, fills and copies into panels are loops too.

#include "LoopEmitter.h"

#include "CodeGen/Kernels/KernelCall.h"
#include "TileOps.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

#include <numeric>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using namespace ridge::tiling::loops;

namespace {
/// The tensor that holds each output so far, in the layout of the plan.
using StoredTensors = llvm::MapVector<Value, Value>;

class LoopEmitter {
public:
  LoopEmitter(const PlannedKernel &planned, const Machine &machine,
              ConstantPacker &packer, StoredTensors &stored);

  void emit();

private:
  struct TileLoop {
    int64_t loop, size;
  };
  /// An input that is packed at run time.
  struct Panels {
    unsigned input;
    Array source, packed;
    /// The number of tile loops around the point where it is filled.
    size_t depth;
  };

  Value findDestination(const Operand &output);
  Value createOutput(const Operand &output);
  Value fillBorder(const Operand &output, Value tensor);
  SmallVector<ReassociationIndices> collapse(Array &view);
  Array viewPanels(unsigned input);
  void addPanels(unsigned input, ArrayRef<OpFoldResult> sizes, size_t depth);
  void fillPanels(const Panels &panels);
  Values emitThreads(Values outputs);
  Values emitThread(Values outputs);
  Values emitFrom(size_t depth, Values outputs);

  const PlannedKernel &planned;
  const Kernel &kernel;
  const Schedule &schedule;
  const Machine &machine;
  ConstantPacker &packer;
  StoredTensors &stored;
  LoopNest nest;
  TileBuilder b;
  TileContext context;
  /// Of the loops as they are written.
  Indices extents;
  SmallVector<TileLoop> tileLoops;
  SmallVector<Panels, 2> panels;
};
} // namespace

static bool isOutput(const Operand &operand) {
  return operand.role == Access::Role::Output;
}

LoopEmitter::LoopEmitter(const PlannedKernel &planned, const Machine &machine,
                         ConstantPacker &packer, StoredTensors &stored)
    : planned(planned), kernel(planned.kernel),
      schedule(planned.choice.schedule), machine(machine), packer(packer),
      stored(stored), nest(planned.nest.collapse(schedule.collapsed)),
      b(kernel.root->getLoc(), kernel.last),
      context{b, kernel, nest, schedule} {
  b.vectorLoop = schedule.vectorLoop;
  b.hasSums = nest.accumulators && b.vectorLoop >= 0 &&
              !nest.loops[b.vectorLoop].isReduction;
  for (auto [loop, source] : llvm::zip(kernel.loops, kernel.extentSources))
    extents.push_back(loop.isDynamic
                          ? getAsOpFoldResult(getSize(
                                b, b.getLoc(), source.first, source.second))
                          : b.getIndexAttr(loop.extent));
  Indices collapsed = extents;
  for (unsigned d = 0; d < collapsed.size(); ++d) {
    if (has(schedule.collapsed, d)) {
      int inner = planned.nest.getNextLoop(d);
      collapsed[inner] =
          b.compute(b.getAffineDimExpr(0) * kernel.loops[inner].extent,
                    std::exchange(collapsed[d], b.getIndexAttr(1)));
    }
    context.ranges.push_back(b.getRange(collapsed[d]));
  }
}

static bool isReadOnlyArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return false;
  auto function =
      dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
  BoolAttr writable =
      function ? function.getArgAttrOfType<BoolAttr>(argument.getArgNumber(),
                                                     "bufferization.writable")
               : nullptr;
  return writable && !writable.getValue();
}

/// The tensor that the program has `output` written into, if writing it there
/// takes no copy and revives no fused op. Otherwise null.
Value LoopEmitter::findDestination(const Operand &output) {
  auto isMember = [&](Operation *op) {
    return op == kernel.root || llvm::is_contained(kernel.fused, op);
  };
  Value destination = output.value;
  while (auto op = destination.getDefiningOp<linalg::LinalgOp>()) {
    if (!isMember(op))
      break;
    destination = op.getTiedOpOperand(cast<OpResult>(destination))->get();
  }
  if (isReadOnlyArgument(destination) || !output.layout.empty() ||
      llvm::count_if(kernel.operands, isOutput) > 1 ||
      destination.getParentRegion() != kernel.last->getParentRegion() ||
      !llvm::all_of(destination.getUsers(), [&](Operation *user) {
        return isMember(user) || isa<tensor::DimOp>(user);
      }))
    return {};

  int updated = -1;
  for (auto [position, input] : llvm::enumerate(kernel.operands)) {
    if (input.value != destination || isOutput(input))
      continue;
    // The partial sums of a tiled reduction overwrite what the epilogue reads.
    if (input.role != Access::Role::Edge || input.constant ||
        !input.layout.empty() || input.subscript != output.subscript ||
        (schedule.splitsReduction(nest) &&
         reads(kernel, output.node, position)))
      return {};
    updated = position;
  }
  if (updated < 0 && !isa<BlockArgument>(destination) &&
      !destination.getDefiningOp<bufferization::ToTensorOp>())
    return {};
  context.updatedInput = updated;
  return stored.contains(destination) ? stored[destination] : destination;
}

Value LoopEmitter::fillBorder(const Operand &output, Value tensor) {
  ArrayRef<int64_t> shape = cast<ShapedType>(tensor.getType()).getShape();
  SmallVector<Span> box;
  SmallVector<Loop> loops;
  for (int64_t size : shape) {
    box.push_back(b.getRange(b.getIndexAttr(size)));
    loops.push_back({size});
  }
  auto order = llvm::to_vector(llvm::seq<int64_t>(shape.size()));
  SmallVector<int64_t> sizes(shape.size(), 1);
  if (!shape.empty() && !output.border.getType().isInteger(1))
    sizes.back() =
        machine.getLanes(8 * getElementBytes(output.border.getType()));
  Value border = arith::ConstantOp::create(b, output.border);
  Array view{tensor, getIdentity(loops)};
  auto fillTile = [&](const Tile &tile, Values carried) -> Values {
    Array to = view;
    to.buffer = carried.front();
    return {b.write(fill(b, b.getDestination(to, tile), border), to, tile)};
  };
  // Each axis has a slab on either side, and narrows those of the next ones.
  for (auto [axis, index] : llvm::enumerate(output.subscript)) {
    int64_t inside = 1;
    for (auto [loop, coefficient] : llvm::zip(kernel.loops, index.coefficients))
      inside += coefficient * (loop.extent - 1);
    auto narrow = [&, axis = axis](int64_t first, int64_t count) {
      view.subscript[axis].offset = first;
      box[axis] = b.getRange(b.getIndexAttr(count));
    };
    int64_t end = index.offset + inside;
    for (auto [first, count] : {std::pair(int64_t{0}, index.offset),
                                std::pair(end, shape[axis] - end)}) {
      narrow(first, count);
      if (count)
        tensor = b.forEachTile(b.getFirstTile(shape.size()), order, box, sizes,
                               {tensor}, fillTile)
                     .front();
    }
    narrow(index.offset, inside);
  }
  return tensor;
}

Value LoopEmitter::createOutput(const Operand &output) {
  auto type = dyn_cast<RankedTensorType>(output.getStoredType());
  if (!type)
    return output.value;
  if (Value destination = findDestination(output))
    return destination;
  Values sizes;
  for (auto [axis, written] : llvm::enumerate(output.subscript)) {
    if (!type.isDynamicDim(axis))
      continue;
    // One more than the index of the last iteration.
    LinearIndex index = written;
    index.offset = 1 - llvm::sum_of(index.coefficients);
    sizes.push_back(b.materialize(b.compute(index, extents)));
  }
  Value tensor = tensor::EmptyOp::create(b, type, sizes);
  return output.border ? fillBorder(output, tensor) : tensor;
}

/// Merges the axes of loops that the schedule collapses. Returns the groups of
/// axes, or none if nothing was merged.
SmallVector<ReassociationIndices> LoopEmitter::collapse(Array &view) {
  llvm::SmallBitVector joinsPrevious(view.subscript.size());
  for (unsigned d = 0; d < nest.loops.size(); ++d)
    if (has(schedule.collapsed, d) && view.getAxis(d) >= 0)
      joinsPrevious.set(view.getAxis(d) + 1,
                        view.getAxis(planned.nest.getNextLoop(d)) + 1);
  if (joinsPrevious.none())
    return {};
  ArrayRef<int64_t> shape = cast<ShapedType>(view.buffer.getType()).getShape();
  SmallVector<ReassociationIndices> groups;
  Subscript merged;
  for (auto [axis, written] : llvm::enumerate(view.subscript)) {
    LinearIndex index = written;
    if (joinsPrevious[axis])
      index.add(merged.pop_back_val(), shape[axis]);
    else
      groups.emplace_back();
    groups.back().push_back(axis);
    merged.push_back(index);
  }
  view = {tensor::CollapseShapeOp::create(b, view.buffer, groups), merged};
  return groups;
}

/// The view of `input`'s panels, still without their tensor.
Array LoopEmitter::viewPanels(unsigned input) {
  const Access &access = nest.accesses[input];
  Array view;
  view.panelLoop = getPanelLoop(access, nest, schedule);
  SmallVector<int64_t> axes = getPanelAxes(access, nest, schedule);
  axes.push_back(view.panelLoop);
  for (int64_t d : axes)
    view.subscript.emplace_back().coefficients[d] = 1;
  return view;
}

/// Makes room for the panels of one tile of `sizes`.
void LoopEmitter::addPanels(unsigned input, ArrayRef<OpFoldResult> sizes,
                            size_t depth) {
  const Access &access = nest.accesses[input];
  Array packed = viewPanels(input);
  int64_t width = schedule.registers[packed.panelLoop];
  Indices shape;
  for (int64_t d : getPanelAxes(access, nest, schedule))
    shape.push_back(
        d == packed.panelLoop
            ? b.compute(b.getAffineDimExpr(0).ceilDiv(width), sizes[d])
            : sizes[d]);
  // Filling panels that lie a power of two apart would thrash a few cache sets.
  if (std::optional<int64_t> steps = getConstantIntValue(shape.back());
      steps &&
      *steps * width * access.widenedBytes % Machine::kCrowdingBytes == 0)
    shape.back() = b.getIndexAttr(*steps + 1);
  shape.push_back(b.getIndexAttr(width));

  const Operand &operand = kernel.operands[input];
  packed.buffer = tensor::EmptyOp::create(
      b, shape,
      operand.node < 0 ? getElementTypeOrSelf(operand.value)
                       : kernel.nodes[operand.node].type);
  while (depth > 0 && !access.strides[tileLoops[depth - 1].loop])
    --depth;
  panels.push_back({input, context.views[input], packed, depth});
}

void LoopEmitter::fillPanels(const Panels &panels) {
  const Access &access = nest.accesses[panels.input];
  Array packed = panels.packed;
  for (const Span &range : context.ranges)
    packed.origin.push_back(range.begin);
  // Follow the source's order, since that is what misses the caches.
  SmallVector<int64_t> order = getPanelAxes(access, nest, schedule);
  llvm::stable_sort(order, [&](int64_t x, int64_t y) {
    return std::abs(access.strides[x]) > std::abs(access.strides[y]);
  });
  SmallVector<int64_t> sizes(nest.loops.size(), 1);
  sizes[packed.panelLoop] = schedule.registers[packed.panelLoop];
  // Rows that run along the reduction are transposed a block at a time.
  if (int64_t d = order.back(); nest.loops[d].isReduction &&
                                access.hasUnitStride(d) &&
                                nest.canTile(bit(d) | bit(packed.panelLoop)))
    sizes[d] = machine.getLanes(8 * access.widenedBytes);

  context.views[panels.input] = panels.source;
  auto copy = [&](const Tile &tile, Values carried) -> Values {
    packed.buffer = carried.front();
    return {emitPanelCopy(context, panels.input, packed, tile)};
  };
  packed.buffer = b.forEachTile(b.getFirstTile(sizes.size()), order,
                                context.ranges, sizes, {packed.buffer}, copy)
                      .front();
  context.views[panels.input] = packed;
}

Values LoopEmitter::emitFrom(size_t depth, Values outputs) {
  for (const Panels &input : panels)
    if (input.depth == depth)
      fillPanels(input);
  if (depth == tileLoops.size()) {
    auto order = llvm::filter_to_vector(
        schedule.order, [&](int64_t d) { return !nest.loops[d].isReduction; });
    return b.forEachTile(b.getFirstTile(nest.loops.size()), order,
                         context.ranges, schedule.registers, outputs,
                         [&](const Tile &tile, Values carried) {
                           return emitRegisterTile(context, tile, carried);
                         });
  }

  TileLoop tile = tileLoops[depth];
  const Loop &loop = nest.loops[tile.loop];
  Span outer = context.ranges[tile.loop];
  OpFoldResult end = outer.end;
  // A reduction with no steps must still write its outputs.
  if (loop.isReduction && loop.isDynamic)
    end = arith::MaxSIOp::create(b, b.materialize(end),
                                 b.materialize(b.getIndexAttr(1)))
              .getResult();
  auto emitTile = [&](OpFoldResult begin, Values carried) {
    int64_t grain = std::gcd(outer.grain, tile.size);
    OpFoldResult next = b.compute(b.getAffineDimExpr(0) + tile.size, begin);
    bool divides =
        grain == tile.size && !loop.isDynamic && loop.extent % tile.size == 0;
    llvm::SaveAndRestore range(
        context.ranges[tile.loop],
        {begin, divides ? next : b.min(next, outer.end), outer.extent, grain});
    llvm::SaveAndRestore first(context.isFirst), last(context.isLast);
    auto require = [&](Value &all, OpFoldResult x, OpFoldResult y) {
      Value equal = arith::CmpIOp::create(b, arith::CmpIPredicate::eq,
                                          b.materialize(x), b.materialize(y));
      all = all ? arith::AndIOp::create(b, all, equal) : equal;
    };
    if (loop.isReduction) {
      require(context.isFirst, begin, outer.begin);
      require(context.isLast, context.ranges[tile.loop].end, outer.end);
    }
    return emitFrom(depth + 1, carried);
  };
  return b.loop(outer.begin, end, tile.size, outputs, emitTile);
}

Values LoopEmitter::emitThread(Values outputs) {
  Indices outerSizes;
  for (const Span &range : context.ranges)
    outerSizes.push_back(range.extent);
  size_t outerLoops = 0;
  for (auto [level, sizes] : llvm::enumerate(schedule.tiles))
    for (int64_t d : schedule.order) {
      if (!sizes[d] ||
          (!nest.loops[d].isDynamic && sizes[d] >= nest.loops[d].extent))
        continue;
      tileLoops.push_back({d, sizes[d]});
      if (level == 0) {
        outerSizes[d] = b.getIndexAttr(sizes[d]);
        ++outerLoops;
      }
    }
  for (int64_t input :
       llvm::SetVector<int64_t>(llvm::from_range, schedule.packed))
    if (context.views[input].panelLoop < 0)
      addPanels(input, outerSizes, outerLoops);
  return emitFrom(0, outputs);
}

Values LoopEmitter::emitThreads(Values outputs) {
  Indices counts;
  SmallVector<unsigned> shared;
  for (auto [d, count] : llvm::enumerate(schedule.threads))
    if (count > 1) {
      shared.push_back(d);
      counts.push_back(b.getIndexAttr(count));
    }
  if (shared.empty())
    return emitThread(outputs);

  bool isOnTensors = !b.stackFrame;
  auto forall = scf::ForallOp::create(
      b, counts, isOnTensors ? outputs : Values(), /*mapping=*/std::nullopt);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(forall.getTerminator());
  AffineExpr x = b.getAffineDimExpr(0), y = b.getAffineDimExpr(1);
  for (auto [d, thread] : llvm::zip(shared, forall.getInductionVars())) {
    // Threads get whole register tiles, and the last one gets what is left.
    Span &range = context.ranges[d];
    int64_t size = schedule.registers[d];
    Value share = b.materialize(b.compute(
        x.ceilDiv(size).ceilDiv(schedule.threads[d]) * size, range.extent));
    Value begin = b.createOrFold<arith::MulIOp>(thread, share);
    range = {b.min(begin, range.extent),
             b.min(b.compute(x + y, {begin, share}), range.extent),
             range.extent, size};
  }
  if (!isOnTensors) {
    b.stackFrame = forall.getBody();
    return emitThread(outputs);
  }

  struct Part {
    Indices offsets, sizes, strides;
  };
  SmallVector<Part> parts;
  auto views = MutableArrayRef(context.views).take_back(outputs.size());
  for (auto [view, output, whole] :
       llvm::zip(views, outputs, forall.getRegionIterArgs())) {
    size_t rank = view.subscript.size();
    Part &part =
        parts.emplace_back(Part{Indices(rank, b.getIndexAttr(0)),
                                tensor::getMixedSizes(b, b.getLoc(), output),
                                Indices(rank, b.getIndexAttr(1))});
    view.origin = b.getFirstTile(nest.loops.size()).position;
    for (unsigned d : shared) {
      const Span &range = context.ranges[d];
      int axis = view.getAxis(d);
      LinearIndex &index = view.subscript[axis];
      int64_t stride = index.coefficients[d];
      part.offsets[axis] =
          b.compute(x * stride + std::exchange(index.offset, 0), range.begin);
      part.sizes[axis] = b.compute((y - x) * stride, {range.begin, range.end});
      view.origin[d] = range.begin;
    }
    output = tensor::ExtractSliceOp::create(b, whole, part.offsets, part.sizes,
                                            part.strides);
  }
  outputs = emitThread(outputs);
  b.setInsertionPointToEnd(forall.getTerminator().getBody());
  for (auto [part, output, whole] :
       llvm::zip(parts, outputs, forall.getRegionIterArgs()))
    tensor::ParallelInsertSliceOp::create(b, output, whole, part.offsets,
                                          part.sizes, part.strides);
  return forall.getResults();
}

void LoopEmitter::emit() {
  struct Result {
    const Operand &operand;
    Indices sizes;
    SmallVector<ReassociationIndices> groups;
  };
  SmallVector<Result, 1> results;
  Values outputs;
  for (auto [position, operand] : llvm::enumerate(kernel.operands)) {
    Array &view =
        context.views.emplace_back(Array{operand.value, operand.subscript});
    const Access &access = nest.accesses[position];
    if (isOutput(operand)) {
      view.buffer = createOutput(operand);
      if (isResult(operand))
        results.push_back({operand,
                           tensor::getMixedSizes(b, b.getLoc(), view.buffer),
                           collapse(view)});
      outputs.push_back(view.buffer);
    } else if (schedule.isPacked(position) && access.isConstant &&
               hasData(operand.constant->storage)) {
      view = viewPanels(position);
      view.buffer = arith::ConstantOp::create(
          b, packer.pack(operand, access, nest, schedule));
    } else {
      if (stored.contains(operand.value))
        view.buffer = stored[operand.value];
      collapse(view);
    }
  }
  outputs = emitThreads(outputs);
  for (auto [result, output] : llvm::zip(results, outputs))
    stored[result.operand.value] =
        result.groups.empty()
            ? output
            : tensor::ExpandShapeOp::create(b, result.operand.getStoredType(),
                                            output, result.groups,
                                            result.sizes);
}

void tiling::emitLoops(const KernelPlan &plan, const Machine &machine,
                       ConstantPacker &packer) {
  StoredTensors stored;
  for (const PlannedKernel &planned : plan.kernels)
    LoopEmitter(planned, machine, packer, stored).emit();
  // Only kernels read a tensor that is stored in another order.
  for (const PlannedKernel &planned : plan.kernels)
    for (const Operand &output : planned.kernel.operands)
      if (isResult(output) && output.layout.empty())
        Value(output.value).replaceAllUsesWith(stored[output.value]);
}
