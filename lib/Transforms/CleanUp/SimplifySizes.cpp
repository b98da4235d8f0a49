// Gives equal sizes one value, and simplifies the ops that depend on them.
//
// Frontends compute each dynamic size anew wherever they need it, as in
// `dim(%x, 0) * 24 / 24`, and guard it with asserts. One pass over the block
// replaces each size by the first value that is known to equal it. Comparisons
// then fold, and repeated asserts go.
//
// That also uncovers which element goes where in the forms that frontends give
// to data movement, so that kernels can fuse through them. A tensor.reshape
// from (b, n, 64) to (b * n, 4, 16) is a collapse to (b * n, 64) and an
// expansion. And a generic that extracts `x[size == 1 ? 0 : i]` is a plain
// copy, if the loop i is known to have x's size.

#include "Transforms/Checks/SizeFacts.h"

#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;

/// A formula of SizeFacts that is a constant times symbols, with the symbols in
/// order. So equal sizes are the same expression. Products of sizes are taken
/// not to overflow.
using Size = AffineExpr;

// Longer products and larger factors are not the sizes of real tensors.
static constexpr size_t kMaxUnknowns = 8;
static constexpr int64_t kMaxFactor = INT32_MAX;

namespace {
/// A formula, taken apart into a constant and the positions of its symbols.
struct SizeFactors {
  explicit SizeFactors(AffineExpr formula) {
    formula.walk([&](AffineExpr part) {
      if (auto number = dyn_cast<AffineConstantExpr>(part))
        constant = uint64_t(constant) * uint64_t(number.getValue());
      else if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
        symbols.push_back(symbol.getPosition());
      else
        isProduct &= part.getKind() == AffineExprKind::Mul;
    });
    llvm::sort(symbols);
  }

  int64_t constant = 1;
  SmallVector<unsigned> symbols;
  bool isProduct = true;
};
} // namespace

static bool isPlausible(AffineExpr formula) {
  SizeFactors factors(formula);
  return factors.isProduct && factors.constant >= 0 &&
         factors.constant <= kMaxFactor &&
         factors.symbols.size() <= kMaxUnknowns;
}

/// The quotient, if it is exact whatever the unknowns are; otherwise null.
static Size divideSizes(Size a, Size b) {
  SizeFactors above(a), below(b);
  assert(above.isProduct && below.isProduct && "only products are kept");
  if (below.constant <= 0 || above.constant % below.constant ||
      !llvm::includes(above.symbols, below.symbols))
    return nullptr;
  for (unsigned symbol : below.symbols)
    above.symbols.erase(llvm::find(above.symbols, symbol));
  Size quotient =
      getAffineConstantExpr(above.constant / below.constant, a.getContext());
  for (unsigned symbol : above.symbols)
    quotient = quotient * getAffineSymbolExpr(symbol, a.getContext());
  return quotient;
}

/// Puts the symbols in order, as every division does.
static Size normalize(AffineExpr product) {
  return divideSizes(product, getAffineConstantExpr(1, product.getContext()));
}

namespace {
/// Must see the ops of a block in order, because what an assert says holds only
/// after it.
class SizeAlgebra {
public:
  explicit SizeAlgebra(MLIRContext *context) : facts(context, isPlausible) {}

  void visit(Operation *op);
  /// The value of an integer. Null unless it is known not to be negative.
  Size get(OpFoldResult integer);
  Size get(Value tensor, unsigned axis) {
    return normalize(facts.get(tensor, axis));
  }

private:
  SizeFacts facts;
  SizeFacts::Scope scope{facts};
  DenseSet<Value> nonNegative;
};
} // namespace

Size SizeAlgebra::get(OpFoldResult integer) {
  auto value = dyn_cast<Value>(integer);
  if (value && !SizeFacts::holdsSizes(value.getType()))
    return nullptr;
  bool isSize = getConstantIntValue(integer) ? isPlausible(facts.get(integer))
                                             : nonNegative.contains(value);
  return isSize ? normalize(facts.get(integer)) : nullptr;
}

