// One register tile of a loop nest, and the loops that step through them.
//
// Unrolled code needs a fixed shape, so a loop is split into whole tiles and a
// remainder, each with its own copy of the body. With tiles of 2 vectors of 8
// lanes, 45 iterations are two whole tiles, and then a frame of one full vector
// and one with 5 live lanes. If the extent is dynamic, the remainder runs one
// masked vector at a time.

#include "Frame.h"

#include "Seams.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

Value tiling::getPrefixMask(KernelBuilder &b, int64_t live, int64_t lanes) {
  assert(live <= lanes && "a mask has a bit for each lane");
  SmallVector<bool> bits(live, true);
  bits.resize(lanes, false);
  return b.constant(DenseElementsAttr::get(
      VectorType::get({lanes}, b.getI1Type()), ArrayRef<bool>(bits)));
}

int64_t Frame::getLiveLanes(const Point &point) const {
  int v = getVectorLoop();
  return v >= 0 && point[v] + 1 == copies[v] ? lastLanes : lanes;
}

Value Frame::getMask(KernelBuilder &b, const Point &point) const {
  if (dynamicMask || getLiveLanes(point) == lanes)
    return dynamicMask;
  return getPrefixMask(b, lastLanes, lanes);
}

void Frame::forEachPoint(ArrayRef<int64_t> loops,
                         function_ref<void(const Point &)> visit) const {
  auto counts =
      llvm::map_to_vector(loops, [&](int64_t d) { return copies[d]; });
  Point point(copies.size(), 0);
  for (int64_t number : llvm::seq(llvm::product_of(counts))) {
    for (auto [d, count] : llvm::reverse(llvm::zip(loops, counts)))
      point[d] = std::exchange(number, number / count) % count;
    visit(point);
  }
}

void Frame::forEachPoint(LoopMask mask,
                         function_ref<void(const Point &)> visit) const {
  auto loops = llvm::filter_to_vector(schedule->order, [&](int64_t d) {
    return has(mask, d) && d != getVectorLoop();
  });
  if (has(mask, getVectorLoop()))
    loops.push_back(getVectorLoop());
  forEachPoint(loops, visit);
}

SmallVector<Interval> Frame::getIterations(const Point *point) const {
  SmallVector<Interval> iterations = llvm::to_vector(starts);
  for (auto [d, range] : llvm::enumerate(iterations)) {
    int64_t first = point ? (*point)[d] : 0,
            last = point ? first : copies[d] - 1;
    range.least += first * getStep(d);
    range.most += last * getStep(d);
    if (static_cast<int>(d) == getVectorLoop())
      range.most += (last + 1 == copies[d] ? lastLanes : lanes) - 1;
  }
  return iterations;
}

int64_t Frame::getNumber(const Point &point, LoopMask loops) const {
  int64_t number = 0;
  for (auto [d, count] : llvm::enumerate(copies))
    if (has(loops, d))
      number = number * count + point[d];
  return number;
}

int64_t Frame::countPoints(LoopMask loops) const {
  int64_t points = 1;
  for (auto [d, count] : llvm::enumerate(copies))
    points *= has(loops, d) ? count : 1;
  return points;
}

SmallVector<Value> tiling::emitFrameLoops(KernelBuilder &b, const Frame &outer,
                                          ArrayRef<int64_t> loops,
                                          ArrayRef<LoopRange> ranges,
                                          ValueRange carried, FrameBody body) {
  if (loops.empty())
    return body(outer, carried);
  int d = loops.front();
  const LoopRange &range = ranges[d];
  bool isVector = d == outer.getVectorLoop();
  int64_t size = outer.schedule->registers[d], step = outer.getStep(d);
  Frame frame = outer;
  auto emitTiles = [&](Index begin, Index end, int64_t count, bool isMasked,
                       ValueRange values) {
    return b.loop(begin, end, count, values, [&](Index iv, ValueRange inner) {
      frame.position[d] = iv;
      frame.copies[d] = llvm::divideCeil(count, step);
      if (isVector)
        frame.lastLanes = count - (frame.copies[d] - 1) * step;
      if (isMasked)
        frame.dynamicMask = vector::CreateMaskOp::create(
            b, VectorType::get({step}, b.getI1Type()),
            b.value(b.min(b.sub(end, iv), step)));
      return emitFrameLoops(b, frame, loops.drop_front(), ranges, inner, body);
    });
  };

  // The remainder's loop runs only in the range that reaches the extent.
  Index whole = b.mul(b.div(range.extent, size), size);
  SmallVector<Value> values = carried;
  if (range.seams && range.extent.isConstant()) {
    for (auto [begin, end] : range.seams->cut(outer, d)) {
      int64_t count = std::min(size, end - begin);
      frame.starts[d] = {begin, end - count};
      frame.isAtSeam =
          outer.isAtSeam || !range.seams->areSettled(d, {begin, end - 1});
      values = emitTiles(b.max(range.begin, begin), b.min(range.end, end),
                         count, false, values);
    }
    return values;
  }
  if (whole == range.extent)
    return emitTiles(range.begin, range.end, size, false, carried);
  if (!whole.is(0))
    values =
        emitTiles(range.begin, b.min(range.end, whole), size, false, values);
  if (range.extent.isConstant())
    return emitTiles(whole, range.end, range.extent.offset % size, false,
                     values);
  return emitTiles(whole, range.end, step, isVector && step > 1, values);
}

void tiling::forEachFrame(KernelBuilder &b, const Frame &outer,
                          ArrayRef<int64_t> loops, ArrayRef<LoopRange> ranges,
                          function_ref<void(const Frame &)> body) {
  emitFrameLoops(b, outer, loops, ranges, {}, [&](const Frame &frame, auto) {
    body(frame);
    return SmallVector<Value>();
  });
}
