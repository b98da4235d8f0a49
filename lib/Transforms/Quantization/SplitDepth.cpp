// Restates quantized products in the form that other compilers fuse.
//
// Weights are decoded by a generic over channels, groups and steps. If that is
// collapsed to a matrix, a compiler that fuses by indexing maps has to store
// all the floats in every call. So the activations are reshaped instead:
//
//   y[m][n] += x[m][k] * collapse(w)[n][k]          // Before.
//   y[m][n] += expand(x)[m][g][s] * w[n][g][s]      // After.
//
// Where the last group is padded, the activations are padded with zeros.
// Ridge's own kernel collapses the new loops again.

#include "SplitDepth.h"

#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// Once fused, a weight is decoded again for each row. With more rows than this,
// it takes less time to store the floats.
static constexpr int64_t kMaxFusedRows = 4;

static ArrayRef<int64_t> getShape(Value tensor) {
  return cast<ShapedType>(tensor.getType()).getShape();
}

/// `tensor` with each axis replaced by those that `parts` lists for it.
static Value expand(ImplicitLocOpBuilder &b, Value tensor,
                    ArrayRef<SmallVector<int64_t>> parts) {
  SmallVector<int64_t> shape;
  SmallVector<ReassociationIndices> axes;
  for (ArrayRef<int64_t> sizes : parts) {
    axes.push_back(llvm::to_vector<2>(
        llvm::seq<int64_t>(shape.size(), shape.size() + sizes.size())));
    llvm::append_range(shape, sizes);
  }
  if (shape.size() == parts.size())
    return tensor;
  return tensor::ExpandShapeOp::create(
      b, cast<ShapedType>(tensor.getType()).clone(shape), tensor, axes);
}

/// Splits `axis` into `sizes`, padding it with zeros if they need more.
static Value splitAxis(ImplicitLocOpBuilder &b, Value tensor, unsigned axis,
                       ArrayRef<int64_t> sizes) {
  SmallVector<SmallVector<int64_t>> parts;
  for (int64_t size : getShape(tensor))
    parts.push_back({size});
  parts[axis].assign(sizes);
  if (int64_t missing = llvm::product_of(sizes) - getShape(tensor)[axis]) {
    SmallVector<OpFoldResult> low(parts.size(), b.getIndexAttr(0)), high = low;
    high[axis] = b.getIndexAttr(missing);
    Value zero = arith::ConstantOp::create(
        b, b.getZeroAttr(getElementTypeOrSelf(tensor)));
    tensor = tensor::PadOp::create(b, Type(), tensor, low, high, zero);
  }
  return expand(b, tensor, parts);
}

static bool isSplit(Value weights, Value floats) {
  auto expansion = weights.getDefiningOp<tensor::ExpandShapeOp>();
  return floats == (expansion ? expansion.getSrc() : weights);
}

/// Splits the innermost loop of the depth, if groups do not straddle its ends.
static void splitDepth(QuantizedProduct quantized) {
  const Product &product = quantized.product;
  linalg::LinalgOp op = product.op;
  auto generic = dyn_cast<linalg::GenericOp>(*op);
  Value floats = quantized.dequantize.getResult(0);
  Value weights = product.weights->get(), inputs = product.activations->get();
  size_t channelAxes =
      std::max<size_t>(product.batch.size() + product.columns.size(), 1);
  if (!generic || product.depth.empty() || isSplit(weights, floats) ||
      getShape(weights).size() != channelAxes + product.depth.size())
    return;

  ImplicitLocOpBuilder b(op.getLoc(), op);
  unsigned loop = product.depth.back();
  int64_t extent = product.extents[loop];
  ArrayRef<int64_t> steps = getShape(floats).drop_front(2);
  int64_t groupSize = llvm::product_of(steps);
  AffineMap inputMap = op.getMatchingIndexingMap(product.activations);
  std::optional<unsigned> axis =
      inputMap.getResultPosition(b.getAffineDimExpr(loop));
  if (!axis || inputMap.dropResult(*axis).isFunctionOfDim(loop) ||
      getShape(inputs)[*axis] != extent ||
      (product.depth.size() > 1 && extent % groupSize))
    return;

  // The old loop counts the groups, and new loops at the end count the steps.
  SmallVector<int64_t> sizes = {llvm::divideCeilSigned(extent, groupSize)};
  llvm::append_range(sizes, steps);
  SmallVector<SmallVector<int64_t>> parts = {
      llvm::to_vector(getShape(weights).take_front(channelAxes)),
      llvm::to_vector(getShape(weights).drop_front(channelAxes))};
  parts.back().back() = sizes.front();
  for (int64_t size : steps)
    parts.push_back({size});
  product.activations->set(splitAxis(b, inputs, *axis, sizes));
  product.weights->set(expand(b, floats, parts));
  while (weights.use_empty()) {
    Operation *reshape = weights.getDefiningOp();
    weights = reshape->getOperand(0);
    reshape->erase();
  }

  auto kinds = llvm::to_vector(generic.getIteratorTypes());
  kinds.append(steps.size(), b.getAttr<linalg::IteratorTypeAttr>(
                                 utils::IteratorType::reduction));
  SmallVector<AffineMap> maps;
  for (AffineMap map : op.getIndexingMapsArray()) {
    SmallVector<AffineExpr> subscript;
    for (AffineExpr index : map.getResults()) {
      subscript.push_back(index);
      if (index == b.getAffineDimExpr(loop))
        for (unsigned step = op.getNumLoops(); step < kinds.size(); ++step)
          subscript.push_back(b.getAffineDimExpr(step));
    }
    maps.push_back(AffineMap::get(kinds.size(), 0, subscript, b.getContext()));
  }
  generic.setIndexingMapsAttr(b.getAffineMapArrayAttr(maps));
  generic.setIteratorTypesAttr(b.getArrayAttr(kinds));
}

void quantization::splitDepthIntoGroups(Operation *root) {
  SmallVector<Operation *> ops;
  root->walk([&](linalg::LinalgOp op) {
    // A schedule has an entry for each loop.
    if (op->hasAttr(kQuantizedAttrName) &&
        !op->hasAttr(tiling::kScheduleAttrName))
      ops.push_back(op);
  });
  for (Operation *op : ops)
    if (auto quantized = QuantizedProduct::get(op);
        quantized && quantized->plannedRows <= kMaxFusedRows)
      splitDepth(*quantized);
}