void SizeAlgebra::visit(Operation *op) {
  facts.visit(op);
  bool isDivision =
      isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp>(op);
  bool isSize = isa<tensor::DimOp>(op);
  if (isDivision || isa<arith::IndexCastOp, arith::IndexCastUIOp, arith::MulIOp,
                        arith::MaxSIOp, arith::MinSIOp>(op)) {
    Size a = get(op->getOperand(0)), b = get(op->getOperands().back());
    isSize = isa<arith::MaxSIOp>(op) ? a || b : a && b;
    if (isSize && isa<arith::MulIOp>(op))
      isSize = isPlausible(a) && isPlausible(b) && isPlausible(a * b);
    if (Size quotient = isSize && isDivision ? divideSizes(a, b) : nullptr)
      facts.define(op->getResult(0), quotient);
  }
  if (isSize)
    nonNegative.insert(op->getResult(0));
}

using Groups = SmallVector<ReassociationIndices>;

/// Cuts both shapes into runs of axes with equal products.
static bool findGroups(ArrayRef<Size> from, ArrayRef<Size> to,
                       Groups &fromGroups, Groups &toGroups) {
  size_t i = 0, j = 0;
  while (i < from.size() && j < to.size()) {
    Size left = from[i], right = to[j];
    fromGroups.push_back({int64_t(i++)});
    toGroups.push_back({int64_t(j++)});
    while (left != right) {
      bool growsLeft = !divideSizes(left, right);
      if (growsLeft ? i == from.size() : j == to.size())
        return false;
      if (growsLeft) {
        fromGroups.back().push_back(i);
        left = normalize(left * from[i++]);
      } else {
        toGroups.back().push_back(j);
        right = normalize(right * to[j++]);
      }
    }
  }
  for (; i < from.size() && from[i] == 1; ++i)
    fromGroups.back().push_back(i);
  for (; j < to.size() && to[j] == 1; ++j)
    toGroups.back().push_back(j);
  return i == from.size() && j == to.size();
}

/// A reshape as a collapse and an expansion of as few axes as possible, or
/// null.
static Value regroup(OpBuilder &b, tensor::ReshapeOp reshape,
                     SizeAlgebra &sizes) {
  auto source = dyn_cast<RankedTensorType>(reshape.getSource().getType());
  auto result = dyn_cast<RankedTensorType>(reshape.getType());
  auto shape = reshape.getShape().getDefiningOp<tensor::FromElementsOp>();
  if (!source || !result || !source.getRank() || !result.getRank() ||
      source.getEncoding() || result.getEncoding() ||
      (!shape && !result.hasStaticShape()))
    return nullptr;
  SmallVector<Size> from, to;
  for (int64_t axis = 0; axis < source.getRank(); ++axis)
    from.push_back(sizes.get(reshape.getSource(), axis));
  SmallVector<OpFoldResult> extents;
  for (auto [axis, extent] : llvm::enumerate(result.getShape())) {
    extents.push_back(result.isDynamicDim(axis)
                          ? OpFoldResult(shape.getElements()[axis])
                          : b.getIndexAttr(extent));
    if (!to.emplace_back(sizes.get(extents.back())))
      return nullptr;
  }
  Groups collapsed, expanded;
  if (!findGroups(from, to, collapsed, expanded) ||
      tensor::CollapseShapeOp::inferCollapsedType(source, collapsed) !=
          tensor::CollapseShapeOp::inferCollapsedType(result, expanded))
    return nullptr;

  Location loc = reshape.getLoc();
  Value value = reshape.getSource();
  if (collapsed.size() < from.size())
    value = tensor::CollapseShapeOp::create(b, loc, value, collapsed);
  if (expanded.size() == to.size())
    return value;
  for (OpFoldResult &extent : extents)
    if (auto dynamic = dyn_cast<Value>(extent))
      extent =
          getValueOrCreateCastToIndexLike(b, loc, b.getIndexType(), dynamic);
  return tensor::ExpandShapeOp::create(b, loc, result, value, expanded,
                                       extents);
}

/// The index, given as `extent == 1 ? 0 : index`, of a broadcast that may be
/// none.
static Value skipBroadcastGuard(Value index, Size extent, SizeAlgebra &sizes) {
  auto select = index.getDefiningOp<arith::SelectOp>();
  auto guard =
      select ? select.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  bool isGuarded = guard && guard.getPredicate() == arith::CmpIPredicate::eq &&
                   sizes.get(guard.getLhs()) == extent &&
                   matchPattern(guard.getRhs(), m_One()) &&
                   matchPattern(select.getTrueValue(), m_Zero());
  return isGuarded ? select.getFalseValue() : index;
}

