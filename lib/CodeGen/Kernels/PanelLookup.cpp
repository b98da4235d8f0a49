// Reads single quantized weights from the panels that a product's kernel reads.
//
// A language model often looks its embeddings up in the matrix of its output
// head, which may be a fifth of all its weights. The head's kernel needs that
// in panels. A lookup is rare and can read any layout, so it follows the
// panels, as packPanel writes them, and the matrix is stored once.

#include "PanelLookup.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

Value tiling::lookUpInPanels(ImplicitLocOpBuilder &b, const PanelLayout &panels,
                             Value bytes, Value channel, Value step) {
  const WeightLayout &layout = panels.weights;
  assert(layout.isInteger() && layout.bits <= 8 && "the codes fit bytes");
  Type i32 = b.getI32Type();
  auto integer = [&](int64_t value) -> Value {
    return arith::ConstantIntOp::create(b, value, 32);
  };
  auto divide = [&](Value value, int64_t by) -> std::pair<Value, Value> {
    return {arith::DivUIOp::create(b, value, integer(by)),
            arith::RemUIOp::create(b, value, integer(by))};
  };
  // `base + value * stride`.
  auto advance = [&](Value base, Value value, int64_t stride) -> Value {
    return arith::AddIOp::create(
        b, base, arith::MulIOp::create(b, value, integer(stride)));
  };
  auto toIndex = [&](Value value) -> Value {
    return arith::IndexCastUIOp::create(b, b.getIndexType(), value);
  };
  auto append = [&](Value low, Value high, int shift) -> Value {
    return arith::OrIOp::create(b, low,
                                arith::ShLIOp::create(b, high, integer(shift)));
  };

  int64_t lanes = panels.lanes;
  auto [panel, lane] =
      divide(arith::IndexCastOp::create(b, i32, channel), lanes);
  auto [turn, stream] = divide(panel, panels.streams);
  Value row = toIndex(advance(turn, stream, panels.getStreamPanels()));
  auto load = [&](Value at, int64_t offset) -> Value {
    Value column = toIndex(arith::AddIOp::create(b, at, integer(offset)));
    return arith::ExtUIOp::create(
        b, i32, tensor::ExtractOp::create(b, bytes, ValueRange{row, column}));
  };

  auto [group, inGroup] = divide(arith::IndexCastOp::create(b, i32, step),
                                 layout.groupDepth(panels.depth));
  Value header = advance(integer(0), group, panels.getGroupBytes());
  // A scale of two bytes is the high half of an f32.
  Value scale = integer(0), scales = advance(header, lane, layout.scaleBytes());
  for (int byte = 0; byte < layout.scaleBytes(); ++byte)
    scale =
        append(scale, load(scales, byte), 8 * (4 - layout.scaleBytes() + byte));
  Value zero = layout.hasZeroPoints
                   ? load(advance(header, lane, 1), lanes * layout.scaleBytes())
                   : integer(layout.middleCode());

  auto [block, inBlock] = divide(inGroup, kBlockDepth);
  auto [quad, byte] = divide(inBlock, 4);
  Value start = advance(header, block, panels.getBlockBytes());
  start = advance(advance(start, lane, 4), byte, 1);
  Value code = integer(0);
  int64_t planeStart = lanes * layout.headerBytes();
  int position = 0;
  for (int bits : layout.planeBits()) {
    auto [word, field] = divide(quad, 8 / bits);
    Value part = arith::ShRUIOp::create(
        b, load(advance(start, word, 4 * lanes), planeStart),
        advance(integer(0), field, bits));
    code =
        append(code, arith::AndIOp::create(b, part, integer((1 << bits) - 1)),
               position);
    planeStart += bits * 4 * lanes;
    position += bits;
  }
  Value steps = arith::SIToFPOp::create(b, b.getF32Type(),
                                        arith::SubIOp::create(b, code, zero));
  return arith::MulFOp::create(
      b, steps, arith::BitcastOp::create(b, b.getF32Type(), scale));
}
