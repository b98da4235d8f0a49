// Multiplies the constant scales that follow a product into its weights.
//
// In inference, a batch norm after a convolution is linear in each channel:
//
//   (conv(x, w) - mean) / sqrt(variance)  =  conv(x, w * scale) + shift
//
// This follows the product's users for as long as they are linear, scales the
// weights in place, and leaves one addition. Rounding changes, so `strict-fp`
// turns it off.

#include "Analysis/DataMovement.h"
#include "ChannelValues.h"

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/IR/TypeUtilities.h"

#include <cstring>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using linalg::LinalgOp;

namespace {
/// Weights that only this product reads, and reads all of.
struct Weights {
  arith::ConstantOp constant;
  ElementsAttr storage;
  LinearIndex stored;
  /// The parallel loops that they vary with.
  LoopMask channels = 0;
};

/// The last value after the product that is still linear in it.
struct Chain {
  Value end;
  Subscript subscript;
  ChannelValues values;
};
} // namespace

static bool isSumOfProducts(LinalgOp op) {
  Type element = getElementTypeOrSelf(op->getOperand(0));
  auto hasElement = [&](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && !tensor.getEncoding() &&
           tensor.getElementType() == element;
  };
  return op->getNumOperands() == 3 && op->getNumResults() == 1 &&
         (element.isF32() || element.isF64()) &&
         op.getNumLoops() <= kMaxLoops &&
         llvm::all_of(op->getOperandTypes(), hasElement) &&
         llvm::hasNItems(*op.getBlock(), 3) &&
         llvm::all_of(op.getIndexingMapsArray(), isLinear) &&
         op.getIndexingMapsArray().back().isProjectedPermutation(
             /*allowZeroInResults=*/true) &&
         quantization::Product::hasBody(op);
}

/// Whether the constant behind `operand` leads to nothing but that use.
static bool isUnshared(OpOperand &operand) {
  return operand.get().hasOneUse() &&
         llvm::all_of(findSource(operand.get()).moves,
                      [](OpOperand *move) { return move->get().hasOneUse(); });
}

