// Recognizes a product as ridge-quantize leaves it, and finds its stored
// weights.
//
// The IR holds a generic that makes floats of narrow constants, and a product
// that reads those floats. A kernel can skip the generic and decode the
// constants itself, but only while the weights are still in the order in which
// they were stored. So this matches, with nothing else in between:
//
//   %floats = linalg.generic ins(%codes, %scales) {ridge.format = "int8-g32"}
//   %matrix = tensor.collapse_shape %floats    // And a slice, to drop padding.
//   %y = linalg.generic ins(%x, %matrix) {ridge.quantized = {...}}
//
// A product that sums over groups and steps reads %floats with no collapse.

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "Analysis/DataMovement.h"

#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

SmallVector<RankedTensorType>
quantization::getPartTypes(MLIRContext *context, const WeightLayout &layout,
                           int64_t channels, int64_t depth) {
  Builder b(context);
  int64_t groups = layout.numGroups(depth), size = layout.groupDepth(depth);
  SmallVector<RankedTensorType> types;
  for (const Part &part : getParts(layout, depth)) {
    SmallVector<int64_t> shape = {channels, groups};
    Type element = b.getI8Type();
    if (part.kind == Part::Scales) {
      element = part.bits == 16 ? b.getBF16Type() : b.getF32Type();
    } else if (!layout.isInteger()) {
      shape.push_back(size);
      element =
          layout.kind == WeightLayout::Half ? b.getF16Type() : b.getBF16Type();
    } else if (part.bits < 8) {
      // An i4 would take a byte, so eight codes share one integer.
      shape.push_back(size / 8);
      element = b.getIntegerType(8 * part.bits);
    } else if (part.kind == Part::Plane) {
      element = b.getIntegerType(part.bits);
      shape.push_back(size);
    }
    types.push_back(RankedTensorType::get(shape, element));
  }
  return types;
}

/// The op whose result `weights` is, in the same order and less any padding.
static linalg::GenericOp findDequantize(Value weights, int64_t channels,
                                        int64_t depth) {
  auto keepsOrder = [&](Operation *op) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
    if (!slice)
      return isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(op);
    return slice.getStaticSizes() == ArrayRef<int64_t>{channels, depth} &&
           slice.hasZeroOffset() && slice.hasUnitStride() &&
           slice.getSourceType().getDimSize(0) == channels;
  };
  Value floats = findSource(weights, keepsOrder).source;
  return floats.getDefiningOp<linalg::GenericOp>();
}

/// Tries input `position` of `op` as the weights that `record` describes.
static std::optional<QuantizedProduct>
matchWeights(linalg::LinalgOp op, unsigned position, DictionaryAttr record) {
  std::optional<Product> product =
      llvm::expectedToOptional(Product::get(op, position));
  if (!product)
    return std::nullopt;
  ProductShape shape = product->shape();
  int64_t channels = shape.batches * shape.columns;
  SmallVector<unsigned> order;
  for (AffineExpr expr :
       op.getMatchingIndexingMap(product->weights).getResults())
    if (auto dim = dyn_cast<AffineDimExpr>(expr);
        dim && product->extents[dim.getPosition()] != 1)
      order.push_back(dim.getPosition());
  auto dequantize =
      findDequantize(product->weights->get(), channels, shape.depth);
  auto name = dequantize
                  ? dequantize->getAttrOfType<StringAttr>(kFormatAttrName)
                  : StringAttr();
  const WeightFormat *format = name ? findFormat(name) : nullptr;
  if (!format ||
      !llvm::equal(order,
                   llvm::concat<unsigned>(product->batch, product->columns,
                                          product->depth)) ||
      !llvm::equal(
          dequantize.getInputs().getTypes(),
          getPartTypes(op.getContext(), format->layout, channels, shape.depth)))
    return std::nullopt;

  auto activations = record.getAs<StringAttr>("activations");
  QuantizedProduct result{*product, format,
                          activations &&
                              activations ==
                                  (format->layout.isWords() ? "int16" : "int8"),
                          shape.rows, dequantize};
  if (ShapedType::isDynamic(shape.rows)) {
    auto rows = record.getAs<IntegerAttr>("rows");
    result.plannedRows = rows ? rows.getValue().getLimitedValue(INT32_MAX) : 1;
    result.plannedRows = std::max<int64_t>(result.plannedRows, 1);
  }
  for (Value input : dequantize.getInputs()) {
    ElementsAttr part;
    if (!matchPattern(input, m_Constant(&part)) || !hasData(part))
      return std::nullopt;
    result.parts.push_back(part);
  }
  return result;
}

std::optional<QuantizedProduct> QuantizedProduct::get(Operation *op) {
  auto record = op->getAttrOfType<DictionaryAttr>(kQuantizedAttrName);
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (!record || !linalgOp || !Product::hasBody(linalgOp))
    return std::nullopt;
  std::optional<QuantizedProduct> right = matchWeights(linalgOp, 1, record);
  return right ? right : matchWeights(linalgOp, 0, record);
}
