// Generates the kernel that multiplies activations by panels of narrow weights.
//
// Weights are read as a few long streams, which hardware prefetchers follow.
// Prefetch instructions would only get in their way.

#include "ProductKernel.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quant;

// In a longer loop body, LLVM hoists loads until it runs out of registers.
static constexpr size_t kUnrolledFmas = 32;

namespace {
/// Emits the sums of one register tile. Values of the tile are listed row by
/// row, and within a row panel by panel.
class TileEmitter {
public:
  TileEmitter(KernelBuilder &b, const ProductKernel &kernel, Value records,
              Value panels, int64_t rows)
      : b(b), kernel(kernel), layout(kernel.layout), records(records),
        panels(panels), rows(rows), width(kernel.schedule.panels),
        floats(VectorType::get(kernel.schedule.lanes, b.getF32Type())),
        words(floats.clone(b.getI32Type())) {}

  /// Rows and panels are counted over all batches.
  SmallVector<Value> emit(Index firstRow, Index firstPanel);

private:
  using Values = SmallVector<Value>;

  int64_t streamBytes() const {
    return kernel.panelGap() * kernel.panelBytes();
  }
  Value reinterpret(Value vector, Type element);
  Value loadWeights(Index at, int64_t panel, Type element);
  Value loadWord(Index record, int64_t row, int64_t word);
  Value widen(Value vector);
  Value loadQuad(Index at, int64_t panel, int quad);
  Value callIntrinsic(const Twine &name, Type type, ValueRange operands);
  Value dot(Value sum, Value codes, Value activations);
  void multiplyStep(Values &sums, Index record, int64_t step,
                    ValueRange weights);
  void addFloatBlock(Values &sums, Index at, Index record);
  void addCodeBlock(Values &sums, Index at, Index record);
  void addRoundedBlock(Values &sums, Index at, Index record);

  KernelBuilder &b;
  const ProductKernel &kernel;
  const WeightLayout &layout;
  Value records, panels;
  int64_t rows, width;
  VectorType floats, words;
};
} // namespace

Value TileEmitter::reinterpret(Value vector, Type element) {
  auto type = cast<VectorType>(vector.getType());
  int64_t bits = type.getNumElements() * type.getElementTypeBitWidth();
  return b.createOrFold<vector::BitCastOp>(
      VectorType::get(bits / element.getIntOrFloatBitWidth(), element), vector);
}

Value TileEmitter::loadWeights(Index at, int64_t panel, Type element) {
  auto bytes = VectorType::get(kernel.schedule.lanes *
                                   element.getIntOrFloatBitWidth() / 8,
                               b.getI8Type());
  Value index = b.value(b.add(at, panel * streamBytes()));
  return reinterpret(vector::LoadOp::create(b, bytes, panels, index), element);
}

/// A word of a row's record, in every lane.
Value TileEmitter::loadWord(Index record, int64_t row, int64_t word) {
  int64_t rowWords = kernel.numBlocks() * kernel.recordWords();
  Value index = b.value(b.add(record, row * rowWords + word));
  return vector::BroadcastOp::create(b, floats,
                                     memref::LoadOp::create(b, records, index));
}

Value TileEmitter::widen(Value vector) {
  if (vector.getType() == floats)
    return vector;
  return arith::ExtFOp::create(b, floats, vector);
}

/// The codes of four steps, one in each byte of each lane.
Value TileEmitter::loadQuad(Index at, int64_t panel, int quad) {
  int64_t vectorBytes = 4 * kernel.schedule.lanes;
  Value codes;
  int position = 0;
  for (int bits : layout.planeBits()) {
    int perWord = 8 / bits, shift = quad % perWord * bits - position;
    Value field = loadWeights(b.add(at, quad / perWord * vectorBytes), panel,
                              b.getI32Type());
    if (shift > 0)
      field = arith::ShRUIOp::create(b, field, splat(b, words, shift));
    else if (shift < 0)
      field = arith::ShLIOp::create(b, field, splat(b, words, -shift));
    if (bits < 8)
      field = arith::AndIOp::create(
          b, field,
          splat(b, words, (((1 << bits) - 1) << position) * 0x01010101));
    codes = codes ? arith::OrIOp::create(b, codes, field) : field;
    at = b.add(at, bits * vectorBytes);
    position += bits;
  }
  if (kernel.flipsCodes())
    return arith::XOrIOp::create(b, codes, splat(b, words, 0x80808080));
  return codes;
}

Value TileEmitter::callIntrinsic(const Twine &name, Type type,
                                 ValueRange operands) {
  return LLVM::CallIntrinsicOp::create(b, type, b.getStringAttr(name), operands)
      .getResult(0);
}

