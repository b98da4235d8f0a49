// Prepares one cache tile of activations for a product with quantized weights.
//
// Each block of 32 steps of each row becomes a record; see RecordLayout. If the
// product uses a dot-product unit, the block is rounded to bytes, with the
// scale that puts its largest magnitude at 127.
//
// Where a block is contiguous in the source, as in a linear layer, it is loaded
// as one long vector and its record is stored in one piece. Elsewhere, as in
// the windows of a convolution, neighbouring rows fill the lanes, and so each
// word of their records is stored side by side.

#include "AlgorithmEmitters.h"
#include "CodedPanels.h"

#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using quantization::kBlockDepth;

// The least magnitude that 127 can be divided by, with room to spare.
static constexpr float kLeastByteRange = 0x1p-118F;

namespace {
class ActivationRecords : public Scratch {
public:
  ActivationRecords(KernelContext &context, unsigned operand,
                    ArrayRef<Index> sizes);
  void fill(ArrayRef<LoopRange> ranges) override;

private:
  using Values = SmallVector<Value>;

  Values loadBlock(const Frame &frame, const View &from, Index block);
  /// Combines the 32 steps of each row.
  Value combine(const Values &block, vector::CombiningKind kind);
  Value roundToBytes(Values &block, Value &scale);
  void storeRecord(Values block, Index at);

  CodedReader codes;
  RecordLayout record;
  /// Whether a block is one long vector, and not 32 vectors of rows.
  bool isContiguous;
  /// The parallel loops that the activations vary with, and the one of them
  /// that fills the lanes, or -1.
  SmallVector<int64_t> rowLoops;
  int laneLoop = -1;
};
} // namespace

ActivationRecords::ActivationRecords(KernelContext &context, unsigned operand,
                                     ArrayRef<Index> sizes)
    : Scratch(context, operand), codes(context, nullptr), record(codes.storage),
      isContiguous(
          hasContiguousBlocks(source.access, codes.access, context.nest)) {
  const auto &strides = source.access.strides;
  rowLoops = llvm::filter_to_vector<6>(context.schedule.order, [&](int64_t d) {
    return !context.nest.loops[d].isReduction && strides[d];
  });
  llvm::stable_sort(rowLoops, [&](int64_t x, int64_t y) {
    return std::abs(strides[x]) > std::abs(strides[y]);
  });

  view.strides.assign(sizes.size(), 0);
  view.wordStride = 1;
  if (!isContiguous && !rowLoops.empty()) {
    laneLoop = rowLoops.back();
    view.strides[laneLoop] = 1;
    // An odd number of vectors keeps the words of a record in different sets.
    Index pairs = b.div(b.ceilDiv(sizes[laneLoop], codes.lanes), 2);
    view.wordStride = b.mul(b.add(b.mul(pairs, 2), 1), codes.lanes);
  }
  Index elements = b.mul(view.wordStride, record.words * codes.blocks);
  for (int64_t d : llvm::reverse(rowLoops))
    if (d != laneLoop)
      view.strides[d] = std::exchange(elements, b.mul(elements, sizes[d]));
  view.memref = b.allocateScratch(b.getF32Type(), elements);
}

/// The weights of a block's padding are zero, so its activations may be any.
ActivationRecords::Values ActivationRecords::loadBlock(const Frame &frame,
                                                       const View &from,
                                                       Index block) {
  int64_t depth = codes.storage.depth;
  bool isPadded = codes.blocks * kBlockDepth > depth;
  auto locate = [&](Index step) {
    return codes.locateStep(isPadded ? b.min(step, depth - 1) : step,
                            from.strides);
  };
  Index first = b.mul(block, kBlockDepth);
  Point point(frame.copies.size());
  auto type = VectorType::get(isContiguous ? kBlockDepth : frame.lanes,
                              getElementTypeOrSelf(from.memref));
  Values values;
  if (isContiguous) {
    Value at = b.value(
        b.add(TileMemory(b, frame, context.machine).getAddress(from, point),
              locate(first)));
    if (!isPadded) {
      values.push_back(vector::LoadOp::create(b, type, from.memref, at));
    } else {
      Value mask = vector::CreateMaskOp::create(b, type.clone(b.getI1Type()),
                                                b.value(b.sub(depth, first)));
      values.push_back(vector::MaskedLoadOp::create(b, type, from.memref, at,
                                                    mask, splat(b, type, 0)));
    }
  }
  for (int64_t step = 0; step < kBlockDepth && !isContiguous; ++step) {
    View shifted = from;
    shifted.offset = b.add(from.offset, locate(b.add(first, step)));
    values.push_back(b.createOrFold<vector::BroadcastOp>(
        type, TileMemory(b, frame, context.machine).load(shifted, point)));
  }
  if (!type.getElementType().isF32())
    for (Value &value : values)
      value = arith::ExtFOp::create(b, type.clone(b.getF32Type()), value);
  return values;
}

Value ActivationRecords::combine(const Values &block,
                                 vector::CombiningKind kind) {
  if (isContiguous)
    return vector::ReductionOp::create(b, kind, block[0],
                                       arith::FastMathFlags::reassoc);
  // As a tree, so that the operations do not wait for each other.
  Values parts = block;
  for (size_t i = 0; i + 1 < parts.size(); i += 2)
    parts.push_back(vector::makeArithReduction(b, b.getLoc(), kind, parts[i],
                                               parts[i + 1]));
  return parts.back();
}

