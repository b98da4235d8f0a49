// Copies an operand into panels, so that a register tile reads it in one run.
//
// A micro-kernel for 32 columns reads 32 elements of each row of B. In place,
// those lie a whole row apart: on other pages, and often in the same cache set.
// Packing stores B[k][n] as P[n / 32][k][n % 32]. Constants are packed at
// compile time, and other operands one cache tile at a time.

#include "Packing.h"
#include "Analysis/DataMovement.h"

#include "AlgorithmEmitters.h"
#include "CodedPanels.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Model/Tiling/Lookahead.h"

#include "mlir/IR/Threading.h"
#include "mlir/IR/TypeUtilities.h"

#include <cstring>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// The loop whose steps lie side by side in each lane of a panel, or -1.
static int getPairedLoop(const LoopNest &nest, const Schedule &schedule) {
  return schedule.algorithm == Algorithm::Pairs ? findPairedLoop(nest) : -1;
}

Index tiling::layOutPanels(const KernelContext &context, const Access &access,
                           ArrayRef<Index> sizes, int64_t width, View &view) {
  KernelBuilder &b = context.b;
  view = {nullptr, 0, SmallVector<Index, 8>(sizes.size()), access};
  view.access.dynamicStrides = 0;
  view.panelLoop = getPanelLoop(access, context.nest, context.schedule);
  view.panelWidth = width;
  int paired = getPairedLoop(context.nest, context.schedule);
  int64_t laneStride = paired < 0 ? 1 : 2;
  Index elements = width * laneStride;
  SmallVector<int64_t> layout =
      getPanelAxes(access, context.nest, context.schedule);
  for (int d : llvm::reverse(layout)) {
    bool isPanel = d == view.panelLoop;
    // Filling panels that lie a power of two apart would thrash a few cache
    // sets.
    if (isPanel && !access.isConstant && elements.isConstant() &&
        elements.offset * access.widenedBytes % Machine::kCrowdingBytes == 0)
      elements.offset += std::max<int64_t>(1, context.machine.getLineBytes() /
                                                  access.widenedBytes);
    if (isPanel)
      view.panelStride = elements;
    if (d == paired)
      elements = b.div(elements, 2);
    view.strides[d] = isPanel ? laneStride : elements;
    view.access.strides[d] =
        view.strides[d].base ? width : view.strides[d].offset;
    elements = b.mul(elements, isPanel ? b.ceilDiv(sizes[d], width) : sizes[d]);
  }
  return elements;
}

View tiling::viewPackedConstant(const KernelContext &context,
                                const Access &access, Value memref) {
  auto sizes = llvm::map_to_vector(
      context.nest.loops, [](const Loop &loop) { return Index(loop.extent); });
  View view;
  layOutPanels(
      context, access, sizes,
      getPanelWidth(access, context.nest, context.schedule, context.machine),
      view);
  view.memref = memref;
  return view;
}

/// Puts `count` elements, which lie `stride` apart, `gap` apart.
template <size_t Bytes>
static void copyRun(const char *from, int64_t stride, int64_t count, char *to,
                    int64_t gap) {
  for (int64_t i = 0; i < count; ++i)
    std::memcpy(to + i * gap * Bytes, from + i * stride * Bytes, Bytes);
}

PanelOffsets::PanelOffsets(const LinearIndex &stored, ArrayRef<int64_t> axes,
                           const LoopNest &nest, int panelLoop, int64_t width,
                           int groupedLoop, int64_t group)
    : extent(nest.loops[panelLoop].extent),
      stride(stored.coefficients[panelLoop]), width(width),
      key{stored.offset, width, group} {
  SmallVector<std::pair<int64_t, int64_t>> outer, inner;
  for (int d : axes) {
    const Loop &loop = nest.loops[d];
    int64_t together = d == groupedLoop ? group : 1;
    key.append({loop.extent, stored.coefficients[d], d == panelLoop, together});
    if (d != panelLoop)
      (loop.isReduction ? inner : outer)
          .emplace_back(llvm::divideCeil(loop.extent, together),
                        stored.coefficients[d] * together);
  }
  starts = listOffsets(outer, stored.offset);
  steps = listOffsets(inner, 0);
}

std::pair<int64_t, int64_t> PanelOffsets::getPanel(int64_t number) const {
  int64_t panels = llvm::divideCeil(extent, width),
          first = number % panels * width;
  return {starts[number / panels] + first * stride,
          std::min(width, extent - first)};
}

TypedAttr ConstantPacker::packOnce(Attribute source, SmallVector<int64_t> key,
                                   function_ref<TypedAttr()> make) {
  TypedAttr &known = packed[{source.getAsOpaquePointer(), std::move(key)}];
  return known = known ? known : make();
}

