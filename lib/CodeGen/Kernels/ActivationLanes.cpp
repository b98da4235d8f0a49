// Stages one cache tile of the activations of a product, in lanes of 32 bits.
//
// The scratch has the depth innermost, so that a lane of neighbouring steps is
// one load, however the source is laid out. Windows stay overlapped: for 4 rows
// of a convolution with 3 taps, it holds the 6 rows that they read.
//
// For a product of integers, floats are rounded on the way. Whatever
// one sum reads must share a scale, so each row of a matmul has its own, and a
// convolution has one for the tile's part of each image. It puts the largest
// magnitude at the largest code. NaN and Inf end up in the scale, and so in
// every sum that shares it. Where no element is negative, as after a ReLU,
// bytes use all of their 256 codes for the positive ones.

#include "CodedPanels.h"
#include "IntegerLanes.h"
#include "Planning/Kernels/Factors.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using quantization::kLargestWordActivation;

// The least magnitude that the largest code can be divided by.
static constexpr float kLeastWordRange = 0x1p-113F;

namespace {
class ActivationLanes : public Scratch {
public:
  ActivationLanes(KernelContext &context, unsigned operand,
                  ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;
  void release() override;

private:
  using Values = SmallVector<Value>;

  /// The elements that `size` iterations of `loop` read, its taps included.
  Index getLength(int loop, Index size) const;
  void chooseVectors();
  /// A float x becomes the code in the low bits of `x * inverse + shift`.
  struct Rounding {
    Value inverse, shift;
  };
  SmallVector<Rounding> findRoundings(const Frame &rows);
  void store(const Frame &frame, const Point &point, Value elements);

  IntegerPlan plan;
  ArrayRef<Factors::Window> windows;
  /// The parallel loops in no window, and the rest but for the taps. Each list
  /// follows the source through memory.
  SmallVector<int64_t> rowLoops, innerLoops;
  LoopMask rowMask = 0;

  /// The copy is a nest of its own, from 0, in which the output loop of a
  /// window runs over the elements of the source. These are its parts.
  Schedule copy;
  int64_t copyLanes;
  KernelContext from;
  View to, toScales;
  SmallVector<LoopRange> local;
};
} // namespace

Index ActivationLanes::getLength(int loop, Index size) const {
  for (const Factors::Window &window : windows)
    if (window.outputLoop == loop)
      return getSpan(context, window, size);
  return size;
}

/// Vectors run along the depth. If the source does not, they are transposed.
void ActivationLanes::chooseVectors() {
  const Access &access = from.views[operand].access;
  bool isContiguous = access.hasUnitStride(plan.depth);
  copyLanes = std::clamp<int64_t>(
      llvm::PowerOf2Ceil(context.nest.loops[plan.depth].extent),
      plan.stepsPerLane, plan.lanes * (isContiguous ? plan.stepsPerLane : 1));
  copy = Schedule::getTrivial(access.strides.size());
  copy.registers[copy.vectorLoop = plan.depth] = copyLanes;
  for (int64_t d : llvm::concat<int64_t>(rowLoops, innerLoops))
    if (!isContiguous && access.hasUnitStride(d) &&
        classify(access, copy).kind == VectorAccess::Gathered)
      copy.registers[d] = copyLanes;
}

ActivationLanes::ActivationLanes(KernelContext &context, unsigned operand,
                                 ArrayRef<Index> sizes)
    : Scratch(context, operand),
      plan(context.kernel, context.nest, context.schedule, context.machine),
      windows(context.nest.factors->windows), from(context) {
  View &elements = from.views[operand];
  for (auto [o, k, stride, dilation] : windows) {
    elements.strides[o] = b.div(elements.strides[o], stride);
    elements.access.strides[o] /= stride;
    elements.strides[k] = elements.access.strides[k] = 0;
  }
  const auto &strides = elements.access.strides;
  auto loops = llvm::filter_to_vector(context.schedule.order,
                                      [&](int64_t d) { return strides[d]; });
  llvm::stable_sort(loops, [&](int64_t x, int64_t y) {
    return std::abs(strides[x]) > std::abs(strides[y]);
  });
  LoopMask inner =
      context.nest.getReductionLoops() | context.nest.factors->getWindowLoops();
  for (int64_t d : loops)
    (has(inner, d) ? innerLoops : rowLoops).push_back(d);
  rowMask = source.access.getLoops() & ~inner;
  chooseVectors();

  to = toScales = {nullptr, 0, SmallVector<Index, 8>(sizes.size())};
  Index count =
            llvm::alignTo(context.nest.loops[plan.depth].extent, copyLanes) /
            plan.stepsPerLane,
        scales = 2;
  for (int64_t d : llvm::concat<int64_t>(llvm::reverse(innerLoops),
                                         llvm::reverse(rowLoops))) {
    if (d == plan.depth)
      continue;
    // The rows of a register tile must not crowd a few cache sets.
    if (count.isConstant() && count.offset * 4 % Machine::kCrowdingBytes == 0)
      count.offset += context.machine.getLineBytes() / 4;
    to.strides[d] = std::exchange(count, b.mul(count, getLength(d, sizes[d])));
    if (has(rowMask, d))
      toScales.strides[d] = std::exchange(scales, b.mul(scales, sizes[d]));
  }
  view.isWidened = plan.stepsPerLane == 1;
  view.memref = to.memref = b.allocateScratch(
      view.isWidened ? Type(b.getF32Type()) : b.getI32Type(), count);
  view.strides = to.strides;
  view.strides[plan.depth] = 1;
  for (auto [o, k, stride, dilation] : windows) {
    view.strides[o] = b.mul(to.strides[o], stride);
    view.strides[k] = b.mul(to.strides[o], dilation);
  }
  if (!plan.rounds)
    return;
  toScales.memref = b.allocateScratch(b.getF32Type(), scales);
  toScales.access.strides.resize(sizes.size());
  context.rowScales = toScales;
}

void ActivationLanes::release() {
  Scratch::release();
  if (plan.rounds)
    b.freeScratch(toScales.memref);
}

/// Stores two floats for each of the `rows`: its scale, and the negated code of
/// zero.
SmallVector<ActivationLanes::Rounding>
ActivationLanes::findRoundings(const Frame &rows) {
  // Magnitudes are ordered as their bits are. The second half of the values
  // collects the signs.
  auto integers = VectorType::get(copyLanes, b.getI32Type());
  Value least = splat(b, integers, llvm::bit_cast<int32_t>(kLeastWordRange));
  int64_t count = rows.countPoints(rowMask);
  bool isBytes = plan.stepsPerLane == 4;
  auto takeIn = [&](const Frame &frame, ValueRange before) {
    Values known = before;
    TileMemory memory(b, frame, context.machine);
    frame.forEachPoint(source.access.getLoops(), [&](const Point &point) {
      Value bits = arith::BitcastOp::create(
          b, integers, memory.loadFloats(from.views[operand], point));
      if (Value mask = frame.getMask(b, point))
        bits = arith::SelectOp::create(b, mask, bits, least);
      int64_t row = frame.getNumber(point, rowMask);
      known[row] = arith::MaxSIOp::create(
          b, known[row],
          arith::AndIOp::create(b, bits, splat(b, integers, INT32_MAX)));
      if (isBytes)
        known[count + row] = arith::OrIOp::create(b, known[count + row], bits);
    });
    return known;
  };
  Values found = emitFrameLoops(b, rows, innerLoops, local,
                                Values(count * (1 + isBytes), least), takeIn);

  Type f32 = b.getF32Type();
  TileMemory memory(b, rows, context.machine);
  View toOffsets = toScales;
  toOffsets.offset = 1;
  SmallVector<Rounding> roundings(count);
  rows.forEachPoint(rowMask, [&](const Point &point) {
    int64_t row = rows.getNumber(point, rowMask);
    Value range = arith::BitcastOp::create(
        b, f32,
        vector::ReductionOp::create(b, vector::CombiningKind::MAXSI,
                                    found[row]));
    Value largest = splat(b, f32, kLargestWordActivation),
          shift = splat(b, f32, kRoundingShift);
    if (isBytes) {
      Value isSigned = arith::CmpIOp::create(
          b, arith::CmpIPredicate::slt,
          vector::ReductionOp::create(b, vector::CombiningKind::OR,
                                      found[count + row]),
          splat(b, b.getI32Type(), 0));
      auto choose = [&](double ifSigned, double ifNot) -> Value {
        return arith::SelectOp::create(b, isSigned, splat(b, f32, ifSigned),
                                       splat(b, f32, ifNot));
      };
      largest = choose(INT8_MAX, UINT8_MAX);
      Value offset = choose(INT8_MIN - plan.bias, -plan.bias);
      memory.storeAt(toOffsets, point, offset);
      shift = arith::SubFOp::create(b, shift, offset);
    }
    memory.storeAt(toScales, point, arith::DivFOp::create(b, range, largest));
    auto spread = [&](Value value) -> Value {
      return vector::BroadcastOp::create(b, integers.clone(f32), value);
    };
    roundings[row] = {spread(arith::DivFOp::create(b, largest, range)),
                      spread(shift)};
  });
  return roundings;
}

void ActivationLanes::store(const Frame &frame, const Point &point,
                            Value elements) {
  Value lanes = elements;
  if (plan.stepsPerLane > 1)
    lanes = vector::BitCastOp::create(
        b, VectorType::get(copyLanes / plan.stepsPerLane, b.getI32Type()),
        arith::TruncIOp::create(
            b, shapeLike(elements, b.getIntegerType(32 / plan.stepsPerLane)),
            elements));
  Index at = b.add(TileMemory(b, frame, context.machine).getAddress(to, point),
                   b.div(frame.position[plan.depth], plan.stepsPerLane));
  vector::StoreOp::create(b, lanes, to.memref, b.value(at));
}

void ActivationLanes::fill(ArrayRef<LoopRange> ranges) {
  Index &start = from.views[operand].offset = source.offset;
  view.offset = context.rowScales.offset = 0;
  local.assign(ranges.begin(), ranges.end());
  for (int64_t d : llvm::concat<int64_t>(rowLoops, innerLoops)) {
    Index begin = ranges[d].begin;
    start = b.add(start, b.mul(begin, source.strides[d]));
    view.offset = b.sub(view.offset, b.mul(begin, view.strides[d]));
    context.rowScales.offset =
        b.sub(context.rowScales.offset, b.mul(begin, toScales.strides[d]));
    Index length = d == plan.depth ? context.nest.loops[d].extent
                                   : getLength(d, b.sub(ranges[d].end, begin));
    local[d] = {0, length, length};
  }

  auto copyRows = [&](const Frame &rows) {
    SmallVector<Rounding> roundings;
    if (plan.rounds)
      roundings = findRoundings(rows);
    forEachFrame(b, rows, innerLoops, local, [&](const Frame &frame) {
      BodyEmitter body(from, frame);
      frame.forEachPoint(source.access.getLoops(), [&](const Point &point) {
        Value value;
        if (view.isWidened) {
          value = body.memory.loadFloats(from.views[operand], point);
        } else if (plan.rounds) {
          value = body.memory.loadFloats(from.views[operand], point);
          auto [inverse, shift] = roundings[frame.getNumber(point, rowMask)];
          value = vector::FMAOp::create(b, value, inverse, shift);
          value = arith::BitcastOp::create(b, shapeLike(value, b.getI32Type()),
                                           value);
        } else {
          // With known weights, the zero point is taken out of the sum.
          IntegerFactor factor = getIntegerFactor(context.kernel, operand);
          value =
              body.get(plan.isKnown ? factor.extended : factor.value, point);
          value = b.createOrFold<arith::AddIOp>(
              value, splat(b, value.getType(), plan.bias));
        }
        store(frame, point, value);
      });
    });
  };
  forEachFrame(b, {copy, copyLanes}, rowLoops, local, copyRows);
}

std::unique_ptr<Scratch> tiling::makeActivationLanes(KernelContext &context,
                                                     unsigned operand,
                                                     ArrayRef<Index> sizes) {
  return std::make_unique<ActivationLanes>(context, operand, sizes);
}

std::unique_ptr<Scratch> tiling::stageImage(KernelContext &context,
                                            unsigned operand,
                                            ArrayRef<Index> sizes) {
  bool isImage = static_cast<int>(operand) == context.nest.factors->activations;
  return (isImage ? makeActivationLanes : makePanels)(context, operand, sizes);
}
