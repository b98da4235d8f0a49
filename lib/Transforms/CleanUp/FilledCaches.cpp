// Cuts attention over a cache down to the part that is filled.
//
// A decoder keeps its keys in a tensor with room for, say, 2,048 of them, and
// masks those that it has not written yet. They add nothing to the result:
//
//   scores = q * keys + mask       -inf
//   most = max of scores           no change
//   p = exp(scores - most)         0
//   total = sum of p               no change
//   sum of p / total * values      no change
//
// So this reads off the mask, at run time, where its last open column is, and
// runs those ops, and the ones that only feed them, on the columns up to there.
// It asks nothing of how the mask was made. A row that is all masked keeps all
// columns, and so its result. Like any skipping of zeros, this drops a NaN that
// only the masked columns would meet, and strict-fp forbids it.

#include "Rewrites.h"

#include "Analysis/DataMovement.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using linalg::LinalgOp;

// Masks add -inf or the least finite number. Beside any score of a real model,
// what is this low has an exponential of exactly 0.
static constexpr double kMaskingBias = -1e30;
// Of the chain from a cache to its scores, which bounds the stack.
static constexpr unsigned kMaxFeeders = 32;

namespace {
/// An axis of a tensor.
using TensorAxis = std::pair<Value, unsigned>;

/// What a value is known to be in the masked columns.
enum class Fill { Unknown, Least, Zero };

/// The input of an op that masks some of its scores.
struct Mask {
  OpOperand *operand;
  /// For a condition: the value that it has where a score is kept.
  bool keepsWhere = true;
};
} // namespace

/// The axis of `operand` along which `loop` alone runs: -1 if the operand does
/// not vary with it, and nothing if it does in another way.
static std::optional<int> findAxis(OpOperand &operand, unsigned loop) {
  AffineMap map =
      cast<LinalgOp>(operand.getOwner()).getMatchingIndexingMap(&operand);
  int found = -1;
  for (auto [axis, subscript] : llvm::enumerate(map.getResults())) {
    if (!subscript.isFunctionOfDim(loop))
      continue;
    if (found >= 0 || !isa<AffineDimExpr>(subscript))
      return std::nullopt;
    found = axis;
  }
  return found;
}

/// The loop that runs along `axis` of `operand`, if it can be shortened.
static std::optional<unsigned> findLoop(OpOperand &operand, unsigned axis) {
  auto op = dyn_cast<LinalgOp>(operand.getOwner());
  if (!op || !op.hasPureTensorSemantics() || !isMemoryEffectFree(op))
    return std::nullopt;
  auto loop = dyn_cast<AffineDimExpr>(
      op.getMatchingIndexingMap(&operand).getResult(axis));
  if (!loop || llvm::any_of(op->getOpOperands(), [&](OpOperand &each) {
        return !findAxis(each, loop.getPosition());
      }))
    return std::nullopt;
  return loop.getPosition();
}

/// The operands that the op behind `axis` reads along it, each with its axis.
/// Nothing if the op cannot make just the first part of its result.
static std::optional<SmallVector<std::pair<OpOperand *, unsigned>>>
findFeeders(TensorAxis axis) {
  Operation *op = axis.first.getDefiningOp();
  SmallVector<std::pair<OpOperand *, unsigned>> feeders;
  if (!op || op->getNumResults() != 1)
    return std::nullopt;
  if (std::optional<unsigned> other =
          crossReshape(op, axis.first, axis.second)) {
    feeders.emplace_back(&op->getOpOperand(0), *other);
    return feeders;
  }
  auto structured = dyn_cast<LinalgOp>(op);
  std::optional<unsigned> loop =
      structured ? findLoop(*structured.getDpsInitOperand(0), axis.second)
                 : std::nullopt;
  if (!loop)
    return std::nullopt;
  for (OpOperand &operand : op->getOpOperands())
    if (int own = *findAxis(operand, *loop); own >= 0)
      feeders.emplace_back(&operand, own);
  return feeders;
}

/// Whether `axis` comes from one of a tensor that was updated in part.
static bool comesFromCache(TensorAxis axis) {
  llvm::SetVector<TensorAxis> sources;
  sources.insert(axis);
  for (size_t next = 0; next < sources.size() && next < kMaxFeeders; ++next) {
    if (isa_and_nonnull<tensor::InsertSliceOp, tensor::InsertOp, scf::ForOp>(
            sources[next].first.getDefiningOp()))
      return true;
    if (auto feeders = findFeeders(sources[next]))
      for (auto [operand, own] : *feeders)
        sources.insert({operand->get(), own});
  }
  return false;
}

