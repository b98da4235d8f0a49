// The constant behind an operand, seen through the ops that only move data.
//
// Weights are packed, quantized and scanned for zeros at compile time. None of
// that should first have to build a transposed or broadcast copy, so an operand
// is described as strides into the constant that it came from. For an 8x4
// constant the strides are (4, 1), for its transpose (1, 4), and for a
// broadcast of that to 2x4x8 they are (0, 1, 4).

#include "ridge/Analysis/ConstantView.h"

#include "DataMovement.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace mlir;
using namespace ridge;

SmallVector<int64_t> ridge::getRowMajorStrides(ArrayRef<int64_t> shape) {
  return computeStrides(shape);
}

static ElementsAttr getStorage(Operation *op) {
  if (auto constant = dyn_cast_or_null<arith::ConstantOp>(op))
    return dyn_cast<ElementsAttr>(constant.getValue());
  if (!isa_and_nonnull<ml_program::GlobalLoadConstOp, ml_program::GlobalLoadOp>(
          op))
    return {};
  auto global = SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(
      op, op->getAttrOfType<SymbolRefAttr>("global"));
  if (!global || global.getIsMutable())
    return {};
  return dyn_cast_or_null<ElementsAttr>(global.getValueAttr());
}

/// Gives `view` a new shape, unless that would need a copy.
static bool reshape(ConstantView &view, ArrayRef<int64_t> shape) {
  SmallVector<int64_t> strides(shape.size(), 0);
  // `run` elements, `step` apart, remain of the contiguous run being divided.
  int64_t run = 1, step = 0;
  size_t old = view.shape.size();
  for (size_t axis = shape.size(); axis-- > 0;) {
    while (run % shape[axis] != 0) {
      if (old-- == 0)
        return false;
      if (view.shape[old] == 1)
        continue;
      if (run == 1)
        step = view.strides[old];
      else if (view.strides[old] != step * run)
        return false;
      run *= view.shape[old];
    }
    strides[axis] = step;
    step *= shape[axis];
    run /= shape[axis];
  }
  view.strides = strides;
  return true;
}

/// Makes `view`, which is of the input of `move`, one of its result.
static bool follow(ConstantView &view, OpOperand &move,
                   ArrayRef<int64_t> shape) {
  if (!isa<linalg::LinalgOp, tensor::ExtractSliceOp>(move.getOwner()))
    return reshape(view, shape);
  AffineMap map = getSourceMap(move);
  if (!map)
    return false;
  // The last entry is the offset.
  SmallVector<int64_t> strides(map.getNumDims() + 1);
  for (auto [axis, stride] : llvm::enumerate(view.strides))
    for (auto [sum, factor] : llvm::zip(strides, getCoefficients(map, axis)))
      sum += factor * stride;
  view.offset += strides.pop_back_val();
  view.strides = strides;
  return true;
}

/// Whether `value` is a dense tensor with a known, nonzero number of elements.
static bool hasStrides(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type && type.hasStaticShape() && !type.getEncoding() &&
         type.getNumElements() > 0;
}

std::optional<ConstantView> ConstantView::get(Value value) {
  if (!value)
    return std::nullopt;
  Route route = findSource(value, [](Operation *op) {
    return staysInTensors(op) && hasStrides(op->getResult(0));
  });
  ConstantView view{route.source, getStorage(route.source.getDefiningOp())};
  if (!view.storage || !hasStrides(route.source))
    return std::nullopt;
  view.shape = llvm::to_vector(view.storage.getShapedType().getShape());
  view.strides = getRowMajorStrides(view.shape);
  for (OpOperand *move : route.moves) {
    auto result = cast<ShapedType>(move->getOwner()->getResultTypes()[0]);
    if (!follow(view, *move, result.getShape()))
      return std::nullopt;
    view.shape = llvm::to_vector(result.getShape());
  }
  return view;
}

int64_t ridge::getElementBytes(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getElementBytes(complex.getElementType());
  if (elementType.isIndex())
    return 8;
  if (!elementType.isIntOrFloat())
    return 0;
  unsigned bits = elementType.getIntOrFloatBitWidth();
  if (bits == 1)
    return 1;
  return bits >= 8 && llvm::isPowerOf2_32(bits) ? bits / 8 : 0;
}

bool ridge::hasData(ElementsAttr elements) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (!resource)
    return isa<DenseIntOrFPElementsAttr, SparseElementsAttr>(elements);
  const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  return blob && static_cast<int64_t>(blob->getData().size()) ==
                     elements.getNumElements() *
                         getElementBytes(elements.getElementType());
}

ArrayRef<char> ridge::getDenseBytes(ElementsAttr elements,
                                    std::vector<char> &scratch) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements))
    return resource.getRawHandle().getBlob()->getData();

  size_t width = getElementBytes(elements.getElementType());
  size_t count = elements.getNumElements();
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements)) {
    std::vector<char> valueScratch;
    ArrayRef<char> values = getDenseBytes(sparse.getValues(), valueScratch);
    SmallVector<int64_t> strides =
        getRowMajorStrides(sparse.getType().getShape());
    auto coordinate = sparse.getIndices().value_begin<uint64_t>();
    std::vector<size_t> positions(values.size() / width);
    for (size_t &position : positions)
      for (int64_t stride : strides)
        position += stride * *coordinate++;
    scratch.assign(count * width, 0);
    // Backwards, because the first of two entries for one position counts.
    for (size_t i = positions.size(); i-- > 0;)
      std::memcpy(&scratch[positions[i] * width], &values[i * width], width);
    return scratch;
  }

  auto dense = cast<DenseElementsAttr>(elements);
  if (dense.getElementType().isInteger(1)) {
    scratch.assign(dense.value_begin<bool>(), dense.value_end<bool>());
    return scratch;
  }
  if (!dense.isSplat())
    return dense.getRawData();
  scratch.resize(count * width);
  for (size_t i = 0; i < count; ++i)
    std::memcpy(&scratch[i * width], dense.getRawData().data(), width);
  return scratch;
}