/// An op that only extracts at its own indices as one with an input, or null.
static Value rewriteGatherAsMap(OpBuilder &b, linalg::GenericOp op,
                                SizeAlgebra &sizes) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      op.getNumReductionLoops() || !op.getIndexingMapsArray()[0].isIdentity() ||
      !isMemoryEffectFree(op))
    return nullptr;
  Value yielded = op.getBlock()->getTerminator()->getOperand(0);
  auto extract = yielded.getDefiningOp<tensor::ExtractOp>();
  if (!extract || extract.getTensor().getParentBlock() == op.getBlock() ||
      extract.getTensor().getType().getEncoding())
    return nullptr;
  Value source = extract.getTensor(), init = op.getOutputs()[0];
  SmallVector<AffineExpr> subscript;
  for (auto [axis, index] : llvm::enumerate(extract.getIndices())) {
    Size extent = sizes.get(source, axis);
    auto loop = skipBroadcastGuard(index, extent, sizes)
                    .getDefiningOp<linalg::IndexOp>();
    if (loop && sizes.get(init, loop.getDim()) == extent)
      subscript.push_back(b.getAffineDimExpr(loop.getDim()));
    else if (matchPattern(index, m_Zero()) && extent == 1)
      subscript.push_back(b.getAffineConstantExpr(0));
    else
      return nullptr;
  }
  AffineMap maps[] = {
      AffineMap::get(op.getNumLoops(), 0, subscript, b.getContext()),
      op.getIndexingMapsArray()[0]};
  return linalg::GenericOp::create(
             b, op.getLoc(), init.getType(), source, init, maps,
             op.getIteratorTypesArray(),
             [](OpBuilder &b, Location loc, ValueRange elements) {
               linalg::YieldOp::create(b, loc, elements[0]);
             })
      .getResult(0);
}

namespace {
/// Erases no op that has results, so the values that it knows stay valid.
class Simplifier : OpBuilder::Listener {
public:
  explicit Simplifier(MLIRContext *context)
      : b(context, this), sizes(context) {}

  void simplify(Operation *op);

private:
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    sizes.visit(op);
  }
  void useFirstEqual(OpOperand &use);
  Value rewrite(Operation *op);

  OpBuilder b;
  SizeAlgebra sizes;
  /// By size, and by whether it is an index or an i64.
  DenseMap<std::pair<Size, unsigned>, Value> firstValues;
  DenseSet<Value> asserted;
};
} // namespace

void Simplifier::useFirstEqual(OpOperand &use) {
  Size size = sizes.get(use.get());
  // A constant in place of a dynamic size would call for other types.
  if (size && !isa<AffineConstantExpr>(size))
    use.set(firstValues
                .try_emplace({size, use.get().getType().isIndex()}, use.get())
                .first->second);
}

/// A simpler value for the result of `op`, or null.
Value Simplifier::rewrite(Operation *op) {
  if (auto reshape = dyn_cast<tensor::ReshapeOp>(op))
    return regroup(b, reshape, sizes);
  if (auto generic = dyn_cast<linalg::GenericOp>(op))
    return rewriteGatherAsMap(b, generic, sizes);
  // No size is negative.
  if (auto compare = dyn_cast<arith::CmpIOp>(op);
      compare && sizes.get(compare.getLhs()) &&
      matchPattern(compare.getRhs(), m_Zero()))
    if (bool isTrue = compare.getPredicate() == arith::CmpIPredicate::sge;
        isTrue || compare.getPredicate() == arith::CmpIPredicate::slt)
      return arith::ConstantOp::create(b, op->getLoc(), b.getBoolAttr(isTrue));
  SmallVector<Value, 1> folded;
  if (isa_and_nonnull<arith::ArithDialect>(op->getDialect()) &&
      op->getNumResults() == 1 && op->getResult(0).getType().isIntOrIndex() &&
      succeeded(b.tryFold(op, folded)) && !folded.empty())
    return folded[0];
  return nullptr;
}

void Simplifier::simplify(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    useFirstEqual(use);
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    if (matchPattern(assertion.getArg(), m_One()) ||
        !asserted.insert(assertion.getArg()).second)
      return assertion.erase();
  b.setInsertionPoint(op);
  if (Value simpler = rewrite(op))
    return op->getResult(0).replaceAllUsesWith(simpler);
  sizes.visit(op);
}

void ridge::simplifySizes(Block &block) {
  Simplifier simplifier(block.getParentOp()->getContext());
  for (Operation &op : llvm::make_early_inc_range(block))
    simplifier.simplify(&op);
}
