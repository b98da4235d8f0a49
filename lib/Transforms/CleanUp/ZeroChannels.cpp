// Removes the channels of a product whose weights are all zero.
//
// Structured pruning leaves whole filters or input channels at zero, and the
// rest dense. That rest is a smaller product, to which every dense algorithm
// applies. If the output channels 0 and 2 of 4 are zero:
//
//   y = conv(x, w)   becomes   small = conv(x, w[1, 3])
//                              y[f] = f is 1 or 3 ? small[f / 2] : 0
//
// Input channels that no weight reads are left out by a lookup before it. Where
// the rest is sparse too, the sparse kernels skip those channels on the way.

#include "Rewrites.h"

#include "Analysis/DataMovement.h"
#include "Planning/Kernels/Factors.h"
#include "Windows.h"

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using linalg::LinalgOp;

// Fewer channels than this share are not worth a lookup.
static constexpr double kLeastZeroShare = 0.1;

namespace {
/// A loop over channels, and its axis in the weights and in the other tensor.
struct Channels {
  bool isCut() const { return static_cast<int64_t>(kept.size()) < count; }

  unsigned weightsAxis = 0, otherAxis = 0;
  int64_t count = 0;
  SmallVector<int32_t> kept;
};
} // namespace

/// The longest of `loops` that is an axis of its own in both operands.
static std::optional<Channels>
findChannels(const quantization::Product &product, ArrayRef<unsigned> loops,
             OpOperand *other) {
  LinalgOp op = product.op;
  std::optional<Channels> found;
  for (unsigned d : loops) {
    AffineExpr loop = getAffineDimExpr(d, op.getContext());
    AffineMap map = op.getMatchingIndexingMap(other);
    auto reads = [&](AffineExpr index) { return index.isFunctionOfDim(d); };
    auto inWeights =
        op.getMatchingIndexingMap(product.weights).getResultPosition(loop);
    if (auto inOther = map.getResultPosition(loop);
        inWeights && inOther && llvm::count_if(map.getResults(), reads) == 1 &&
        (!found || product.extents[d] > found->count))
      found = {*inWeights, *inOther, product.extents[d]};
  }
  return found;
}

/// A tensor like `init` that `finish` makes of its element, and of that of
/// `source` at `places` along `axis`. It is also given the place.
static Value createLookup(ImplicitLocOpBuilder &b, Value source, unsigned axis,
                          ArrayRef<int32_t> places, Value init,
                          function_ref<Value(Value, Value, Value)> finish) {
  unsigned rank = cast<ShapedType>(init.getType()).getRank();
  Value table = arith::ConstantOp::create(b, b.getI32TensorAttr(places));
  auto body = [&](OpBuilder &, Location, ValueRange elements) {
    auto at = llvm::map_to_vector(llvm::seq(rank), [&](unsigned d) -> Value {
      if (d != axis)
        return linalg::IndexOp::create(b, d);
      Value zero = arith::ConstantIntOp::create(b, 0, 32);
      return arith::IndexCastOp::create(
          b, b.getIndexType(), arith::MaxSIOp::create(b, elements[0], zero));
    });
    linalg::YieldOp::create(b, finish(elements[1],
                                      tensor::ExtractOp::create(b, source, at),
                                      elements[0]));
  };
  return linalg::GenericOp::create(
             b, init.getType(), table, init,
             {AffineMap::get(rank, 0, b.getAffineDimExpr(axis)),
              b.getMultiDimIdentityMap(rank)},
             SmallVector(rank, utils::IteratorType::parallel), body)
      .getResult(0);
}

/// An empty tensor like `whole`, with only the kept `channels`.
static Value createEmptyChannels(ImplicitLocOpBuilder &b, Value whole,
                                 const Channels &channels) {
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(b, b.getLoc(), whole);
  sizes[channels.otherAxis] = b.getIndexAttr(channels.kept.size());
  return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(whole));
}

/// The offsets in the storage of the weights whose channels are kept.
static std::vector<int64_t> listKept(const ConstantView &weights,
                                     ArrayRef<const Channels *> cuts) {
  std::vector<int64_t> offsets = {weights.offset};
  for (auto [axis, size, stride] :
       llvm::enumerate(weights.shape, weights.strides)) {
    auto indices = llvm::to_vector(llvm::seq<int32_t>(size));
    for (const Channels *cut : cuts)
      indices = cut->weightsAxis == axis ? cut->kept : indices;
    for (int64_t outer : std::exchange(offsets, {}))
      for (int64_t index : indices)
        offsets.push_back(outer + index * stride);
  }
  return offsets;
}

