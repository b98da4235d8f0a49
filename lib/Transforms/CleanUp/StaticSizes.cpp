// Writes the sizes that have become known into the types of a function.
//
// Once an argument is cast to a static shape, most sizes after it are numbers.
// One pass in program order folds the arithmetic on sizes, and gives each
// tensor op the operands and the result type that it can now have. A cast back
// to the old type keeps every other user valid, and the ops here look through
// it:
//
//   %e = tensor.empty(%c1) : tensor<?x8xf32>      becomes
//   %s = tensor.empty() : tensor<1x8xf32>
//   %e = tensor.cast %s : tensor<1x8xf32> to tensor<?x8xf32>
//
// Upstream's canonicalizer has patterns for this. But it makes invalid
// expansions when only one of their two sides has become static, and it copies
// weights to fold their reshapes.

#include "Rewrites.h"

#include "Analysis/Shapes.h"

#include "ridge/CodeGen/Builder/DeadOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace ridge;

/// `value` before a cast that only forgets sizes.
static Value sharpen(Value value) {
  auto cast = value.getDefiningOp<tensor::CastOp>();
  return cast && isa<RankedTensorType>(cast.getType()) &&
                 tensor::canFoldIntoConsumerOp(cast)
             ? cast.getSource()
             : value;
}

/// With attributes for the values that are constants, and not negative.
static SmallVector<OpFoldResult> fold(SmallVector<OpFoldResult> sizes) {
  (void)foldDynamicOffsetSizeList(sizes);
  return sizes;
}

static Value rebuild(ImplicitLocOpBuilder &b, tensor::ExpandShapeOp expand) {
  Value source = sharpen(expand.getSrc());
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape(),
                            known = fold(sizes);
  for (auto [merged, group] :
       llvm::zip(cast<ShapedType>(source.getType()).getShape(),
                 expand.getReassociationIndices()))
    for (int64_t axis : group) {
      // A group is static on both sides or on neither.
      if (ShapedType::isStatic(merged) && isa<Value>(known[axis]))
        return nullptr;
      sizes[axis] = ShapedType::isStatic(merged) ? known[axis] : sizes[axis];
    }
  return tensor::ExpandShapeOp::create(
      b, expand.getType().clone(decomposeMixedValues(sizes).first), source,
      expand.getReassociationIndices(), sizes);
}

/// The type of a slice of `sizes` without its `dropped` axes.
static RankedTensorType getSliceType(RankedTensorType old,
                                     ArrayRef<OpFoldResult> sizes,
                                     const llvm::SmallBitVector &dropped) {
  SmallVector<int64_t> shape;
  for (auto [axis, size] : llvm::enumerate(decomposeMixedValues(sizes).first))
    if (!dropped[axis])
      shape.push_back(size);
  return old.clone(shape);
}

/// An op like `op` with sharper types, or null.
static Value rebuild(ImplicitLocOpBuilder &b, Operation *op) {
  return llvm::TypeSwitch<Operation *, Value>(op)
      .Case([&](tensor::EmptyOp empty) {
        return tensor::EmptyOp::create(b, fold(empty.getMixedSizes()),
                                       empty.getType().getElementType());
      })
      .Case([&](tensor::ExpandShapeOp expand) { return rebuild(b, expand); })
      .Case([&](tensor::CollapseShapeOp collapse) {
        return tensor::CollapseShapeOp::create(
            b, sharpen(collapse.getSrc()), collapse.getReassociationIndices());
      })
      .Case([&](tensor::ConcatOp concat) {
        return tensor::ConcatOp::create(
            b, concat.getDim(),
            llvm::map_to_vector(concat.getInputs(), sharpen));
      })
      .Case([&](tensor::ExtractSliceOp slice) {
        SmallVector<OpFoldResult> sizes = fold(slice.getMixedSizes());
        return tensor::ExtractSliceOp::create(
            b, getSliceType(slice.getType(), sizes, slice.getDroppedDims()),
            sharpen(slice.getSource()), fold(slice.getMixedOffsets()), sizes,
            slice.getMixedStrides());
      })
      .Case([&](tensor::InsertSliceOp slice) -> Value {
        SmallVector<OpFoldResult> sizes = fold(slice.getMixedSizes());
        Value source = sharpen(slice.getSource());
        if (source.getType() !=
            getSliceType(slice.getSourceType(), sizes, slice.getDroppedDims()))
          return nullptr;
        return tensor::InsertSliceOp::create(
            b, source, sharpen(slice.getDest()), fold(slice.getMixedOffsets()),
            sizes, slice.getMixedStrides());
      })
      .Default(Value());
}

/// Gives `result` a sharper `type`, and its users a cast to the old one.
static void setType(Value result, Type type) {
  if (type == result.getType())
    return;
  ImplicitLocOpBuilder b(result.getLoc(),
                         result.getDefiningOp()->getNextNode());
  auto cast = tensor::CastOp::create(b, result.getType(), result);
  result.replaceAllUsesExcept(cast, cast);
  result.setType(type);
}

/// An op's checks have made sure that the axes along each loop are equal, so
/// all of them are static if one is.
static void shareExtents(ImplicitLocOpBuilder &b, linalg::LinalgOp op) {
  SmallVector<int64_t> extents = getLoopExtents(op);
  for (OpOperand &operand : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(operand.get().getType());
    if (!type)
      continue;
    SmallVector<int64_t> shape(type.getShape());
    for (auto [size, subscript] :
         llvm::zip(shape, op.getMatchingIndexingMap(&operand).getResults()))
      if (auto loop = dyn_cast<AffineDimExpr>(subscript);
          loop && ShapedType::isDynamic(size))
        size = extents[loop.getPosition()];
    if (type.getShape() != ArrayRef(shape))
      operand.set(tensor::CastOp::create(b, type.clone(shape), operand.get()));
  }
}

static void sharpen(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isa<linalg::LinalgOp, tensor::CastOp, tensor::DimOp, tensor::ExtractOp,
          tensor::PadOp>(op))
    for (OpOperand &operand : op->getOpOperands())
      operand.set(sharpen(operand.get()));

  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    shareExtents(b, structured);
    for (OpResult result : op->getResults())
      setType(result,
              structured.getDpsInits()[result.getResultNumber()].getType());
  } else if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    setType(pad, tensor::PadOp::inferResultType(
                     pad.getSourceType(), pad.getStaticLow(),
                     pad.getStaticHigh(), pad.getResultType().getShape()));
  } else if (op->getNumResults() != 1 || op->getNumRegions()) {
    return;
  } else if (Value old = op->getResult(0); old.getType().isIntOrIndex()) {
    if (SmallVector<Value> folded;
        succeeded(b.tryFold(op, folded)) && !folded.empty())
      old.replaceAllUsesWith(folded[0]);
  } else if (Value sharper = rebuild(b, op)) {
    sharper.getDefiningOp()->setDiscardableAttrs(
        op->getDiscardableAttrDictionary());
    old.replaceAllUsesWith(
        b.createOrFold<tensor::CastOp>(old.getType(), sharper));
  }
}

void ridge::propagateStaticSizes(FunctionOpInterface function) {
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  for (Operation *op : llvm::drop_begin(ops))
    sharpen(op);
  eraseDeadOps(function);
}
