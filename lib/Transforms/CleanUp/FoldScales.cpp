// Multiplies the constant scales that follow a product into its weights.
//
// In inference, a batch norm after a convolution is linear in each channel:
//
//   (conv(x, w) - mean) / sqrt(variance)  =  conv(x, w * scale) + shift
//
// This follows the product's users for as long as they are linear, scales the
// weights in place, and leaves one addition. Rounding changes, so `strict-fp`
// turns it off.
//
// The users are evaluated by abstract interpretation, once for each channel and
// in f64. Every value is `scale * x + shift` for a result x of the product, and
// a constant has a scale of 0. So `(x - 2) / sqrt(16)` has the scale 0.25 and
// the shift -0.5, and `x * x` has no value.

#include "Analysis/DataMovement.h"
#include "Planning/Kernels/PlannedSizes.h"

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Data/ScalarType.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Threading.h"
#include "mlir/IR/TypeUtilities.h"

#include <cstring>
#include <valarray>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using namespace ridge::quantization;
using linalg::LinalgOp;

// Several times what a batch norm takes. It bounds the time and the stack.
static constexpr unsigned kMaxSteps = 256;

namespace {
/// `scale * x + shift` in each channel.
struct ChannelValues {
  std::valarray<double> scale, shift;

  bool isConstant() const { return std::abs(scale).max() == 0; }
};
using MaybeValues = std::optional<ChannelValues>;

/// The product, and the ops after it that are linear in it.
struct Chain {
  /// Fails unless the element is linear in that of `end`, and otherwise an f32
  /// or f64 constant that varies only with the channel.
  MaybeValues evaluate(Value value, const Subscript &subscript);
  MaybeValues evaluateScalar(LinalgOp op, Value scalar, const Subscript &at);
  MaybeValues read(Value constant, const Subscript &subscript) const;
  ChannelValues getConstant(double value) const {
    return {std::valarray(0.0, numChannels), std::valarray(value, numChannels)};
  }

  SmallVector<Loop> loops;
  /// A channel is a point of these loops, in row-major order.
  SmallVector<unsigned> channelLoops;
  size_t numChannels;
  /// The ops after the product, and the last value so far.
  SmallVector<Operation *> members;
  Value end;
  Subscript endSubscript;
  ChannelValues endValues;
  unsigned steps = 0;
};
} // namespace

static bool isWideFloat(Type type) { return type.isF32() || type.isF64(); }

MaybeValues Chain::read(Value constant, const Subscript &subscript) const {
  std::optional<ConstantView> view = ConstantView::get(constant);
  if (!view || !hasData(view->storage) ||
      isa<SparseElementsAttr>(view->storage))
    return std::nullopt;
  if (auto splat = dyn_cast<SplatElementsAttr>(view->storage))
    return getConstant(splat.getSplatValue<APFloat>().convertToDouble());
  LinearIndex stored = getStoredIndex(*view, subscript);
  WeightMatrix::Axes axes;
  for (unsigned d : channelLoops)
    axes.emplace_back(loops[d].extent,
                      std::exchange(stored.coefficients[d], 0));
  if (stored.getLoops())
    return std::nullopt;
  std::vector<char> scratch;
  ArrayRef<char> bytes = getDenseBytes(view->storage, scratch);
  ChannelValues values = getConstant(0);
  ScalarType type{ScalarType::Float,
                  view->getElementType().getIntOrFloatBitWidth()};
  for (auto [value, offset] :
       llvm::zip_equal(values.shift, listOffsets(axes, stored.offset)))
    value = type.load(&bytes[offset * type.bytes()]).real;
  return values;
}

