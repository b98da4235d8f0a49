// Recognizes the ops that read a matrix of weights: products and gathers.
//
// Whatever the op, its weights are seen as a matrix: a *channel* is the weights
// that one output sums over, and the *depth* is their number. The loops are
// sorted by which inputs vary with them. In `y[n][f] += x[n][c] * w[c][f]`, n
// is a row, f a column and c the depth, so a channel is a column of w. For 64
// filters of 3x3x16, there are 64 channels of depth 144.

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "Analysis/DataMovement.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;
using linalg::LinalgOp;
using llvm::createStringError;

static bool isPlainFloat(Type type) {
  return type.isF16() || type.isBF16() || type.isF32() || type.isF64();
}

static Value skipWidening(Value value) {
  auto widen = value.getDefiningOp<arith::ExtFOp>();
  return widen ? widen.getIn() : value;
}

bool Product::hasBody(LinalgOp op) {
  Block &body = *op.getBlock();
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1 ||
      body.getNumArguments() != 3 || !op.getNumReductionLoops() ||
      !llvm::all_of(body.getArgumentTypes(), isPlainFloat) ||
      !llvm::all_of(body, [](Operation &inner) { return isPure(&inner); }))
    return false;
  auto sum = body.getTerminator()->getOperand(0).getDefiningOp<arith::AddFOp>();
  if (!sum || !llvm::is_contained(sum->getOperands(), body.getArgument(2)))
    return false;
  Value term = sum->getOperand(sum.getLhs() == body.getArgument(2));
  auto product = skipWidening(term).getDefiningOp<arith::MulFOp>();
  if (!product)
    return false;
  Value a = skipWidening(product.getLhs()), b = skipWidening(product.getRhs());
  return (a == body.getArgument(0) && b == body.getArgument(1)) ||
         (b == body.getArgument(0) && a == body.getArgument(1));
}

llvm::Expected<Product> Product::get(LinalgOp op, unsigned position) {
  Product product{op, op.getDpsInputOperand(position),
                  op.getDpsInputOperand(1 - position)};
  for (Type type : op->getOperandTypes()) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    if (!tensor || tensor.getEncoding())
      return createStringError("an operand is not a dense tensor");
    if (llvm::is_contained(tensor.getShape(), 0))
      return createStringError("an operand has no elements");
  }
  OpOperand *init = op.getDpsInitOperand(0);
  if (!hasPlainMap(*product.weights) || !hasPlainMap(*init))
    return createStringError("its weights or results are indexed by formulas");

  product.extents = getLoopExtents(op);
  auto kinds = op.getIteratorTypesArray();
  auto view = ConstantView::get(product.weights->get());
  SmallVector<bool> isInWeights(op.getNumLoops());
  for (auto [axis, expr] : llvm::enumerate(
           op.getMatchingIndexingMap(product.weights).getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    if (!dim || product.extents[dim.getPosition()] == 1 ||
        (view && view->strides[axis] == 0))
      continue;
    unsigned loop = dim.getPosition();
    if (ShapedType::isDynamic(product.extents[loop]))
      return createStringError("no diagnosis: the weights' shape is dynamic");
    isInWeights[loop] = true;
    if (kinds[loop] == utils::IteratorType::reduction)
      product.depth.push_back(loop);
    else if (op.getMatchingIndexingMap(product.activations)
                 .isFunctionOfDim(loop))
      product.batch.push_back(loop);
    else
      product.columns.push_back(loop);
  }
  for (auto [loop, kind] : llvm::enumerate(kinds)) {
    if (product.extents[loop] == 1)
      continue;
    bool isReduction = kind == utils::IteratorType::reduction;
    if (isReduction == op.getMatchingIndexingMap(init).isFunctionOfDim(loop) ||
        (isReduction && !isInWeights[loop]))
      return createStringError("its loops are not those of a matrix product");
    if (!isInWeights[loop])
      product.rows.push_back(loop);
  }
  return product;
}

SmallVector<int64_t> Product::extentsOf(ArrayRef<unsigned> loops) const {
  return llvm::map_to_vector(loops,
                             [&](unsigned loop) { return extents[loop]; });
}

ProductShape Product::shape() const {
  auto size = [&](ArrayRef<unsigned> loops) {
    SmallVector<int64_t> sizes = extentsOf(loops);
    return ShapedType::isDynamicShape(sizes)
               ? ShapedType::kDynamic
               : ShapedType::getNumElements(sizes);
  };
  return {size(batch), size(rows), size(columns), size(depth)};
}

static int64_t sizeOf(const WeightMatrix::Axes &axes) {
  return llvm::product_of(llvm::make_first_range(axes), int64_t{1});
}

int64_t WeightMatrix::channels() const { return sizeOf(channelAxes); }
int64_t WeightMatrix::depth() const { return sizeOf(depthAxes); }

bool WeightMatrix::operator==(const WeightMatrix &other) const {
  return storage == other.storage && offset == other.offset &&
         channelAxes == other.channelAxes && depthAxes == other.depthAxes;
}

std::string WeightMatrix::getFingerprint() const {
  std::vector<char> scratch;
  ArrayRef<char> bytes = getDenseBytes(storage, scratch);
  SmallVector<int64_t> words = {
      int64_t(llvm::xxh3_64bits(StringRef(bytes.data(), bytes.size()))), offset,
      depth()};
  for (auto [size, stride] :
       llvm::concat<const Axes::value_type>(channelAxes, depthAxes))
    words.append({size, stride});
  return llvm::utohexstr(
      llvm::xxh3_64bits(StringRef(reinterpret_cast<const char *>(words.data()),
                                  words.size() * sizeof(int64_t))));
}

