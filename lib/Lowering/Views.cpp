// Makes and follows views of buffers.

#include "Views.h"

#include "ridge/Analysis/ConstantView.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace ridge;

bool ridge::isBufferView(Operation *op) {
  if (!isa<ViewLikeOpInterface, UnrealizedConversionCastOp>(op))
    return false;
  return op->getNumOperands() && op->getNumResults() &&
         isa<BaseMemRefType>(op->getOperand(0).getType()) &&
         isa<BaseMemRefType>(op->getResult(0).getType());
}

Value ridge::getViewedBuffer(Value memref) {
  while (memref.getDefiningOp() && isBufferView(memref.getDefiningOp()))
    memref = memref.getDefiningOp()->getOperand(0);
  return memref;
}

// Only memref.view moves the pointer of a buffer, and only that of a buffer of
// bytes. No op retypes a buffer, but the two types have one descriptor in LLVM,
// so the cast between them cancels there:
//
//   %base, %offset = memref.extract_strided_metadata %slice
//   %flat = memref.reinterpret_cast %base : memref<?xf32>
//   %bytes = unrealized_conversion_cast %flat : memref<?xi8>
//   %dense = memref.view %bytes[4 * %offset]
Value ridge::viewAsDense(ImplicitLocOpBuilder &b, Value memref, MemRefType type,
                         ValueRange dynamicSizes) {
  assert(isContiguous(cast<MemRefType>(memref.getType())) &&
         type.getLayout().isIdentity() && "the view would reorder elements");
  auto metadata = memref::ExtractStridedMetadataOp::create(b, memref);
  auto getFlatType = [&](Type element) {
    return MemRefType::get({ShapedType::kDynamic}, element,
                           MemRefLayoutAttrInterface(), type.getMemorySpace());
  };
  Value width =
      arith::ConstantIndexOp::create(b, getElementBytes(type.getElementType()));
  Value shift = arith::MulIOp::create(b, metadata.getOffset(), width);
  Value end = width;
  for (Value size : metadata.getSizes())
    end = arith::MulIOp::create(b, end, size);
  end = arith::AddIOp::create(b, shift, end);
  Value flat = memref::ReinterpretCastOp::create(
      b, getFlatType(type.getElementType()), metadata.getBaseBuffer(),
      OpFoldResult(b.getIndexAttr(0)), ArrayRef<OpFoldResult>(end),
      ArrayRef<OpFoldResult>(b.getIndexAttr(1)));
  Value bytes =
      UnrealizedConversionCastOp::create(b, getFlatType(b.getI8Type()), flat)
          .getResult(0);
  return memref::ViewOp::create(b, type, bytes, shift, dynamicSizes);
}

/// What `viewAsDense` was given to make `memref`, or null.
static Value getDenseViewSource(Value memref) {
  auto view = memref.getDefiningOp<memref::ViewOp>();
  if (!view || !view.getSource().getDefiningOp<UnrealizedConversionCastOp>())
    return nullptr;
  auto shift = view.getByteShift().getDefiningOp<arith::MulIOp>();
  auto metadata =
      shift ? shift.getLhs().getDefiningOp<memref::ExtractStridedMetadataOp>()
            : nullptr;
  return metadata ? metadata.getSource() : Value();
}

Value ridge::skipReshapes(Value memref) {
  while (true) {
    Operation *op = memref.getDefiningOp();
    if (isa_and_nonnull<memref::CastOp, memref::ExpandShapeOp,
                        memref::CollapseShapeOp>(op))
      memref = op->getOperand(0);
    else if (Value source = getDenseViewSource(memref))
      memref = source;
    else
      return memref;
  }
}

bool ridge::isSameView(Value a, Value b) {
  a = skipReshapes(a);
  b = skipReshapes(b);
  auto first = a.getDefiningOp<memref::SubViewOp>();
  auto second = b.getDefiningOp<memref::SubViewOp>();
  return a == b ||
         (first && second && first.getSource() == second.getSource() &&
          first.getMixedOffsets() == second.getMixedOffsets() &&
          first.getMixedSizes() == second.getMixedSizes() &&
          first.getMixedStrides() == second.getMixedStrides());
}

bool ridge::isContiguous(MemRefType type) {
  if (type.getLayout().isIdentity())
    return true;
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return false;
  int64_t expected = 1;
  for (int64_t axis = type.getRank(); axis-- > 0;) {
    if (type.getDimSize(axis) == 1)
      continue;
    if (ShapedType::isDynamic(expected) || strides[axis] != expected)
      return false;
    expected = type.isDynamicDim(axis) ? ShapedType::kDynamic
                                       : expected * type.getDimSize(axis);
  }
  return true;
}
