// How each op's sizes and integer results follow from its operands.
//
// ValueBoundsOpInterface is the general rule. The common ops have rules of
// their own, because it cannot see supplied sizes or ranges of iterations, and
// takes longer than parsing the op.

#include "Analysis/Shapes.h"
#include "SizeEvaluator.h"
#include "Subscripts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using MaybeCount = std::optional<Count>;

Count SizeEvaluator::applyOp(AffineExprKind kind, const Count &a,
                             const Count &b) const {
  if (kind == AffineExprKind::Mod)
    return a - applyOp(AffineExprKind::FloorDiv, a, b) * b;
  Count result = applyAffineOp(kind, a, b);
  if (result.isNumber() || !b.isNumber())
    return result;
  // The other operators are monotonic, so equal ends settle a range.
  if (std::optional<Count::Interval> range = interval(a)) {
    Count low = applyAffineOp(kind, range->first, b);
    if (low.equals(applyAffineOp(kind, range->second, b)))
      return low;
  }
  return result;
}

Count SizeEvaluator::evaluate(AffineExpr expr, unsigned numDims,
                              function_ref<Count(unsigned)> operand) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return operand(dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return operand(numDims + symbol.getPosition());
  auto binary = cast<AffineBinaryOpExpr>(expr);
  Count left = evaluate(binary.getLHS(), numDims, operand);
  return applyOp(expr.getKind(), left,
                 evaluate(binary.getRHS(), numDims, operand));
}

Count SizeEvaluator::extremum(const Count &a, const Count &b,
                              bool least) const {
  if (std::optional<Count::Interval> range = interval(a - b)) {
    if (range->second <= 0)
      return least ? a : b;
    if (range->first >= 0)
      return least ? b : a;
  }
  return least ? Count::min(a, b) : Count::max(a, b);
}

Count SizeEvaluator::extremum(AffineMap map, ValueRange operands, bool least) {
  MaybeCount result;
  for (AffineExpr expr : map.getResults()) {
    Count value = evaluate(expr, map.getNumDims(), [&](unsigned index) {
      return size(operands[index], kScalar);
    });
    result = result ? extremum(*result, value, least) : value;
  }
  return result.value_or(Count::unknown("a bound has no value"));
}

/// The outcome of a comparison whose sides differ by an amount in `range`.
static std::optional<bool> decide(arith::CmpIPredicate predicate,
                                  Count::Interval range) {
  auto at = [&](int64_t difference) {
    // Offset, so that unsigned predicates see the same order.
    return arith::applyCmpPredicate(
        predicate, APInt(8, 1 + std::clamp<int64_t>(difference, -1, 1)),
        APInt(8, 1));
  };
  bool outcome = at(range.first);
  if (outcome != at(range.second) ||
      outcome != at(std::clamp<int64_t>(0, range.first, range.second)))
    return std::nullopt;
  return outcome;
}

MaybeCount SizeEvaluator::deriveInteger(Value value) {
  APInt constant;
  if (matchPattern(value, m_ConstantInt(&constant))) {
    if (std::optional<int64_t> number = constant.trySExtValue())
      return constant.getBitWidth() == 1 ? -*number : *number;
    return std::nullopt;
  }
  Operation *op = value.getDefiningOp();
  if (!op)
    return std::nullopt;
  if (auto most = op->getAttrOfType<IntegerAttr>(kAtMostAttrName))
    return most.getValue().getLimitedValue(INT32_MAX);
  auto operand = [&](unsigned i) { return size(op->getOperand(i), kScalar); };
  auto binary = [&](AffineExprKind kind) {
    Count left = operand(0);
    return applyOp(kind, left, operand(1));
  };
  auto extreme = [&](bool least) {
    Count left = operand(0);
    return extremum(left, operand(1), least);
  };
  using Kind = AffineExprKind;
  using namespace arith;
  return llvm::TypeSwitch<Operation *, MaybeCount>(op)
      .Case<tensor::DimOp, memref::DimOp>([&](auto) -> MaybeCount {
        Count dim = operand(1);
        if (!dim.isNumber() || *dim < 0)
          return std::nullopt;
        return size(op->getOperand(0), *dim);
      })
      .Case<IndexCastOp, IndexCastUIOp, ExtSIOp, ExtUIOp, TruncIOp>(
          [&](auto) { return operand(0); })
      .Case([&](AddIOp) { return binary(Kind::Add); })
      .Case([&](MulIOp) { return binary(Kind::Mul); })
      .Case([&](SubIOp) {
        Count left = operand(0);
        return left - operand(1);
      })
      .Case([&](DivSIOp) {
        Count dividend = operand(0);
        bool isNegative = dividend.isNumber() && *dividend < 0;
        return binary(isNegative ? Kind::CeilDiv : Kind::FloorDiv);
      })
      .Case<DivUIOp, FloorDivSIOp>([&](auto) { return binary(Kind::FloorDiv); })
      .Case<CeilDivSIOp, CeilDivUIOp>(
          [&](auto) { return binary(Kind::CeilDiv); })
      .Case<RemSIOp, RemUIOp>([&](auto) { return binary(Kind::Mod); })
      .Case<MinSIOp, MinUIOp>([&](auto) { return extreme(true); })
      .Case<MaxSIOp, MaxUIOp>([&](auto) { return extreme(false); })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto affineOp) {
            return extremum(affineOp.getMap(), op->getOperands(),
                            isa<affine::AffineMinOp>(op));
          })
      .Case([&](CmpIOp compare) -> MaybeCount {
        Count left = operand(0), difference = left - operand(1);
        if (std::optional<Count::Interval> range = interval(difference))
          if (std::optional<bool> outcome =
                  decide(compare.getPredicate(), *range))
            return *outcome;
        if (uint64_t loops = difference.loops())
          return Count::symbol("test(" + difference.str() + ")", loops);
        return std::nullopt;
      })
      .Case([&](SelectOp) -> MaybeCount {
        Count condition = operand(0), chosen = operand(condition.is(0) ? 2 : 1);
        if (condition.isNumber() || chosen.equals(operand(2)))
          return chosen;
        if (condition.loops())
          return condition * chosen + (Count(1) - condition) * operand(2);
        return std::nullopt;
      })
      .Default([](Operation *) { return std::nullopt; });
}

