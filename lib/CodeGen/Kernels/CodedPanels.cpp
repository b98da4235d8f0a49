// Packs quantized weights for a kernel, and emits the loads that read them.
//
// A panel holds as many channels as a vector has lanes, group after group: the
// scales, the zero points, and then the codes. With 16 lanes, int4-g32 has 32
// bytes of scales and four vectors of codes in each group, and each of those
// vectors gives 8 steps of the reduction for all 16 channels.

#include "CodedPanels.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Data/Quantization/Panels.h"
#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Threading.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

Value tiling::splat(KernelBuilder &b, Type type, double value) {
  Type element = getElementTypeOrSelf(type);
  TypedAttr lane = element.isInteger()
                       ? TypedAttr(b.getIntegerAttr(
                             element, APInt(element.getIntOrFloatBitWidth(),
                                            int64_t(value), false, true)))
                       : b.getFloatAttr(element, value);
  auto vector = dyn_cast<VectorType>(type);
  return b.constant(vector ? DenseElementsAttr::get(vector, lane) : lane);
}

PanelLayout::PanelLayout(const quantization::WeightLayout &weights,
                         int64_t depth, int64_t channels, int64_t rowChannels,
                         const Machine &machine)
    : weights(weights), depth(depth), lanes(machine.getLanes(32)),
      panelBytes(lanes * weights.channelBytes(depth)), rowChannels(rowChannels),
      rowPanels(llvm::divideCeil(rowChannels, lanes)),
      panels(channels / rowChannels * rowPanels),
      streams(std::min(panels, Machine::kMemoryStreams)) {}

static PanelLayout getPanelLayout(const LoopNest &nest,
                                  const Machine &machine) {
  const Access &coded = nest.accesses[findCodedAccess(nest)];
  int64_t channels =
      nest.countIterations(coded.getLoops() & ~nest.getReductionLoops());
  return {coded.storage.layout, coded.storage.depth, channels,
          nest.loops[getChannelLoop(coded, nest)].extent, machine};
}

CodedLayout::CodedLayout(const LoopNest &nest, const Machine &machine)
    : PanelLayout(getPanelLayout(nest, machine)),
      position(findCodedAccess(nest)), access(nest.accesses[position]),
      storage(access.storage), channelLoop(getChannelLoop(access, nest)),
      blocks(weights.paddedDepth(depth) / quantization::kBlockDepth) {
  assert(access.strides[channelLoop] == depth &&
         "ridge-quantize stores the weights channel after channel");
}

TypedAttr PanelLayout::pack(ArrayRef<ElementsAttr> stored) const {
  SmallVector<std::vector<char>> scratch(stored.size());
  SmallVector<ArrayRef<char>> parts;
  for (auto [part, expanded] : llvm::zip(stored, scratch))
    parts.push_back(getDenseBytes(part, expanded));
  MLIRContext *context = stored[0].getContext();
  auto type = RankedTensorType::get({streams * getStreamPanels(), panelBytes},
                                    IntegerType::get(context, 8));
  return createElements(type, "ridge_panels", [&](MutableArrayRef<char> bytes) {
    parallelFor(context, 0, panels, [&](int64_t panel) {
      int64_t column = panel % rowPanels * lanes;
      int64_t slot = panel % streams * getStreamPanels() + panel / streams;
      packPanel(weights, depth, parts, panel / rowPanels * rowChannels + column,
                std::min(lanes, rowChannels - column), lanes,
                &bytes[slot * panelBytes]);
    });
  });
}

Index CodedReader::getPanel(ArrayRef<Index> at) const {
  Index panel = b.div(at[channelLoop], lanes);
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isReduction && static_cast<int>(d) != channelLoop)
      panel = b.add(panel, b.mul(at[d], access.strides[d] /
                                            (rowChannels * storage.depth) *
                                            rowPanels));
  Index turn = b.div(panel, streams),
        stream = b.sub(panel, b.mul(turn, streams));
  return b.mul(b.add(b.mul(stream, getStreamPanels()), turn), panelBytes);
}

Index CodedReader::getHeader(Index group) const {
  return b.mul(group, getGroupBytes());
}

Index CodedReader::getBlock(Index group, Index block) const {
  return b.add(b.add(getHeader(group), lanes * storage.layout.headerBytes()),
               b.mul(block, getBlockBytes()));
}

Index CodedReader::locateStep(Index step, ArrayRef<Index> strides) const {
  Index sum = 0;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    if (!loop.isReduction || loop.isUnit())
      continue;
    Index iteration = b.div(step, access.strides[d]);
    if (access.strides[d] * loop.extent < storage.depth)
      iteration =
          b.sub(iteration, b.mul(b.div(iteration, loop.extent), loop.extent));
    sum = b.add(sum, b.mul(iteration, strides[d]));
  }
  return sum;
}

Value CodedReader::reinterpret(Value vector, Type element) const {
  auto type = cast<VectorType>(vector.getType());
  int64_t bits = type.getNumElements() * type.getElementTypeBitWidth();
  return b.createOrFold<vector::BitCastOp>(
      VectorType::get(bits / element.getIntOrFloatBitWidth(), element), vector);
}

Value CodedReader::load(Index at, Type element) const {
  auto type = VectorType::get(lanes * element.getIntOrFloatBitWidth() / 8,
                              b.getI8Type());
  return reinterpret(vector::LoadOp::create(b, type, bytes, b.value(at)),
                     element);
}

void CodedReader::prefetch(Index at) const {
  memref::PrefetchOp::create(b, bytes, b.value(at), /*isWrite=*/false,
                             /*localityHint=*/2, /*isDataCache=*/true);
}

Value CodedReader::loadQuad(Index block, int quad) const {
  int64_t vectorBytes = 4 * lanes;
  Value codes;
  int position = 0;
  for (int bits : storage.layout.planeBits()) {
    int perWord = 8 / bits, shift = quad % perWord * bits - position;
    Value field =
        load(b.add(block, quad / perWord * vectorBytes), b.getI32Type());
    if (shift > 0)
      field = arith::ShRUIOp::create(b, field, splat(b, words, shift));
    else if (shift < 0)
      field = arith::ShLIOp::create(b, field, splat(b, words, -shift));
    if (bits < 8)
      field = arith::AndIOp::create(
          b, field,
          splat(b, words, (((1 << bits) - 1) << position) * 0x01010101));
    codes = codes ? arith::OrIOp::create(b, codes, field) : field;
    block = b.add(block, bits * vectorBytes);
    position += bits;
  }
  return codes;
}

Value CodedReader::loadWords(Index block, int step) const {
  return arith::ExtSIOp::create(
      b, words, load(b.add(block, 2 * lanes * step), b.getI16Type()));
}

Value CodedReader::loadScales(Index header) const {
  if (!storage.layout.groupSize)
    return load(header, b.getF32Type());
  return arith::ExtFOp::create(b, floats, load(header, b.getBF16Type()));
}

Value CodedReader::loadZeros(Index header) const {
  if (!storage.layout.hasZeroPoints)
    return splat(b, words, storage.layout.middleCode());
  Index at = b.add(header, lanes * storage.layout.scaleBytes());
  return arith::ExtUIOp::create(b, words, load(at, b.getI8Type()));
}
