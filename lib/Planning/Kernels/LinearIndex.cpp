// Tensor subscripts as linear functions of a kernel's loops.
//
// Fusion carries a subscript through each op that it takes in. Most ops map it
// linearly. Splitting an axis needs a quotient and a remainder, which stay
// linear only if the loops' ranges allow: in rows of 4, the index `4 * i + j`
// is (i, j) if j < 4, but a single loop over all elements has no such form.

#include "ridge/Planning/Kernels/LinearIndex.h"
#include "Analysis/DataMovement.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Beyond any tensor, and still exact as a double.
static constexpr int64_t kLargestIndex = int64_t(1) << 52;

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
  assert(loops.size() <= kMaxLoops &&
         "an index has a coefficient for each loop");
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

Subscript tiling::apply(AffineMap map, const Subscript &at) {
  Subscript subscript(map.getNumResults());
  for (auto [axis, index] : llvm::enumerate(subscript)) {
    SmallVector<int64_t, 8> factors = getCoefficients(map, axis);
    index.offset = factors.pop_back_val();
    for (auto [loop, factor] : llvm::zip(at, factors))
      if (factor)
        index.add(loop, factor);
  }
  return subscript;
}

Subscript tiling::invert(AffineMap map, const Subscript &subscript) {
  assert(map.getNumResults() == subscript.size() && "an index for each axis");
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

/// Whether `index` is from 0 to `size` - 1 in every iteration.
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

SmallVector<Interval> tiling::getIterations(ArrayRef<Loop> loops) {
  return llvm::map_to_vector(loops, [](const Loop &loop) {
    return Interval{0, loop.isDynamic ? kLargestIndex : loop.extent - 1};
  });
}

Interval tiling::getValues(const LinearIndex &index,
                           ArrayRef<Interval> iterations) {
  double least = index.offset, most = index.offset;
  for (auto [range, factor] : llvm::zip(iterations, index.coefficients)) {
    least += double(factor) * (factor > 0 ? range.least : range.most);
    most += double(factor) * (factor > 0 ? range.most : range.least);
  }
  auto limit = [](double value) -> int64_t {
    return std::clamp<double>(value, -kLargestIndex, kLargestIndex);
  };
  return {limit(least), limit(most)};
}

std::optional<bool> Guard::decide(ArrayRef<Interval> iterations) const {
  auto [least, most] = getValues(index, iterations);
  if (most < 0 || least >= size)
    return false;
  return least >= 0 && most < size ? std::optional(true) : std::nullopt;
}

std::optional<LinearIndex> tiling::linearize(AffineExpr formula,
                                             const Subscript &at,
                                             ArrayRef<Loop> loops) {
  if (auto dim = dyn_cast<AffineDimExpr>(formula))
    return at[dim.getPosition()];
  if (auto number = dyn_cast<AffineConstantExpr>(formula))
    return LinearIndex{{}, number.getValue()};
  auto binary = dyn_cast<AffineBinaryOpExpr>(formula);
  std::optional<LinearIndex> left, right;
  if (!binary || !(left = linearize(binary.getLHS(), at, loops)) ||
      !(right = linearize(binary.getRHS(), at, loops)))
    return std::nullopt;
  LinearIndex result;
  if (formula.getKind() == AffineExprKind::Add) {
    left->add(*right, 1);
    return left;
  }
  int64_t number = right->offset;
  if (right->getLoops())
    return std::nullopt;
  if (formula.getKind() == AffineExprKind::Mul) {
    result.add(*left, number);
    return result;
  }
  if (number <= 0)
    return std::nullopt;
  if (formula.getKind() == AffineExprKind::CeilDiv)
    left->offset += number - 1;
  for (unsigned d = 0; d < kMaxLoops; ++d)
    result.coefficients[d] = left->coefficients[d] / number;
  result.offset = llvm::divideFloorSigned(left->offset, number);
  left->add(result, -number);
  if (!staysWithin(*left, number, loops))
    return std::nullopt;
  return formula.getKind() == AffineExprKind::Mod ? *left : result;
}

/// Cuts each index of a collapsed tensor into one for each axis of its group,
/// as a number is cut into digits.
static std::optional<Subscript> split(const Subscript &collapsed,
                                      ArrayRef<ReassociationIndices> groups,
                                      ShapedType type, ArrayRef<Loop> loops) {
  AffineMap map = getCollapsingMap(type, groups);
  if (!map)
    return std::nullopt;
  Subscript expanded(type.getRank());
  for (auto [position, group] : llvm::enumerate(groups)) {
    SmallVector<int64_t, 8> strides = getCoefficients(map, position);
    LinearIndex rest = collapsed[position];
    bool isFirst = true;
    for (int64_t axis : group) {
      if (strides[axis] == 0)
        continue;
      LinearIndex &digit = expanded[axis];
      for (unsigned d = 0; d < kMaxLoops; ++d)
        digit.coefficients[d] = rest.coefficients[d] / strides[axis];
      digit.offset = rest.offset / strides[axis];
      rest.add(digit, -strides[axis]);
      // A digit that could carry into the one before it is not linear.
      if (!std::exchange(isFirst, false) &&
          !staysWithin(digit, type.getDimSize(axis), loops))
        return std::nullopt;
    }
  }
  return expanded;
}

std::optional<Subscript> tiling::getSourceSubscript(Operation *view,
                                                    const Subscript &inResult,
                                                    ArrayRef<Loop> loops) {
  OpOperand *input =
      isView(view) && staysInTensors(view) ? getMovedInput(view) : nullptr;
  auto source = dyn_cast_or_null<RankedTensorType>(
      input ? input->get().getType() : Type());
  if (!source || source.getEncoding())
    return std::nullopt;
  // The ranges of the loops may make a collapse linear that has no linear map.
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(view))
    return split(inResult, collapse.getReassociationIndices(), source, loops);
  if (auto cast = dyn_cast<tensor::CastOp>(view);
      cast && !tensor::preservesStaticInformation(cast.getType(), source))
    return std::nullopt;
  AffineMap map = getSourceMap(*input);
  return map ? std::optional(apply(map, inResult)) : std::nullopt;
}

std::optional<Subscript> tiling::getResultSubscript(Operation *reshape,
                                                    const Subscript &inSource,
                                                    ArrayRef<Loop> loops) {
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(reshape))
    return split(inSource, expand.getReassociationIndices(), expand.getType(),
                 loops);
  if (auto collapse = dyn_cast<tensor::CollapseShapeOp>(reshape))
    if (AffineMap map = getCollapsingMap(collapse.getSrcType(),
                                         collapse.getReassociationIndices()))
      return apply(map, inSource);
  return std::nullopt;
}
