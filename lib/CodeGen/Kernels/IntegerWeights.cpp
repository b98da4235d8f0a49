// Puts the weights of an integer product into panels of lanes.
//
// W[k][n] becomes P[n / 16][k / 4][n % 16][k % 4] for bytes in panels of 16,
// with zeros where the depth is no multiple of 4. Known weights are packed at
// compile time, less their zero point. Others are packed a cache tile at a
// time.
//
// AVX2 multiplies bytes in pairs, and saturates the sum of a pair at 16 bits.
// With activations of up to 255 that can happen only where two weights sum to
// more than 128, which in trained layers few do. So (100, 90) is stored as
// (100, 0), and its vector gets an extra step with (0, 90). The sums stay
// exact.

#include "CodedPanels.h"
#include "IntegerLanes.h"
#include "Packing.h"
#include "Planning/Kernels/Factors.h"

#include "ridge/CodeGen/Builder/Constants.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Threading.h"

#include <cstring>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

IntegerPlan::IntegerPlan(const Kernel &kernel, const LoopNest &nest,
                         const Schedule &schedule, const Machine &machine)
    : ProductLoops(nest), activations(nest.factors->activations),
      weights(nest.factors->weights),
      stepsPerLane(getStepsPerLane(schedule.algorithm)),
      lanes(machine.getLanes(32)), isKnown(nest.accesses[weights].isConstant),
      rounds(kernel.operands[weights].coded),
      width(schedule.registers[channels]) {
  bool isBytes = schedule.algorithm == Algorithm::Bytes;
  unit = isBytes ? machine.findByteUnit() : machine.findDotUnit(16);
  hasRests = isBytes && unit == DotUnit::MultiplyAddPairs;
  if (isBytes)
    bias = (unit == DotUnit::Sdot ? INT8_MIN : 0) -
           (rounds ? 0 : getIntegerFactor(kernel, activations).range.least);
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    extents.push_back(llvm::divideCeil(
        loop.extent, static_cast<int>(d) == depth ? stepsPerLane : 1));
    if (nest.accesses[weights].strides[d])
      (loop.isReduction ? steps : panels) *= llvm::divideCeil(
          extents[d], static_cast<int>(d) == channels ? width : 1);
  }
}

namespace {
/// Packs known weights.
class LanePacker {
public:
  LanePacker(const Kernel &kernel, const LoopNest &nest,
             const Schedule &schedule, const Machine &machine);
  TypedAttr pack(ConstantPacker &packer);

private:
  int32_t read(int64_t offset) const;
  void packPanel(int64_t panel);

  IntegerPlan plan;
  const CodedWeights *coded;
  ElementsAttr storage;
  std::optional<IntegerWeights> integers;
  std::vector<char> expandedCodes, expandedScales;
  ArrayRef<char> codes, scales;
  std::optional<PanelOffsets> offsets;
  /// The depth, and for each step how far along it its first weight is.
  int64_t depth, depthStride;
  std::vector<int64_t> stepDepths;
  /// The panels and the channels' lanes; and the rests of each vector.
  std::vector<uint32_t> packed;
  std::vector<std::vector<uint32_t>> rests;
};
} // namespace

LanePacker::LanePacker(const Kernel &kernel, const LoopNest &nest,
                       const Schedule &schedule, const Machine &machine)
    : plan(kernel, nest, schedule, machine),
      coded(kernel.operands[plan.weights].coded.get()),
      depth(nest.loops[plan.depth].extent) {
  const Operand &operand = kernel.operands[plan.weights];
  const Access &access = nest.accesses[plan.weights];
  LinearIndex stored, alongDepth;
  if (coded) {
    storage = coded->parts[0];
    codes = getDenseBytes(storage, expandedCodes);
    scales = getDenseBytes(coded->parts[1], expandedScales);
    // The access counts weights, but each channel is stored padded.
    int64_t padded = coded->format->layout.paddedDepth(coded->depth);
    for (auto [d, stride] : llvm::enumerate(access.strides))
      stored.coefficients[d] =
          nest.loops[d].isReduction ? stride : stride / coded->depth * padded;
  } else {
    storage = operand.constant->storage;
    integers.emplace(kernel, plan.weights);
    stored = getStoredIndex(*operand.constant, operand.subscript);
  }
  depthStride = stored.coefficients[plan.depth];
  alongDepth.coefficients[plan.depth] = 1;
  auto getOffsets = [&](const LinearIndex &index) {
    return PanelOffsets(index, getPanelAxes(access, nest, schedule), nest,
                        plan.channels, plan.width, plan.depth,
                        plan.stepsPerLane);
  };
  offsets = getOffsets(stored);
  stepDepths = getOffsets(alongDepth).steps;
  offsets->key.push_back(static_cast<int64_t>(schedule.algorithm));
  if (!coded) {
    IntegerFactor factor = getIntegerFactor(kernel, plan.weights);
    offsets->key.append({*factor.knownZero, factor.range.least});
  }
}

int32_t LanePacker::read(int64_t offset) const {
  if (integers)
    return (*integers)[offset];
  if (plan.stepsPerLane == 4)
    return static_cast<int8_t>(codes[offset]);
  int16_t code = 0;
  std::memcpy(&code, &codes[2 * offset], 2);
  return code;
}

