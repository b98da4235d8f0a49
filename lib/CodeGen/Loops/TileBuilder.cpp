// Builds scf loops over tiles of static size, and the ops on one tile.
//
// A vectorizer needs static shapes, so remainders are peeled. A loop of 100 in
// tiles of 16 becomes a loop over six whole tiles, and one tile of 4. If the
// extent is dynamic, the loop over whole tiles is followed by loops in tiles of
// 8, 4, 2 and 1, each of which runs at most once.
//
// LLVM makes scalars of a vector that a loop carries, unless its length is a
// power of two. So where a tile has sums, a remainder of 13 along the vectors
// becomes tiles of 8, 4 and 1.

#include "TileBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge::tiling;
using namespace ridge::tiling::loops;

int Array::getAxis(unsigned loop) const {
  int axis = subscript.size() - 1;
  while (axis >= 0 && !subscript[axis].coefficients[loop])
    --axis;
  return axis;
}

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

/// Only tensors are carried through loops and branches.
static Values getTensors(const Values &values) {
  return llvm::to_vector(llvm::make_filter_range(values, isTensor));
}

static Values replaceTensors(Values values, ValueRange tensors) {
  auto next = tensors.begin();
  for (Value &value : values)
    if (isTensor(value))
      value = *next++;
  return values;
}

TileBuilder::TileBuilder(Location loc, Operation *op)
    : ImplicitLocOpBuilder(loc, op) {
  if (op->getNumResults())
    return;
  // Stack memory that is taken in a loop is not given back until the function
  // returns, but each thread needs its own.
  Operation *scope = op->getParentOp();
  while (!isa<FunctionOpInterface, scf::ForallOp, scf::ParallelOp>(scope) &&
         (isa<LoopLikeOpInterface>(scope) ||
          isa_and_nonnull<scf::SCFDialect, affine::AffineDialect>(
              scope->getDialect())))
    scope = scope->getParentOp();
  for (Region &region : scope->getRegions())
    if (region.findAncestorOpInRegion(*op))
      stackFrame = &region.front();
}

Value TileBuilder::materialize(OpFoldResult index) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), index);
}

OpFoldResult TileBuilder::compute(AffineExpr expr,
                                  ArrayRef<OpFoldResult> operands) {
  return affine::makeComposedFoldedAffineApply(
      *this, getLoc(), AffineMap::get(operands.size(), 0, expr), operands);
}

OpFoldResult TileBuilder::compute(const LinearIndex &index,
                                  ArrayRef<OpFoldResult> position) {
  AffineExpr expr = getAffineConstantExpr(index.offset);
  for (size_t d = 0; d < position.size(); ++d)
    expr = expr + getAffineDimExpr(d) * index.coefficients[d];
  return compute(expr, position);
}

OpFoldResult TileBuilder::min(OpFoldResult a, OpFoldResult b) {
  return affine::makeComposedFoldedAffineMin(*this, getLoc(),
                                             getMultiDimIdentityMap(2), {a, b});
}

Span TileBuilder::getRange(OpFoldResult extent) {
  // Every size divides 0.
  return {getIndexAttr(0), extent, extent, /*grain=*/0};
}

Tile TileBuilder::getFirstTile(unsigned numLoops) {
  return {Indices(numLoops, getIndexAttr(0)),
          SmallVector<int64_t>(numLoops, 1)};
}

Values TileBuilder::loop(OpFoldResult begin, OpFoldResult end, int64_t step,
                         Values carried, LoopBody body) {
  auto first = getConstantIntValue(begin), last = getConstantIntValue(end);
  if (first && last && *last - *first <= step)
    return *last <= *first ? carried : body(begin, carried);
  Value lower = materialize(begin), upper = materialize(end);
  auto loop = scf::ForOp::create(
      *this, lower, upper, materialize(getIndexAttr(step)), getTensors(carried),
      [](OpBuilder &, Location, Value, ValueRange) {});
  InsertionGuard guard(*this);
  setInsertionPointToStart(loop.getBody());
  Values inside = replaceTensors(carried, loop.getRegionIterArgs());
  scf::YieldOp::create(*this, getTensors(body(loop.getInductionVar(), inside)));
  return replaceTensors(carried, loop.getResults());
}

Values TileBuilder::choose(Value condition, Values carried, Branch whenTrue,
                           Branch whenFalse) {
  Values tensors = getTensors(carried);
  auto branch = scf::IfOp::create(*this, ValueRange(tensors).getTypes(),
                                  condition, /*addThenBlock=*/true,
                                  /*addElseBlock=*/true);
  InsertionGuard guard(*this);
  setInsertionPointToStart(branch.thenBlock());
  scf::YieldOp::create(*this, getTensors(whenTrue()));
  setInsertionPointToStart(branch.elseBlock());
  scf::YieldOp::create(*this, getTensors(whenFalse()));
  return replaceTensors(carried, branch.getResults());
}

