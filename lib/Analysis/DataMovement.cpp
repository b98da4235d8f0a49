// The one walk through the ops that only move data, or show it another way.

#include "DataMovement.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/AffineExprVisitor.h"

using namespace mlir;

bool ridge::isView(Operation *op) {
  return isa<tensor::CastOp, tensor::BitcastOp, tensor::CollapseShapeOp,
             tensor::ExpandShapeOp, tensor::ReshapeOp, tensor::ExtractSliceOp,
             memref::CastOp, memref::TransposeOp, bufferization::ToTensorOp,
             bufferization::ToBufferOp, ViewLikeOpInterface>(op);
}

Value ridge::viewSource(Value value) {
  Operation *op = value.getDefiningOp();
  return op && isView(op) && op->getNumOperands() ? op->getOperand(0) : Value();
}

Value ridge::storageOf(Value value) {
  // A longer chain of views is cut, so that the time stays linear.
  constexpr unsigned kMaxViews = 64;
  unsigned views = 0;
  auto mayPass = [&](Operation *op) {
    return isView(op) && views++ < kMaxViews;
  };
  return findSource(value, mayPass).source;
}

OpOperand *ridge::getMovedInput(Operation *op) {
  if (isView(op))
    return op->getNumOperands() ? &op->getOpOperand(0) : nullptr;
  auto copy = dyn_cast<linalg::LinalgOp>(op);
  if (!copy || op->getNumResults() != 1)
    return nullptr;
  auto yielded = dyn_cast<BlockArgument>(copy.getBlock()->back().getOperand(0));
  if (!yielded || yielded.getOwner() != copy.getBlock())
    return nullptr;
  OpOperand *input = copy.getMatchingOpOperand(yielded);
  bool copies = copy.isDpsInput(input) &&
                isa<RankedTensorType>(input->get().getType()) && isPure(op);
  return copies ? input : nullptr;
}

bool ridge::staysInTensors(Operation *op) {
  return isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
             tensor::ReshapeOp, tensor::ExtractSliceOp, linalg::LinalgOp>(op);
}

ridge::Route ridge::findSource(Value value,
                               function_ref<bool(Operation *)> mayPass) {
  Route route{value};
  while (Operation *op = route.source.getDefiningOp()) {
    OpOperand *input = mayPass(op) ? getMovedInput(op) : nullptr;
    if (!input)
      break;
    route.moves.push_back(input);
    route.source = input->get();
  }
  std::reverse(route.moves.begin(), route.moves.end());
  return route;
}

AffineMap ridge::getCollapsingMap(ShapedType expanded,
                                  ArrayRef<ReassociationIndices> groups) {
  Builder b(expanded.getContext());
  SmallVector<AffineExpr> subscripts(groups.size(), b.getAffineConstantExpr(0));
  for (auto [subscript, group] : llvm::zip(subscripts, groups)) {
    int64_t stride = 1;
    for (int64_t axis : llvm::reverse(group)) {
      int64_t size = expanded.getDimSize(axis);
      if (size == 1)
        continue;
      if (stride == 0)
        return {};
      subscript = b.getAffineDimExpr(axis) * stride + subscript;
      stride = ShapedType::isDynamic(size) ? 0 : stride * size;
    }
  }
  return AffineMap::get(expanded.getRank(), 0, subscripts, b.getContext());
}

std::optional<unsigned> ridge::crossReshape(Operation *op, Value side,
                                            unsigned axis) {
  SmallVector<ReassociationIndices> groups;
  Value expanded;
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op)) {
    groups = expand.getReassociationIndices();
    expanded = expand;
  } else if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(op)) {
    groups = collapse.getReassociationIndices();
    expanded = collapse.getSrc();
  }
  for (auto [number, group] : llvm::enumerate(groups)) {
    auto longAxes = llvm::filter_to_vector(group, [&](int64_t each) {
      return cast<ShapedType>(expanded.getType()).getDimSize(each) != 1;
    });
    bool isExpanded = side == expanded;
    if (longAxes.size() == 1 &&
        axis == (isExpanded ? unsigned(longAxes[0]) : number))
      return isExpanded ? number : longAxes[0];
  }
  return std::nullopt;
}

static AffineMap getSliceMap(tensor::ExtractSliceOp slice) {
  if (!slice.getOffsets().empty() || !slice.getStrides().empty())
    return {};
  Builder b(slice);
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  SmallVector<AffineExpr> subscripts;
  unsigned kept = 0;
  for (auto [axis, offset, stride] :
       llvm::enumerate(slice.getStaticOffsets(), slice.getStaticStrides()))
    subscripts.push_back(dropped[axis]
                             ? b.getAffineConstantExpr(offset)
                             : b.getAffineDimExpr(kept++) * stride + offset);
  return AffineMap::get(kept, 0, subscripts, b.getContext());
}

AffineMap ridge::getSourceMap(OpOperand &input) {
  Operation *op = input.getOwner();
  assert(getMovedInput(op) == &input && "only a move has a source");
  if (auto copy = dyn_cast<linalg::LinalgOp>(op)) {
    SmallVector<AffineMap> maps = copy.getIndexingMapsArray();
    AffineMap read = maps[input.getOperandNumber()], written = maps.back();
    return read.isProjectedPermutation(/*allowZeroInResults=*/true) &&
                   written.isPermutation()
               ? read.compose(inversePermutation(written))
               : AffineMap();
  }
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op))
    return getSliceMap(slice);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return getCollapsingMap(expand.getType(), expand.getReassociationIndices());
  auto source = dyn_cast<RankedTensorType>(input.get().getType());
  if (source && isa<tensor::CastOp>(op))
    return Builder(op).getMultiDimIdentityMap(source.getRank());
  auto collapse = dyn_cast<tensor::CollapseShapeOp>(op);
  AffineMap forward =
      collapse ? getCollapsingMap(source, collapse.getReassociationIndices())
               : AffineMap();
  return forward && forward.isProjectedPermutation(/*allowZeroInResults=*/true)
             ? inverseAndBroadcastProjectedPermutation(forward)
             : AffineMap();
}

SmallVector<int64_t, 8> ridge::getCoefficients(AffineMap map,
                                               unsigned position) {
  SimpleAffineExprFlattener flattener(map.getNumDims(), /*numSymbols=*/0);
  (void)flattener.walkPostOrder(map.getResult(position));
  assert(flattener.numLocals == 0 && "the map is linear");
  return flattener.operandExprStack.back();
}

std::vector<int64_t>
ridge::listOffsets(ArrayRef<std::pair<int64_t, int64_t>> axes, int64_t first) {
  std::vector<int64_t> offsets = {first};
  for (auto [size, stride] : axes)
    for (int64_t outer : std::exchange(offsets, {}))
      for (int64_t i = 0; i < size; ++i)
        offsets.push_back(outer + i * stride);
  return offsets;
}
