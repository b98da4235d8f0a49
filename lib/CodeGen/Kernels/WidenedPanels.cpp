// Decodes one cache tile of quantized weights into panels of floats.
//
// The floats are exactly those that the ops of ridge-quantize would make, and
// the micro-kernel reads them like any packed operand. Outermost first, the
// layout is: the other loops that the weights vary with, the panels, the
// reduction loops in the schedule's order, and the channels of one panel.
//
// Codes can only be decoded a vector of channels and a block of steps at a
// time, so the panels have room for the whole vectors and blocks around a tile.
// A tile of steps 40 to 99 is decoded as steps 32 to 127.

#include "AlgorithmEmitters.h"
#include "CodedPanels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using quantization::kBlockDepth;

namespace {
class WidenedPanels : public Scratch {
public:
  WidenedPanels(KernelContext &context, unsigned operand,
                ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;

private:
  Value decode(Value code, Value scales);
  void fillBlock(Index panel, Index block, Index destination);

  CodedReader codes;
  /// The loops that the weights vary with, but for the channel loop.
  SmallVector<int64_t> outerLoops, reductionLoops;
  /// Channels in a panel. If the register tile is no whole number of decoded
  /// vectors, one panel holds all channels of the cache tile.
  int64_t width;
  Type element;
};
} // namespace

WidenedPanels::WidenedPanels(KernelContext &context, unsigned operand,
                             ArrayRef<Index> sizes)
    : Scratch(context, operand), codes(context, source.memref) {
  int channels = codes.channelLoop;
  for (int64_t d : context.schedule.order)
    if (d != channels && source.access.strides[d])
      (context.nest.loops[d].isReduction ? reductionLoops : outerLoops)
          .push_back(d);
  assert(sizes[channels].isConstant() && "the weights' shape is static");
  width = context.schedule.registers[channels];
  if (channels == context.schedule.vectorLoop && width % codes.lanes == 0) {
    view.panelLoop = channels;
    view.panelWidth = width;
  } else {
    width =
        llvm::alignTo(sizes[channels].offset + codes.lanes - 1, codes.lanes);
  }

  view.strides.assign(sizes.size(), 0);
  view.strides[channels] = 1;
  Index elements = width;
  auto addLoop = [&](int64_t d, Index size) {
    view.strides[d] = std::exchange(elements, b.mul(elements, size));
  };
  for (int64_t d : llvm::reverse(reductionLoops))
    addLoop(d, sizes[d]);
  view.panelStride = elements = b.add(elements, 2 * kBlockDepth * width);
  elements = b.mul(elements, b.ceilDiv(sizes[channels], width));
  for (int64_t d : llvm::reverse(outerLoops))
    addLoop(d, sizes[d]);
  for (auto [known, stride] :
       llvm::zip_equal(view.access.strides, view.strides))
    known = stride.offset;

  const Operand &weights = context.kernel.operands[operand];
  view.isWidened = weights.node >= 0;
  element = view.isWidened ? context.kernel.nodes[weights.node].type
                           : getElementTypeOrSelf(weights.value);
  view.access.isConstant = false;
  view.access.storage = {};
  view.access.elementBytes = view.access.widenedBytes;
  view.memref = b.allocateScratch(element, elements);
}

/// `code` is less its zero point already.
Value WidenedPanels::decode(Value code, Value scales) {
  Value value = arith::MulFOp::create(
      b, arith::SIToFPOp::create(b, codes.floats, code), scales);
  // Weights of 16 bits are rounded to those, even if they are widened again.
  Type written = getElementTypeOrSelf(context.kernel.operands[operand].value);
  if (written.getIntOrFloatBitWidth() < 32)
    value = arith::TruncFOp::create(b, codes.floats.clone(written), value);
  if (getElementTypeOrSelf(value) != element)
    value = arith::ExtFOp::create(b, codes.floats.clone(element), value);
  return value;
}

/// `destination` is where step 0 of these channels would go.
void WidenedPanels::fillBlock(Index panel, Index block, Index destination) {
  int64_t depth = codes.storage.depth;
  Index group = b.div(block, codes.getGroupBlocks());
  Index header = b.add(panel, codes.getHeader(group));
  Index inGroup = b.sub(block, b.mul(group, codes.getGroupBlocks()));
  Index at = b.add(panel, codes.getBlock(group, inGroup));
  Value zeros = codes.loadZeros(header), scales = codes.loadScales(header),
        quad;
  for (int64_t i = 0; i < std::min(depth, kBlockDepth); ++i) {
    Value code;
    if (codes.storage.layout.isWords()) {
      code = codes.loadWords(at, i);
    } else {
      if (i % 4 == 0)
        quad = codes.loadQuad(at, i / 4);
      code = arith::ShRUIOp::create(b, quad, splat(b, codes.words, i % 4 * 8));
      code = arith::AndIOp::create(b, code, splat(b, codes.words, 0xff));
      code = arith::SubIOp::create(b, code, zeros);
    }
    Index step = b.add(b.mul(block, kBlockDepth), i);
    Index row = codes.locateStep(step, view.strides);
    // With several loops, the padding of the last block would land on steps
    // that exist. It goes to the spare row after them.
    if (reductionLoops.size() > 1 && depth % kBlockDepth &&
        i >= depth % kBlockDepth) {
      Value exists = arith::CmpIOp::create(b, arith::CmpIPredicate::ult,
                                           b.value(step), b.value(depth));
      row = arith::SelectOp::create(b, exists, b.value(row),
                                    b.value(depth * width))
                .getResult();
    }
    vector::StoreOp::create(b, decode(code, scales), view.memref,
                            b.value(b.add(destination, row)));
  }
}

void WidenedPanels::fill(ArrayRef<LoopRange> ranges) {
  int channels = codes.channelLoop;
  bool hasPanels = view.panelLoop >= 0;
  Index firstChannel =
      b.mul(b.div(ranges[channels].begin, codes.lanes), codes.lanes);
  LoopRange steps = reductionLoops.size() == 1
                        ? ranges[reductionLoops[0]]
                        : LoopRange{0, codes.storage.depth};
  Index firstBlock = b.div(steps.begin, kBlockDepth);
  Index origin = b.mul(firstBlock, -kBlockDepth * width);
  for (int64_t d : outerLoops)
    origin = b.sub(origin, b.mul(ranges[d].begin, view.strides[d]));
  view.panelOrigin = firstChannel;
  view.offset = hasPanels ? origin : b.sub(origin, firstChannel);

  Schedule decoding = Schedule::getTrivial(ranges.size());
  forEachFrame(b, {decoding, 1}, outerLoops, ranges, [&](const Frame &frame) {
    SmallVector<Index, 8> at = frame.position;
    Index outer = origin;
    for (int64_t d : outerLoops)
      outer = b.add(outer, b.mul(at[d], view.strides[d]));
    b.loop(firstChannel, ranges[channels].end, codes.lanes, [&](Index channel) {
      at[channels] = channel;
      Index panel = codes.getPanel(at), column = b.sub(channel, firstChannel);
      if (hasPanels)
        column = b.add(column, b.mul(b.div(column, width),
                                     b.sub(view.panelStride, width)));
      b.loop(
          firstBlock, b.ceilDiv(steps.end, kBlockDepth), 1,
          [&](Index block) { fillBlock(panel, block, b.add(outer, column)); });
    });
  });
}

std::unique_ptr<Scratch> tiling::makeWidenedPanels(KernelContext &context,
                                                   unsigned operand,
                                                   ArrayRef<Index> sizes) {
  return std::make_unique<WidenedPanels>(context, operand, sizes);
}