/// Replaces the floats of `block` by words of four bytes, and returns the sum
/// of what those stand for. NaN and Inf end up in `scale`.
Value ActivationRecords::roundToBytes(Values &block, Value &scale) {
  auto floats = cast<VectorType>(block[0].getType());
  VectorType integers = floats.clone(b.getI32Type());
  // Magnitudes are ordered as their bits are.
  auto getMagnitudes = [&](Value values) -> Value {
    values = arith::BitcastOp::create(b, integers, values);
    return arith::AndIOp::create(b, values, splat(b, integers, INT32_MAX));
  };
  Value range = combine(llvm::map_to_vector(block, getMagnitudes),
                        vector::CombiningKind::MAXSI);
  range = arith::MaxSIOp::create(
      b, range,
      splat(b, range.getType(), llvm::bit_cast<int32_t>(kLeastByteRange)));
  Type perRow = shapeLike(range, b.getF32Type());
  range = arith::BitcastOp::create(b, perRow, range);
  scale = arith::MulFOp::create(b, range, splat(b, perRow, 1.0F / 127));
  Value inverse = b.createOrFold<vector::BroadcastOp>(
      floats, arith::DivFOp::create(b, splat(b, perRow, 127), range));

  for (Value &values : block) {
    Value shifted = vector::FMAOp::create(b, values, inverse,
                                          splat(b, floats, kRoundingShift));
    values = arith::SubIOp::create(
        b, arith::BitcastOp::create(b, integers, shifted),
        splat(b, integers, llvm::bit_cast<int32_t>(kRoundingShift)));
  }
  Value sum = arith::SIToFPOp::create(
      b, perRow, combine(block, vector::CombiningKind::ADD));

  Values words(isContiguous ? 1 : record.offsetWord);
  for (auto [step, values] : llvm::enumerate(block)) {
    Value &word = words[step / 4];
    if (isContiguous) {
      word = arith::TruncIOp::create(b, floats.clone(b.getI8Type()), values);
      continue;
    }
    Value byte = arith::AndIOp::create(b, values, splat(b, integers, 0xff));
    byte = arith::ShLIOp::create(b, byte, splat(b, integers, step % 4 * 8));
    word = word ? arith::OrIOp::create(b, word, byte) : byte;
  }
  block = llvm::map_to_vector(words, [&](Value word) {
    return codes.reinterpret(word, b.getF32Type());
  });
  return arith::MulFOp::create(b, scale, sum);
}

void ActivationRecords::storeRecord(Values block, Index at) {
  auto store = [&](Value value, int64_t word) {
    Value address = b.value(b.add(at, b.mul(view.wordStride, word)));
    if (isa<VectorType>(value.getType()))
      vector::StoreOp::create(b, value, view.memref, address);
    else
      memref::StoreOp::create(b, value, view.memref, address);
  };
  Value sum, scale;
  if (codes.storage.dot != DotUnit::None) {
    sum = roundToBytes(block, scale);
    store(scale, record.scaleWord);
  } else {
    sum = combine(block, vector::CombiningKind::ADD);
    SmallVector<float> factors;
    for (int64_t step = 0; step < kBlockDepth; ++step)
      factors.push_back(std::ldexp(1.0F, -RecordLayout::getInPlaceShift(step)));
    auto type = cast<VectorType>(block[0].getType());
    for (auto [values, factor] : llvm::zip(block, factors))
      values = b.createOrFold<arith::MulFOp>(
          values,
          isContiguous
              ? b.constant(DenseElementsAttr::get(type, ArrayRef(factors)))
              : splat(b, type, factor));
  }
  for (auto [word, values] : llvm::enumerate(block))
    store(values, word);
  const quantization::WeightLayout &layout = codes.storage.layout;
  int zero = layout.hasZeroPoints ? 1
             : codes.flipsCodes() ? 0
                                  : layout.middleCode();
  store(arith::MulFOp::create(b, sum, splat(b, sum.getType(), -zero)),
        record.offsetWord);
}

void ActivationRecords::fill(ArrayRef<LoopRange> ranges) {
  // Rows are counted from the start of the tile, so that vectors start there.
  SmallVector<LoopRange> local(ranges);
  View from = source;
  view.offset = 0;
  for (int64_t d : rowLoops) {
    from.offset = b.add(from.offset, b.mul(ranges[d].begin, from.strides[d]));
    Index size = b.sub(ranges[d].end, ranges[d].begin);
    local[d] = {0, size, size};
  }
  Schedule copy = Schedule::getTrivial(ranges.size());
  int64_t lanes = 1;
  if (laneLoop >= 0)
    lanes = copy.registers[copy.vectorLoop = laneLoop] = codes.lanes;

  Frame outer(copy, lanes);
  auto emitRecord = [&](const Frame &frame, Index block) {
    Index row = TileMemory(b, frame, context.machine)
                    .getAddress(view, Point(ranges.size()));
    storeRecord(loadBlock(frame, from, block),
                b.add(row, b.mul(block, b.mul(view.wordStride, record.words))));
  };
  // The inner loop follows the source through memory.
  if (isContiguous)
    forEachFrame(b, outer, rowLoops, local, [&](const Frame &rows) {
      b.loop(0, codes.blocks, 1, [&](Index block) { emitRecord(rows, block); });
    });
  else
    b.loop(0, codes.blocks, 1, [&](Index block) {
      forEachFrame(b, outer, rowLoops, local,
                   [&](const Frame &rows) { emitRecord(rows, block); });
    });

  for (int64_t d : rowLoops)
    view.offset = b.sub(view.offset, b.mul(ranges[d].begin, view.strides[d]));
}

std::unique_ptr<Scratch> tiling::makeActivationRecords(KernelContext &context,
                                                       unsigned operand,
                                                       ArrayRef<Index> sizes) {
  return std::make_unique<ActivationRecords>(context, operand, sizes);
}