TypedAttr ConstantPacker::pack(const Operand &operand, const Access &access,
                               const LoopNest &nest, const Schedule &schedule) {
  const ConstantView &constant = *operand.constant;
  LinearIndex stored = getStoredIndex(constant, operand.subscript);
  int panel = getPanelLoop(access, nest, schedule);
  assert(panel >= 0 && "a legal schedule packs only what has a panel loop");
  int64_t width = getPanelWidth(access, nest, schedule, machine);
  SmallVector<int64_t> axes = getPanelAxes(access, nest, schedule), shape;
  for (int d : axes)
    shape.push_back(
        llvm::divideCeil(nest.loops[d].extent, d == panel ? width : 1));
  shape.push_back(width);
  auto type = RankedTensorType::get(shape, constant.getElementType());
  if (auto splat = dyn_cast<SplatElementsAttr>(constant.storage))
    return splat.resizeSplat(type);

  int paired = getPairedLoop(nest, schedule);
  int64_t group = paired < 0 ? 1 : 2;
  int64_t partner = paired < 0 ? 0 : stored.coefficients[paired];
  PanelOffsets offsets(stored, axes, nest, panel, width, paired, group);
  auto write = [&](MutableArrayRef<char> packed) {
    std::vector<char> scratch;
    const char *from = getDenseBytes(constant.storage, scratch).data();
    int64_t bytes = access.elementBytes, stepBytes = width * group * bytes;
    auto copy = bytes == 1   ? copyRun<1>
                : bytes == 2 ? copyRun<2>
                : bytes == 4 ? copyRun<4>
                             : copyRun<8>;
    parallelFor(
        type.getContext(), 0, offsets.countPanels(), [&](int64_t number) {
          auto [start, lanes] = offsets.getPanel(number);
          char *to = packed.data() + number * offsets.steps.size() * stepBytes;
          for (int64_t step : offsets.steps) {
            for (int64_t part = 0; part < group; ++part)
              copy(from + (start + step + part * partner) * bytes,
                   offsets.stride, lanes, to + part * bytes, group);
            to += stepBytes;
          }
        });
  };
  return packOnce(constant.storage, offsets.key,
                  [&] { return createElements(type, "ridge_packed", write); });
}

TypedAttr ConstantPacker::packCodes(const Operand &operand,
                                    const LoopNest &nest) {
  CodedLayout layout(nest, machine);
  ArrayRef<ElementsAttr> parts = operand.coded->parts;
  return packOnce(
      ArrayAttr::get(parts[0].getContext(), SmallVector<Attribute>(parts)),
      {layout.rowChannels, layout.storage.depth}, [&] {
        TypedAttr own = layout.pack(parts);
        std::vector<char> scratch, otherScratch;
        for (ElementsAttr table : tables)
          if (table.getType() == own.getType() && hasData(table) &&
              getDenseBytes(table, otherScratch) ==
                  getDenseBytes(cast<ElementsAttr>(own), scratch))
            return cast<TypedAttr>(table);
        return own;
      });
}

namespace {
/// Plain elements, copied and perhaps widened.
class Panels : public Scratch {
public:
  Panels(KernelContext &context, unsigned operand, ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;
};
} // namespace

std::unique_ptr<Scratch> tiling::makePanels(KernelContext &context,
                                            unsigned operand,
                                            ArrayRef<Index> sizes) {
  return std::make_unique<Panels>(context, operand, sizes);
}

Panels::Panels(KernelContext &context, unsigned operand, ArrayRef<Index> sizes)
    : Scratch(context, operand) {
  int panel = getPanelLoop(source.access, context.nest, context.schedule);
  Index elements = layOutPanels(context, source.access, sizes,
                                context.schedule.registers[panel], view);
  int cast = context.kernel.operands[operand].node;
  view.isWidened = cast >= 0;
  view.access.isConstant = false;
  view.access.elementBytes = view.access.widenedBytes;
  view.memref = context.b.allocateScratch(
      view.isWidened ? context.kernel.nodes[cast].type
                     : getElementTypeOrSelf(source.memref),
      elements);
}

void Panels::fill(ArrayRef<LoopRange> ranges) {
  const Access &access = source.access;
  int panel = view.panelLoop;
  view.panelOrigin = ranges[panel].begin;
  view.offset = 0;
  SmallVector<int64_t> loops =
      getPanelAxes(access, context.nest, context.schedule);
  for (int d : loops)
    if (d != panel)
      view.offset = b.sub(view.offset, b.mul(ranges[d].begin, view.strides[d]));

  // The copy is a loop nest of its own, with vectors across the panel's width.
  Schedule copy = Schedule::getTrivial(ranges.size());
  copy.vectorLoop = panel;
  copy.registers[panel] = context.schedule.registers[panel];
  int64_t lanes = std::min<int64_t>(
      llvm::PowerOf2Ceil(copy.registers[panel]),
      llvm::bit_floor(context.machine.vectorBits / context.nest.laneBits | 1));
  if (panel == context.schedule.vectorLoop)
    lanes = context.schedule.getLanes(context.nest, context.machine);
  if (classify(access, copy).kind == VectorAccess::Gathered)
    for (int d : loops)
      if (context.nest.loops[d].isReduction && access.hasUnitStride(d) &&
          d != panel) {
        copy.registers[d] = lanes;
        break;
      }
  // Follow the source's order, since that is what misses the caches.
  llvm::stable_sort(loops, [&](int64_t x, int64_t y) {
    return std::abs(access.strides[x]) > std::abs(access.strides[y]);
  });

  // A reduction tile need not be a multiple of the rows that are transposed.
  SmallVector<LoopRange> local(ranges);
  View from = source, to = view;
  for (int d : loops) {
    if (d == panel || copy.registers[d] == 1)
      continue;
    from.offset = b.add(from.offset, b.mul(ranges[d].begin, from.strides[d]));
    to.offset = b.add(to.offset, b.mul(ranges[d].begin, to.strides[d]));
    Index size = b.sub(ranges[d].end, ranges[d].begin);
    local[d] = {0, size, size};
  }
  SmallVector<int64_t> order = loops;
  std::stable_partition(order.begin(), order.end(),
                        [&](int64_t d) { return d == panel; });
  int cast = context.kernel.operands[operand].node;
  forEachFrame(b, Frame(copy, lanes), loops, local, [&](const Frame &frame) {
    TileMemory memory(b, frame, context.machine);
    frame.forEachPoint(order, [&](const Point &point) {
      Value value = memory.load(from, point);
      if (const Node *node = cast < 0 ? nullptr : &context.kernel.nodes[cast])
        value = createElementwise(b, *node->name, node->type, value);
      memory.storeAt(to, point, value);
    });
  });
}
