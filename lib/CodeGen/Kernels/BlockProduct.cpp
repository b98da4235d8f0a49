// The micro-kernel that multiplies activations by quantized weights, decoding
// them in registers.
//
// Each lane holds one channel. Within a block of 32 steps the scale and the
// zero point are fixed, so they are taken out of the sum:
//
//   sum(x * scale * (code - zero)) = scale * (sum(x * code) - zero * sum(x))
//
// The records of the activations bring sum(x). What is left for each weight is
// a conversion and an FMA, or a quarter of a dot product if x was rounded to
// bytes.
//
// Weights that are used once are a few long streams, which hardware prefetchers
// follow; prefetch instructions would only get in their way. If several tiles
// of rows use them, each asks for its part of the next panels. And a tile of
// many rows of floats reads so slowly that hardware does not get ahead of it,
// so it asks for the next page of its own panels.

#include "AlgorithmEmitters.h"
#include "CodedPanels.h"
#include "DotProducts.h"
#include "RegisterTile.h"

#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using quantization::kBlockDepth;

namespace {
/// Emits the sums of one register tile. Values of the tile are listed row by
/// row, and within a row panel by panel.
class BlockProduct {
public:
  using Values = SmallVector<Value>;

  BlockProduct(const KernelContext &context, const Frame &frame);
  Values emit(ValueRange initial);

private:
  Value loadWord(size_t row, int64_t word);
  Value dot(Value sum, Value quad, Value activations);
  void planPrefetches(const KernelContext &context, const Frame &frame);
  void addFloats(Values &sums);
  void addBytes(Values &sums);
  Values addBlock(Index group, Index block, Values totals);

  KernelBuilder &b;
  CodedReader codes;
  const View &records;
  RecordLayout record;
  /// The first record of each row, and the start of each panel.
  SmallVector<Index> rows, panels;
  /// For each value of the tile, its number in the frame.
  SmallVector<int64_t> numbers;
  /// The current block, from the start of a row and from that of a panel.
  Index recordOffset, codeOffset;
  /// This pass's parts of later panels, and the bytes of each that one block
  /// asks for.
  SmallVector<Index> laterParts;
  int64_t pace = 0, lineBytes;
};
} // namespace

BlockProduct::BlockProduct(const KernelContext &context, const Frame &frame)
    : b(context.b),
      codes(context, context.views[findCodedAccess(context.nest)].memref),
      records(context.views[1 - codes.position]), record(codes.storage),
      lineBytes(context.machine.getLineBytes()) {
  assert(frame.getVectorLoop() == codes.channelLoop &&
         frame.lanes == codes.lanes &&
         "a legal schedule has one panel in each vector");
  LoopMask parallel = context.nest.getParallelLoops();
  TileMemory memory(b, frame, context.machine);
  frame.forEachPoint(parallel, [&](const Point &point) {
    numbers.push_back(frame.getNumber(point, parallel));
    if (point[codes.channelLoop] == 0)
      rows.push_back(memory.getAddress(records, point));
  });
  SmallVector<Index, 8> at = frame.position;
  for (int64_t i = 0; i < frame.copies[codes.channelLoop]; ++i) {
    panels.push_back(codes.getPanel(at));
    at[codes.channelLoop].offset += codes.lanes;
  }
  if (isColdConstant(codes.access, context.machine))
    planPrefetches(context, frame);
}

void BlockProduct::planPrefetches(const KernelContext &context,
                                  const Frame &frame) {
  std::optional<Lookahead> next =
      getLookahead(codes.access, context.nest, context.schedule);
  if (!next) {
    if (codes.storage.dot != DotUnit::None ||
        rows.size() < Machine::kSlowStreamRows)
      return;
    pace = llvm::divideCeil(codes.panelBytes, codes.blocks);
    for (Index panel : panels)
      laterParts.push_back(b.add(panel, Machine::kStreamAheadBytes));
    return;
  }
  int64_t passes = std::min(next->passes, Machine::kMaxPrefetchPasses);
  pace = llvm::divideCeil(codes.panelBytes, passes * codes.blocks);
  Index start =
      b.mul(b.min(getPass(b, frame, *next), passes - 1), pace * codes.blocks);
  SmallVector<Index, 8> at = frame.position;
  at[next->loop].offset += next->distance;
  for (size_t i = 0; i < panels.size(); ++i) {
    laterParts.push_back(b.add(codes.getPanel(at), start));
    at[codes.channelLoop].offset += codes.lanes;
  }
}

/// A word of a row's record, in every lane.
Value BlockProduct::loadWord(size_t row, int64_t word) {
  Index at =
      b.add(b.add(rows[row], recordOffset), b.mul(records.wordStride, word));
  return vector::BroadcastOp::create(
      b, codes.floats, memref::LoadOp::create(b, records.memref, b.value(at)));
}

/// Adds four products to each lane, or two to each half of one.
Value BlockProduct::dot(Value sum, Value quad, Value activations) {
  activations = codes.reinterpret(activations, b.getI8Type());
  if (codes.storage.dot != DotUnit::MultiplyAddPairs)
    return addDotProducts(b, codes.storage.dot, 4,
                          sum ? sum : splat(b, codes.words, 0), quad,
                          activations);
  Value pairs = multiplyBytePairs(b, quad, activations);
  return sum ? arith::AddIOp::create(b, sum, pairs) : pairs;
}