/// The initial value of a value that a loop carries, if its shape stays fixed.
static Value stableLoopInit(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto loop = dyn_cast_or_null<LoopLikeOpInterface>(
      argument ? argument.getOwner()->getParentOp() : value.getDefiningOp());
  if (!loop)
    return {};
  if (!argument)
    argument = loop.getTiedLoopRegionIterArg(cast<OpResult>(value));
  OpOperand *init = argument ? loop.getTiedLoopInit(argument) : nullptr;
  if (!init || isa<scf::WhileOp>(loop))
    return {};
  if (isa<scf::ForallOp>(loop))
    return init->get();
  OpOperand *yielded = loop.getTiedLoopYieldedValue(argument);
  Value source = yielded ? yielded->get() : Value();
  while (auto result = dyn_cast_or_null<OpResult>(source)) {
    source = getSameShapeOperand(result);
    if (!source)
      source = stableLoopInit(result);
  }
  return source == argument ? init->get() : Value();
}

MaybeCount SizeEvaluator::deriveDimension(Value value, int64_t dim) {
  if (auto result = dyn_cast<OpResult>(value))
    if (std::optional<SizeRule> rule = getSizeRule(result, dim))
      return rule->evaluate([&](SizeTerm term) {
        return term.axis ? size(cast<Value>(term.value), *term.axis)
                         : integer(term.value);
      });
  Value init = stableLoopInit(value);
  return init ? MaybeCount(size(init, dim)) : std::nullopt;
}

MaybeCount SizeEvaluator::deriveFromBranches(Value value, int64_t dim) {
  auto branch = value.getDefiningOp<scf::IfOp>();
  if (!branch)
    return std::nullopt;
  unsigned index = cast<OpResult>(value).getResultNumber();
  Count ifTrue = size(branch.thenYield().getOperand(index), dim);
  if (ifTrue.equals(size(branch.elseYield().getOperand(index), dim)))
    return ifTrue;
  return std::nullopt;
}

MaybeCount SizeEvaluator::deriveFromValueBounds(Value value, int64_t dim) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<ValueBoundsOpInterface>(op) || op->getNumRegions() ||
      (dim == kScalar && !value.getType().isIndex()))
    return std::nullopt;
  AffineMap bound;
  ValueDimList operands;
  ValueBoundsConstraintSet::Variable variable(
      value, dim == kScalar ? std::nullopt : std::optional(dim));
  auto stopAtOperands = [&](Value other, std::optional<int64_t>,
                            ValueBoundsConstraintSet &) {
    return other != value;
  };
  if (failed(ValueBoundsConstraintSet::computeBound(bound, operands,
                                                    presburger::BoundType::EQ,
                                                    variable, stopAtOperands)))
    return std::nullopt;
  return evaluate(bound.getResult(0), bound.getNumDims(), [&](unsigned index) {
    return size(operands[index].first,
                operands[index].second.value_or(kScalar));
  });
}
