// Runs a convolution as Winograd's products; Model/Tiling/Winograd.cpp has the
// method.
//
// The products are an ordinary batched matmul, which the common frame runs on
// operands in scratch memory. This file fills and drains that memory:
//
//   for some tiles of the image:
//     transform their inputs                      // TransformedInputs::fill
//     for some output channels:
//       for each point: the micro-kernel
//       transform the sums, and run the epilogue  // TransformedSums::drain
//
// A tile at the far edge may reach beyond the image. It then reads the last row
// or column again, which only changes outputs that are not stored.

#include "AlgorithmEmitters.h"
#include "RegisterTile.h"
#include "WinogradTransforms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// The convolution as it is written.
struct Convolution {
  /// The first output of `tile` along each loop of the rows; 0 along others.
  SmallVector<Index, 8> locate(Index tile) const;
  Index countTiles(int loop) const {
    return written.b.ceilDiv(extents[loop], shape.getOutputs(loop));
  }

  const KernelContext &written;
  ArrayRef<Index> extents;
  WinogradShape shape;
};

/// A cache tile of an operand of the products. Outermost first, it is laid out
/// by point, by tile, along any other loops, and along `vectorLoop`.
class TileScratch : public Scratch {
public:
  TileScratch(KernelContext &product, unsigned operand, ArrayRef<Index> sizes,
              const Convolution &convolution, int vectorLoop);

protected:
  /// Gives the first outputs of a tile, and a frame for one vector of it.
  using Visitor = function_ref<void(ArrayRef<Index>, const Frame &)>;
  void moveTo(ArrayRef<LoopRange> ranges);
  void forEachVector(ArrayRef<LoopRange> ranges, Visitor visit);
  /// The scratch at one point.
  View atPoint(int64_t point) const;

  const Convolution &convolution;
  const WinogradShape &shape;
  int vectorLoop;
  int64_t lanes;
  /// From the tiles inwards.
  SmallVector<int64_t> loops;
};

struct TransformedInputs : TileScratch {
  using TileScratch::TileScratch;
  void fill(ArrayRef<LoopRange> ranges) override;
};

class TransformedSums : public TileScratch {
public:
  TransformedSums(KernelContext &product, unsigned operand,
                  ArrayRef<Index> sizes, const Convolution &convolution);
  void fill(ArrayRef<LoopRange> ranges) override { moveTo(ranges); }
  void drain(ArrayRef<LoopRange> ranges) override;

private:
  void finishTile(ArrayRef<Index> origin, const Frame &vector);

  /// One vector for each output of a tile, on the stack.
  Value outputs;
};
} // namespace

SmallVector<Index, 8> Convolution::locate(Index tile) const {
  KernelBuilder &b = written.b;
  SmallVector<Index, 8> origin(extents.size());
  for (int d = extents.size(); d-- > 0;) {
    if (!has(shape.rows, d))
      continue;
    bool isOutermost = d == llvm::countr_zero(shape.rows);
    Index count = countTiles(d), rest = isOutermost ? 0 : b.div(tile, count);
    origin[d] = b.mul(b.sub(tile, b.mul(rest, count)), shape.getOutputs(d));
    tile = rest;
  }
  return origin;
}

TileScratch::TileScratch(KernelContext &product, unsigned operand,
                         ArrayRef<Index> sizes, const Convolution &convolution,
                         int vectorLoop)
    : Scratch(product, operand), convolution(convolution),
      shape(convolution.shape), vectorLoop(vectorLoop),
      lanes(product.machine.getLanes(32)), loops{shape.getTileLoop()} {
  for (int d : product.schedule.order)
    if (source.access.strides[d] && d != vectorLoop &&
        d != shape.getTileLoop() && d != shape.getPointLoop())
      loops.push_back(d);

  // Rows that are an odd number of lines apart spread over all cache sets.
  int64_t line = std::max(lanes, product.machine.getLineBytes() / 4);
  auto spread = [&](Index elements) {
    return b.mul(b.add(b.mul(b.div(b.ceilDiv(elements, line), 2), 2), 1), line);
  };
  view.strides.assign(sizes.size(), 0);
  view.strides[vectorLoop] = 1;
  Index elements = b.mul(b.ceilDiv(sizes[vectorLoop], lanes), lanes);
  for (int64_t d : llvm::reverse(loops)) {
    if (elements.isConstant() &&
        elements.offset * 4 % Machine::kCrowdingBytes == 0)
      elements = spread(elements);
    view.strides[d] = std::exchange(elements, b.mul(elements, sizes[d]));
  }
  view.strides[shape.getPointLoop()] = elements = spread(elements);
  view.memref =
      b.allocateScratch(b.getF32Type(), b.mul(elements, shape.countPoints()));
  view.access.elementBytes = 4;
  view.access.shares.clear();
  loops.push_back(vectorLoop);
}

void TileScratch::moveTo(ArrayRef<LoopRange> ranges) {
  view.offset = 0;
  for (int64_t d : loops)
    view.offset = b.sub(view.offset, b.mul(ranges[d].begin, view.strides[d]));
}

