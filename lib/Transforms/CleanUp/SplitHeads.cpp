// Splits the batch loop of attention's products into the axes that made it.
//
// Frontends merge the batch and the heads into that one loop. Apart, they let a
// product read transposed heads in place, and share its outer loops with the
// softmax. And heads that only repeat another's keys become a loop that the
// keys do not vary with. With 9 heads of queries and 3 of keys:
//
//   scores[h] = q[h] * repeated[h]              for h < 9        becomes
//   scores[g][r] = q[3 * g + r] * keys[g]       for g < 3 and r < 3

#include "Rewrites.h"

#include "Analysis/DataMovement.h"
#include "ridge/Analysis/ConstantView.h"
#include "ridge/Target/Machine.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace ridge;
using linalg::GenericOp;
using linalg::LinalgOp;

// The most ops between the two products of attention.
static constexpr size_t kMaxSoftmaxOps = 24;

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
          generic &&
                  generic.getMatchingIndexingMap(&use).isProjectedPermutation(
                      /*allowZeroInResults=*/true)
              ? generic.getMatchingIndexingMap(&use).getResult(heads)
              : nullptr;
      std::optional<unsigned> written =
          loop && isa<AffineDimExpr>(loop)
              ? generic.getIndexingMapsArray()[generic.getNumDpsInputs()]
                    .getResultPosition(loop)
              : std::nullopt;
      if (!written || !generic->getNumResults() ||
          user->getBlock() != scores.getParentBlock() ||
          loops.size() > kMaxSoftmaxOps)
        return {};
      loops[user] = cast<AffineDimExpr>(loop).getPosition();
      open.insert({generic.getResult(0), *written});
    }
  }
  return loops;
}

/// If `input` reads `3 * i + j` of a tensor that was merged from a split one,
/// reads `i` and `j` of that. Only then can its op be an epilogue.
static void readUnmerged(GenericOp op, OpOperand &input) {
  auto isReshape =
      llvm::IsaPred<tensor::ExpandShapeOp, tensor::CollapseShapeOp>;
  Value source = findSource(input.get(), isReshape).source;
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap &map = maps[input.getOperandNumber()];
  SmallVector<AffineDimExpr> loops;
  for (AffineExpr subscript : map.getResults())
    subscript.walk([&](AffineExpr part) {
      if (auto loop = dyn_cast<AffineDimExpr>(part);
          loop && extents[loop.getPosition()] != 1)
        loops.push_back(loop);
    });
  auto type = dyn_cast<RankedTensorType>(source.getType());
  if (!type || !source.getDefiningOp<GenericOp>() ||
      map.isProjectedPermutation(/*allowZeroInResults=*/true) ||
      !llvm::equal(llvm::make_filter_range(
                       type.getShape(), [](int64_t size) { return size != 1; }),
                   llvm::map_range(loops, [&](AffineDimExpr loop) {
                     return extents[loop.getPosition()];
                   })))
    return;
  const AffineDimExpr *next = loops.begin();
  auto subscripts = llvm::map_to_vector(type.getShape(), [&](int64_t size) {
    return size == 1 ? getAffineConstantExpr(0, op.getContext())
                     : AffineExpr(*next++);
  });
  map = AffineMap::get(map.getNumDims(), 0, subscripts, op.getContext());
  if (!inversePermutation(concatAffineMaps(maps, op.getContext())))
    return;
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  input.set(source);
}

/// A frontend's maximum also finds its place, which nothing reads.
static GenericOp keepFirstResult(GenericOp op) {
  if (op->getNumResults() != 2 || !op.getResult(1).use_empty())
    return op;
  Block &body = *op.getBody();
  Operation *first = body.back().getOperand(0).getDefiningOp();
  auto isOwn = [&](Value value) {
    return llvm::is_contained(body.getArguments().drop_back(), value);
  };
  if (!first || !llvm::all_of(first->getOperands(), isOwn) || !isPure(op))
    return op;
  IRRewriter b(op);
  auto cloneFirst = [&](OpBuilder &inside, Location loc, ValueRange elements) {
    IRMapping mapping;
    mapping.map(body.getArguments().drop_back(), elements);
    linalg::YieldOp::create(inside, loc,
                            inside.clone(*first, mapping)->getResults());
  };
  auto lone = GenericOp::create(b, op.getLoc(), op.getType(0), op.getInputs(),
                                op.getOutputs().front(),
                                ArrayRef(op.getIndexingMapsArray()).drop_back(),
                                op.getIteratorTypesArray(), cloneFirst);
  lone->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  b.replaceOp(op, {lone.getResult(0), op.getOutputs().back()});
  return lone;
}

/// Gives a softmax the same outer loops as the products around it, whose heads
/// are split by `repeats`, so that they can all be one band.
static void splitSoftmax(llvm::MapVector<Operation *, unsigned> loops,
                         int64_t heads, int64_t repeats) {
  auto ops = loops.takeVector();
  llvm::sort(ops,
             [](auto x, auto y) { return x.first->isBeforeInBlock(y.first); });
  for (auto [op, loop] : ops) {
    GenericOp whole = keepFirstResult(cast<GenericOp>(op));
    LoopFactors factors(whole.getNumLoops());
    factors[loop] = {repeats};
    if (!canSplit(whole, /*allowsZeros=*/true) ||
        whole.getStaticLoopRanges()[loop] != heads)
      continue;
    if (GenericOp split = splitLoops(whole, factors))
      for (OpOperand *input : split.getDpsInputOperands())
        readUnmerged(split, *input);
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
  LoopFactors factors(op.getNumLoops());
  SmallVector<int64_t, 2> &inner = factors[0];
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(*op->user_begin()))
    inner = getInnerSizes(expand.getType(), expand.getReassociationIndices());

  ArrayRef<int64_t> shape = op.getShape(op.getDpsInitOperand(0));
  int64_t repeats = countRepeats(op.getDpsInputs()[1]),
          heads = inner.empty() ? shape[0] : inner.back();
  llvm::MapVector<Operation *, unsigned> softmax;
  if (repeats > 1 && shape[1] <= Machine::kRowsToRepayCopy && heads > repeats &&
      heads % repeats == 0) {
    if (shape[1] != 1)
      softmax = findSoftmax(op->getResult(0), 0);
    if (!inner.empty())
      inner.back() /= repeats;
    inner.push_back(repeats);
  }
  if (!inner.empty() && splitLoops(op, factors))
    splitSoftmax(std::move(softmax), heads, repeats);
}