/// Merges what is contiguous, so that equal matrices have equal axes.
static void appendAxis(WeightMatrix::Axes &axes, int64_t size, int64_t stride) {
  if (!axes.empty() && axes.back().second == size * stride)
    axes.back() = {axes.back().first * size, stride};
  else if (size != 1)
    axes.emplace_back(size, stride);
}

Value WeightUse::weights() const {
  return product ? product->weights->get()
                 : Value(tensor::ExtractOp(gather).getTensor());
}

Value quantization::skipDataMovement(Value value) {
  return findSource(value).source;
}

static bool isArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(skipDataMovement(value));
  return argument &&
         isa<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

/// Whether `value` is computed, element by element, from narrower tensors.
static bool isDequantized(Value value, unsigned steps = 3) {
  auto op = skipDataMovement(value).getDefiningOp<LinalgOp>();
  if (!op || op.getNumReductionLoops() || steps == 0)
    return false;
  Type wide = getElementTypeOrSelf(value);
  return llvm::any_of(op.getDpsInputs(), [&](Value input) {
    Type type = getElementTypeOrSelf(input);
    bool isNarrow =
        type.isInteger() || getElementBytes(type) < getElementBytes(wide);
    if (isNarrow && !type.isInteger(1) &&
        (ConstantView::get(input) || isArgument(input)))
      return true;
    return isDequantized(input, steps - 1);
  });
}

/// Fills in where the weights of `use` come from, and returns their strides.
static SmallVector<int64_t> findStorage(WeightUse &use) {
  auto view = ConstantView::get(use.weights());
  if (!view) {
    use.origin = WeightUse::Argument;
    return SmallVector<int64_t>(
        cast<ShapedType>(use.weights().getType()).getRank(), 1);
  }
  use.origin = hasData(view->storage) ? WeightUse::Constant : WeightUse::Elided;
  use.matrix.storage = view->storage;
  use.matrix.offset = view->offset;
  return view->strides;
}

static llvm::Expected<std::optional<WeightUse>> findProductUse(LinalgOp op) {
  // A constant before an argument, and then the larger; on a tie, the right.
  auto merit = [&](unsigned position) {
    Value input = op.getDpsInputs()[position];
    auto type = dyn_cast<ShapedType>(skipDataMovement(input).getType());
    int kind = ConstantView::get(input) || isDequantized(input)
                   ? 2
                   : isArgument(input);
    return std::pair(kind,
                     type && type.hasStaticShape() ? type.getNumElements() : 0);
  };
  unsigned position = merit(1) >= merit(0);
  if (merit(position).first == 0)
    return std::nullopt;
  if (isDequantized(op.getDpsInputs()[position]))
    return createStringError("its weights are already quantized");
  llvm::Expected<Product> product = Product::get(op, position);
  if (!product)
    return product.takeError();

  WeightUse use{op, *product};
  SmallVector<int64_t> strides = findStorage(use);
  AffineMap map = op.getMatchingIndexingMap(product->weights);
  auto append = [&](WeightMatrix::Axes &axes, ArrayRef<unsigned> loops) {
    for (unsigned loop : loops)
      appendAxis(axes, product->extents[loop],
                 strides[*map.getResultPosition(
                     getAffineDimExpr(loop, op.getContext()))]);
  };
  append(use.matrix.channelAxes, product->batch);
  append(use.matrix.channelAxes, product->columns);
  append(use.matrix.depthAxes, product->depth);
  return use;
}

/// A lookup only copies, so the table's error is that of its result.
static std::optional<WeightUse> findGatherUse(LinalgOp op) {
  ValueRange yielded = op.getBlock()->getTerminator()->getOperands();
  auto extract =
      yielded.size() == 1
          ? skipWidening(yielded[0]).getDefiningOp<tensor::ExtractOp>()
          : nullptr;
  if (!extract || extract->getBlock() != op.getBlock())
    return std::nullopt;
  TypedValue<RankedTensorType> table = extract.getTensor();
  RankedTensorType type = table.getType();
  if (type.getRank() != 2 || !type.hasStaticShape() || type.getEncoding() ||
      !type.getNumElements() || !isPlainFloat(type.getElementType()) ||
      op->isAncestor(table.getParentBlock()->getParentOp()) ||
      (!ConstantView::get(table) && !isArgument(table)))
    return std::nullopt;
  WeightUse use{op, std::nullopt, extract};
  SmallVector<int64_t> strides = findStorage(use);
  appendAxis(use.matrix.channelAxes, type.getDimSize(0), strides[0]);
  appendAxis(use.matrix.depthAxes, type.getDimSize(1), strides[1]);
  return use;
}

llvm::Expected<std::optional<WeightUse>>
quantization::findWeightUse(LinalgOp op) {
  if (Product::hasBody(op))
    return findProductUse(op);
  if (std::optional<WeightUse> use = findGatherUse(op))
    return use;
  bool hasNarrowConstant = llvm::any_of(op.getDpsInputs(), [](Value input) {
    return getElementTypeOrSelf(input).isInteger(8) && ConstantView::get(input);
  });
  if (hasNarrowConstant && op.getNumReductionLoops() &&
      op.getNumDpsInputs() > 1)
    return createStringError("its weights are already quantized");
  return std::nullopt;
}