View TileScratch::atPoint(int64_t point) const {
  View shifted = view;
  shifted.offset =
      b.add(view.offset, b.mul(view.strides[shape.getPointLoop()], point));
  return shifted;
}

void TileScratch::forEachVector(ArrayRef<LoopRange> ranges, Visitor visit) {
  Schedule vectors = Schedule::getTrivial(ranges.size());
  vectors.registers[vectors.vectorLoop = vectorLoop] = lanes;
  forEachFrame(b, {vectors, lanes}, loops.front(), ranges,
               [&](const Frame &tile) {
                 auto origin = convolution.locate(tile.position[loops.front()]);
                 forEachFrame(b, tile, ArrayRef(loops).drop_front(), ranges,
                              [&](const Frame &each) { visit(origin, each); });
               });
}

/// The one vector of `frame`, as f32.
static Value loadVector(const KernelContext &context, const View &view,
                        const Frame &frame) {
  return TileMemory(context.b, frame, context.machine)
      .loadFloats(view, Point(frame.copies.size()));
}

static void storeVector(const KernelContext &context, const View &view,
                        const Frame &frame, Value value) {
  TileMemory memory(context.b, frame, context.machine);
  memory.storePrefix(value, view,
                     memory.getAddress(view, Point(frame.copies.size())),
                     frame.lanes);
}

void TransformedInputs::fill(ArrayRef<LoopRange> ranges) {
  moveTo(ranges);
  const View &image = convolution.written.views[operand];
  forEachVector(ranges, [&](ArrayRef<Index> origin, const Frame &frame) {
    Frame inImage = frame;
    for (auto [d, first] : llvm::enumerate(origin))
      if (has(shape.rows, d))
        inImage.position[d] = first;
    // From the tile's first input to its input `i` along `axis`.
    auto getDistance = [&](const WinogradAxis &axis, int64_t i) {
      int d = axis.outputLoop;
      Index extent = convolution.extents[d], step = i;
      if (i > 2 && !(extent.isConstant() && extent.offset % axis.outputs == 0))
        step = b.min(step, b.sub(b.add(extent, 1), origin[d]));
      return b.mul(step, image.strides[d]);
    };
    auto load = [&](int64_t row, int64_t column) {
      View shifted = image;
      shifted.offset =
          b.add(b.add(image.offset, getDistance(shape.axes.front(), row)),
                getDistance(shape.axes.back(), column));
      return loadVector(context, shifted, inImage);
    };
    for (auto [point, value] : llvm::enumerate(transformInputs(b, shape, load)))
      storeVector(context, atPoint(point), frame, value);
  });
}

TransformedSums::TransformedSums(KernelContext &product, unsigned operand,
                                 ArrayRef<Index> sizes,
                                 const Convolution &convolution)
    : TileScratch(product, operand, sizes, convolution,
                  convolution.shape.channels),
      outputs(memref::AllocaOp::create(
          b, MemRefType::get({shape.countOutputs() * lanes}, b.getF32Type()),
          b.getI64IntegerAttr(4 * lanes))) {}

/// Runs the epilogue on `outputs`, in loops that stop at the image's edge.
void TransformedSums::finishTile(ArrayRef<Index> origin, const Frame &vector) {
  const KernelContext &written = convolution.written;
  Schedule row = *vector.schedule;
  row.registers[shape.getTileLoop()] = shape.axes.back().outputs;
  Frame tile = vector;
  tile.schedule = &row;
  for (auto [d, first] : llvm::enumerate(origin))
    if (has(shape.rows, d))
      tile.position[d] = first;
  if (!written.kernel.guards.empty())
    tile.starts = getIterations(written.nest.loops);

  View sums{outputs, 0, SmallVector<Index, 8>(origin.size()), view.access};
  SmallVector<LoopRange> ranges(origin.size());
  SmallVector<int64_t> axes;
  int64_t stride = shape.countOutputs() * lanes;
  for (const WinogradAxis &axis : shape.axes) {
    int d = axes.emplace_back(axis.outputLoop);
    Index extent = convolution.extents[d], end = b.add(origin[d], axis.outputs);
    bool divides = extent.isConstant() && extent.offset % axis.outputs == 0;
    ranges[d] = {origin[d], divides ? end : b.min(end, extent), extent};
    sums.strides[d] = stride /= axis.outputs;
    sums.offset = b.sub(sums.offset, b.mul(origin[d], stride));
  }
  LoopMask parallel = written.nest.getParallelLoops();
  forEachFrame(b, tile, axes, ranges, [&](const Frame &frame) {
    BodyEmitter start(written, frame);
    storeOutputs(written, frame, [&](int, const Point &point) -> Value {
      return arith::AddFOp::create(
          b, start.memory.load(sums, point),
          start.getSpread(written.kernel.accumulators[0].initial, point,
                          parallel));
    });
  });
}