void BlockProduct::addFloats(Values &sums) {
  Values quads(panels.size());
  for (int64_t step = 0; step < kBlockDepth; ++step) {
    Values weights;
    for (auto [panel, quad] : llvm::zip_equal(panels, quads)) {
      if (step % 4 == 0)
        quad = codes.loadQuad(b.add(panel, codeOffset), step / 4);
      Value code;
      if (int mask = 0xff << RecordLayout::getInPlaceShift(step); step % 4 < 3)
        code = arith::AndIOp::create(b, quad, splat(b, codes.words, mask));
      else
        code = arith::ShRUIOp::create(b, quad, splat(b, codes.words, 24));
      weights.push_back(arith::SIToFPOp::create(b, codes.floats, code));
    }
    Value *sum = sums.begin();
    for (size_t row = 0; row < rows.size(); ++row) {
      Value activation = loadWord(row, step);
      for (size_t panel = 0; panel < panels.size(); ++panel, ++sum)
        *sum = vector::FMAOp::create(b, weights[panel], activation, *sum);
    }
  }
}

void BlockProduct::addBytes(Values &sums) {
  constexpr int numQuads = kBlockDepth / 4;
  bool inPairs = codes.storage.dot == DotUnit::MultiplyAddPairs;
  // Sums of pairs are widened before they can overflow 16 bits.
  int run = inPairs
                ? INT16_MAX / (2 * 127 * ((1 << codes.storage.layout.bits) - 1))
                : numQuads;
  Values partials(sums.size()), totals(sums.size());
  for (int quad = 0; quad < numQuads; ++quad) {
    Values quads = llvm::map_to_vector(panels, [&](Index panel) -> Value {
      Value loaded = codes.loadQuad(b.add(panel, codeOffset), quad);
      return codes.flipsCodes()
                 ? arith::XOrIOp::create(b, loaded,
                                         splat(b, codes.words, 0x80808080))
                 : loaded;
    });
    Value *partial = partials.begin();
    for (size_t row = 0; row < rows.size(); ++row) {
      Value activations = loadWord(row, quad);
      for (size_t panel = 0; panel < panels.size(); ++panel, ++partial)
        *partial = dot(*partial, quads[panel], activations);
    }
    if ((quad + 1) % run && quad + 1 < numQuads)
      continue;
    for (auto [narrow, total] : llvm::zip(partials, totals)) {
      Value wide = std::exchange(narrow, Value());
      if (inPairs)
        wide = addWordPairs(b, wide);
      total = total ? arith::AddIOp::create(b, total, wide) : wide;
    }
  }
  for (auto [i, sum] : llvm::enumerate(sums))
    sum = vector::FMAOp::create(
        b, arith::SIToFPOp::create(b, codes.floats, totals[i]),
        loadWord(i / panels.size(), record.scaleWord), sum);
}

BlockProduct::Values BlockProduct::addBlock(Index group, Index block,
                                            Values totals) {
  codeOffset = codes.getBlock(group, block);
  Index number = b.add(b.mul(group, codes.getGroupBlocks()), block);
  recordOffset = b.mul(number, b.mul(records.wordStride, record.words));
  for (Index part : laterParts)
    for (int64_t offset = 0; offset < pace; offset += lineBytes)
      codes.prefetch(b.add(b.add(part, offset), b.mul(number, pace)));
  auto getHeader = [&](size_t i) {
    return b.add(panels[i % panels.size()], codes.getHeader(group));
  };
  // The sum over a block starts from what the zero point takes away.
  Values sums;
  for (size_t i = 0; i < totals.size(); ++i) {
    sums.push_back(loadWord(i / panels.size(), record.offsetWord));
    if (!codes.storage.layout.hasZeroPoints)
      continue;
    Value zero = codes.loadZeros(getHeader(i));
    if (codes.flipsCodes())
      zero = arith::SubIOp::create(b, zero, splat(b, codes.words, 128));
    sums[i] = arith::MulFOp::create(
        b, sums[i], arith::SIToFPOp::create(b, codes.floats, zero));
  }
  if (codes.storage.dot == DotUnit::None)
    addFloats(sums);
  else
    addBytes(sums);
  for (auto [i, total] : llvm::enumerate(totals))
    total = vector::FMAOp::create(b, sums[i], codes.loadScales(getHeader(i)),
                                  total);
  return totals;
}

BlockProduct::Values BlockProduct::emit(ValueRange initial) {
  Values totals = llvm::map_to_vector(
      numbers, [&](int64_t number) { return initial[number]; });
  auto addGroup = [&](Index group, ValueRange before) {
    return b.loop(0, codes.getGroupBlocks(), 1, before,
                  [&](Index block, ValueRange sums) {
                    return addBlock(group, block, sums);
                  });
  };
  totals =
      b.loop(0, codes.blocks / codes.getGroupBlocks(), 1, totals, addGroup);
  Values inFrameOrder(totals.size());
  for (auto [number, total] : llvm::zip_equal(numbers, totals))
    inFrameOrder[number] = total;
  return inFrameOrder;
}

SmallVector<Value> tiling::multiplyBlocks(const KernelContext &context,
                                          const Frame &frame,
                                          ValueRange initial) {
  return BlockProduct(context, frame).emit(initial);
}
