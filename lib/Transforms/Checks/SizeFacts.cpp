// Sizes as formulas, and what the asserts that have been passed say of them.
//
// A check is needed only if its two sides may differ. Each size is an affine
// expression over symbols, and an assert of equality replaces the later symbol
// by the earlier one, within the region where it holds. So in a chain of
// elementwise ops on %a and %b, the first checks their sizes, and the others
// find both sides to be the same expression.

#include "SizeFacts.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace ridge;

// A longer formula becomes a symbol, so that time stays linear in the program.
static constexpr int kMaxFormulaNodes = 32;

bool SizeFacts::isShort(AffineExpr formula) {
  int nodes = 0;
  formula.walk([&](AffineExpr) { ++nodes; });
  return nodes <= kMaxFormulaNodes;
}

AffineExpr SizeFacts::addSymbol(Symbol symbol) {
  symbols.push_back(symbol);
  return getAffineSymbolExpr(symbols.size() - 1, context);
}

AffineExpr SizeFacts::resolve(AffineExpr size) const {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(size))
    return getAffineBinaryOpExpr(binary.getKind(), resolve(binary.getLHS()),
                                 resolve(binary.getRHS()));
  while (AffineExpr equal = equalities.lookup(size))
    size = equal;
  return isa<AffineBinaryOpExpr>(size) ? resolve(size) : size;
}

AffineExpr SizeFacts::get(OpFoldResult integer) {
  if (std::optional<int64_t> constant = getConstantIntValue(integer))
    return getAffineConstantExpr(*constant, context);
  AffineExpr &known = integers[cast<Value>(integer)];
  if (!known)
    known = addSymbol({Symbol::Integer, cast<Value>(integer)});
  return resolve(known);
}

AffineExpr SizeFacts::get(Value shaped, int64_t axis) {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank() && !type.isDynamicDim(axis))
    return getAffineConstantExpr(type.getDimSize(axis), context);
  AffineExpr &known = dimensions[{shaped, axis}];
  if (!known)
    known = addSymbol({Symbol::Dimension, shaped, axis});
  return resolve(known);
}

SmallVector<AffineExpr> SizeFacts::getShape(Value shaped) {
  return llvm::map_to_vector(
      llvm::seq(cast<ShapedType>(shaped.getType()).getRank()),
      [&](int64_t axis) { return get(shaped, axis); });
}

AffineExpr SizeFacts::getProduct(ArrayRef<AffineExpr> factors) const {
  return llvm::product_of(factors, getAffineConstantExpr(1, context));
}

AffineExpr SizeFacts::getMinimum(AffineExpr size, int64_t limit) {
  if (auto constant = dyn_cast<AffineConstantExpr>(size))
    return getAffineConstantExpr(std::min(constant.getValue(), limit), context);
  AffineExpr &known = minima[{size, limit}];
  if (!known)
    known = addSymbol({Symbol::Minimum, nullptr, limit, size});
  return known;
}

AffineExpr SizeFacts::deriveInteger(Operation *op) {
  auto operand = [&](unsigned position) {
    return get(op->getOperand(position));
  };
  if (isa<tensor::DimOp, memref::DimOp>(op)) {
    auto type = cast<ShapedType>(op->getOperand(0).getType());
    std::optional<int64_t> axis = getConstantIntValue(op->getOperand(1));
    bool exists =
        axis && *axis >= 0 && (!type.hasRank() || *axis < type.getRank());
    return exists ? get(op->getOperand(0), *axis) : nullptr;
  }
  if (!llvm::all_of(op->getOperandTypes(), holdsSizes))
    return nullptr;
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    return operand(0);
  if (isa<arith::AddIOp>(op))
    return operand(0) + operand(1);
  if (isa<arith::SubIOp>(op))
    return operand(0) - operand(1);
  if (isa<arith::MulIOp>(op))
    return operand(0) * operand(1);
  if (isa<arith::MinSIOp>(op))
    if (std::optional<int64_t> limit = getConstantIntValue(op->getOperand(1)))
      return getMinimum(operand(0), *limit);
  auto apply = dyn_cast<affine::AffineApplyOp>(op);
  if (!apply || !apply.getMap().getResult(0).isPureAffine())
    return nullptr;
  auto operands = llvm::map_to_vector(llvm::seq(op->getNumOperands()), operand);
  AffineMap map = apply.getMap();
  return map.getResult(0).replaceDimsAndSymbols(
      ArrayRef(operands).take_front(map.getNumDims()),
      ArrayRef(operands).drop_front(map.getNumDims()));
}

void SizeFacts::visit(Operation *op) {
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    if (auto compare = assertion.getArg().getDefiningOp<arith::CmpIOp>();
        compare && holdsSizes(compare.getLhs().getType()))
      assume(compare.getPredicate(), get(compare.getLhs()),
             get(compare.getRhs()));
  auto getTerm = [&](SizeTerm term) {
    return term.axis ? get(cast<Value>(term.value), *term.axis)
                     : get(term.value);
  };
  for (OpResult result : op->getResults()) {
    if (holdsSizes(result.getType()))
      if (AffineExpr size = deriveInteger(op); size && canKeep(size))
        integers[result] = size;
    auto type = dyn_cast<ShapedType>(result.getType());
    for (int64_t axis = 0; type && type.hasRank() && axis < type.getRank();
         ++axis)
      if (type.isDynamicDim(axis))
        if (std::optional<SizeRule> rule = getSizeRule(result, axis))
          if (AffineExpr size = rule->evaluate(getTerm); canKeep(size))
            dimensions[{result, axis}] = size;
  }
}

