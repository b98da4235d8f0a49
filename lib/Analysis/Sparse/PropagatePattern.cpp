// Estimates where the result of a linalg op differs from its fill.
//
// This is abstract interpretation of the op's body. Each scalar is a usual
// value, its fill, and the support where it may be anything else. Fills go
// through MLIR's constant folding. For a sparse `a`, `exp(a)` has the fill 1
// and a's support, so it is not sparse; `exp(a) - 1` has the fill 0, and is.

#include "PatternRules.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;

SmallVector<int, 4> ridge::getPlainLoops(AffineMap map) {
  SmallVector<int, 4> loops;
  for (AffineExpr subscript : map.getResults()) {
    auto dim = dyn_cast<AffineDimExpr>(subscript);
    loops.push_back(dim ? static_cast<int>(dim.getPosition()) : kNoLoop);
  }
  return loops;
}

void ridge::adoptStaticSizes(MutableArrayRef<int64_t> loopSizes, AffineMap map,
                             ArrayRef<int64_t> shape) {
  for (auto [loop, size] : llvm::zip(getPlainLoops(map), shape))
    if (loop != kNoLoop && ShapedType::isStatic(size))
      loopSizes[loop] = size;
}

Attribute ridge::nonzeroOrNull(Attribute fill) {
  if (auto parts = dyn_cast<ArrayAttr>(fill))
    return llvm::any_of(parts, nonzeroOrNull) ? fill : Attribute();
  bool isZero =
      matchPattern(fill, m_AnyZeroFloat()) || matchPattern(fill, m_Zero());
  return isZero ? Attribute() : fill;
}

Attribute ridge::getZero(Type type) {
  Builder b(type.getContext());
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Attribute part = b.getZeroAttr(complex.getElementType());
    return b.getArrayAttr({part, part});
  }
  return b.getZeroAttr(type);
}

namespace {

/// A scalar of the body: it equals `fill` outside `support`.
struct Scalar {
  /// Null if it has no usual value.
  Attribute fill;
  Support support = Support::everywhere();
};

using Scalars = llvm::SmallDenseMap<Value, Scalar>;

} // namespace

static Scalar lookUp(const Scalars &scalars, Value value) {
  Attribute constant;
  if (matchPattern(value, m_Constant(&constant)))
    return {constant, Support::nowhere()};
  return scalars.lookup(value);
}

/// What `op` gives for operands that hold `fills`, if that is a constant.
static Attribute fold(Operation &op, ArrayRef<Attribute> fills) {
  // Folding may edit an op, so it gets a copy.
  OwningOpRef<Operation *> copy = op.clone();
  SmallVector<OpFoldResult, 1> results;
  if (failed(copy.get()->fold(fills, results)) || results.empty())
    return {};
  auto value = dyn_cast<Value>(results.front());
  if (!value)
    return cast<Attribute>(results.front());
  size_t at = llvm::find(op.getOperands(), value) - op.operand_begin();
  return at < fills.size() ? fills[at] : Attribute();
}

static Scalar evaluate(Operation &op, const Scalars &scalars) {
  SmallVector<Attribute, 3> fills;
  Support anyDiffers = Support::nowhere(), allNonzero = Support::everywhere();
  unsigned zeros = 0;
  for (Value operand : op.getOperands()) {
    Scalar scalar = lookUp(scalars, operand);
    fills.push_back(scalar.fill);
    if (!scalar.fill)
      continue;
    anyDiffers = anyDiffers | scalar.support;
    if (!nonzeroOrNull(scalar.fill)) {
      allNonzero = allNonzero & scalar.support;
      ++zeros;
    }
  }
  Attribute zero = getZero(op.getResult(0).getType());
  if (zeros &&
      isa<arith::MulFOp, arith::MulIOp, arith::AndIOp, complex::MulOp>(op))
    return {zero, allNonzero};
  if (zeros == 2 && isa<complex::AddOp, complex::SubOp>(op))
    return {zero, anyDiffers};
  if (llvm::all_of(fills, [](Attribute fill) { return !fill; }))
    return {};
  Attribute fill = fold(op, fills);
  return fill ? Scalar{fill, anyDiffers} : Scalar();
}

/// Runs the body once, and returns what it yields as `result`.
static Scalar run(Block &body, unsigned result, Scalars &scalars) {
  for (Operation &op : body.without_terminator())
    if (op.getNumResults() == 1 && op.getNumRegions() == 0 && isPure(&op))
      scalars[op.getResult(0)] = evaluate(op, scalars);
  return lookUp(scalars, body.getTerminator()->getOperand(result));
}

TensorPattern ridge::propagatePattern(linalg::LinalgOp op, unsigned result,
                                      ArrayRef<TensorPattern> operands) {
  Scalars scalars;
  SmallVector<IndexedSparsity> variables;
  SmallVector<int64_t> loopSizes = assumeSizes(op.getStaticLoopRanges());
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    const TensorPattern &pattern = operands[operand->getOperandNumber()];
    Attribute constant;
    if (!isa<ShapedType>(operand->get().getType()) &&
        matchPattern(operand->get(), m_Constant(&constant)))
      scalars[argument] = {constant, Support::nowhere()};
    if (!pattern.others)
      continue;
    // One tensor, read twice in the same way, is one variable.
    IndexedSparsity indexed{pattern.others,
                            getPlainLoops(op.getMatchingIndexingMap(operand))};
    size_t variable =
        llvm::find_if(variables,
                      [&](const IndexedSparsity &known) {
                        return known.sparsity == indexed.sparsity &&
                               known.loops == indexed.loops &&
                               !llvm::is_contained(known.loops, kNoLoop);
                      }) -
        variables.begin();
    if (variable == Support::kMaxOperands)
      continue;
    if (variable == variables.size())
      variables.push_back(indexed);
    scalars[argument] = {pattern.fill ? pattern.fill
                                      : getZero(argument.getType()),
                         Support::ofOperand(variable)};
  }

  OpOperand *init = op.getDpsInitOperand(result);
  AffineMap resultMap = op.getMatchingIndexingMap(init);
  Scalar yielded = run(*op.getBlock(), result, scalars);
  if (!yielded.fill || !resultMap.isProjectedPermutation(true))
    return {};
  if (op.getNumReductionLoops()) {
    // A reduction has a fill only if more of the same leaves it as it is.
    scalars[op.getMatchingBlockArgument(init)] = yielded;
    Attribute again = run(*op.getBlock(), result, scalars).fill;
    if (!again || nonzeroOrNull(again) != nonzeroOrNull(yielded.fill))
      return {};
  }
  return {estimateSparsity(loopSizes, variables, yielded.support,
                           getPlainLoops(resultMap)),
          nonzeroOrNull(yielded.fill)};
}
