// Splits a loop in two where that makes subscripts linear.
//
// That is so for a subscript with a quotient or a remainder of the loop:
//
//   out[i] = x[i mod 2][i floordiv 2]      for i < 10
//   split[q][r] = x[r][q]                  for q < 5 and r < 2
//   out = collapse(split)

#include "Rewrites.h"

#include "Analysis/IndexFormula.h"
#include "ridge/Model/Tiling/LoopNest.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

using namespace mlir;
using namespace ridge;
using linalg::GenericOp;
using linalg::LinalgOp;

bool ridge::canSplit(LinalgOp op, bool allowsZeros) {
  auto isDense = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return !isa<ShapedType>(type) || (tensor && !tensor.getEncoding());
  };
  return op->getNumResults() == 1 && !op->hasAttr(tiling::kScheduleAttrName) &&
         op.getIndexingMapsArray().back().isProjectedPermutation(allowsZeros) &&
         llvm::all_of(op->getOperandTypes(), isDense);
}

GenericOp ridge::splitLoops(LinalgOp op, const LoopFactors &factors) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  // Each old loop in terms of the new ones, and the first of those. What is
  // left of a division is `r floordiv 2` for r < 2, which a kernel knows is 0.
  SmallVector<AffineExpr> old;
  SmallVector<unsigned> outer;
  SmallVector<utils::IteratorType> kinds;
  for (auto [inner, kind] : llvm::zip(factors, op.getIteratorTypesArray())) {
    old.push_back(b.getAffineDimExpr(outer.emplace_back(kinds.size())));
    for (auto [part, factor] : llvm::enumerate(inner))
      old.back() =
          old.back() * factor + b.getAffineDimExpr(outer.back() + part + 1);
    kinds.append(inner.size() + 1, kind);
  }
  unsigned count = kinds.size();
  SmallVector<AffineMap> maps;
  for (OpOperand *input : op.getDpsInputOperands())
    maps.push_back(op.getMatchingIndexingMap(input).replaceDimsAndSymbols(
        old, {}, count, 0));

  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  SmallVector<ReassociationIndices> groups(type.getRank());
  SmallVector<AffineExpr> written;
  SmallVector<int64_t> shape;
  for (auto [axis, size] : llvm::enumerate(type.getShape())) {
    AffineExpr subscript = op.getIndexingMapsArray().back().getResult(axis);
    if (!isa<AffineDimExpr>(subscript)) {
      groups[axis].push_back(written.size());
      written.push_back(subscript);
      shape.push_back(size);
      continue;
    }
    unsigned d = cast<AffineDimExpr>(subscript).getPosition();
    shape.push_back(ShapedType::isStatic(size)
                        ? size / llvm::product_of(factors[d])
                        : size);
    shape.append(factors[d]);
    for (unsigned part = 0; part <= factors[d].size(); ++part) {
      groups[axis].push_back(written.size());
      written.push_back(b.getAffineDimExpr(outer[d] + part));
    }
  }
  maps.push_back(AffineMap::get(count, 0, written, b.getContext()));
  if (count == op.getNumLoops() || count > tiling::kMaxLoops ||
      !inversePermutation(concatAffineMaps(maps, b.getContext())))
    return nullptr;

  Value init = tensor::ExpandShapeOp::create(b, type.clone(shape),
                                             op.getDpsInits()[0], groups);
  auto split = GenericOp::create(b, init.getType(), op.getDpsInputs(), init,
                                 maps, kinds);
  split->setDiscardableAttrs(llvm::filter_to_vector(
      op->getDiscardableAttrs(), [](NamedAttribute attribute) {
        return !attribute.getName().strref().starts_with("linalg.");
      }));
  split.getRegion().takeBody(op->getRegion(0));
  for (auto index :
       llvm::to_vector(split.getBlock()->getOps<linalg::IndexOp>())) {
    ImplicitLocOpBuilder inside(index.getLoc(), index);
    IRRewriter(inside).replaceOp(
        index, createIndex(inside, old[index.getDim()], count));
  }
  IRRewriter(b).replaceOpWithNewOp<tensor::CollapseShapeOp>(
      op, type, split.getResult(0), groups);
  return split;
}

namespace {
/// How the subscripts of an op divide one of its loops.
struct Division {
  int64_t divisor = 0;
  bool hasRemainder = false;
};
} // namespace

static void addDivisions(AffineExpr subscript, MutableArrayRef<Division> all) {
  subscript.walk([&](AffineExpr part) {
    bool isRemainder = part.getKind() == AffineExprKind::Mod;
    if (!isRemainder && part.getKind() != AffineExprKind::FloorDiv)
      return;
    auto binary = cast<AffineBinaryOpExpr>(part);
    auto loop = dyn_cast<AffineDimExpr>(binary.getLHS());
    auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
    if (!loop || !divisor)
      return;
    Division &division = all[loop.getPosition()];
    division.divisor = division.divisor ? division.divisor : divisor.getValue();
    division.hasRemainder |= isRemainder;
  });
}

void ridge::splitDividedLoops(GenericOp op) {
  if (!canSplit(op))
    return;
  SmallVector<Division> inMaps(op.getNumLoops()), inBody(op.getNumLoops());
  for (AffineMap map : op.getIndexingMapsArray())
    for (AffineExpr subscript : map.getResults())
      addDivisions(subscript, inMaps);
  SmallVector<Value> symbols;
  for (auto extract : op.getBlock()->getOps<tensor::ExtractOp>())
    for (Value index : extract.getIndices())
      addDivisions(readIndex(index, symbols), inBody);

  // A lookup at a quotient alone stays within a row, and is fast as it is.
  LoopFactors factors(op.getNumLoops());
  for (auto [axis, size] :
       llvm::enumerate(op.getShape(op.getDpsInitOperand(0)))) {
    unsigned d = op.getIndexingMapsArray().back().getDimPosition(axis);
    int64_t divisor = inMaps[d].divisor        ? inMaps[d].divisor
                      : inBody[d].hasRemainder ? inBody[d].divisor
                                               : 1;
    if (divisor > 1 && ShapedType::isStatic(size) && size % divisor == 0)
      factors[d] = {divisor};
  }
  if (llvm::any_of(factors, [](auto &inner) { return !inner.empty(); }))
    splitLoops(op, factors);
}