/// The input of `op` that `element` of its body is read from, or null.
static OpOperand *getInput(LinalgOp op, Value element) {
  auto argument = dyn_cast<BlockArgument>(element);
  return argument && argument.getOwner() == op.getBlock() &&
                 argument.getArgNumber() < op.getNumDpsInputs()
             ? op.getMatchingOpOperand(argument)
             : nullptr;
}

static std::optional<double> getConstant(LinalgOp op, Value element) {
  OpOperand *input = getInput(op, element);
  APFloat number(0.0);
  if (!matchPattern(input ? input->get() : element, m_ConstantFloat(&number)) ||
      &number.getSemantics() != &APFloat::IEEEsingle())
    return std::nullopt;
  return number.convertToFloat();
}

/// The mask of `op`, if it adds one to scores from a cache or selects by one.
static std::optional<Mask> findMask(LinalgOp op, unsigned loop) {
  Operation *last = op.getBlock()->back().getOperand(0).getDefiningOp();
  auto varies = [&](Value element) {
    OpOperand *input = getInput(op, element);
    return input && *findAxis(*input, loop) >= 0 ? input : nullptr;
  };
  auto isScore = [&](Value element) {
    OpOperand *input = varies(element);
    return input && comesFromCache({input->get(), *findAxis(*input, loop)});
  };
  for (unsigned side : {0, 1}) {
    if (isa_and_nonnull<arith::AddFOp>(last) &&
        isScore(last->getOperand(side)) && varies(last->getOperand(1 - side)))
      return Mask{varies(last->getOperand(1 - side))};
    if (isa_and_nonnull<arith::SelectOp>(last) && varies(last->getOperand(0)) &&
        isScore(last->getOperand(1 + side)) &&
        getConstant(op, last->getOperand(2 - side)).value_or(0) <= kMaskingBias)
      return Mask{varies(last->getOperand(0)), side == 0};
  }
  return std::nullopt;
}

namespace {
/// The ops from masked scores to the sums that no longer have their columns.
class MaskedOps {
public:
  /// False if some op would notice that the masked columns are gone.
  bool follow(TensorAxis scores);
  /// Shortens the columns to `length`.
  void cut(Value length);

private:
  Fill evaluate(LinalgOp op, Value element);
  bool ignoresMasked(LinalgOp reduction);
  bool visit(Operation *op, OpOperand &masked);
  Value getFirstPart(TensorAxis axis, Value length, unsigned depth = 0);

  /// The op that applies the mask. The length is known from there on.
  Operation *masking = nullptr;
  /// For each tensor: its axis of columns, and what the masked ones hold.
  DenseMap<Value, std::pair<unsigned, Fill>> fills;
  /// In program order, each with its loop over the columns.
  llvm::MapVector<Operation *, unsigned> reductions;
  DenseMap<TensorAxis, Value> parts;
};
} // namespace

Fill MaskedOps::evaluate(LinalgOp op, Value element) {
  if (OpOperand *input = getInput(op, element))
    return fills.lookup(input->get()).second;
  Operation *scalar = element.getDefiningOp();
  if (!scalar || scalar->getBlock() != op.getBlock() ||
      !scalar->getNumOperands() || op.getBlock()->getOperations().size() > 8)
    return Fill::Unknown;
  Value right = scalar->getOperands().back();
  Fill first = evaluate(op, scalar->getOperand(0));
  if (isa<arith::MulFOp>(scalar) &&
      (first == Fill::Zero || evaluate(op, right) == Fill::Zero))
    return Fill::Zero;
  if (isa<math::ExpOp>(scalar) && first == Fill::Least)
    return Fill::Zero;
  if (isa<arith::ExtFOp, arith::TruncFOp>(scalar))
    return first;
  // What is taken from a row, or divides it, must be its maximum or its sum.
  OpOperand *perRow = getInput(op, right);
  if (perRow &&
      reductions.contains(findSource(perRow->get()).source.getDefiningOp()) &&
      (first == Fill::Least ? isa<arith::SubFOp>(scalar)
                            : isa<arith::DivFOp>(scalar)))
    return first;
  return Fill::Unknown;
}

