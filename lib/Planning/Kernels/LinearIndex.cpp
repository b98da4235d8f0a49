// Tensor subscripts as linear functions of a kernel's loops.

#include "ridge/Planning/Kernels/LinearIndex.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

void LinearIndex::add(const LinearIndex &other, int64_t factor) {
  for (unsigned d = 0; d < kMaxLoops; ++d)
    coefficients[d] += factor * other.coefficients[d];
  offset += factor * other.offset;
}

LoopMask LinearIndex::getLoops() const {
  LoopMask mask = 0;
  for (unsigned d = 0; d < kMaxLoops; ++d)
    if (coefficients[d] != 0)
      mask |= bit(d);
  return mask;
}

Subscript tiling::getIdentity(ArrayRef<Loop> loops) {
  Subscript identity(loops.size());
  for (auto [d, loop] : llvm::enumerate(loops))
    identity[d].coefficients[d] = !loop.isUnit();
  return identity;
}

static bool isLinearExpr(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return !isa<AffineSymbolExpr>(expr);
  if (expr.getKind() == AffineExprKind::Mul)
    return isa<AffineConstantExpr>(binary.getRHS()) &&
           isLinearExpr(binary.getLHS());
  return expr.getKind() == AffineExprKind::Add &&
         isLinearExpr(binary.getLHS()) && isLinearExpr(binary.getRHS());
}

bool tiling::isLinear(AffineMap map) {
  return llvm::all_of(map.getResults(), isLinearExpr);
}

static void accumulate(LinearIndex &sum, AffineExpr expr, int64_t factor,
                       const Subscript &at) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return sum.add(at[dim.getPosition()], factor);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    sum.offset += factor * constant.getValue();
    return;
  }
  auto binary = cast<AffineBinaryOpExpr>(expr);
  if (expr.getKind() == AffineExprKind::Mul)
    factor *= cast<AffineConstantExpr>(binary.getRHS()).getValue();
  else
    accumulate(sum, binary.getRHS(), factor, at);
  accumulate(sum, binary.getLHS(), factor, at);
}

Subscript tiling::apply(AffineMap map, const Subscript &at) {
  Subscript subscript(map.getNumResults());
  for (auto [index, expr] : llvm::zip(subscript, map.getResults()))
    accumulate(index, expr, 1, at);
  return subscript;
}

Subscript tiling::invert(AffineMap map, const Subscript &subscript) {
  Subscript at(map.getNumDims());
  for (auto [index, expr] : llvm::zip(subscript, map.getResults()))
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      at[dim.getPosition()] = index;
  return at;
}

LinearIndex tiling::getStoredIndex(const ConstantView &constant,
                                   const Subscript &subscript) {
  LinearIndex stored;
  stored.offset = constant.offset;
  for (auto [index, stride] : llvm::zip(subscript, constant.strides))
    stored.add(index, stride);
  return stored;
}

/// The axes of `group` that are not of size 1, with their strides within it.
static std::optional<SmallVector<std::pair<int64_t, int64_t>>>
getStrides(ArrayRef<int64_t> group, ArrayRef<int64_t> shape) {
  SmallVector<std::pair<int64_t, int64_t>> strides;
  int64_t stride = 1;
  for (int64_t axis : llvm::reverse(group)) {
    if (shape[axis] == 1)
      continue;
    if (stride <= 0)
      return std::nullopt;
    strides.insert(strides.begin(), {axis, stride});
    stride = ShapedType::isDynamic(shape[axis]) ? -1 : stride * shape[axis];
  }
  return strides;
}

static std::optional<Subscript> merge(const Subscript &expanded,
                                      ArrayRef<ReassociationIndices> groups,
                                      ArrayRef<int64_t> expandedShape) {
  Subscript collapsed(groups.size());
  for (auto [index, group] : llvm::zip(collapsed, groups)) {
    auto strides = getStrides(group, expandedShape);
    if (!strides)
      return std::nullopt;
    for (auto [axis, stride] : *strides)
      index.add(expanded[axis], stride);
  }
  return collapsed;
}

static bool staysWithin(const LinearIndex &index, int64_t size,
                        ArrayRef<Loop> loops) {
  int64_t largest = index.offset;
  for (auto [loop, coefficient] : llvm::zip(loops, index.coefficients)) {
    if (coefficient < 0 || (coefficient && loop.isDynamic))
      return false;
    largest += coefficient * (loop.extent - 1);
  }
  return index.offset >= 0 && largest < size;
}

static std::optional<Subscript> split(const Subscript &collapsed,
                                      ArrayRef<ReassociationIndices> groups,
                                      ArrayRef<int64_t> expandedShape,
                                      ArrayRef<Loop> loops) {
  Subscript expanded(expandedShape.size());
  for (auto [index, group] : llvm::zip(collapsed, groups)) {
    auto strides = getStrides(group, expandedShape);
    if (!strides)
      return std::nullopt;
    LinearIndex rest = index;
    for (auto [axis, stride] : *strides) {
      LinearIndex &digit = expanded[axis];
      for (unsigned d = 0; d < kMaxLoops; ++d)
        digit.coefficients[d] = rest.coefficients[d] / stride;
      digit.offset = rest.offset / stride;
      rest.add(digit, -stride);
      // A digit that could carry into the one before it is not linear.
      if (axis != strides->front().first &&
          !staysWithin(digit, expandedShape[axis], loops))
        return std::nullopt;
    }
  }
  return expanded;
}

static std::optional<Subscript> unslice(tensor::ExtractSliceOp slice,
                                        const Subscript &inResult) {
  if (!slice.getOffsets().empty() || !slice.getStrides().empty())
    return std::nullopt;
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  Subscript inSource(dropped.size());
  const LinearIndex *next = inResult.begin();
  for (auto [axis, index] : llvm::enumerate(inSource)) {
    index.offset = slice.getStaticOffsets()[axis];
    if (!dropped[axis])
      index.add(*next++, slice.getStaticStrides()[axis]);
  }
  return inSource;
}

std::optional<Subscript> tiling::getSourceSubscript(Operation *view,
                                                    const Subscript &inResult,
                                                    ArrayRef<Loop> loops) {
  auto source = dyn_cast_or_null<RankedTensorType>(
      view->getNumOperands() ? view->getOperand(0).getType() : Type());
  if (!source || source.getEncoding())
    return std::nullopt;
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(view))
    return merge(inResult, expand.getReassociationIndices(),
                 expand.getResultType().getShape());
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(view))
    return split(inResult, collapse.getReassociationIndices(),
                 source.getShape(), loops);
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(view))
    return unslice(slice, inResult);
  if (auto cast = dyn_cast<tensor::CastOp>(view))
    if (tensor::preservesStaticInformation(cast.getType(), source))
      return inResult;
  return std::nullopt;
}

std::optional<Subscript> tiling::getResultSubscript(Operation *reshape,
                                                    const Subscript &inSource,
                                                    ArrayRef<Loop> loops) {
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape))
    return split(inSource, expand.getReassociationIndices(),
                 expand.getResultType().getShape(), loops);
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(reshape))
    return merge(inSource, collapse.getReassociationIndices(),
                 collapse.getSrcType().getShape());
  return std::nullopt;
}