/// The first and last value, if `value` counts a loop with constant bounds.
static std::optional<std::pair<int64_t, int64_t>> getCounterRange(Value value) {
  auto loop =
      dyn_cast<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
  if (!loop)
    return std::nullopt;
  auto counters = loop.getLoopInductionVars();
  auto begins = loop.getLoopLowerBounds(), ends = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  if (!counters || !begins || !ends || !steps ||
      !llvm::is_contained(*counters, value))
    return std::nullopt;
  size_t axis = llvm::find(*counters, value) - counters->begin();
  std::optional<int64_t> begin = getConstantIntValue((*begins)[axis]),
                         end = getConstantIntValue((*ends)[axis]),
                         step = getConstantIntValue((*steps)[axis]);
  if (!begin || !end || !step || *begin < 0 || *end <= *begin || *step <= 0)
    return std::nullopt;
  return std::pair(*begin, *end - 1 - (*end - 1 - *begin) % *step);
}

/// The least and the greatest value of a sum of multiples of the counters of
/// loops with constant bounds.
std::optional<SizeFacts::Range> SizeFacts::getRange(AffineExpr size) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(size))
    return Range(constant.getValue(), constant.getValue());
  if (auto leaf = dyn_cast<AffineSymbolExpr>(size)) {
    const Symbol &symbol = symbols[leaf.getPosition()];
    return symbol.kind == Symbol::Integer ? getCounterRange(symbol.value)
                                          : std::nullopt;
  }
  auto binary = cast<AffineBinaryOpExpr>(size);
  std::optional<Range> a = getRange(binary.getLHS()),
                       b = getRange(binary.getRHS());
  bool isSum = size.getKind() == AffineExprKind::Add;
  bool isMultiple = size.getKind() == AffineExprKind::Mul &&
                    isa<AffineConstantExpr>(binary.getRHS());
  if (!a || !b || !(isSum || isMultiple))
    return std::nullopt;
  auto combine = isSum ? llvm::checkedAdd<int64_t> : llvm::checkedMul<int64_t>;
  std::optional<int64_t> first = combine(a->first, b->first),
                         second = combine(a->second, b->second);
  if (!first || !second)
    return std::nullopt;
  return Range(std::minmax(*first, *second));
}

/// A sum or a product of dimensions does not count, since it may overflow.
bool SizeFacts::isNeverNegative(AffineExpr size) const {
  if (auto leaf = dyn_cast<AffineSymbolExpr>(size);
      leaf && symbols[leaf.getPosition()].kind == Symbol::Dimension)
    return true;
  std::optional<Range> range = getRange(size);
  return range && range->first >= 0;
}

bool SizeFacts::holds(Predicate predicate, AffineExpr left,
                      AffineExpr right) const {
  left = resolve(left);
  right = resolve(right);
  if (left == right || comparisons.count({predicate, left, right}))
    return true;
  if (predicate == Predicate::eq)
    return comparisons.count({predicate, right, left});
  if (predicate == Predicate::sge)
    return right == 0 && isNeverNegative(left);
  assert(predicate == Predicate::ule && "no rule for this comparison");
  std::optional<Range> a = getRange(left), b = getRange(right);
  return left == 0 || (a && b && a->first >= 0 && a->second <= b->first);
}

void SizeFacts::assume(Predicate predicate, AffineExpr left, AffineExpr right) {
  left = resolve(left);
  right = resolve(right);
  comparisons.insert({predicate, left, right}, true);
  if (predicate != Predicate::eq)
    return;
  for (auto [from, to] : {std::pair(left, right), std::pair(right, left)}) {
    auto symbol = dyn_cast<AffineSymbolExpr>(from);
    auto product = dyn_cast<AffineBinaryOpExpr>(to);
    bool isMultiple = to.getKind() == AffineExprKind::Mul &&
                      isa<AffineConstantExpr>(product.getRHS());
    auto other = dyn_cast<AffineSymbolExpr>(isMultiple ? product.getLHS() : to);
    if (symbol && (isa<AffineConstantExpr>(to) ||
                   (other && other.getPosition() < symbol.getPosition())))
      equalities.insert(from, to);
  }
}

Value SizeFacts::emit(ImplicitLocOpBuilder &b, AffineExpr size) {
  size = resolve(size);
  if (auto constant = dyn_cast<AffineConstantExpr>(size))
    return arith::ConstantIndexOp::create(b, constant.getValue());
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(size)) {
    Value left = emit(b, binary.getLHS());
    if (size.getKind() == AffineExprKind::Add)
      return arith::AddIOp::create(b, left, emit(b, binary.getRHS()));
    if (size.getKind() == AffineExprKind::Mul)
      return arith::MulIOp::create(b, left, emit(b, binary.getRHS()));
    assert(isa<AffineConstantExpr>(binary.getRHS()) && "divisors are constant");
    AffineExpr division = getAffineBinaryOpExpr(
        size.getKind(), b.getAffineDimExpr(0), binary.getRHS());
    return affine::expandAffineExpr(b, b.getLoc(), division, left, {});
  }
  Symbol symbol = symbols[cast<AffineSymbolExpr>(size).getPosition()];
  if (symbol.kind == Symbol::Integer)
    return getValueOrCreateCastToIndexLike(b, b.getLoc(), b.getIndexType(),
                                           symbol.value);
  if (symbol.kind == Symbol::Minimum) {
    Value operand = emit(b, symbol.size);
    return arith::MinSIOp::create(
        b, operand, arith::ConstantIndexOp::create(b, symbol.number));
  }
  if (isa<TensorType>(symbol.value.getType()))
    return tensor::DimOp::create(b, symbol.value, symbol.number);
  return memref::DimOp::create(b, symbol.value, symbol.number);
}