bool MaskedOps::ignoresMasked(LinalgOp reduction) {
  return llvm::all_of(reduction->getResults(), [&](OpResult result) {
    unsigned number = result.getResultNumber();
    Value partial = reduction.getRegionOutputArgs()[number];
    Operation *step =
        reduction.getBlock()->back().getOperand(number).getDefiningOp();
    if (result.use_empty())
      return true;
    if (!isa_and_nonnull<arith::AddFOp, arith::MaximumFOp, arith::MaxNumFOp>(
            step) ||
        !llvm::is_contained(step->getOperands(), partial))
      return false;
    Value term = step->getOperand(step->getOperand(0) == partial);
    return evaluate(reduction, term) ==
           (isa<arith::AddFOp>(step) ? Fill::Zero : Fill::Least);
  });
}

/// Takes in `op`, which uses a masked tensor.
bool MaskedOps::visit(Operation *op, OpOperand &masked) {
  auto [axis, fill] = fills.at(masked.get());
  if (std::optional<unsigned> other = crossReshape(op, masked.get(), axis)) {
    fills[op->getResult(0)] = {*other, fill};
    return true;
  }
  std::optional<unsigned> loop = findLoop(masked, axis);
  if (!loop)
    return isa<tensor::DimOp>(op);
  auto structured = cast<LinalgOp>(op);
  for (OpOperand &operand : op->getOpOperands())
    if (auto known = fills.find(operand.get());
        known != fills.end() &&
        findAxis(operand, *loop) != int(known->second.first))
      return false;
  int written = *findAxis(*structured.getDpsInitOperand(0), *loop);
  if (written < 0) {
    bool ignores = ignoresMasked(structured);
    reductions[op] = *loop;
    return ignores;
  }
  Fill result =
      evaluate(structured, structured.getBlock()->back().getOperand(0));
  fills[op->getResult(0)] = {written, result};
  return op->getNumResults() == 1 && !structured.getNumReductionLoops() &&
         result != Fill::Unknown;
}

bool MaskedOps::follow(TensorAxis scores) {
  fills[scores.first] = {scores.second, Fill::Least};
  masking = scores.first.getDefiningOp();
  size_t openUses = scores.first.getNumUses();
  // A use inside a region is never met, and so stays open.
  for (Operation *op = masking->getNextNode(); op && openUses;
       op = op->getNextNode()) {
    OpOperand *masked = nullptr;
    for (OpOperand &operand : op->getOpOperands())
      if (fills.contains(operand.get())) {
        masked = &operand;
        --openUses;
      }
    if (masked && !visit(op, *masked))
      return false;
    if (masked && fills.contains(op->getResult(0)))
      openUses += op->getResult(0).getNumUses();
  }
  return !openUses;
}

/// The first `length` elements along `axis`. Ops that nothing else needs make
/// only those, and the results of any others are sliced.
Value MaskedOps::getFirstPart(TensorAxis axis, Value length, unsigned depth) {
  if (Value known = parts.lookup(axis))
    return known;
  auto [whole, position] = axis;
  Operation *op = whole.getDefiningOp();
  ImplicitLocOpBuilder b(whole.getLoc(), masking);
  if (op && op->getBlock() == masking->getBlock() &&
      !op->isBeforeInBlock(masking))
    b.setInsertionPointAfter(op);
  auto type = cast<RankedTensorType>(whole.getType());
  SmallVector<int64_t> shape(type.getShape());
  shape[position] = ShapedType::kDynamic;
  RankedTensorType shorter = type.clone(shape);
  auto getSizes = [&](SmallVector<OpFoldResult> sizes) {
    sizes[axis.second] = length;
    return sizes;
  };
  if (auto empty = dyn_cast_or_null<tensor::EmptyOp>(op))
    return parts[axis] = tensor::EmptyOp::create(
               b, getSizes(empty.getMixedSizes()), type.getElementType());

  auto feeders = findFeeders(axis);
  if (!feeders || (depth > kMaxFeeders && !fills.contains(whole)) ||
      !(fills.contains(whole) || getMovedInput(op) || isa<linalg::FillOp>(op) ||
        llvm::count_if(whole.getUsers(), [](Operation *user) {
          return !isa<tensor::DimOp>(user);
        }) == 1)) {
    SmallVector<OpFoldResult> zeros(type.getRank(), b.getIndexAttr(0)),
        ones(type.getRank(), b.getIndexAttr(1));
    return parts[axis] = tensor::ExtractSliceOp::create(
               b, whole, zeros,
               getSizes(tensor::getMixedSizes(b, b.getLoc(), whole)), ones);
  }
  SmallVector<Value> operands = op->getOperands();
  for (auto [operand, own] : *feeders)
    operands[operand->getOperandNumber()] =
        getFirstPart({operand->get(), own}, length, depth + 1);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return parts[axis] = tensor::ExpandShapeOp::create(
               b, shorter, operands[0], expand.getReassociationIndices(),
               getSizes(expand.getMixedOutputShape()));
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  copy->getResult(0).setType(shorter);
  return parts[axis] = copy->getResult(0);
}