void LanePacker::packPanel(int64_t panel) {
  auto [start, count] = offsets->getPanel(panel);
  uint32_t *channels = &packed[plan.getChannelsStart() + panel * plan.width];
  int64_t bits = 32 / plan.stepsPerLane;
  for (int64_t step = 0; step < plan.steps; ++step) {
    uint32_t *lanes = &packed[(panel * plan.steps + step) * plan.width];
    uint32_t *rest = nullptr;
    int64_t parts = std::min(plan.stepsPerLane, depth - stepDepths[step]);
    for (int64_t lane = 0; lane < count; ++lane) {
      int64_t first = start + lane * offsets->stride + offsets->steps[step];
      rest = lane % plan.lanes ? rest : nullptr;
      for (int32_t part = 0, before = 0; part < parts; ++part) {
        int32_t weight = read(first + part * depthStride);
        bool moves = plan.hasRests && part % 2 && maySaturate(before, weight);
        if (moves && !rest) {
          auto &own = rests[(panel * plan.width + lane) / plan.lanes];
          own.resize(own.size() + 2 * plan.lanes);
          rest = &own.end()[-plan.lanes];
          rest[-plan.lanes] = step;
        }
        (moves ? rest[lane % plan.lanes] : lanes[lane]) |=
            (weight & llvm::maskTrailingOnes<uint32_t>(bits)) << part * bits;
        channels[lane] += before = weight;
      }
    }
  }
  for (int64_t lane = 0; coded && lane < count; ++lane) {
    int64_t channel = (start + lane * offsets->stride) /
                      coded->format->layout.paddedDepth(coded->depth);
    std::memcpy(&packed[plan.getScalesStart() + panel * plan.width + lane],
                &scales[4 * channel], 4);
  }
}

TypedAttr LanePacker::pack(ConstantPacker &packer) {
  MLIRContext *context = storage.getContext();
  Attribute source = storage;
  if (coded)
    source =
        ArrayAttr::get(context, SmallVector<Attribute>(ArrayRef(coded->parts)));
  return packer.packOnce(source, offsets->key, [&] {
    packed.resize(plan.getRestsStart());
    rests.resize(plan.countVectors());
    parallelFor(context, 0, plan.panels,
                [&](int64_t panel) { packPanel(panel); });
    for (auto [vector, some] : llvm::enumerate(rests)) {
      size_t index = plan.getRestIndexStart() + vector;
      packed[index + 1] = packed[index] + some.size() / (2 * plan.lanes);
      llvm::append_range(packed, some);
    }
    return createElements(
        RankedTensorType::get(packed.size(), IntegerType::get(context, 32)),
        "ridge_lanes", [&](MutableArrayRef<char> bytes) {
          std::memcpy(bytes.data(), packed.data(), bytes.size());
        });
  });
}

TypedAttr tiling::packIntegerWeights(ConstantPacker &packer,
                                     const Kernel &kernel, const LoopNest &nest,
                                     const Schedule &schedule) {
  return LanePacker(kernel, nest, schedule, packer.machine).pack(packer);
}

namespace {
/// Weights that are not known, as words.
class WeightLanes : public Scratch {
public:
  WeightLanes(KernelContext &context, unsigned operand, ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;

private:
  IntegerPlan plan;
};
} // namespace

WeightLanes::WeightLanes(KernelContext &context, unsigned operand,
                         ArrayRef<Index> sizes)
    : Scratch(context, operand),
      plan(context.kernel, context.nest, context.schedule, context.machine) {
  assert(plan.stepsPerLane == 2 && "bytes need known weights");
  Access lanes = source.access;
  lanes.elementBytes = lanes.widenedBytes = 4;
  Index elements = layOutPanels(context, lanes, sizes, plan.width, view);
  view.memref = b.allocateScratch(b.getI32Type(), elements);
}

void WeightLanes::fill(ArrayRef<LoopRange> tile) {
  SmallVector<int64_t> loops =
      getPanelAxes(source.access, context.nest, context.schedule);
  view.panelOrigin = tile[plan.channels].begin;
  view.offset = 0;
  for (int d : loops)
    if (d != plan.channels)
      view.offset = b.sub(view.offset, b.mul(tile[d].begin, view.strides[d]));

  // Rows that run along the depth are transposed a square at a time.
  Schedule copy = Schedule::getTrivial(tile.size());
  copy.registers[copy.vectorLoop = plan.channels] = plan.lanes;
  copy.registers[plan.depth] =
      source.access.hasUnitStride(plan.depth) ? plan.lanes : 2;
  SmallVector<LoopRange> ranges(tile);
  int64_t depth = context.nest.loops[plan.depth].extent;
  ranges[plan.depth] = {0, depth, depth};
  llvm::stable_sort(loops, [&](int64_t x, int64_t y) {
    return std::abs(source.access.strides[x]) >
           std::abs(source.access.strides[y]);
  });

  KernelContext from = context;
  from.views[operand] = source;
  int factor = getIntegerFactor(context.kernel, operand).value;
  forEachFrame(b, {copy, plan.lanes}, loops, ranges, [&](const Frame &frame) {
    BodyEmitter body(from, frame);
    Frame inLanes = frame;
    inLanes.position[plan.depth] = b.div(frame.position[plan.depth], 2);
    TileMemory memory(b, inLanes, context.machine);
    Point point(ranges.size()), at = point;
    for (int64_t &step = point[plan.depth]; step < frame.copies[plan.depth];
         ++step, ++at[plan.depth]) {
      Value lane = body.get(factor, point);
      lane = arith::AndIOp::create(b, lane, splat(b, lane.getType(), 0xffff));
      if (++step < frame.copies[plan.depth])
        lane = arith::OrIOp::create(
            b, lane,
            arith::ShLIOp::create(b, body.get(factor, point),
                                  splat(b, lane.getType(), 16)));
      memory.storeAt(view, at, lane);
    }
  });
}

std::unique_ptr<Scratch> tiling::makeWeightLanes(KernelContext &context,
                                                 unsigned operand,
                                                 ArrayRef<Index> sizes) {
  return std::make_unique<WeightLanes>(context, operand, sizes);
}