/// Adds four products to each lane, or two to each half of one.
Value TileEmitter::dot(Value sum, Value codes, Value activations) {
  codes = reinterpret(codes, b.getI8Type());
  activations = reinterpret(activations, b.getI8Type());
  int64_t bits = 32 * kernel.schedule.lanes;
  if (kernel.schedule.dot == DotUnit::MultiplyAddPairs) {
    Value pairs = callIntrinsic(bits == 512 ? "llvm.x86.avx512.pmaddubs.w.512"
                                            : "llvm.x86.avx2.pmadd.ub.sw",
                                VectorType::get(bits / 16, b.getI16Type()),
                                {codes, activations});
    return sum ? arith::AddIOp::create(b, sum, pairs) : pairs;
  }
  std::string name = kernel.schedule.dot == DotUnit::Sdot
                         ? "llvm.aarch64.neon.sdot"
                         : "llvm.x86.avx512.vpdpbusd." + std::to_string(bits);
  return callIntrinsic(name, words,
                       {sum ? sum : splat(b, words, 0), codes, activations});
}

void TileEmitter::multiplyStep(Values &sums, Index record, int64_t step,
                               ValueRange weights) {
  for (int64_t row = 0; row < rows; ++row) {
    Value activation = loadWord(record, row, step);
    for (int64_t panel = 0; panel < width; ++panel) {
      Value &sum = sums[row * width + panel];
      sum = vector::FMAOp::create(b, weights[panel], activation, sum);
    }
  }
}

void TileEmitter::addFloatBlock(Values &sums, Index at, Index record) {
  Type type =
      layout.kind == WeightLayout::Half ? b.getF16Type() : b.getBF16Type();
  int64_t stepBytes = 2 * kernel.schedule.lanes;
  int64_t unroll = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(kUnrolledFmas / sums.size(), 1, kBlockDepth));
  sums = b.loop(
      0, kBlockDepth, unroll, sums, [&](Index first, ValueRange carried) {
        Values next = carried;
        Index from = b.add(at, b.mul(first, stepBytes)),
              values = b.add(record, first);
        for (int64_t step = 0; step < unroll; ++step) {
          Values weights;
          for (int64_t panel = 0; panel < width; ++panel)
            weights.push_back(
                widen(loadWeights(b.add(from, step * stepBytes), panel, type)));
          multiplyStep(next, values, step, weights);
        }
        return next;
      });
}

void TileEmitter::addCodeBlock(Values &sums, Index at, Index record) {
  Values quads(width);
  for (int64_t step = 0; step < kBlockDepth; ++step) {
    Values weights;
    for (int64_t panel = 0; panel < width; ++panel) {
      if (step % 4 == 0)
        quads[panel] = loadQuad(at, panel, step / 4);
      Value code = step % 4 == 3
                       ? Value(arith::ShRUIOp::create(b, quads[panel],
                                                      splat(b, words, 24)))
                       : arith::AndIOp::create(
                             b, quads[panel],
                             splat(b, words, 0xff << inPlaceShift(step)));
      weights.push_back(arith::SIToFPOp::create(b, floats, code));
    }
    multiplyStep(sums, record, step, weights);
  }
}

void TileEmitter::addRoundedBlock(Values &sums, Index at, Index record) {
  constexpr int numQuads = kBlockDepth / 4;
  bool inPairs = kernel.schedule.dot == DotUnit::MultiplyAddPairs;
  // Sums of pairs are widened before they can overflow 16 bits.
  int run =
      inPairs ? INT16_MAX / (2 * 127 * ((1 << layout.bits) - 1)) : numQuads;
  Values partials(sums.size()), totals(sums.size());
  for (int quad = 0; quad < numQuads; ++quad) {
    Values codes;
    for (int64_t panel = 0; panel < width; ++panel)
      codes.push_back(loadQuad(at, panel, quad));
    for (int64_t row = 0; row < rows; ++row) {
      Value activations = loadWord(record, row, quad);
      for (int64_t panel = 0; panel < width; ++panel) {
        Value &partial = partials[row * width + panel];
        partial = dot(partial, codes[panel], activations);
      }
    }
    if ((quad + 1) % run && quad + 1 < numQuads)
      continue;
    for (auto [partial, total] : llvm::zip(partials, totals)) {
      Value wide = std::exchange(partial, Value());
      if (inPairs)
        wide = callIntrinsic(
            kernel.schedule.lanes == 16 ? "llvm.x86.avx512.pmaddw.d.512"
                                        : "llvm.x86.avx2.pmadd.wd",
            words, {wide, splat(b, cast<VectorType>(wide.getType()), 1)});
      total = total ? arith::AddIOp::create(b, total, wide) : wide;
    }
  }
  for (auto [i, sum] : llvm::enumerate(sums))
    sum = vector::FMAOp::create(
        b, arith::SIToFPOp::create(b, floats, totals[i]),
        loadWord(record, i / width, kernel.stepWord()), sum);
}