/// The sizes of tile that cover `range`, largest first.
static SmallVector<int64_t> getPieces(const Span &range, int64_t size,
                                      bool isVectorLoop, bool hasSums) {
  SmallVector<int64_t> pieces = {size};
  std::optional<int64_t> extent = getConstantIntValue(range.extent);
  if (extent && range.grain % size == 0) {
    for (int64_t left = *extent % size; left; left -= pieces.back())
      pieces.push_back(isVectorLoop && hasSums ? llvm::bit_floor<uint64_t>(left)
                                               : left);
    return pieces;
  }
  // The shapes of all loops multiply, so only vectors get every power of two.
  if (isVectorLoop)
    while (pieces.back() > 2)
      pieces.push_back(llvm::bit_floor<uint64_t>(pieces.back() - 1));
  else if (size >= 4)
    pieces.push_back(size / 2);
  if (size > 1)
    pieces.push_back(1);
  return pieces;
}

Values TileBuilder::forEachTile(Tile outer, ArrayRef<int64_t> loops,
                                ArrayRef<Span> ranges, ArrayRef<int64_t> sizes,
                                Values carried, TileBody body) {
  if (loops.empty())
    return body(outer, carried);
  int64_t d = loops.front();
  const Span &range = ranges[d];
  AffineExpr from = getAffineDimExpr(0), to = getAffineDimExpr(1);
  OpFoldResult begin = range.begin;
  SmallVector<int64_t> pieces =
      getPieces(range, sizes[d], d == vectorLoop, hasSums);
  for (int64_t piece : pieces) {
    OpFoldResult end =
        piece == pieces.back()
            ? range.end
            : compute(to - (to - from) % piece, {begin, range.end});
    // A tile that is larger than its operands would be no valid slice.
    if (piece <= getConstantIntValue(range.extent).value_or(piece))
      carried =
          loop(begin, end, piece, carried, [&](OpFoldResult at, Values inside) {
            outer.position[d] = at;
            outer.sizes[d] = piece;
            return forEachTile(outer, loops.drop_front(), ranges, sizes, inside,
                               body);
          });
    begin = end;
  }
  return carried;
}

Slice TileBuilder::allocate(const Tile &tile, ArrayRef<int64_t> loops,
                            Type elementType) {
  Slice slice;
  SmallVector<int64_t> shape;
  for (int64_t d : loops)
    if (tile.sizes[d] > 1) {
      slice.loops.push_back(d);
      shape.push_back(tile.sizes[d]);
    }
  if (!stackFrame) {
    slice.value = tensor::EmptyOp::create(*this, shape, elementType);
    return slice;
  }
  InsertionGuard guard(*this);
  setInsertionPointToStart(stackFrame);
  slice.value =
      memref::AllocaOp::create(*this, MemRefType::get(shape, elementType));
  return slice;
}

/// The elements of a view that a tile touches, axis by axis.
struct TileBuilder::Box {
  Indices offsets, sizes, strides;
  SmallVector<int64_t> loops;

  bool hasLoop(size_t axis) const { return loops[axis] < kMaxLoops; }
};

TileBuilder::Box TileBuilder::getBox(const Array &view, const Tile &tile,
                                     int keptLoop) {
  Indices position = tile.position;
  AffineExpr first = getAffineDimExpr(0), second = getAffineDimExpr(1);
  for (auto [at, origin] : llvm::zip(position, view.origin))
    at = compute(first - second, {at, origin});
  size_t rank = view.subscript.size();
  Box box{{}, Indices(rank, getIndexAttr(1)), Indices(rank, getIndexAttr(1))};
  for (auto [axis, index] : llvm::enumerate(view.subscript)) {
    OpFoldResult offset = compute(index, position);
    if (has(index.getLoops(), view.panelLoop)) {
      int64_t width = cast<ShapedType>(view.buffer.getType()).getShape().back();
      offset = compute(axis + 1 == rank ? first % width : first.floorDiv(width),
                       offset);
    }
    box.offsets.push_back(offset);
    box.loops.push_back(kMaxLoops + axis);
  }
  for (int d = 0, e = tile.sizes.size(); d < e; ++d) {
    int axis = view.getAxis(d);
    if (axis < 0 || (tile.sizes[d] == 1 && d != keptLoop))
      continue;
    int64_t stride = view.subscript[axis].coefficients[d];
    assert(!box.hasLoop(axis) && stride > 0 && "the tile is a slice");
    box.loops[axis] = d;
    box.sizes[axis] = getIndexAttr(tile.sizes[d]);
    box.strides[axis] = getIndexAttr(stride);
  }
  return box;
}

