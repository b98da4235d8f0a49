// The arithmetic of Winograd's transforms: as code for the inputs and the sums,
// and at compile time for the weights.
//
// Along one axis, F(2,3) makes two outputs of four inputs d and three taps g:
//
//   inputs   d2 - d0     d2 + d1              d2 - d1              d3 - d1
//   weights  -g0         (g0 + g1 + g2) / 2   (g0 - g1 + g2) / 2   g2
//   outputs  m0 + m1 + m2  and  m1 - m2 + m3, where m = inputs * weights
//
// F(4,3) has six points. They come in pairs of opposite sign, which share the
// sum of the even powers and that of the odd ones. A tile of two axes is
// transformed along its rows, and then along its columns.

#include "WinogradTransforms.h"

#include "AlgorithmEmitters.h"
#include "CodedPanels.h"
#include "Packing.h"
#include "Planning/Kernels/Factors.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Model/Tiling/Lookahead.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
using Line = SmallVector<Value>;

/// The transforms along one axis.
struct LineBuilder {
  Value add(Value x, Value y) { return arith::AddFOp::create(b, x, y); }
  Value sub(Value x, Value y) { return arith::SubFOp::create(b, x, y); }
  Value mul(double factor, Value x) {
    return arith::MulFOp::create(b, splat(b, x.getType(), factor), x);
  }
  Value fma(double factor, Value x, Value y) {
    return vector::FMAOp::create(b, splat(b, x.getType(), factor), x, y);
  }
  Line inputs(const WinogradAxis &axis, const Line &d);
  Line taps(const WinogradAxis &axis, const Line &g);
  Line sums(const WinogradAxis &axis, const Line &m);

  KernelBuilder &b;
};
} // namespace

static constexpr double kNear = kWinogradNear, kFar = kWinogradFar,
                        kNear2 = kNear * kNear, kFar2 = kFar * kFar;

Line LineBuilder::inputs(const WinogradAxis &axis, const Line &d) {
  if (axis.outputs == 2)
    return {sub(d[2], d[0]), add(d[2], d[1]), sub(d[2], d[1]), sub(d[3], d[1])};
  auto end = [&](int first) {
    return fma(kNear2 * kFar2, d[first],
               fma(-kNear2 - kFar2, d[first + 2], d[first + 4]));
  };
  Line points = {end(0)};
  for (auto [place, otherSquare] : {std::pair(kNear, kFar2), {kFar, kNear2}}) {
    Value even = fma(-otherSquare, d[2], d[4]),
          odd = fma(-otherSquare, d[1], d[3]);
    points.append({fma(place, odd, even), fma(-place, odd, even)});
  }
  points.push_back(end(1));
  return points;
}

Line LineBuilder::taps(const WinogradAxis &axis, const Line &g) {
  return llvm::map_to_vector(llvm::seq(axis.getPoints()), [&](int64_t point) {
    auto [first, second, third] = axis.getTapFactors(point);
    return fma(first, g[0], fma(second, g[1], mul(third, g[2])));
  });
}

Line LineBuilder::sums(const WinogradAxis &axis, const Line &m) {
  Value nearEven = add(m[1], m[2]), nearOdd = sub(m[1], m[2]);
  if (axis.outputs == 2)
    return {add(m[0], nearEven), add(nearOdd, m[3])};
  Value farEven = add(m[3], m[4]), farOdd = sub(m[3], m[4]);
  return {add(add(m[0], nearEven), farEven),
          fma(kNear, nearOdd, mul(kFar, farOdd)),
          fma(kNear2, nearEven, mul(kFar2, farEven)),
          fma(kNear2 * kNear, nearOdd, fma(kFar2 * kFar, farOdd, m[5]))};
}

/// Applies `line` along each axis. It reads `length` values, or with 0 one for
/// each point.
static Line transformTile(KernelBuilder &b, const WinogradShape &shape,
                          decltype(&LineBuilder::inputs) line, int64_t length,
                          TileSource source) {
  LineBuilder builder{b};
  auto transform = [&](const WinogradAxis &axis, auto get) {
    Line values;
    for (int64_t i = 0; i < (length ? length : axis.getPoints()); ++i)
      values.push_back(get(i));
    return (builder.*line)(axis, values);
  };
  auto transformRow = [&](int64_t row) {
    return transform(shape.axes.back(),
                     [&](int64_t column) { return source(row, column); });
  };
  if (shape.axes.size() == 1)
    return transformRow(0);
  auto rows = llvm::map_to_vector(
      llvm::seq(length ? length : shape.axes[0].getPoints()), transformRow);
  Line results;
  for (size_t column = 0, columns = rows[0].size(); column < columns;
       ++column) {
    Line done = transform(shape.axes[0],
                          [&](int64_t row) { return rows[row][column]; });
    results.resize(done.size() * columns);
    for (auto [row, value] : llvm::enumerate(done))
      results[row * columns + column] = value;
  }
  return results;
}

Line tiling::transformInputs(KernelBuilder &b, const WinogradShape &shape,
                             TileSource source) {
  return transformTile(b, shape, &LineBuilder::inputs, 0, source);
}

