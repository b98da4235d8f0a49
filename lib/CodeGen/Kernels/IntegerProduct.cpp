// The micro-kernel that multiplies lanes of integers, and the way to it.
//
//   sums = 0
//   for k in lanes: sums[i][j] += dot(broadcast(X[i][k]), W[k][j])
//   totals = initial + sums - zero * (the sum of each channel's weights)
//
// If floats were rounded, each row has its own zero, and what is added to
// `initial` is first multiplied by the scales of the row and of the channel.
// The epilogue then runs as in any kernel.

#include "CodedPanels.h"
#include "DotProducts.h"
#include "IntegerLanes.h"
#include "Packing.h"
#include "Planning/Kernels/Factors.h"
#include "RegisterTile.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// Emits the sums of one register tile.
class IntegerProduct {
public:
  using Values = SmallVector<Value>;

  IntegerProduct(const KernelContext &context, const Frame &tile);
  Values emit(ValueRange initial);

private:
  Values step(const Frame &frame, const View &weights, ValueRange before);
  void addRests(Index panel, int64_t vector, Values &sums);
  Values finish(Index panel, ValueRange initial, ValueRange sums);
  Values finishRounded(Index panel, ValueRange initial, ValueRange sums);
  /// A view whose vectors for this tile follow each other from `start`.
  View viewVectors(Index start) const;
  Index loadIndex(Index at);

  const KernelContext &context;
  KernelBuilder &b;
  const Frame &tile;
  IntegerPlan plan;
  const View &panels;
  VectorType integers;
  LoopMask parallel;
  SmallVector<int64_t> reductionLoops;
};
} // namespace

IntegerProduct::IntegerProduct(const KernelContext &context, const Frame &tile)
    : context(context), b(context.b), tile(tile),
      plan(context.kernel, context.nest, context.schedule, context.machine),
      panels(context.views[plan.weights]),
      integers(VectorType::get(plan.lanes, b.getI32Type())),
      parallel(context.nest.getParallelLoops()),
      reductionLoops(
          llvm::filter_to_vector(context.schedule.order, [&](int64_t d) {
            return !has(parallel, d);
          })) {}

IntegerProduct::Values IntegerProduct::step(const Frame &frame,
                                            const View &weights,
                                            ValueRange before) {
  // The shorter side of the tile runs fastest, since its operands stay live.
  auto order = llvm::to_vector(llvm::seq<int64_t>(frame.copies.size()));
  llvm::stable_sort(order, [&](int64_t x, int64_t y) {
    return std::pair(has(parallel, x), -frame.copies[x]) <
           std::pair(has(parallel, y), -frame.copies[y]);
  });
  TileMemory memory(b, frame, context.machine);
  DenseMap<std::pair<const View *, int64_t>, Value> loaded;
  auto load = [&](const View &view, const Point &point) {
    Value &known =
        loaded[{&view, frame.getNumber(point, view.access.getLoops())}];
    if (!known)
      known = b.createOrFold<vector::BroadcastOp>(integers,
                                                  memory.load(view, point));
    return known;
  };
  Values sums = before;
  frame.forEachPoint(order, [&](const Point &point) {
    Value &sum = sums[frame.getNumber(point, parallel)];
    Value left = load(context.views[plan.activations], point);
    sum = addDotProducts(b, plan.unit, plan.stepsPerLane, sum, left,
                         load(weights, point));
  });
  return sums;
}

View IntegerProduct::viewVectors(Index start) const {
  View view = panels;
  view.offset = start;
  view.panelStride = 0;
  llvm::fill(view.strides, Index(0));
  view.strides[plan.channels] = 1;
  return view;
}

Index IntegerProduct::loadIndex(Index at) {
  return arith::IndexCastOp::create(
             b, b.getIndexType(),
             memref::LoadOp::create(b, panels.memref, b.value(at)))
      .getResult();
}

/// Updates the `sums` of one `vector` of the tile; see IntegerPlan.
void IntegerProduct::addRests(Index panel, int64_t vector, Values &sums) {
  Frame column = tile;
  column.copies[plan.channels] = 1;
  SmallVector<Value *> own;
  column.forEachPoint(parallel, [&](Point point) {
    point[plan.channels] = vector;
    own.push_back(&sums[tile.getNumber(point, parallel)]);
  });
  llvm::sort(own);
  auto addRest = [&](Index rest, ValueRange before) {
    Index start = b.add(b.mul(rest, 2 * plan.lanes), plan.getRestsStart());
    Index number = loadIndex(start);
    for (int64_t d : llvm::reverse(reductionLoops)) {
      Index outer = b.div(number, plan.extents[d]);
      column.position[d] = b.sub(number, b.mul(outer, plan.extents[d]));
      number = outer;
    }
    return step(column, viewVectors(b.add(start, plan.lanes)), before);
  };
  Index index = b.add(b.mul(panel, plan.width / plan.lanes),
                      plan.getRestIndexStart() + vector);
  Index first = loadIndex(index), end = loadIndex(b.add(index, 1));
  Values after =
      b.loop(first, end, 1, Values(llvm::make_pointee_range(own)), addRest);
  for (auto [sum, value] : llvm::zip_equal(own, after))
    *sum = value;
}