SmallVector<Value> TileEmitter::emit(Index firstRow, Index firstPanel) {
  int64_t lanes = kernel.schedule.lanes, depth = kernel.shape.depth;
  int64_t blocks = layout.groupDepth(depth) / kBlockDepth;
  int64_t blockBytes = lanes * kBlockDepth / 8 * layout.bits;
  int64_t headerBytes = lanes * layout.headerBytes();
  Index panelStart = b.mul(firstPanel, kernel.panelBytes());
  Index firstBlock = b.mul(firstRow, kernel.numBlocks());

  auto addGroup = [&](Index group, ValueRange before) {
    Index header =
        b.add(panelStart, b.mul(group, headerBytes + blocks * blockBytes));
    auto addBlock = [&](Index block, ValueRange carried) {
      Index at = b.add(b.add(header, headerBytes), b.mul(block, blockBytes));
      Index record =
          b.mul(b.add(b.add(firstBlock, b.mul(group, blocks)), block),
                kernel.recordWords());
      Values totals = carried;
      if (!layout.isInteger()) {
        addFloatBlock(totals, at, record);
        return totals;
      }
      // The sum over a block starts from what the zero point takes away.
      Values sums;
      for (int64_t i = 0; i < rows * width; ++i) {
        sums.push_back(loadWord(record, i / width, kernel.offsetWord()));
        if (!layout.hasZeroPoints)
          continue;
        Value zero = arith::ExtUIOp::create(
            b, words,
            loadWeights(b.add(header, lanes * layout.scaleBytes()), i % width,
                        b.getI8Type()));
        if (kernel.flipsCodes())
          zero = arith::SubIOp::create(b, zero, splat(b, words, 128));
        sums[i] = arith::MulFOp::create(
            b, sums[i], arith::SIToFPOp::create(b, floats, zero));
      }
      if (kernel.roundsActivations())
        addRoundedBlock(sums, at, record);
      else
        addCodeBlock(sums, at, record);
      Type scale = layout.groupSize ? b.getBF16Type() : b.getF32Type();
      for (auto [i, total] : llvm::enumerate(totals))
        total = vector::FMAOp::create(
            b, sums[i], widen(loadWeights(header, i % width, scale)), total);
      return totals;
    };
    return b.loop(0, blocks, 1, before, addBlock);
  };
  return b.loop(0, layout.numGroups(depth), 1,
                Values(rows * width, splat(b, floats, 0)), addGroup);
}

static void storeVector(KernelBuilder &b, const ProductKernel &kernel,
                        Value sum, Value output, Index row, Index panel) {
  int64_t columns = kernel.shape.columns, lanes = kernel.schedule.lanes;
  Index column = b.mul(panel, lanes);
  Value at = b.value(b.add(b.mul(row, columns), column));
  if (columns % lanes == 0) {
    vector::StoreOp::create(b, sum, output, at);
    return;
  }
  Value mask =
      vector::CreateMaskOp::create(b, VectorType::get(lanes, b.getI1Type()),
                                   b.value(b.sub(columns, column)));
  vector::MaskedStoreOp::create(b, output, at, mask, sum);
}

void quant::emitProduct(KernelBuilder &b, const ProductKernel &kernel,
                        Value records, Value panels, Value output) {
  const ProductSchedule &schedule = kernel.schedule;
  int64_t width = schedule.panels, numPanels = kernel.numPanels();
  int64_t strips = llvm::divideCeil(numPanels, width);
  int64_t tasks = kernel.shape.batches * strips;

  // A last strip that is short of panels repeats some of its neighbour's work.
  int64_t gap = kernel.panelGap();
  auto emitTile = [&](Index batch, Index strip, Index row, int64_t rows) {
    Index panel =
        gap > 1 ? strip : b.min(b.mul(strip, width), numPanels - width);
    row = b.add(b.mul(batch, kernel.rows), row);
    SmallVector<Value> sums =
        TileEmitter(b, kernel, records, panels, rows)
            .emit(row, b.add(b.mul(batch, numPanels), panel));
    for (auto [i, sum] : llvm::enumerate(sums))
      storeVector(b, kernel, sum, output, b.add(row, i / width),
                  b.add(panel, i % width * gap));
  };
  b.parallel(schedule.threads, [&](Index thread) {
    auto bound = [&](Index t) {
      return b.div(b.mul(t, tasks), schedule.threads);
    };
    b.loop(bound(thread), bound(b.add(thread, 1)), 1, [&](Index task) {
      Index batch = tasks == strips ? 0 : b.div(task, strips);
      Index strip = b.sub(task, b.mul(batch, strips));
      Index whole = b.mul(b.div(kernel.rows, schedule.rows), schedule.rows);
      b.loop(0, whole, schedule.rows,
             [&](Index row) { emitTile(batch, strip, row, schedule.rows); });
      Index rest = b.sub(kernel.rows, whole);
      int64_t rows = rest.isConstant() ? rest.offset : 1;
      if (rows)
        b.loop(whole, kernel.rows, rows,
               [&](Index row) { emitTile(batch, strip, row, rows); });
    });
  });
}