void MaskedOps::cut(Value length) {
  // The old ops keep their operands until all uses have been counted.
  SmallVector<std::pair<OpOperand *, Value>> changes;
  for (auto [op, loop] : reductions)
    for (OpOperand &operand : op->getOpOperands())
      if (int axis = *findAxis(operand, loop); axis >= 0)
        changes.emplace_back(&operand,
                             getFirstPart({operand.get(), axis}, length));
  for (auto [operand, part] : changes)
    operand->set(part);
}

/// The greatest of what `body` makes of each element, along the `axes`.
static Value createMaximum(ImplicitLocOpBuilder &b, Value input,
                           ArrayRef<int64_t> axes,
                           function_ref<Value(Value)> body) {
  SmallVector<OpFoldResult> sizes;
  for (auto [axis, size] :
       llvm::enumerate(tensor::getMixedSizes(b, b.getLoc(), input)))
    if (!llvm::is_contained(axes, int64_t(axis)))
      sizes.push_back(size);
  Value zero = arith::ConstantIntOp::create(b, 0, 32);
  Value empty = tensor::EmptyOp::create(b, sizes, zero.getType());
  Value start = linalg::FillOp::create(b, zero, empty).getResult(0);
  return linalg::ReduceOp::create(
             b, input, start, axes,
             [&](OpBuilder &, Location, ValueRange elements) {
               Value most =
                   arith::MaxSIOp::create(b, body(elements[0]), elements[1]);
               linalg::YieldOp::create(b, most);
             })
      .getResult(0);
}

/// The columns up to the last one that `mask` leaves open, in any row.
static Value countFilled(ImplicitLocOpBuilder &b, Mask mask, int64_t axis) {
  Value tensor = mask.operand->get();
  auto type = cast<ShapedType>(tensor.getType());
  auto integer = [&](int64_t value, unsigned bits = 32) -> Value {
    return arith::ConstantIntOp::create(b, value, bits);
  };
  Value ends = createMaximum(b, tensor, axis, [&](Value element) -> Value {
    Value isOpen = element;
    if (element.getType().isF32())
      isOpen = arith::CmpFOp::create(
          b, arith::CmpFPredicate::UGT, element,
          arith::ConstantOp::create(b, b.getF32FloatAttr(kMaskingBias)));
    else if (!mask.keepsWhere)
      isOpen = arith::XOrIOp::create(b, element, integer(-1, 1));
    Value column = arith::IndexCastOp::create(b, b.getI32Type(),
                                              linalg::IndexOp::create(b, axis));
    Value end = arith::AddIOp::create(b, column, integer(1));
    return arith::SelectOp::create(b, isOpen, end, integer(0));
  });
  Value end = createMaximum(
      b, ends, llvm::to_vector(llvm::seq(type.getRank() - 1)),
      [&](Value own) -> Value {
        Value isClosed =
            arith::CmpIOp::create(b, arith::CmpIPredicate::eq, own, integer(0));
        return arith::SelectOp::create(b, isClosed,
                                       integer(type.getDimSize(axis)), own);
      });
  auto length = arith::IndexCastOp::create(
      b, b.getIndexType(), tensor::ExtractOp::create(b, end, ValueRange()));
  length->setAttr(kAtMostAttrName, b.getI64IntegerAttr(type.getDimSize(axis)));
  return length;
}

void ridge::skipUnfilledKeys(LinalgOp op) {
  if (op->getNumResults() != 1 || op.getNumReductionLoops() ||
      op->use_empty() || !getElementTypeOrSelf(op->getResult(0)).isF32())
    return;
  Value scores = op->getResult(0);
  for (auto [axis, size] :
       llvm::enumerate(cast<ShapedType>(scores.getType()).getShape())) {
    std::optional<unsigned> loop;
    if (size > 1 && size <= INT32_MAX)
      loop = findLoop(*op.getDpsInitOperand(0), axis);
    std::optional<Mask> mask = loop ? findMask(op, *loop) : std::nullopt;
    int64_t columns = mask ? *findAxis(*mask->operand, *loop) : 0;
    MaskedOps masked;
    if (!mask || op.getShape(mask->operand)[columns] != size ||
        !masked.follow({scores, axis}))
      continue;
    ImplicitLocOpBuilder b(op.getLoc(), op);
    return masked.cut(countFilled(b, *mask, columns));
  }
}
