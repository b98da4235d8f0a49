// Splits a loop in two where that makes subscripts linear.
//
// One case is a subscript with a quotient or a remainder of the loop:
//
//   out[i] = x[i mod 2][i floordiv 2]      for i < 10
//   split[q][r] = x[r][q]                  for q < 5 and r < 2
//   out = collapse(split)
//
// Another is the batch loop of attention's products, into which frontends merge
// the batch and the heads. Apart, they let a product read transposed heads in
// place, and share its outer loops with the softmax. And heads that only repeat
// another's keys become a loop that the keys do not vary with.

#include "Rewrites.h"

#include "Analysis/DataMovement.h"
#include "Analysis/IndexFormula.h"
#include "ridge/Analysis/ConstantView.h"
#include "ridge/Model/Tiling/LoopNest.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace ridge;
using linalg::GenericOp;
using linalg::LinalgOp;

// With more rows than this, a copy of repeated keys is little beside the
// product.
static constexpr int64_t kFewRows = 32;
// The most ops between the two products of attention.
static constexpr size_t kMaxSoftmaxOps = 24;

/// For each loop, the extents of the inner loops to split off it.
using Factors = SmallVector<SmallVector<int64_t, 2>>;

static bool canSplit(LinalgOp op, bool allowsZeros = false) {
  auto isDense = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return !isa<ShapedType>(type) || (tensor && !tensor.getEncoding());
  };
  return op->getNumResults() == 1 && !op->hasAttr(tiling::kScheduleAttrName) &&
         op.getIndexingMapsArray().back().isProjectedPermutation(allowsZeros) &&
         llvm::all_of(op->getOperandTypes(), isDense);
}

/// Replaces `op`, unless its operands would not give all loops their extents.
static void splitLoops(LinalgOp op, const Factors &factors) {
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
    return;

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
  Factors factors(op.getNumLoops());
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

/// The sizes of the long axes that `groups` merge into the first one, without
/// the outermost. Empty if any of them is dynamic.
static SmallVector<int64_t, 2>
getInnerSizes(ShapedType expanded, ArrayRef<ReassociationIndices> groups) {
  SmallVector<int64_t, 2> sizes(
      expanded.getShape().take_front(groups[0].size()));
  llvm::erase(sizes, 1);
  if (!sizes.empty())
    sizes.erase(sizes.begin());
  return ShapedType::isStaticShape(sizes) ? sizes : SmallVector<int64_t, 2>();
}

/// How often in a row `value` holds each slice of another tensor, if it was
/// broadcast and merged as a frontend repeats the keys of grouped heads; or 1.
static int64_t countRepeats(Value value) {
  Route route = findSource(value);
  for (OpOperand *move : route.moves) {
    auto merge = dyn_cast<tensor::CollapseShapeOp>(move->getOwner());
    auto copy = move->get().getDefiningOp<LinalgOp>();
    OpOperand *input = merge && copy ? getMovedInput(copy) : nullptr;
    AffineMap map = input ? getSourceMap(*input) : AffineMap();
    for (ArrayRef<int64_t> group : map ? merge.getReassociationIndices()
                                       : SmallVector<ReassociationIndices, 4>())
      if (int64_t size = merge.getSrcType().getDimSize(group.back());
          group.size() > 1 && size > 1 && !map.isFunctionOfDim(group.back()))
        return size;
  }
  return 1;
}

/// The loops that run along `axis` of the `scores` in the ops that take them to
/// the next batch of products. Empty if those ops lead anywhere else.
static llvm::MapVector<Operation *, unsigned> findSoftmax(Value scores,
                                                          unsigned axis) {
  llvm::MapVector<Operation *, unsigned> loops;
  llvm::SetVector<std::pair<Value, unsigned>> open;
  open.insert({scores, axis});
  for (size_t next = 0; next < open.size(); ++next) {
    auto [value, heads] = open[next];
    for (OpOperand &use : value.getUses()) {
      Operation *user = use.getOwner();
      if (isa<tensor::DimOp, linalg::BatchMatmulOp>(user))
        continue;
      if (auto expand = dyn_cast<tensor::ExpandShapeOp>(user)) {
        // The heads are the last of the axes that a batch was merged from.
        open.insert({expand, expand.getReassociationIndices()[heads].back()});
        continue;
      }
      if (auto merge = dyn_cast<tensor::CollapseShapeOp>(user);
          merge &&
          llvm::all_of(merge->getUsers(), llvm::IsaPred<linalg::BatchMatmulOp>))
        continue;
      auto generic = dyn_cast<GenericOp>(user);
      AffineExpr loop =
          generic ? generic.getMatchingIndexingMap(&use).getResult(heads)
                  : nullptr;
      std::optional<unsigned> written =
          loop && isa<AffineDimExpr>(loop)
              ? generic.getIndexingMapsArray()[generic.getNumDpsInputs()]
                    .getResultPosition(loop)
              : std::nullopt;
      if (!written || !generic->getNumResults() ||
          loops.size() > kMaxSoftmaxOps)
        return {};
      loops[user] = cast<AffineDimExpr>(loop).getPosition();
      open.insert({generic.getResult(0), *written});
    }
  }
  return loops;
}

/// Gives a softmax the same outer loops as the products around it, whose heads
/// are split by `repeats`, so that they can all be one band.
static void splitSoftmax(Value scores, int64_t heads, int64_t repeats) {
  for (auto [op, loop] : findSoftmax(scores, 0)) {
    // A frontend's maximum also finds its place, which nothing reads.
    IRRewriter rewriter(op);
    auto generic = cast<GenericOp>(op);
    if (generic->getNumResults() > 1)
      generic = linalg::deduplicateOperandsAndRemoveDeadResults(
                    rewriter, generic, /*removeOutputs=*/true)
                    .value_or(generic);
    Factors factors(generic.getNumLoops());
    factors[loop] = {repeats};
    if (canSplit(generic, /*allowsZeros=*/true) &&
        generic.getStaticLoopRanges()[loop] == heads)
      splitLoops(generic, factors);
  }
}

void ridge::splitBatchLoop(linalg::BatchMatmulOp product) {
  LinalgOp op = product;
  auto isConstant = [](Value input) {
    return ConstantView::get(input).has_value();
  };
  if (!canSplit(op) ||
      op.getIndexingMapsArray().back().getDimPosition(0) != 0 ||
      !op->hasOneUse() || llvm::any_of(op.getDpsInputs(), isConstant))
    return;
  Factors factors(op.getNumLoops());
  SmallVector<int64_t, 2> &inner = factors[0];
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(*op->user_begin()))
    inner = getInnerSizes(expand.getType(), expand.getReassociationIndices());

  ArrayRef<int64_t> shape = op.getShape(op.getDpsInitOperand(0));
  int64_t repeats = countRepeats(op.getDpsInputs()[1]),
          heads = inner.empty() ? shape[0] : inner.back();
  if (repeats > 1 && shape[1] <= kFewRows && heads > repeats &&
      heads % repeats == 0) {
    if (shape[1] != 1)
      splitSoftmax(op->getResult(0), heads, repeats);
    if (!inner.empty())
      inner.back() /= repeats;
    inner.push_back(repeats);
  }
  if (!inner.empty())
    splitLoops(op, factors);
}
