// Generates the code that pads, sums and perhaps rounds a kernel's activations.

#include "ProductKernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

#include <cmath>

using namespace mlir;
using namespace ridge;
using namespace ridge::quant;

// Adding this leaves the nearest integer in the low bits of an f32.
static constexpr float kRoundingShift = 0x1.8p23F;
// The least magnitude that 127 can be divided by, with room to spare.
static constexpr float kLeastRange = 0x1p-118F;

Value quant::splat(KernelBuilder &b, VectorType type, double value) {
  Type element = type.getElementType();
  Attribute lane = element.isInteger()
                       ? Attribute(b.getIntegerAttr(
                             element, APInt(element.getIntOrFloatBitWidth(),
                                            int64_t(value), false, true)))
                       : b.getFloatAttr(element, value);
  return b.constant(DenseElementsAttr::get(type, lane));
}

/// Rounds a block to int8. Returns its bytes as words, and sets `step` and the
/// `sum` of what they stand for. NaN and Inf end up in the step.
static Value roundBlock(KernelBuilder &b, Value block, Value &step,
                        Value &sum) {
  auto floats = cast<VectorType>(block.getType());
  VectorType integers = floats.clone(b.getI32Type());
  auto scalar = [&](float value) {
    return b.constant(b.getF32FloatAttr(value));
  };
  // Magnitudes are ordered as their bits are.
  Value magnitudes =
      arith::AndIOp::create(b, arith::BitcastOp::create(b, integers, block),
                            splat(b, integers, INT32_MAX));
  Value range = arith::MaxSIOp::create(
      b,
      vector::ReductionOp::create(b, vector::CombiningKind::MAXSI, magnitudes),
      b.constant(b.getI32IntegerAttr(llvm::bit_cast<int32_t>(kLeastRange))));
  range = arith::BitcastOp::create(b, b.getF32Type(), range);
  step = arith::MulFOp::create(b, range, scalar(1.0F / 127));
  Value inverse = vector::BroadcastOp::create(
      b, floats, arith::DivFOp::create(b, scalar(127), range));
  Value shifted = vector::FMAOp::create(b, block, inverse,
                                        splat(b, floats, kRoundingShift));
  Value codes = arith::SubIOp::create(
      b, arith::BitcastOp::create(b, integers, shifted),
      splat(b, integers, llvm::bit_cast<int32_t>(kRoundingShift)));
  Value total =
      vector::ReductionOp::create(b, vector::CombiningKind::ADD, codes);
  sum = arith::MulFOp::create(
      b, step, arith::SIToFPOp::create(b, b.getF32Type(), total));
  return vector::BitCastOp::create(
      b, VectorType::get(kBlockDepth / 4, b.getF32Type()),
      arith::TruncIOp::create(b, floats.clone(b.getI8Type()), codes));
}

static void storeRecord(KernelBuilder &b, const ProductKernel &kernel,
                        Value block, Value records, Index at) {
  const WeightLayout &layout = kernel.layout;
  auto storeWord = [&](Value value, int64_t word) {
    memref::StoreOp::create(b, value, records, b.value(b.add(at, word)));
  };
  Value sum;
  if (kernel.roundsActivations()) {
    Value step;
    block = roundBlock(b, block, step, sum);
    storeWord(step, kernel.stepWord());
  } else if (layout.isInteger()) {
    sum = vector::ReductionOp::create(b, vector::CombiningKind::ADD, block,
                                      arith::FastMathFlags::reassoc);
    SmallVector<float> factors;
    for (int64_t step = 0; step < kBlockDepth; ++step)
      factors.push_back(std::ldexp(1.0F, -inPlaceShift(step)));
    block = arith::MulFOp::create(
        b, block,
        b.constant(DenseElementsAttr::get(cast<VectorType>(block.getType()),
                                          ArrayRef(factors))));
  }
  vector::StoreOp::create(b, block, records, b.value(at));
  if (!sum)
    return;
  int zero = layout.hasZeroPoints  ? 1
             : kernel.flipsCodes() ? 0
                                   : layout.middleCode();
  storeWord(arith::MulFOp::create(b, sum, b.constant(b.getF32FloatAttr(-zero))),
            kernel.offsetWord());
}

Value quant::prepareActivations(KernelBuilder &b, const ProductKernel &kernel,
                                Value input) {
  int64_t depth = kernel.shape.depth, blocks = kernel.numBlocks();
  int64_t whole = depth / kBlockDepth, words = kernel.recordWords();
  Index rows = b.mul(kernel.rows, kernel.shape.batches);
  Value records =
      b.allocateScratch(b.getF32Type(), b.mul(rows, blocks * words));
  auto type = VectorType::get(kBlockDepth, b.getF32Type());
  b.loop(0, rows, 1, [&](Index row) {
    auto source = [&](Index block) {
      return b.value(b.add(b.mul(row, depth), b.mul(block, kBlockDepth)));
    };
    auto store = [&](Index block, Value values) {
      storeRecord(b, kernel, values, records,
                  b.mul(b.add(b.mul(row, blocks), block), words));
    };
    b.loop(0, whole, 1, [&](Index block) {
      store(block, vector::LoadOp::create(b, type, input, source(block)));
    });
    Value zeros = splat(b, type, 0);
    if (int64_t rest = depth % kBlockDepth) {
      Value mask = vector::ConstantMaskOp::create(b, type.clone(b.getI1Type()),
                                                  ArrayRef<int64_t>(rest));
      store(whole, vector::MaskedLoadOp::create(b, type, input, source(whole),
                                                mask, zeros));
    }
    b.loop(int64_t(llvm::divideCeil(depth, kBlockDepth)), blocks, 1,
           [&](Index block) { store(block, zeros); });
  });
  return records;
}