/// The result of the scalar `op`, if it is still linear.
static MaybeValues compute(Operation *op, ArrayRef<ChannelValues> operands) {
  const ChannelValues &a = operands.front(), &b = operands.back();
  if (isa<arith::AddFOp>(op))
    return ChannelValues{a.scale + b.scale, a.shift + b.shift};
  if (isa<arith::SubFOp>(op))
    return ChannelValues{a.scale - b.scale, a.shift - b.shift};
  if (isa<arith::NegFOp>(op))
    return ChannelValues{-a.scale, -a.shift};
  if (isa<arith::MulFOp>(op) && (a.isConstant() || b.isConstant()))
    return ChannelValues{a.scale * b.shift + b.scale * a.shift,
                         a.shift * b.shift};
  if (!b.isConstant())
    return std::nullopt;
  if (isa<arith::DivFOp>(op))
    return ChannelValues{a.scale / b.shift, a.shift / b.shift};
  if (isa<math::SqrtOp>(op))
    return ChannelValues{a.scale, std::sqrt(a.shift)};
  if (isa<math::RsqrtOp>(op))
    return ChannelValues{a.scale, 1.0 / std::sqrt(a.shift)};
  return isa<arith::TruncFOp, arith::ExtFOp>(op) ? std::optional(a)
                                                 : std::nullopt;
}

MaybeValues Chain::evaluateScalar(linalg::LinalgOp op, Value scalar,
                                  const Subscript &at) {
  if (!isWideFloat(scalar.getType()) || ++steps > kMaxSteps)
    return std::nullopt;
  if (scalar.getParentBlock() != op.getBlock() ||
      matchPattern(scalar, m_Constant()))
    return evaluate(scalar, {});
  if (auto argument = dyn_cast<BlockArgument>(scalar)) {
    OpOperand *operand = op.getMatchingOpOperand(argument);
    return evaluate(operand->get(),
                    apply(op.getMatchingIndexingMap(operand), at));
  }
  SmallVector<ChannelValues, 2> operands;
  for (Value operand : scalar.getDefiningOp()->getOperands()) {
    MaybeValues values = evaluateScalar(op, operand, at);
    if (!values)
      return std::nullopt;
    operands.push_back(std::move(*values));
  }
  return operands.empty() ? std::nullopt
                          : compute(scalar.getDefiningOp(), operands);
}

MaybeValues Chain::evaluate(Value value, const Subscript &subscript) {
  if (value == end)
    return subscript == endSubscript ? std::optional(endValues) : std::nullopt;
  Operation *producer = value.getDefiningOp();
  if (!producer || !isWideFloat(getElementTypeOrSelf(value)) ||
      ++steps > kMaxSteps)
    return std::nullopt;
  if (FloatAttr scalar; matchPattern(value, m_Constant(&scalar)))
    return getConstant(scalar.getValueAsDouble());
  if (auto op = dyn_cast<linalg::LinalgOp>(producer)) {
    AffineMap map = op.getIndexingMapsArray().back();
    if (op->getNumResults() != 1 || !map.isPermutation() ||
        !isMemoryEffectFree(op) ||
        !llvm::all_of(op.getIndexingMapsArray(), isLinear))
      return std::nullopt;
    return evaluateScalar(op, op.getBlock()->getTerminator()->getOperand(0),
                          invert(map, subscript));
  }
  if (std::optional<Subscript> inSource =
          getSourceSubscript(producer, subscript, loops))
    return evaluate(producer->getOperand(0), *inSource);
  return read(value, subscript);
}

/// Where the only user of `value` puts the element at `subscript`.
static std::optional<Subscript> follow(Value value, const Subscript &subscript,
                                       ArrayRef<Loop> loops) {
  if (value.use_empty() || !llvm::all_equal(value.getUsers()))
    return std::nullopt;
  OpOperand &use = *value.use_begin();
  auto user = dyn_cast<LinalgOp>(use.getOwner());
  if (!user)
    return getResultSubscript(use.getOwner(), subscript, loops);
  // With identities, the shift can be added where the product is.
  if (user->getNumResults() != 1 || user->hasAttr(kScheduleAttrName) ||
      user->getResult(0).getType() != value.getType() ||
      !user.getMatchingIndexingMap(&use).isIdentity() ||
      !user.getIndexingMapsArray().back().isIdentity())
    return std::nullopt;
  return subscript;
}

