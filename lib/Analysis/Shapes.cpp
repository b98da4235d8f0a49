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

SmallVector<std::pair<Value, unsigned>> ridge::getExtentSources(Operation *op) {
  auto structured = cast<linalg::LinalgOp>(op);
  SmallVector<std::pair<Value, unsigned>> sources(structured.getNumLoops());
  for (auto [value, map] :
       llvm::zip(op->getOperands(), structured.getIndexingMapsArray()))
    for (auto [axis, expr] : llvm::enumerate(map.getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(expr))
        if (!sources[loop.getPosition()].first ||
            !cast<ShapedType>(value.getType()).isDynamicDim(axis))
          sources[loop.getPosition()] = {value, axis};
  return sources;
}

SmallVector<int64_t> ridge::getLoopExtents(Operation *op) {
  return llvm::map_to_vector(getExtentSources(op), [](auto source) {
    assert(source.first && "the verifier has found an extent for each loop");
    return cast<ShapedType>(source.first.getType()).getDimSize(source.second);
  });
}