static std::optional<Weights> findWeights(LinalgOp op, OpOperand &operand,
                                          ArrayRef<Loop> loops) {
  std::optional<ConstantView> view = ConstantView::get(operand.get());
  AffineMap map = op.getMatchingIndexingMap(&operand);
  if (!view || !hasData(view->storage) ||
      isa<SparseElementsAttr, SplatElementsAttr>(view->storage) ||
      !map.isProjectedPermutation(/*allowZeroInResults=*/true) ||
      !isUnshared(operand))
    return std::nullopt;
  Weights weights{view->source.getDefiningOp<arith::ConstantOp>(),
                  view->storage,
                  getStoredIndex(*view, apply(map, getIdentity(loops)))};
  LoopMask written = 0;
  for (const LinearIndex &index :
       apply(op.getIndexingMapsArray().back(), getIdentity(loops)))
    written |= index.getLoops();
  int64_t touched = 1;
  for (auto [d, loop] : llvm::enumerate(loops))
    if (has(weights.stored.getLoops(), d))
      touched *= loop.isDynamic ? 0 : loop.extent;
  weights.channels = weights.stored.getLoops() & written;
  if (!weights.constant || !touched ||
      touched != view->storage.getNumElements())
    return std::nullopt;
  return weights;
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

/// `between` gets the ops after the product, up to the end.
static std::optional<Chain> findChain(LinalgOp op, ArrayRef<Loop> loops,
                                      LoopMask channels,
                                      SmallVectorImpl<Operation *> &between) {
  ChannelEvaluator evaluator(loops, channels);
  Subscript subscript =
      apply(op.getIndexingMapsArray().back(), getIdentity(loops));
  std::optional<ChannelValues> values =
      evaluator.evaluate(op.getDpsInits()[0], subscript);
  if (!values)
    return std::nullopt;
  values->scale = 1;
  Chain chain{op->getResult(0), subscript, *values};
  while (std::optional<Subscript> next =
             follow(chain.end, chain.subscript, loops)) {
    Operation *user = *chain.end.user_begin();
    evaluator.setVariable(chain.end, chain.subscript, chain.values);
    if (user->getBlock() != op->getBlock() ||
        !(values = evaluator.evaluate(user->getResult(0), *next)))
      break;
    chain = {user->getResult(0), *next, *values};
    between.push_back(user);
  }
  return chain;
}

/// Null if the weights would leave the range of their type.
template <typename T>
static TypedAttr scaleWeights(const Weights &weights, ArrayRef<Loop> loops,
                              const std::valarray<double> &scales) {
  std::vector<char> scratch;
  ArrayRef<char> from = getDenseBytes(weights.storage, scratch);
  LinearIndex within = weights.stored;
  within.offset = 0;
  // Where each channel starts, and where each of its weights lies from there.
  auto starts = listOffsets(weights.stored, loops, weights.channels);
  auto steps =
      listOffsets(within, loops, within.getLoops() & ~weights.channels);
  bool fits = true, flushes = false;
  T largest = 0;
  auto write = [&](MutableArrayRef<char> to) {
    for (auto [start, scale] : llvm::zip(starts, scales))
      for (int64_t step : steps) {
        T weight;
        std::memcpy(&weight, &from[(start + step) * sizeof(T)], sizeof(T));
        weight *= scale;
        fits &= std::isfinite(weight);
        largest = std::max(largest, std::abs(weight));
        // Some CPUs take a hundred cycles to multiply by a subnormal.
        if (std::fpclassify(weight) == FP_SUBNORMAL) {
          weight = 0;
          flushes = true;
        }
        std::memcpy(&to[(start + step) * sizeof(T)], &weight, sizeof(T));
      }
  };
  TypedAttr scaled = createElements(
      cast<RankedTensorType>(weights.storage.getType()), "ridge_scaled", write);
  bool losesDigits =
      flushes && largest * largest < std::numeric_limits<T>::min();
  return fits && !losesDigits ? scaled : nullptr;
}

/// Adds a constant for each channel to the result of `op`.
static Value addShift(OpBuilder &b, LinalgOp op, ArrayRef<Loop> loops,
                      LoopMask channels, const std::valarray<double> &shift,
                      Location loc) {
  Value product = op->getResult(0);
  auto type = cast<RankedTensorType>(product.getType());
  AffineMap written = op.getIndexingMapsArray().back();
  SmallVector<int64_t> shape;
  SmallVector<AffineExpr> axes;
  for (auto [d, loop] : llvm::enumerate(loops))
    if (has(channels, d)) {
      shape.push_back(loop.extent);
      axes.push_back(b.getAffineDimExpr(
          *written.getResultPosition(b.getAffineDimExpr(d))));
    }
  SmallVector<Attribute> elements;
  for (double value : shift)
    elements.push_back(b.getFloatAttr(type.getElementType(), value));
  Value constant = arith::ConstantOp::create(
      b, loc, DenseElementsAttr::get(type.clone(shape), elements));
  AffineMap identity = b.getMultiDimIdentityMap(type.getRank());
  AffineMap maps[] = {identity,
                      AffineMap::get(type.getRank(), 0, axes, b.getContext()),
                      identity};
  Value empty = tensor::EmptyOp::create(
      b, loc, tensor::getMixedSizes(b, loc, op.getDpsInits()[0]),
      type.getElementType());
  return linalg::GenericOp::create(
             b, loc, type, ValueRange{product, constant}, empty, maps,
             SmallVector<utils::IteratorType>(type.getRank(),
                                              utils::IteratorType::parallel),
             [](OpBuilder &b, Location loc, ValueRange x) {
               linalg::YieldOp::create(
                   b, loc,
                   arith::AddFOp::create(b, loc, x[0], x[1]).getResult());
             })
      .getResult(0);
}

static LogicalResult fold(LinalgOp op, ArrayRef<Loop> loops, Weights weights) {
  SmallVector<Operation *> members;
  std::optional<Chain> chain = findChain(op, loops, weights.channels, members);
  if (!chain)
    return failure();
  const auto &[scale, shift] = chain->values;
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  bool isF32 = type.getElementType().isF32();
  auto isFinite = [&](double x) {
    return isF32 ? std::isfinite(float(x)) : std::isfinite(x);
  };
  if (llvm::all_of(scale, [](double x) { return x == 1; }) ||
      !llvm::all_of(shift, isFinite))
    return failure();
  TypedAttr scaled = (isF32 ? scaleWeights<float>
                            : scaleWeights<double>)(weights, loops, scale);
  if (!scaled)
    return failure();

  weights.constant.setValueAttr(scaled);
  OpBuilder b(op);
  Location loc = op.getLoc();
  Value zero =
      arith::ConstantOp::create(b, loc, b.getZeroAttr(type.getElementType()));
  Value empty = tensor::EmptyOp::create(
      b, loc, tensor::getMixedSizes(b, loc, op.getDpsInits()[0]),
      type.getElementType());
  op.setDpsInitOperand(
      0, linalg::FillOp::create(b, loc, zero, empty).getResult(0));
  b.setInsertionPointAfter(op);
  Value value = op->getResult(0);
  if (std::abs(shift).max() != 0)
    value =
        addShift(b, op, loops, weights.channels, shift,
                 (*llvm::find_if(members, llvm::IsaPred<LinalgOp>))->getLoc());
  for (Operation *member : members)
    if (!isa<LinalgOp>(member)) {
      member->setOperand(0, value);
      value = member->getResult(0);
    }
  if (chain->end != value)
    chain->end.replaceAllUsesWith(value);
  remarkChosen(
      op, "ridge-clean-up", "FoldedScales",
      op->getName().getStringRef() +
          ": the constant scales after it are folded into its weights");
  return success();
}

LogicalResult ridge::foldScales(LinalgOp op) {
  if (!isSumOfProducts(op) || op->hasAttr(kScheduleAttrName))
    return failure();
  SmallVector<Loop> loops;
  for (int64_t extent : op.getStaticLoopRanges())
    loops.push_back({ShapedType::isDynamic(extent) ? 2 : extent, false,
                     ShapedType::isDynamic(extent)});
  for (OpOperand *operand : op.getDpsInputOperands())
    if (std::optional<Weights> weights = findWeights(op, *operand, loops))
      return fold(op, loops, *weights);
  return failure();
}
