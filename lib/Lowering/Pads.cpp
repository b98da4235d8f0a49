// Expands the pads that upstream's bufferization would write out of bounds.
//
// Upstream fills the result and inserts the whole source. Negative padding
// crops, so only the part of the source that lands in the result may go in:
//
//   pad [1, 2, 3, 4, 5] low[-2] high[1]   inserts [3, 4, 5] at 0 in 4 elements

#include "Pads.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

static bool mayCrop(tensor::PadOp pad) {
  auto mayBeNegative = [](OpFoldResult amount) {
    return getConstantIntValue(amount).value_or(-1) < 0;
  };
  return llvm::any_of(pad.getMixedLowPad(), mayBeNegative) ||
         llvm::any_of(pad.getMixedHighPad(), mayBeNegative);
}

void ridge::preventFoldingOfCrop(tensor::PadOp pad) {
  if (mayCrop(pad))
    pad.setNofold(true);
}

static RankedTensorType dropEncoding(RankedTensorType type) {
  return sparse_tensor::getSparseTensorEncoding(type) ? type.dropEncoding()
                                                      : type;
}

static Value convertEncoding(ImplicitLocOpBuilder &b, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return sparse_tensor::ConvertOp::create(b, type, tensor);
}

void ridge::expandCroppingPad(tensor::PadOp pad, RewriterBase &rewriter) {
  SmallVector<OpFoldResult> lows = pad.getMixedLowPad(),
                            highs = pad.getMixedHighPad();
  if (!mayCrop(pad) && !llvm::is_contained(pad.getSourceType().getShape(), 0))
    return;

  ImplicitLocOpBuilder b(pad.getLoc(), rewriter);
  // Slices need dense tensors.
  RankedTensorType type = dropEncoding(pad.getType());
  Value source =
      convertEncoding(b, pad.getSource(), dropEncoding(pad.getSourceType()));
  auto toValue = [&](OpFoldResult index) {
    return getValueOrCreateConstantIndexOp(b, b.getLoc(), index);
  };
  Value zero = toValue(b.getIndexAttr(0));
  auto clamp = [&](Value index, Value limit) {
    return b.createOrFold<arith::MaxSIOp>(
        b.createOrFold<arith::MinSIOp>(index, limit), zero);
  };
  SmallVector<Value> dynamicSizes;
  SmallVector<OpFoldResult> from, to, sizes;
  for (int64_t axis = 0; axis < type.getRank(); ++axis) {
    Value low = toValue(lows[axis]);
    Value size = b.createOrFold<tensor::DimOp>(source, axis);
    Value end = b.createOrFold<arith::AddIOp>(low, size);
    Value padded = b.createOrFold<arith::AddIOp>(end, toValue(highs[axis]));
    if (type.isDynamicDim(axis))
      dynamicSizes.push_back(padded);
    else
      padded = toValue(b.getIndexAttr(type.getDimSize(axis)));
    Value first = clamp(low, padded);
    from.push_back(getAsOpFoldResult(
        clamp(b.createOrFold<arith::SubIOp>(zero, low), size)));
    to.push_back(getAsOpFoldResult(first));
    sizes.push_back(getAsOpFoldResult(
        b.createOrFold<arith::SubIOp>(clamp(end, padded), first)));
  }

  auto border = tensor::GenerateOp::create(b, type, dynamicSizes);
  border.getBody().takeBody(pad.getRegion());
  Value result = border;
  if (llvm::none_of(sizes, isZeroInteger)) {
    SmallVector<OpFoldResult> strides(type.getRank(), b.getIndexAttr(1));
    Value kept =
        tensor::ExtractSliceOp::create(b, source, from, sizes, strides);
    result = tensor::InsertSliceOp::create(b, kept, border, to, sizes, strides);
  }
  rewriter.replaceOp(pad, convertEncoding(b, result, pad.getType()));
}