Line tiling::transformTaps(KernelBuilder &b, const WinogradShape &shape,
                           TileSource source) {
  return transformTile(b, shape, &LineBuilder::taps, 3, source);
}

Line tiling::transformSums(KernelBuilder &b, const WinogradShape &shape,
                           TileSource source) {
  return transformTile(b, shape, &LineBuilder::sums, 0, source);
}

View tiling::viewWinogradWeights(const KernelContext &product, Value memref,
                                 Index &elements) {
  const Access &access = product.nest.accesses[product.nest.factors->weights];
  auto sizes = llvm::map_to_vector(
      product.nest.loops, [](const Loop &loop) { return Index(loop.extent); });
  View view;
  elements = layOutPanels(
      product, access, sizes,
      getPanelWidth(access, product.nest, product.schedule, product.machine),
      view);
  view.memref = memref;
  return view;
}

// Lanes whose sums stay in registers.
static constexpr size_t kSummedLanes = 8;

/// Sets each lane of `point` to the sum over the taps of factor times value.
/// `values` has a row of lanes for each tap, and kSummedLanes to spare.
static void combineTaps(ArrayRef<double> factors, ArrayRef<double> values,
                        MutableArrayRef<float> point) {
  size_t width = point.size();
  assert(values.size() >= factors.size() * width + kSummedLanes &&
         "a last, partial group of lanes is read whole");
  for (size_t first = 0; first < width; first += kSummedLanes) {
    std::array<double, kSummedLanes> sums = {};
    for (auto [tap, factor] : llvm::enumerate(factors))
      for (size_t lane = 0; factor && lane < kSummedLanes; ++lane)
        sums[lane] += factor * values[tap * width + first + lane];
    for (size_t lane = 0; lane < kSummedLanes; ++lane)
      if (first + lane < width)
        point[first + lane] = sums[lane];
  }
}

TypedAttr tiling::packWinogradWeights(ConstantPacker &packer,
                                      const Kernel &kernel,
                                      const LoopNest &written,
                                      const Schedule &schedule) {
  WinogradShape shape(written, schedule.algorithm);
  LoopNest nest = getModel(schedule.algorithm).restate(written, packer.machine);
  const Operand &operand = kernel.operands[nest.factors->weights];
  const Access &access = nest.accesses[nest.factors->weights];
  ElementsAttr storage = operand.constant->storage;
  LinearIndex stored = getStoredIndex(*operand.constant, operand.subscript);
  SmallVector<int64_t> axes = getPanelAxes(access, nest, schedule);
  assert(axes.front() == shape.getPointLoop() && "the points are outermost");
  int64_t width = getPanelWidth(access, nest, schedule, packer.machine);
  PanelOffsets offsets(stored, ArrayRef(axes).drop_front(), nest,
                       shape.channels, width);

  // The offset of each tap, and for each point the factor of each tap.
  SmallVector<int64_t> taps = {0};
  SmallVector<SmallVector<double>> factors = {{1}};
  for (const WinogradAxis &axis : shape.axes) {
    for (int64_t outer : std::exchange(taps, {}))
      for (int64_t tap = 0; tap < 3; ++tap)
        taps.push_back(outer + tap * stored.coefficients[axis.tapLoop]);
    for (const SmallVector<double> &outer : std::exchange(factors, {}))
      for (int64_t point = 0; point < axis.getPoints(); ++point) {
        factors.emplace_back();
        for (double first : outer)
          for (double second : axis.getTapFactors(point))
            factors.back().push_back(first * second);
      }
  }
  offsets.key.append(taps);
  offsets.key.push_back(static_cast<int64_t>(schedule.algorithm));

  int64_t steps = offsets.steps.size(), panels = offsets.countPanels();
  auto type = RankedTensorType::get({shape.countPoints(), panels, steps, width},
                                    Float32Type::get(storage.getContext()));
  auto write = [&](MutableArrayRef<char> packed) {
    std::vector<char> scratch;
    const char *from = getDenseBytes(storage, scratch).data();
    Type element = storage.getElementType();
    parallelFor(type.getContext(), 0, panels, [&](int64_t panel) {
      auto [start, lanes] = offsets.getPanel(panel);
      std::vector<double> values(taps.size() * width + kSummedLanes);
      for (int64_t step = 0; step < steps; ++step) {
        for (auto [tap, offset] : llvm::enumerate(taps))
          for (int64_t lane = 0; lane < lanes; ++lane)
            values[tap * width + lane] = readFloat(
                from,
                start + offsets.steps[step] + offset + lane * offsets.stride,
                element);
        for (auto [point, row] : llvm::enumerate(factors)) {
          float *to = reinterpret_cast<float *>(packed.data()) +
                      ((point * panels + panel) * steps + step) * width;
          combineTaps(row, values, {to, size_t(width)});
        }
      }
    });
  };
  return packer.packOnce(storage, offsets.key, [&] {
    return createElements(type, "ridge_winograd", write);
  });
}