/// Takes in the users of the chain's end, for as long as they are linear.
static void extend(Chain &chain) {
  while (auto next = follow(chain.end, chain.endSubscript, chain.loops)) {
    Operation *user = *chain.end.user_begin();
    MaybeValues values = chain.evaluate(user->getResult(0), *next);
    if (!values || user->getBlock() != chain.end.getParentBlock())
      return;
    chain.members.push_back(user);
    chain.end = user->getResult(0);
    chain.endSubscript = *next;
    chain.endValues = *values;
  }
}

namespace {
template <typename T>
struct ScaledRange {
  T largest = 0;
  bool fits = true, flushes = false;
};
} // namespace

/// Scales the weights that lie `steps` elements from the start of a channel.
template <typename T>
static ScaledRange<T> scaleChannel(const char *from, char *to,
                                   ArrayRef<int64_t> steps, double scale) {
  ScaledRange<T> range;
  for (int64_t step : steps) {
    T weight;
    std::memcpy(&weight, from + step * sizeof(T), sizeof(T));
    weight *= scale;
    range.largest = std::max(range.largest, std::abs(weight));
    if (LLVM_UNLIKELY(!std::isnormal(weight) && weight != 0)) {
      if (std::isfinite(weight)) {
        // Some CPUs take a hundred cycles to multiply by a subnormal.
        weight = 0;
        range.flushes = true;
      } else {
        range.fits = false;
      }
    }
    std::memcpy(to + step * sizeof(T), &weight, sizeof(T));
  }
  return range;
}

/// Null if the weights would leave the range of their type.
template <typename T>
static TypedAttr scaleWeights(const WeightMatrix &weights,
                              const std::valarray<double> &scales) {
  std::vector<char> scratch;
  ArrayRef<char> from = getDenseBytes(weights.storage, scratch);
  std::vector<int64_t> starts =
                           listOffsets(weights.channelAxes, weights.offset),
                       steps = listOffsets(weights.depthAxes, 0);
  using Range = ScaledRange<T>;
  std::vector<Range> ranges(starts.size());
  auto write = [&](MutableArrayRef<char> to) {
    parallelFor(
        weights.storage.getContext(), 0, starts.size(), [&](size_t channel) {
          size_t start = starts[channel] * sizeof(T);
          ranges[channel] = scaleChannel<T>(
              from.data() + start, to.data() + start, steps, scales[channel]);
        });
  };
  TypedAttr scaled = createElements(
      cast<RankedTensorType>(weights.storage.getType()), "ridge_scaled", write);
  bool losesDigits =
      llvm::any_of(ranges, std::mem_fn(&Range::flushes)) &&
      llvm::all_of(ranges, [](const Range &range) {
        return range.largest * range.largest < std::numeric_limits<T>::min();
      });
  return llvm::all_of(ranges, std::mem_fn(&Range::fits)) && !losesDigits
             ? scaled
             : nullptr;
}

/// An empty tensor like the result of `op`.
static Value createEmpty(OpBuilder &b, Location loc, LinalgOp op) {
  Value init = op.getDpsInits()[0];
  return tensor::EmptyOp::create(b, loc, tensor::getMixedSizes(b, loc, init),
                                 getElementTypeOrSelf(init));
}

/// Adds the shift of each channel to the result of `op`.
static Value addShift(OpBuilder &b, LinalgOp op, const Chain &chain) {
  Location loc =
      (*llvm::find_if(chain.members, llvm::IsaPred<LinalgOp>))->getLoc();
  Value product = op->getResult(0);
  auto type = cast<RankedTensorType>(product.getType());
  AffineMap written = op.getIndexingMapsArray().back();
  SmallVector<int64_t> shape;
  SmallVector<AffineExpr> axes;
  for (unsigned d : chain.channelLoops) {
    shape.push_back(chain.loops[d].extent);
    axes.push_back(
        b.getAffineDimExpr(*written.getResultPosition(b.getAffineDimExpr(d))));
  }
  SmallVector<Attribute> elements;
  for (double value : chain.endValues.shift)
    elements.push_back(b.getFloatAttr(type.getElementType(), value));
  Value constant = arith::ConstantOp::create(
      b, loc, DenseElementsAttr::get(type.clone(shape), elements));
  AffineMap identity = b.getMultiDimIdentityMap(type.getRank());
  AffineMap maps[] = {identity,
                      AffineMap::get(type.getRank(), 0, axes, b.getContext()),
                      identity};
  SmallVector kinds(type.getRank(), utils::IteratorType::parallel);
  auto add = [](OpBuilder &b, Location loc, ValueRange x) {
    Value sum = arith::AddFOp::create(b, loc, x[0], x[1]);
    linalg::YieldOp::create(b, loc, sum);
  };
  return linalg::GenericOp::create(b, loc, type, {product, constant},
                                   createEmpty(b, loc, op), maps, kinds, add)
      .getResult(0);
}

