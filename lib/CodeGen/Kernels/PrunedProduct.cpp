// Runs a convolution on its nonzero weights alone; see
// Model/Tiling/NonzerosAlgorithm.cpp.
//
// The weights become one array of 32-bit words. There is a list for each output
// channel in each cache tile of input channels. The array starts with where
// each list begins, and goes on with their entries: an offset in the staged
// image, and the bits of an f32. The staged image is laid out, outermost first,
// by: dynamic loops, channels, taps along the rows, other loops of the image,
// and pixels.

#include "AlgorithmEmitters.h"
#include "Analysis/DataMovement.h"
#include "Packing.h"
#include "Planning/Kernels/Factors.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <cstring>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// What the lists and the staged image agree on.
struct PrunedLayout : ProductLoops {
  PrunedLayout(const LoopNest &nest, const Schedule &schedule,
               const Machine &machine);

  int pixels;
  /// The windows along the other axes, whose rows are staged only once.
  SmallVector<Factors::Window, 2> windows;
  /// The static loops that are staged, innermost first.
  SmallVector<int64_t> loops;
  /// In the staged image, along each static loop, and for all of them.
  SmallVector<int64_t> strides;
  int64_t elements = 1;
  /// Input channels in a cache tile, and the lists of one such tile.
  int64_t tileDepth, lists = 1;
  /// From one list to the next along each loop.
  SmallVector<int64_t> listStrides;
};

class StagedImage : public Scratch {
public:
  StagedImage(KernelContext &context, unsigned operand, ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;

private:
  PrunedLayout layout;
  /// Outermost first.
  SmallVector<int64_t> loops;
};
} // namespace

PrunedLayout::PrunedLayout(const LoopNest &nest, const Schedule &schedule,
                           const Machine &machine)
    : ProductLoops(nest), pixels(getPixelLoop(nest)),
      strides(nest.loops.size()), listStrides(nest.loops.size()) {
  SmallVector<int64_t> sizes;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    int64_t tile = schedule.tiles.empty() ? 0 : schedule.tiles[0][d];
    sizes.push_back(tile ? std::min(tile, loop.extent) : loop.extent);
  }
  tileDepth = sizes[depth];
  sizes[pixels] =
      llvm::alignTo(sizes[pixels], schedule.getLanes(nest, machine));
  LoopMask staged = nest.accesses[nest.factors->activations].getLoops();
  for (const Factors::Window &window : nest.factors->windows) {
    auto [o, k, stride, dilation] = window;
    if (o == pixels)
      continue;
    windows.push_back(window);
    sizes[o] = window.getSpan(sizes[o], sizes[k]);
    staged &= ~bit(k);
  }

  for (int d = nest.loops.size(); d-- > 0;) {
    if (has(staged, d) && !nest.loops[d].isDynamic)
      loops.push_back(d);
    if (has(columns | groups, d))
      listStrides[d] = std::exchange(lists, lists * nest.loops[d].extent);
  }
  llvm::stable_sort(loops, [&](int64_t x, int64_t y) {
    auto rank = [&](int64_t d) {
      return std::tuple(d != pixels, !has(rows, d), has(groups, d), d == depth);
    };
    return rank(x) < rank(y);
  });
  for (int64_t d : loops)
    strides[d] = std::exchange(elements, elements * sizes[d]);
  for (auto [o, k, stride, dilation] : windows) {
    strides[k] = strides[o] * dilation;
    strides[o] *= stride;
  }
}

TypedAttr tiling::listNonzeros(ConstantPacker &packer, const Kernel &kernel,
                               const LoopNest &nest, const Schedule &schedule) {
  PrunedLayout layout(nest, schedule, packer.machine);
  const Operand &operand = kernel.operands[nest.factors->weights];
  ElementsAttr storage = operand.constant->storage;
  LinearIndex stored = getStoredIndex(*operand.constant, operand.subscript);
  // The sizes and strides of the lists and of the taps.
  SmallVector<std::pair<int64_t, int64_t>> lists, taps, stagedTaps;
  SmallVector<int64_t> key = {static_cast<int64_t>(schedule.algorithm),
                              stored.offset, layout.tileDepth};
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    key.append({loop.extent, stored.coefficients[d], layout.strides[d]});
    if (layout.listStrides[d]) {
      lists.emplace_back(loop.extent, stored.coefficients[d]);
    } else if (loop.isReduction && static_cast<int>(d) != layout.depth) {
      taps.emplace_back(loop.extent, stored.coefficients[d]);
      stagedTaps.emplace_back(loop.extent, layout.strides[d]);
    }
  }

  return packer.packOnce(storage, key, [&] {
    std::vector<char> scratch;
    const char *bytes = getDenseBytes(storage, scratch).data();
    Type element = storage.getElementType();
    std::vector<int64_t> tapOffsets = listOffsets(taps, 0),
                         stagedOffsets = listOffsets(stagedTaps, 0);
    int64_t depth = nest.loops[layout.depth].extent, list = 0;
    std::vector<int32_t> words(
        llvm::divideCeil(depth, layout.tileDepth) * layout.lists + 1);
    auto addChannel = [&](int64_t start, int64_t stagedStart) {
      for (auto [tap, staged] : llvm::zip_equal(tapOffsets, stagedOffsets))
        if (float weight = readFloat(bytes, start + tap, element); weight != 0)
          words.insert(words.end(), {int32_t(stagedStart + staged),
                                     llvm::bit_cast<int32_t>(weight)});
    };
    for (int64_t first = 0; first < depth; first += layout.tileDepth)
      for (int64_t start : listOffsets(lists, stored.offset)) {
        words[list++] = words.size();
        for (int64_t c = first; c < std::min(depth, first + layout.tileDepth);
             ++c)
          addChannel(start + c * stored.coefficients[layout.depth],
                     (c - first) * layout.strides[layout.depth]);
      }
    words[list] = words.size();
    return createElements(
        RankedTensorType::get(words.size(),
                              IntegerType::get(storage.getContext(), 32)),
        "ridge_nonzeros", [&](MutableArrayRef<char> to) {
          std::memcpy(to.data(), words.data(), to.size());
        });
  });
}