Slice TileBuilder::extract(const Array &view, const Box &box,
                           function_ref<bool(size_t)> keepsAxis) {
  Slice slice;
  SmallVector<int64_t> shape;
  for (auto [axis, size] : llvm::enumerate(box.sizes))
    if (keepsAxis(axis)) {
      shape.push_back(*getConstantIntValue(size));
      slice.loops.push_back(box.loops[axis]);
    }
  if (auto type = dyn_cast<MemRefType>(view.buffer.getType()))
    slice.value = memref::SubViewOp::create(
        *this,
        memref::SubViewOp::inferRankReducedResultType(shape, type, box.offsets,
                                                      box.sizes, box.strides),
        view.buffer, box.offsets, box.sizes, box.strides);
  else
    slice.value = tensor::ExtractSliceOp::create(
        *this, RankedTensorType::get(shape, getElementTypeOrSelf(view.buffer)),
        view.buffer, box.offsets, box.sizes, box.strides);
  return slice;
}

Slice TileBuilder::read(const Array &view, const Tile &tile, int keptLoop) {
  Box box = getBox(view, tile, keptLoop);
  auto hasLoop = [&](size_t axis) { return box.hasLoop(axis); };
  if (llvm::any_of(llvm::seq(box.loops.size()), hasLoop))
    return extract(view, box, hasLoop);
  Values at = getValueOrCreateConstantIndexOp(*this, getLoc(), box.offsets);
  if (isTensor(view.buffer))
    return {tensor::ExtractOp::create(*this, view.buffer, at)};
  return {memref::LoadOp::create(*this, view.buffer, at)};
}

Slice TileBuilder::getDestination(const Array &view, const Tile &tile) {
  Box box = getBox(view, tile, /*keptLoop=*/-1);
  // Upstream's vectorizer writes an inserted slice along the last axes,
  // whatever the op says. So only leading axes may be dropped.
  size_t first = 0;
  while (first < box.loops.size() && !box.hasLoop(first))
    ++first;
  return extract(view, box, [&](size_t axis) { return axis >= first; });
}

Value TileBuilder::write(Value written, const Array &view, const Tile &tile) {
  if (!isTensor(view.buffer))
    return view.buffer;
  Box box = getBox(view, tile, /*keptLoop=*/-1);
  assert(areAllConstantIntValue(box.strides, 1) &&
         "upstream's vectorizer ignores the strides of an insertion");
  return tensor::InsertSliceOp::create(*this, written, view.buffer, box.offsets,
                                       box.sizes, box.strides);
}

GenericBuilder::GenericBuilder(TileBuilder &b, ArrayRef<Slice> outputs)
    : body(b.getLoc(), b.getContext()), b(b), block(std::make_unique<Block>()),
      outputs(outputs), loops(outputs.front().loops) {
  for (const Slice &output : outputs)
    block->addArgument(getElementTypeOrSelf(output.value), b.getLoc());
  body.setInsertionPointToEnd(block.get());
}

Value GenericBuilder::read(const Slice &input) {
  if (!isa<ShapedType>(input.value.getType()))
    return input.value;
  for (int64_t d : input.loops)
    if (!llvm::is_contained(loops, d))
      loops.push_back(d);
  inputs.push_back(input);
  return block->insertArgument(inputs.size() - 1,
                               getElementTypeOrSelf(input.value), b.getLoc());
}

Value GenericBuilder::readOutput(unsigned position) {
  return block->getArgument(inputs.size() + position);
}

Value GenericBuilder::getOffset(int64_t loop) {
  const auto *found = llvm::find(loops, loop);
  if (found == loops.end())
    return {};
  return linalg::IndexOp::create(body, found - loops.begin());
}

Values GenericBuilder::finish(ValueRange yielded) {
  linalg::YieldOp::create(body, yielded);
  SmallVector<AffineMap> maps;
  auto addMaps = [&](ArrayRef<Slice> slices) {
    Values values;
    for (const Slice &slice : slices) {
      auto results = llvm::map_to_vector(slice.loops, [&](int64_t d) {
        return b.getAffineDimExpr(llvm::find(loops, d) - loops.begin());
      });
      maps.push_back(AffineMap::get(loops.size(), 0, results, b.getContext()));
      values.push_back(slice.value);
    }
    return values;
  };
  Values ins = addMaps(inputs), outs = addMaps(outputs);
  SmallVector<utils::IteratorType> kinds(outputs.front().loops.size(),
                                         utils::IteratorType::parallel);
  kinds.resize(loops.size(), utils::IteratorType::reduction);
  Values tensors = getTensors(outs);
  auto op = linalg::GenericOp::create(b, ValueRange(tensors).getTypes(), ins,
                                      outs, maps, kinds);
  op.getRegion().push_back(block.release());
  return replaceTensors(outs, op.getResults());
}

Value loops::fill(TileBuilder &b, const Slice &slice, Value scalar) {
  auto op = linalg::FillOp::create(b, scalar, slice.value);
  return replaceTensors({slice.value}, op.getResults()).front();
}