/// The constant that holds the weights of `use`, if they can be scaled in
/// place: the product reads all of it, and nothing else does.
static arith::ConstantOp findOwnConstant(const WeightUse &use) {
  const WeightMatrix &matrix = use.matrix;
  Route route = findSource(use.weights());
  bool isOwn =
      use.product && use.origin == WeightUse::Constant &&
      !isa<SparseElementsAttr, SplatElementsAttr>(matrix.storage) &&
      matrix.channels() * matrix.depth() == matrix.storage.getNumElements() &&
      use.weights().hasOneUse() &&
      llvm::all_of(route.moves,
                   [](OpOperand *move) { return move->get().hasOneUse(); });
  return isOwn ? route.source.getDefiningOp<arith::ConstantOp>() : nullptr;
}

LogicalResult ridge::foldScales(LinalgOp op) {
  if (!Product::hasBody(op) || op.getNumLoops() > kMaxLoops ||
      op->hasAttr(kScheduleAttrName))
    return failure();
  std::optional<WeightUse> use =
      llvm::expectedToOptional(findWeightUse(op)).value_or(std::nullopt);
  arith::ConstantOp constant = use ? findOwnConstant(*use) : nullptr;
  Type element = getElementTypeOrSelf(op.getDpsInits()[0]);
  if (!constant || getElementTypeOrSelf(constant) != element)
    return failure();

  Chain chain{getPlannedLoops(op, {}), use->product->batch,
              size_t(use->matrix.channels())};
  chain.channelLoops.append(use->product->columns);
  chain.endSubscript =
      apply(op.getIndexingMapsArray().back(), getIdentity(chain.loops));
  MaybeValues initial = chain.evaluate(op.getDpsInits()[0], chain.endSubscript);
  if (!initial)
    return failure();
  chain.end = op->getResult(0);
  chain.endValues = {std::valarray(1.0, chain.numChannels), initial->shift};
  extend(chain);

  const auto &[scale, shift] = chain.endValues;
  bool isF32 = element.isF32();
  auto isFinite = [&](double x) { return std::isfinite(isF32 ? float(x) : x); };
  if (llvm::all_of(scale, [](double x) { return x == 1; }) ||
      !llvm::all_of(shift, isFinite))
    return failure();
  TypedAttr scaled =
      (isF32 ? scaleWeights<float> : scaleWeights<double>)(use->matrix, scale);
  if (!scaled)
    return failure();

  constant.setValueAttr(scaled);
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Value zero = arith::ConstantOp::create(b, b.getZeroAttr(element));
  Value empty = createEmpty(b, op.getLoc(), op);
  op.setDpsInitOperand(0, linalg::FillOp::create(b, zero, empty).getResult(0));
  b.setInsertionPointAfter(op);
  Value value =
      std::abs(shift).max() ? addShift(b, op, chain) : op->getResult(0);
  for (Operation *member : chain.members)
    if (!isa<LinalgOp>(member)) {
      member->setOperand(0, value);
      value = member->getResult(0);
    }
  if (chain.end != value)
    chain.end.replaceAllUsesWith(value);
  remarkChosen(
      op, "ridge-clean-up", "FoldedScales",
      op->getName().getStringRef() +
          ": the constant scales after it are folded into its weights");
  return success();
}