IntegerProduct::Values IntegerProduct::finish(Index panel, ValueRange initial,
                                              ValueRange sums) {
  BodyEmitter body(context, tile);
  View channels =
      viewVectors(b.add(b.mul(panel, plan.width), plan.getChannelsStart()));
  Value zero = splat(b, integers, plan.bias);
  if (plan.isKnown)
    if (int node = getIntegerFactor(context.kernel, plan.activations).zero;
        node >= 0)
      zero = b.createOrFold<arith::AddIOp>(
          body.getSpread(node, Point(tile.copies.size()), parallel), zero);

  Values totals = sums;
  tile.forEachPoint(parallel, [&](const Point &point) {
    int64_t number = tile.getNumber(point, parallel);
    Value &total = totals[number];
    Value channel = plan.isKnown ? body.memory.load(channels, point) : Value();
    total = b.createOrFold<arith::AddIOp>(total, initial[number]);
    if (channel)
      total = b.createOrFold<arith::SubIOp>(
          total, b.createOrFold<arith::MulIOp>(channel, zero));
  });
  return totals;
}

IntegerProduct::Values IntegerProduct::finishRounded(Index panel,
                                                     ValueRange initial,
                                                     ValueRange sums) {
  TileMemory memory(b, tile, context.machine);
  Index first = b.mul(panel, plan.width);
  View weightSums = viewVectors(b.add(first, plan.getChannelsStart())),
       scales = viewVectors(b.add(first, plan.getScalesStart())),
       rowOffsets = context.rowScales;
  rowOffsets.offset = b.add(rowOffsets.offset, 1);
  VectorType floats = integers.clone(b.getF32Type());

  Values totals = sums;
  tile.forEachPoint(parallel, [&](const Point &point) {
    auto loadOfRow = [&](const View &view) -> Value {
      return vector::BroadcastOp::create(b, floats, memory.load(view, point));
    };
    int64_t number = tile.getNumber(point, parallel);
    Value total = arith::SIToFPOp::create(b, floats, sums[number]);
    if (plan.stepsPerLane == 4)
      total = vector::FMAOp::create(
          b, arith::SIToFPOp::create(b, floats, memory.load(weightSums, point)),
          loadOfRow(rowOffsets), total);
    total = arith::MulFOp::create(
        b, total,
        arith::BitcastOp::create(b, floats, memory.load(scales, point)));
    totals[number] = vector::FMAOp::create(
        b, total, loadOfRow(context.rowScales), initial[number]);
  });
  return totals;
}

IntegerProduct::Values IntegerProduct::emit(ValueRange initial) {
  auto ranges = llvm::map_to_vector(plan.extents, [](int64_t extent) {
    return LoopRange{0, extent, extent};
  });
  // Prefetches follow the panels, so they too count the depth in lanes.
  LoopNest nest = context.nest;
  nest.loops[plan.depth].extent = plan.extents[plan.depth];
  KernelContext inLanes{b,
                        context.kernel,
                        nest,
                        context.schedule,
                        context.machine,
                        context.views};
  Values sums = emitFrameLoops(b, tile, reductionLoops, ranges,
                               Values(initial.size(), splat(b, integers, 0)),
                               [&](const Frame &frame, ValueRange before) {
                                 TileMemory memory(b, frame, context.machine);
                                 prefetchStreams(inLanes, frame, memory);
                                 return step(frame, panels, before);
                               });
  Index panel = b.div(TileMemory(b, tile, context.machine)
                          .getAddress(panels, Point(tile.copies.size())),
                      plan.steps * plan.width);
  if (plan.hasRests)
    for (int64_t vector : llvm::seq(tile.copies[plan.channels]))
      addRests(panel, vector, sums);
  return plan.rounds ? finishRounded(panel, initial, sums)
                     : finish(panel, initial, sums);
}

SmallVector<Value> tiling::multiplyIntegers(const KernelContext &context,
                                            const Frame &frame,
                                            ValueRange initial) {
  return IntegerProduct(context, frame).emit(initial);
}

void tiling::emitIntegerProduct(KernelContext &context,
                                ArrayRef<Index> extents) {
  IntegerPlan plan(context.kernel, context.nest, context.schedule,
                   context.machine);
  SmallVector<Index> inLanes(extents);
  inLanes[plan.depth] = plan.extents[plan.depth];
  if (View &weights = context.views[plan.weights]; plan.isKnown) {
    Value memref = weights.memref;
    Access lanes = weights.access;
    lanes.storage = {};
    lanes.elementBytes = lanes.widenedBytes = 4;
    layOutPanels(context, lanes, inLanes, plan.width, weights);
    weights.memref = memref;
  }
  emitStagedLoops(
      context, inLanes,
      [&](int operand, ArrayRef<Index> sizes) -> std::unique_ptr<Scratch> {
        if (operand == plan.activations)
          return makeActivationLanes(context, operand, sizes);
        if (operand == plan.weights && !plan.isKnown)
          return makeWeightLanes(context, operand, sizes);
        return nullptr;
      });
}
