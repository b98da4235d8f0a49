// Rewrites the forms that frontends give to data movement when sizes are
// dynamic.
//
// Those forms hide which element goes where, so nothing fuses through them.
// Once sizes can be compared, a tensor.reshape from (b, n, 64) to (b * n, 4,
// 16) is a collapse to (b * n, 64) and an expansion. And a generic that
// extracts `x[size == 1 ? 0 : i]` is a plain copy, if the loop i is known to
// have x's size.

#include "DynamicMoves.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;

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
      (growsLeft ? fromGroups : toGroups).back().push_back(growsLeft ? i : j);
      (growsLeft ? left : right) = growsLeft ? multiplySizes(left, from[i++])
                                             : multiplySizes(right, to[j++]);
    }
  }
  for (; i < from.size() && from[i] == 1; ++i)
    fromGroups.back().push_back(i);
  for (; j < to.size() && to[j] == 1; ++j)
    toGroups.back().push_back(j);
  return i == from.size() && j == to.size();
}

Value ridge::regroup(OpBuilder &b, tensor::ReshapeOp reshape,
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

Value ridge::rewriteGatherAsMap(OpBuilder &b, linalg::GenericOp op,
                                SizeAlgebra &sizes) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      op.getNumReductionLoops() || !op.getIndexingMapsArray()[0].isIdentity() ||
      !isMemoryEffectFree(op))
    return nullptr;
  auto extract = op.getBlock()
                     ->getTerminator()
                     ->getOperand(0)
                     .getDefiningOp<tensor::ExtractOp>();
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