StagedImage::StagedImage(KernelContext &context, unsigned operand,
                         ArrayRef<Index> sizes)
    : Scratch(context, operand),
      layout(context.nest, context.schedule, context.machine),
      loops(layout.loops) {
  view.strides.assign(layout.strides.begin(), layout.strides.end());
  Index elements = layout.elements;
  for (auto [d, loop] : llvm::enumerate(context.nest.loops))
    if (loop.isDynamic && source.access.strides[d]) {
      view.strides[d] = std::exchange(elements, b.mul(elements, sizes[d]));
      loops.push_back(d);
    }
  std::reverse(loops.begin(), loops.end());
  view.memref = b.allocateScratch(b.getF32Type(), elements);
}

void StagedImage::fill(ArrayRef<LoopRange> ranges) {
  // The copy is a nest of its own, from 0, in which the output loop of a window
  // runs over the rows of the source.
  View from = source, to = view;
  SmallVector<LoopRange> local(ranges);
  to.offset = view.offset = 0;
  for (int64_t d : loops) {
    from.offset = b.add(from.offset, b.mul(ranges[d].begin, from.strides[d]));
    view.offset = b.sub(view.offset, b.mul(ranges[d].begin, view.strides[d]));
    Index size = b.sub(ranges[d].end, ranges[d].begin);
    local[d] = {0, size, size};
  }
  for (const Factors::Window &window : layout.windows) {
    int o = window.outputLoop;
    Index size = getSpan(context, window, local[o].end);
    local[o] = {0, size, size};
    for (View *each : {&from, &to})
      each->strides[o] = b.div(each->strides[o], window.stride);
  }

  int64_t lanes = context.schedule.getLanes(context.nest, context.machine);
  Schedule copy = Schedule::getTrivial(ranges.size());
  copy.vectorLoop = layout.pixels;
  copy.registers[layout.pixels] = context.schedule.registers[layout.pixels];
  forEachFrame(b, {copy, lanes}, loops, local, [&](const Frame &frame) {
    TileMemory memory(b, frame, context.machine);
    frame.forEachPoint(bit(layout.pixels), [&](const Point &point) {
      memory.storePrefix(memory.loadFloats(from, point), to,
                         memory.getAddress(to, point), lanes);
    });
  });
}

SmallVector<Value> tiling::multiplyNonzeros(const KernelContext &context,
                                            const Frame &frame,
                                            ValueRange initial) {
  KernelBuilder &b = context.b;
  PrunedLayout layout(context.nest, context.schedule, context.machine);
  const View &image = context.views[context.nest.factors->activations];
  Value words = context.views[context.nest.factors->weights].memref;
  auto load = [&](Index at) -> Value {
    return memref::LoadOp::create(b, words, b.value(at));
  };
  auto loadIndex = [&](Index at) -> Value {
    return arith::IndexCastOp::create(b, b.getIndexType(), load(at));
  };
  Index list = b.mul(b.div(frame.position[layout.depth], layout.tileDepth),
                     layout.lists);
  for (auto [position, stride] :
       llvm::zip_equal(frame.position, layout.listStrides))
    list = b.add(list, b.mul(position, stride));

  auto floats = VectorType::get(frame.lanes, b.getF32Type());
  LoopMask parallel = context.nest.getParallelLoops();
  auto addEntry = [&](Index entry, ValueRange before) {
    View shifted = image;
    shifted.offset = b.add(image.offset, loadIndex(entry));
    Value weight = vector::BroadcastOp::create(
        b, floats,
        arith::BitcastOp::create(b, b.getF32Type(), load(b.add(entry, 1))));
    TileMemory memory(b, frame, context.machine);
    SmallVector<Value> sums = before;
    frame.forEachPoint(parallel, [&](const Point &point) {
      Value &sum = sums[frame.getNumber(point, parallel)];
      Value pixels = vector::LoadOp::create(
          b, floats, image.memref, b.value(memory.getAddress(shifted, point)));
      sum = vector::FMAOp::create(b, weight, pixels, sum);
    });
    return sums;
  };
  Index first = loadIndex(list), end = loadIndex(b.add(list, 1));
  return b.loop(first, end, 2, initial, addEntry);
}

void tiling::emitPrunedProduct(KernelContext &context,
                               ArrayRef<Index> extents) {
  emitStagedLoops(
      context, extents,
      [&](int operand, ArrayRef<Index> sizes) -> std::unique_ptr<Scratch> {
        if (operand != context.nest.factors->activations)
          return nullptr;
        return std::make_unique<StagedImage>(context, operand, sizes);
      });
}
