// Evaluates elementwise ops on constants at compile time, once for each
// channel.
//
// This is abstract interpretation, in which every value is `scale * x + shift`
// for one unknown x. A constant has a scale of 0. `(x - 2) / sqrt(16)` has the
// scale 0.25 and the shift -0.5, and `x * x` has no value. Arithmetic is in
// f64.

#include "ChannelValues.h"
#include "Analysis/DataMovement.h"

#include "ridge/Data/ScalarType.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Several times what a batch norm takes. It bounds the time and the stack.
static constexpr unsigned kMaxSteps = 256;

std::vector<int64_t> ridge::listOffsets(const LinearIndex &index,
                                        ArrayRef<Loop> loops, LoopMask mask) {
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [d, loop] : llvm::enumerate(loops))
    if (has(mask, d))
      axes.emplace_back(loop.extent, index.coefficients[d]);
  return listOffsets(axes, index.offset);
}

ChannelEvaluator::ChannelEvaluator(ArrayRef<Loop> loops, LoopMask channels)
    : loops(loops), channels(channels) {
  for (auto [d, loop] : llvm::enumerate(loops))
    count *= has(channels, d) ? loop.extent : 1;
}

void ChannelEvaluator::setVariable(Value value, Subscript subscript,
                                   ChannelValues values) {
  variable = value;
  variableSubscript = std::move(subscript);
  variableValues = std::move(values);
}

ChannelValues ChannelEvaluator::getConstant(double value) const {
  return {std::valarray<double>(0.0, count),
          std::valarray<double>(value, count)};
}

std::optional<ChannelValues>
ChannelEvaluator::read(Value constant, const Subscript &subscript) const {
  std::optional<ConstantView> view = ConstantView::get(constant);
  if (!view || !hasData(view->storage) ||
      isa<SparseElementsAttr>(view->storage))
    return std::nullopt;
  if (auto splat = dyn_cast<SplatElementsAttr>(view->storage))
    return getConstant(splat.getSplatValue<APFloat>().convertToDouble());
  LinearIndex stored = getStoredIndex(*view, subscript);
  if (stored.getLoops() & ~channels)
    return std::nullopt;
  std::vector<char> scratch;
  ArrayRef<char> bytes = getDenseBytes(view->storage, scratch);
  ChannelValues values = getConstant(0);
  ScalarType type{ScalarType::Float,
                  view->getElementType().getIntOrFloatBitWidth()};
  for (auto [value, offset] :
       llvm::zip(values.shift, listOffsets(stored, loops, channels)))
    value = type.load(&bytes[offset * type.bytes()]).real;
  return values;
}

/// The result of the scalar `op`, if it is still linear.
static std::optional<ChannelValues> compute(Operation *op,
                                            ArrayRef<ChannelValues> operands) {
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

static bool isWideFloat(Type type) { return type.isF32() || type.isF64(); }

std::optional<ChannelValues>
ChannelEvaluator::evaluateScalar(linalg::LinalgOp op, Value scalar,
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
    std::optional<ChannelValues> values = evaluateScalar(op, operand, at);
    if (!values)
      return std::nullopt;
    operands.push_back(std::move(*values));
  }
  return operands.empty() ? std::nullopt
                          : compute(scalar.getDefiningOp(), operands);
}

std::optional<ChannelValues>
ChannelEvaluator::evaluate(Value value, const Subscript &subscript) {
  if (value == variable)
    return subscript == variableSubscript ? std::optional(variableValues)
                                          : std::nullopt;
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
