// How the sizes of an op's results and loops follow from its operands.

#include "Shapes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace ridge;

Value ridge::getSameShapeOperand(OpResult result) {
  Operation *op = result.getOwner();
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op))
    if (result.getResultNumber() < tied.getNumDpsInits())
      return tied.getTiedOpOperand(result)->get();
  if (isa<tensor::CastOp, tensor::BitcastOp, memref::CastOp,
          bufferization::ToTensorOp, bufferization::ToBufferOp,
          bufferization::CloneOp>(op) ||
      op->hasTrait<OpTrait::Elementwise>())
    for (Value operand : op->getOperands())
      if (auto type = dyn_cast<ShapedType>(operand.getType()))
        if (type.hasRank())
          return operand;
  return {};
}

std::optional<SizeRule> ridge::getSizeRule(OpResult shaped, int64_t axis) {
  auto type = cast<ShapedType>(shaped.getType());
  assert(type.isDynamicDim(axis) && "a static size is in the type");
  auto same = [&](Value other) { return SizeRule{{{other, axis}}}; };
  auto integer = [](OpFoldResult size) { return SizeRule{{{size}}}; };
  auto oneOf = [&](ValueRange dynamicSizes) {
    return integer(dynamicSizes[type.getDynamicDimIndex(axis)]);
  };
  if (Value operand = getSameShapeOperand(shaped))
    return same(operand);

  using MaybeRule = std::optional<SizeRule>;
  return llvm::TypeSwitch<Operation *, MaybeRule>(shaped.getOwner())
      .Case<tensor::EmptyOp, tensor::SplatOp, memref::AllocOp,
            memref::AllocaOp>(
          [&](auto op) { return oneOf(op.getDynamicSizes()); })
      .Case([&](tensor::GenerateOp op) { return oneOf(op.getOperands()); })
      .Case([&](bufferization::AllocTensorOp op) {
        return op.getCopy() ? same(op.getCopy()) : oneOf(op.getDynamicSizes());
      })
      // A slice of a lower rank has dropped only static sizes of 1.
      .Case([&](OffsetSizeAndStrideOpInterface op) {
        return op.getStaticSizes().size() == type.getShape().size()
                   ? integer(op.getMixedSizes()[axis])
                   : oneOf(op.getSizes());
      })
      .Case([&](tensor::PadOp op) {
        return SizeRule{{{op.getSource(), axis},
                         {op.getMixedLowPad()[axis]},
                         {op.getMixedHighPad()[axis]}}};
      })
      .Case([&](tensor::ConcatOp op) {
        SizeRule sum = same(op.getInputs().front());
        if (static_cast<int64_t>(op.getDim()) == axis)
          for (Value input : op.getInputs().drop_front())
            sum.terms.push_back({input, axis});
        return sum;
      })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>([&](auto op) {
        SizeRule product{{}, /*isProduct=*/true};
        ReassociationIndices group = op.getReassociationIndices()[axis];
        for (int64_t part : group)
          product.terms.push_back({op.getSrc(), part});
        return product;
      })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [&](auto op) { return integer(op.getMixedOutputShape()[axis]); })
      .Case([&](tensor::ReshapeOp op) {
        auto sizes = op.getShape().getDefiningOp<tensor::FromElementsOp>();
        return sizes ? integer(sizes.getElements()[axis]) : MaybeRule();
      })
      .Default(std::nullopt);
}

SmallVector<AxisOfLoop> ridge::getAxesOfLoops(Operation *op) {
  SmallVector<AxisOfLoop> fixed, dynamic;
  for (auto [value, map] :
       llvm::zip(op->getOperands(),
                 cast<linalg::LinalgOp>(op).getIndexingMapsArray()))
    for (auto [axis, expr] : llvm::enumerate(map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        (cast<ShapedType>(value.getType()).isDynamicDim(axis) ? dynamic : fixed)
            .push_back({loop.getPosition(), value, unsigned(axis)});
  fixed.append(dynamic);
  return fixed;
}

SmallVector<std::pair<Value, unsigned>> ridge::getExtentSources(Operation *op) {
  SmallVector<std::pair<Value, unsigned>> sources(
      cast<linalg::LinalgOp>(op).getNumLoops());
  for (auto [loop, value, axis] : getAxesOfLoops(op))
    if (!sources[loop].first)
      sources[loop] = {value, axis};
  return sources;
}

SmallVector<int64_t> ridge::getLoopExtents(Operation *op) {
  return llvm::map_to_vector(getExtentSources(op), [](auto source) {
    assert(source.first && "the verifier has found an extent for each loop");
    return cast<ShapedType>(source.first.getType()).getDimSize(source.second);
  });
}

bool ridge::hasPlainMap(OpOperand &operand) {
  auto op = cast<linalg::LinalgOp>(operand.getOwner());
  llvm::SmallDenseSet<AffineExpr> seen;
  for (auto [expr, size] :
       llvm::zip(op.getMatchingIndexingMap(&operand).getResults(),
                 op.getShape(&operand)))
    if (isa<AffineDimExpr>(expr) ? !seen.insert(expr).second
                                 : expr != 0 || size != 1)
      return false;
  return true;
}