void TransformedSums::drain(ArrayRef<LoopRange> ranges) {
  forEachVector(ranges, [&](ArrayRef<Index> origin, const Frame &frame) {
    auto load = [&](int64_t row, int64_t column) {
      return loadVector(context,
                        atPoint(row * shape.axes.back().getPoints() + column),
                        frame);
    };
    TileMemory memory(b, frame, context.machine);
    for (auto [i, value] : llvm::enumerate(transformSums(b, shape, load)))
      memory.storePrefix(value, {outputs}, int64_t(i) * lanes, lanes);
    finishTile(origin, frame);
  });
}

/// Weights whose data is elided cannot be transformed at compile time.
static void transformWeights(const KernelContext &product, const View &to,
                             const View &from, const WinogradShape &shape) {
  KernelBuilder &b = product.b;
  SmallVector<LoopRange> ranges;
  SmallVector<int64_t> loops;
  for (auto [d, loop] : llvm::enumerate(product.nest.loops)) {
    ranges.push_back({0, loop.extent, loop.extent});
    if (to.access.strides[d] && static_cast<int>(d) != shape.getPointLoop())
      loops.push_back(d);
  }
  int64_t lanes = product.machine.getLanes(32);
  Schedule vectors = Schedule::getTrivial(ranges.size());
  vectors.registers[vectors.vectorLoop = shape.channels] = lanes;
  forEachFrame(b, {vectors, lanes}, loops, ranges, [&](const Frame &frame) {
    auto load = [&](int64_t row, int64_t column) {
      Frame tap = frame;
      tap.position[shape.axes.front().tapLoop] = row;
      tap.position[shape.axes.back().tapLoop] = column;
      return loadVector(product, from, tap);
    };
    Frame at = frame;
    for (Value value : transformTaps(b, shape, load)) {
      storeVector(product, to, at, value);
      ++at.position[shape.getPointLoop()].offset;
    }
  });
}

/// `sums += operand 0 * operand 1` from zero, over the accesses of `nest`.
static Kernel makeProduct(const LoopNest &nest, Builder &b) {
  Kernel kernel;
  kernel.loops = nest.loops;
  for (const Access &access : nest.accesses)
    kernel.operands.emplace_back().role = access.role;
  auto add = [&](Node::Kind kind, int ref, LoopMask loops) {
    kernel.nodes.push_back({kind, b.getF32Type(), ref});
    kernel.nodes.back().loops = loops;
    return static_cast<int>(kernel.nodes.size() - 1);
  };
  LoopMask left = nest.accesses[0].getLoops(),
           right = nest.accesses[1].getLoops();
  SmallVector<int, 3> inputs = {add(Node::Load, 0, left),
                                add(Node::Load, 1, right),
                                add(Node::Partial, 0, left | right)};
  int next = add(Node::Fma, -1, left | right);
  kernel.nodes[next].inputs = inputs;
  kernel.accumulators = {
      {kernel.addConstant(b.getF32FloatAttr(0), b.getF32Type()), next}};
  kernel.operands.back().node =
      add(Node::Total, 0, nest.accesses.back().getLoops());
  return kernel;
}

void tiling::emitWinograd(KernelContext &written, ArrayRef<Index> extents) {
  KernelBuilder &b = written.b;
  Algorithm algorithm = written.schedule.algorithm;
  Convolution convolution{written, extents, {written.nest, algorithm}};
  const WinogradShape &shape = convolution.shape;
  LoopNest nest = getModel(algorithm).restate(written.nest, written.machine);
  nest.accesses.erase(nest.accesses.begin() + 2, nest.accesses.end() - 1);
  Kernel kernel = makeProduct(nest, b);
  KernelContext product{b, kernel, nest, written.schedule, written.machine};
  for (const Access &access : nest.accesses)
    product.views.push_back({nullptr, 0, {}, access});

  int weights = nest.factors->weights;
  const View &given = written.views[weights];
  Index elements;
  View &panels = product.views[weights] =
      viewWinogradWeights(product, given.memref, elements);
  bool isElided = !hasData(written.kernel.operands[weights].constant->storage);
  if (isElided) {
    panels.memref = b.allocateScratch(b.getF32Type(), elements);
    transformWeights(product, panels, given, shape);
  }

  SmallVector<Index> counts(extents);
  Index tiles = 1;
  for (auto [d, count] : llvm::enumerate(counts)) {
    if (has(shape.rows, d))
      tiles = b.mul(tiles, convolution.countTiles(d));
    if (!nest.loops[d].isDynamic)
      count = nest.loops[d].extent;
  }
  counts[shape.getTileLoop()] = tiles;
  emitStagedLoops(
      product, counts,
      [&](unsigned operand, ArrayRef<Index> sizes) -> std::unique_ptr<Scratch> {
        if (static_cast<int>(operand) == weights)
          return nullptr;
        if (operand == 2)
          return std::make_unique<TransformedSums>(product, operand, sizes,
                                                   convolution);
        return std::make_unique<TransformedInputs>(product, operand, sizes,
                                                   convolution, shape.depth);
      });
  if (isElided)
    b.freeScratch(panels.memref);
}