/// Keeps the channels that have a weight, or all if few have none.
static void findKept(Channels &channels, const ConstantView &weights,
                     const char *bytes) {
  SmallVector<std::pair<int64_t, int64_t>> others;
  for (auto [axis, size, stride] :
       llvm::enumerate(weights.shape, weights.strides))
    if (axis != channels.weightsAxis)
      others.emplace_back(size, stride);
  std::vector<int64_t> offsets = listOffsets(others, weights.offset);
  Type type = weights.getElementType();
  auto all = llvm::seq<int32_t>(channels.count);
  channels.kept = llvm::filter_to_vector<12>(all, [&](int32_t channel) {
    int64_t start = channel * weights.strides[channels.weightsAxis];
    return llvm::any_of(offsets, [&](int64_t offset) {
      return tiling::readFloat(bytes, start + offset, type) != 0;
    });
  });
  if (channels.kept.size() > (1 - kLeastZeroShare) * channels.count)
    channels.kept.assign(all.begin(), all.end());
}

static void rewrite(const quantization::Product &product, Value weights,
                    const Channels &inputs, const Channels &outputs) {
  LinalgOp op = product.op;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  SmallVector<Value> operands = op->getOperands();
  operands[product.weights->getOperandNumber()] = weights;
  if (Value &x = operands[product.activations->getOperandNumber()];
      inputs.isCut())
    x = createLookup(b, x, inputs.otherAxis, inputs.kept,
                     createEmptyChannels(b, x, inputs),
                     [](Value, Value element, Value) { return element; });
  Value init = operands[2];
  if (outputs.isCut()) {
    Value zero =
        arith::ConstantOp::create(b, b.getZeroAttr(getElementTypeOrSelf(init)));
    operands[2] =
        linalg::FillOp::create(b, zero, createEmptyChannels(b, init, outputs))
            .getResult(0);
  }
  Value result = clone(b, op, operands[2].getType(), operands)->getResult(0);
  if (outputs.isCut()) {
    SmallVector<int32_t> places(outputs.count, -1);
    for (auto [place, channel] : llvm::enumerate(outputs.kept))
      places[channel] = place;
    result = createLookup(
        b, result, outputs.otherAxis, places, init,
        [&](Value start, Value sum, Value place) -> Value {
          Value isKept =
              arith::CmpIOp::create(b, arith::CmpIPredicate::sge, place,
                                    arith::ConstantIntOp::create(b, 0, 32));
          return arith::SelectOp::create(
              b, isKept, arith::AddFOp::create(b, start, sum), start);
        });
  }
  op->getResult(0).replaceAllUsesWith(result);
}

void ridge::removeZeroChannels(LinalgOp op) {
  if (!isDenseProduct(op))
    return;
  auto use = llvm::expectedToOptional(quantization::findWeightUse(op));
  if (!use || !*use || (*use)->origin != quantization::WeightUse::Constant)
    return;
  const quantization::Product &product = *(*use)->product;
  std::optional<ConstantView> weights =
      ConstantView::get(product.weights->get());
  auto inputs = findChannels(product, product.depth, product.activations),
       outputs =
           findChannels(product, product.columns, op.getDpsInitOperand(0));
  if (!weights || !inputs || !outputs || weights->getElementType().isF64() ||
      isa<SplatElementsAttr, SparseElementsAttr>(weights->storage))
    return;
  std::vector<char> scratch;
  const char *bytes = getDenseBytes(weights->storage, scratch).data();
  findKept(*inputs, *weights, bytes);
  findKept(*outputs, *weights, bytes);
  double lookups = (inputs->isCut() ? inputs->kept.size() : 0) +
                   (outputs->isCut() ? outputs->count : 0);
  if (!lookups || inputs->kept.empty())
    return;
  std::vector<int64_t> kept = listKept(*weights, {&*inputs, &*outputs});
  Type element = weights->getElementType();
  size_t nonzeros = llvm::count_if(kept, [&](int64_t offset) {
    return tiling::readFloat(bytes, offset, element) != 0;
  });
  if (2 * nonzeros < kept.size() ||
      computeProduct(weights->shape) - kept.size() <
          Machine::kProductsToRepayLookup * lookups)
    return;

  SmallVector<int64_t> shape = weights->shape;
  for (const Channels *cut : {&*inputs, &*outputs})
    shape[cut->weightsAxis] = cut->kept.size();
  TypedAttr smaller = createElements(
      RankedTensorType::get(shape, element), "ridge_kept",
      [&, size = getElementBytes(element)](MutableArrayRef<char> to) {
        for (auto [position, offset] : llvm::enumerate(kept))
          std::copy_n(bytes + offset * size, size, &to[position * size]);
      });
  OpBuilder b(op);
  rewrite(product, arith::ConstantOp::create(b, op.getLoc(), smaller), *inputs,
          *outputs);
  remarkChosen(
      op, "ridge-clean-up", "ZeroChannels",
      llvm::formatv("{0}: {1} of its {2} input channels and {3} of its "
                    "{4} output channels are removed, since their "
                    "weights are all zero",
                    op->getName().getStringRef(),
                    inputs->count - inputs->kept.size(), inputs->count,
                    outputs->count - outputs->kept.size(), outputs->count)
          .str());
}
