// The sizes of one block as products of unknown sizes, which can be compared.

#include "SizeAlgebra.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace ridge;

// Longer products and larger factors are not the sizes of real tensors.
static constexpr size_t kMaxUnknowns = 8;
static constexpr int64_t kMaxFactor = INT32_MAX;

Size Size::operator*(const Size &other) const {
  Size product{static_cast<int64_t>(uint64_t(factor) * uint64_t(other.factor))};
  if (product.factor)
    std::merge(unknowns.begin(), unknowns.end(), other.unknowns.begin(),
               other.unknowns.end(), std::back_inserter(product.unknowns));
  return product;
}

std::optional<Size> Size::operator/(const Size &other) const {
  if (other.factor <= 0 || factor % other.factor ||
      !llvm::includes(unknowns, other.unknowns))
    return std::nullopt;
  Size quotient{factor / other.factor};
  std::set_difference(unknowns.begin(), unknowns.end(), other.unknowns.begin(),
                      other.unknowns.end(),
                      std::back_inserter(quotient.unknowns));
  return quotient;
}

static bool isPlausible(const Size &size) {
  return size.factor >= 0 && size.factor <= kMaxFactor &&
         size.unknowns.size() <= kMaxUnknowns;
}

Size SizeAlgebra::resolve(const Size &size) const {
  Size result{size.factor};
  for (unsigned unknown : size.unknowns) {
    auto found = equalities.find(unknown);
    result = result * (found == equalities.end() ? Size{1, {unknown}}
                                                 : resolve(found->second));
  }
  return result;
}

void SizeAlgebra::assumeEqual(const Size &a, const Size &b) {
  for (auto [lone, other] : {std::pair(&a, &b), std::pair(&b, &a)})
    if (lone->factor == 1 && lone->unknowns.size() == 1 &&
        other->unknowns.size() <= 1 &&
        (other->unknowns.empty() || other->unknowns[0] < lone->unknowns[0]))
      equalities[lone->unknowns[0]] = *other;
}

static bool holdsSizes(Type type) {
  return type.isIndex() || type.isSignlessInteger(64);
}

std::optional<Size> SizeAlgebra::get(OpFoldResult integer) const {
  auto value = dyn_cast<Value>(integer);
  if (value && !holdsSizes(value.getType()))
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(integer))
    return isPlausible({*constant}) ? std::optional(Size{*constant})
                                    : std::nullopt;
  auto found = integers.find(value);
  return found == integers.end() ? std::nullopt
                                 : std::optional(resolve(found->second));
}

Size SizeAlgebra::get(Value tensor, unsigned axis) {
  auto type = cast<RankedTensorType>(tensor.getType());
  if (!type.isDynamicDim(axis))
    return {type.getDimSize(axis)};
  auto [entry, isNew] = dimensions.try_emplace({tensor, axis});
  if (isNew)
    entry->second = makeUnknown();
  return resolve(entry->second);
}

std::optional<Size> SizeAlgebra::deriveInteger(Operation *op) {
  if (auto dim = dyn_cast<tensor::DimOp>(op)) {
    auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
    std::optional<int64_t> axis = dim.getConstantIndex();
    if (type && axis && *axis >= 0 && *axis < type.getRank())
      return get(dim.getSource(), *axis);
    return std::nullopt;
  }
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op))
    return get(op->getOperand(0));
  if (!isa<arith::MulIOp, arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp,
           arith::MaxSIOp, arith::MinSIOp>(op))
    return std::nullopt;
  std::optional<Size> a = get(op->getOperand(0)), b = get(op->getOperand(1));
  if (isa<arith::MaxSIOp>(op) && (a || b))
    return makeUnknown();
  if (!a || !b)
    return std::nullopt;
  if (isa<arith::MulIOp>(op))
    return isPlausible(*a) && isPlausible(*b) ? std::optional(*a * *b)
                                              : std::nullopt;
  std::optional<Size> quotient =
      isa<arith::MinSIOp>(op) ? std::nullopt : *a / *b;
  return quotient ? *quotient : makeUnknown();
}

std::optional<Size> SizeAlgebra::deriveDimension(OpResult tensor,
                                                 unsigned axis) {
  Operation *op = tensor.getOwner();
  if (auto tied = dyn_cast<DestinationStyleOpInterface>(op))
    return get(tied.getTiedOpOperand(tensor)->get(), axis);
  if (auto empty = dyn_cast<tensor::EmptyOp>(op))
    return get(empty.getDynamicSize(axis));
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return get(expand.getMixedOutputShape()[axis]);
  if (auto cast = dyn_cast<tensor::CastOp>(op);
      cast && cast.getSource().getType().hasRank())
    return get(cast.getSource(), axis);
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
      slice && slice.getDroppedDims().none())
    return get(slice.getMixedSizes()[axis]);
  auto collapse = dyn_cast<tensor::CollapseShapeOp>(op);
  if (!collapse)
    return std::nullopt;
  Size product;
  ReassociationIndices group = collapse.getReassociationIndices()[axis];
  for (int64_t part : group)
    product = product * get(collapse.getSrc(), part);
  return product;
}

void SizeAlgebra::visit(Operation *op) {
  for (OpResult result : op->getResults()) {
    if (holdsSizes(result.getType()))
      if (std::optional<Size> size = deriveInteger(op);
          size && isPlausible(*size))
        integers[result] = *size;
    auto type = dyn_cast<RankedTensorType>(result.getType());
    for (unsigned axis = 0; type && axis < type.getRank(); ++axis)
      if (type.isDynamicDim(axis))
        if (std::optional<Size> size = deriveDimension(result, axis);
            size && isPlausible(*size))
          dimensions[{result, axis}] = *size;
  }
}
