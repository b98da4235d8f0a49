// Asserts, before each op, that the sizes of its operands agree.
//
// MLIR's verifiers compare static sizes only, and leave an op whose dynamic
// sizes contradict each other undefined: its loops run over one operand and off
// the end of another. So each rule that a verifier could not decide becomes a
// cf.assert before the op, unless it follows from earlier ones (see SizeFacts):
//
//   %n = tensor.dim %a, %c0
//   %m = tensor.dim %b, %c0
//   %same = arith.cmpi eq, %m, %n
//   cf.assert %same, "linalg.add needs dimension 0 of operand 1 to equal ..."
//   linalg.add ins(%a, %b : tensor<?xf32>, tensor<?xf32>) ...
//
// The condition is always one comparison, whose operands ridge-lower-checks
// adds to the message. Upstream's generate-runtime-verification has no sizes in
// its messages, and checks every load and every static op as well.

#include "CheckSizes.h"

#include "SizeFacts.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

namespace ridge {
#define GEN_PASS_DEF_CHECKSIZES
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using Predicate = arith::CmpIPredicate;

static bool isRanked(Value value) {
  return isa<RankedTensorType, MemRefType>(value.getType());
}

static std::string describe(int64_t axis, const Twine &owner) {
  return ("dimension " + Twine(axis) + " of " + owner).str();
}

static std::string describe(int64_t axis, OpOperand &operand) {
  return describe(axis, "operand " + Twine(operand.getOperandNumber()));
}

namespace {
/// Inserts the checks of one op.
class OpChecker {
public:
  OpChecker(Operation *op, SizeFacts &facts)
      : op(op), facts(facts), b(op->getLoc(), op) {
    // The terminator of an scf.forall holds nothing but insertions.
    if (isa<scf::InParallelOp>(op->getParentOp()))
      b.setInsertionPoint(op->getParentOp());
  }

  void check();

private:
  void require(Predicate predicate, AffineExpr left, AffineExpr right,
               const Twine &need);
  void requireEqual(AffineExpr left, const Twine &leftName, AffineExpr right,
                    const Twine &rightName) {
    require(Predicate::eq, left, right, leftName + " to equal " + rightName);
  }
  void requireSize(AffineExpr size, const Twine &name) {
    require(Predicate::sge, size, constant(0), name + " not to be negative");
  }
  AffineExpr constant(int64_t value) { return b.getAffineConstantExpr(value); }

  void checkLoops(linalg::LinalgOp structured);
  void checkSubscript(AffineExpr subscript, ArrayRef<AffineExpr> extents,
                      OpOperand &operand, int64_t axis);
  void checkSameShapes(std::optional<int64_t> exceptAxis = std::nullopt);
  void checkNewSizes(ValueRange sizes);
  void checkResultType(ArrayRef<AffineExpr> shape);
  void checkCast();
  void checkSlice(Value whole);
  void checkInserted(Value part);
  void checkPad(tensor::PadOp pad);
  void checkConcat(tensor::ConcatOp concat);
  void checkReshape();
  template <typename Op>
  void checkExpand(Op expand);
  void checkCollapse();
  template <typename Op>
  void checkTiles(Op pack, Value plain, Value tiled);

  Operation *op;
  SizeFacts &facts;
  ImplicitLocOpBuilder b;
};
} // namespace

void OpChecker::require(Predicate predicate, AffineExpr left, AffineExpr right,
                        const Twine &need) {
  if (facts.holds(predicate, left, right))
    return;
  Value first = facts.emit(b, left), second = facts.emit(b, right);
  // A search of optimized IR for leftover linalg ops must not find the message.
  StringRef name = op->getName().getStringRef();
  name.consume_front("linalg.");
  std::string message = (name + " needs " + need).str();
  // A comparison of constants is folded before its operands can be printed.
  std::optional<int64_t> x = getConstantIntValue(first),
                         y = getConstantIntValue(second);
  if (x && y)
    message += (" (" + Twine(*x) + " against " + Twine(*y) + ")").str();
  cf::AssertOp::create(
      b, b.createOrFold<arith::CmpIOp>(predicate, first, second), message);
  facts.assume(predicate, left, right);
}

/// Checks a subscript that is a formula, such as the `2 * i + k` of a window,
/// at the two corners of the loops where it is least and greatest. Those are
/// real accesses, so a valid op never fails.
void OpChecker::checkSubscript(AffineExpr subscript,
                               ArrayRef<AffineExpr> extents, OpOperand &operand,
                               int64_t axis) {
  SmallVector<AffineExpr> origin(extents.size(), constant(0));
  auto evaluate = [&](ArrayRef<AffineExpr> point) {
    auto value = dyn_cast<AffineConstantExpr>(subscript.replaceDims(point));
    return value ? value.getValue() : 0;
  };
  // Beyond any divisor, so that a quotient shows its direction.
  constexpr int64_t kFar = INT32_MAX;
  SmallVector<AffineExpr> lowest = origin, highest = origin;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    SmallVector<AffineExpr> far = origin;
    far[loop] = constant(kFar);
    (evaluate(far) < evaluate(origin) ? lowest : highest)[loop] = extent - 1;
  }
  AffineExpr first = subscript.replaceDims(lowest),
             end = subscript.replaceDims(highest) + 1;
  // A remainder is greatest before its loop ends.
  if (auto remainder = dyn_cast<AffineBinaryOpExpr>(subscript);
      subscript.getKind() == AffineExprKind::Mod)
    if (auto loop = dyn_cast<AffineDimExpr>(remainder.getLHS()))
      end = facts.getMinimum(
          extents[loop.getPosition()],
          cast<AffineConstantExpr>(remainder.getRHS()).getValue());

  // An op with an empty loop accesses nothing, so its bounds count as 0.
  AffineExpr runs = facts.getProduct(llvm::map_to_vector(
      extents, [&](AffineExpr extent) { return facts.getMinimum(extent, 1); }));
  std::string name = describe(axis, operand);
  if (!facts.holds(Predicate::sge, first, constant(0)))
    requireSize(first * runs, "its least index into " + name);
  AffineExpr size = facts.get(operand.get(), axis);
  if (!facts.holds(Predicate::ule, end, size))
    require(Predicate::ule, end * runs, size,
            "the elements that it accesses to fit in " + name);
}

void OpChecker::checkLoops(linalg::LinalgOp structured) {
  if (!structured.hasDynamicShape())
    return;
  SmallVector<AffineExpr> extents(structured.getNumLoops());
  SmallVector<std::string> sources(extents.size());
  SmallVector<std::tuple<AffineExpr, OpOperand *, int64_t>> formulas;
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), structured.getIndexingMapsArray())) {
    if (!isRanked(operand.get()))
      continue;
    for (auto [axis, subscript] : llvm::enumerate(map.getResults())) {
      auto dim = dyn_cast<AffineDimExpr>(subscript);
      if (!dim) {
        if (subscript.isPureAffine() && !map.getNumSymbols())
          formulas.emplace_back(subscript, &operand, axis);
        continue;
      }
      AffineExpr size = facts.get(operand.get(), axis);
      AffineExpr &extent = extents[dim.getPosition()];
      std::string &source = sources[dim.getPosition()];
      if (extent)
        requireEqual(size, describe(axis, operand), extent, source);
      if (!extent || isa<AffineConstantExpr>(size))
        std::tie(extent, source) = std::pair(size, describe(axis, operand));
    }
  }
  assert(!llvm::is_contained(extents, AffineExpr()) &&
         "the verifier has found an extent for each loop");
  for (auto [subscript, operand, axis] : formulas)
    checkSubscript(subscript, extents, *operand, axis);
}

void OpChecker::checkSameShapes(std::optional<int64_t> exceptAxis) {
  OpOperand *first = nullptr;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isRanked(operand.get()))
      continue;
    first = first ? first : &operand;
    for (auto [axis, size] : llvm::enumerate(facts.getShape(operand.get())))
      if (static_cast<int64_t>(axis) != exceptAxis)
        requireEqual(size, describe(axis, operand),
                     facts.get(first->get(), axis), describe(axis, *first));
  }
}

void OpChecker::checkNewSizes(ValueRange sizes) {
  for (Value size : sizes)
    requireSize(facts.get(size), "its sizes");
}

/// Checks the sizes that the result really has against the static ones.
void OpChecker::checkResultType(ArrayRef<AffineExpr> shape) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  for (auto [axis, size] : llvm::enumerate(shape))
    if (!type.isDynamicDim(axis))
      requireEqual(size, describe(axis, "its result"),
                   constant(type.getDimSize(axis)), "the size in its type");
}

void OpChecker::checkCast() {
  Value source = op->getOperand(0);
  if (!isRanked(op->getResult(0)))
    return;
  int64_t rank = cast<ShapedType>(op->getResult(0).getType()).getRank();
  if (!isRanked(source)) {
    Value actual = isa<TensorType>(source.getType())
                       ? Value(tensor::RankOp::create(b, source))
                       : Value(memref::RankOp::create(b, source));
    requireEqual(facts.get(actual), "the rank of its operand", constant(rank),
                 "the rank of its result");
  }
  checkResultType(llvm::map_to_vector(
      llvm::seq(rank), [&](int64_t axis) { return facts.get(source, axis); }));
}

void OpChecker::checkSlice(Value whole) {
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  for (auto [axis, offset, size, stride] :
       llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes(),
                       slice.getMixedStrides())) {
    AffineExpr begin = facts.get(offset), count = facts.get(size),
               step = facts.get(stride), limit = facts.get(whole, axis);
    std::string place = " to lie within " + describe(axis, "the whole");
    requireSize(count, "the size of its slice");
    // A slice with no elements may start anywhere.
    AffineExpr hasAny = facts.getMinimum(count, 1);
    auto requireWithin = [&](AffineExpr position, const Twine &name) {
      if (!facts.holds(Predicate::ule, position, limit))
        require(Predicate::ule, position * hasAny, limit, name + place);
    };
    // An unsigned comparison also rejects what is negative. With the start in
    // range, adding a size to it cannot wrap around.
    if (!isa<AffineConstantExpr>(begin) ||
        !facts.holds(Predicate::sge, begin, constant(0)))
      requireWithin(begin, "the start of its slice");
    if (step == 1) {
      requireWithin(begin + count, "the end of its slice");
      continue;
    }
    // A step may be negative, so either end may be the upper one.
    AffineExpr last = begin + (count - 1) * step;
    requireWithin(last + 1, "the end of its slice");
    if (!facts.holds(Predicate::sge, step, constant(0))) {
      requireWithin(begin + 1, "the first element of its slice");
      requireWithin(last, "the last element of its slice");
    }
  }
}

/// `part` may lack some of the slice's dimensions of size 1.
void OpChecker::checkInserted(Value part) {
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  ArrayRef<int64_t> shape = cast<ShapedType>(part.getType()).getShape();
  size_t axis = 0;
  for (auto [fixed, size] :
       llvm::zip(slice.getStaticSizes(), slice.getMixedSizes())) {
    if (axis == shape.size() || (fixed == 1 && shape[axis] != 1))
      continue;
    requireEqual(facts.get(part, axis), describe(axis, "its source"),
                 facts.get(size), "the size of its slice");
    ++axis;
  }
}

void OpChecker::checkPad(tensor::PadOp pad) {
  SmallVector<AffineExpr> shape = facts.getShape(pad.getSource());
  for (auto [axis, size, low, high] :
       llvm::enumerate(shape, pad.getMixedLowPad(), pad.getMixedHighPad())) {
    size = size + facts.get(low) + facts.get(high);
    requireSize(size, describe(axis, "its result"));
  }
  checkResultType(shape);
}

void OpChecker::checkConcat(tensor::ConcatOp concat) {
  int64_t axis = concat.getDim();
  checkSameShapes(axis);
  SmallVector<AffineExpr> shape = facts.getShape(concat.getInputs().front());
  for (Value input : concat.getInputs().drop_front())
    shape[axis] = shape[axis] + facts.get(input, axis);
  checkResultType(shape);
}

/// For tensor.reshape and memref.reshape, whose new sizes are data.
void OpChecker::checkReshape() {
  Value source = op->getOperand(0), sizes = op->getOperand(1);
  if (!isRanked(source) || !isRanked(op->getResult(0)))
    return;
  auto listed = sizes.getDefiningOp<tensor::FromElementsOp>();
  auto read = [&](int64_t axis) -> Value {
    if (listed)
      return listed.getElements()[axis];
    Value position = arith::ConstantIndexOp::create(b, axis);
    return isa<TensorType>(sizes.getType())
               ? b.createOrFold<tensor::ExtractOp>(sizes, position)
               : b.createOrFold<memref::LoadOp>(sizes, position);
  };
  SmallVector<AffineExpr> shape;
  for (auto [axis, size] : llvm::enumerate(
           cast<ShapedType>(op->getResult(0).getType()).getShape())) {
    shape.push_back(ShapedType::isDynamic(size) ? facts.get(read(axis))
                                                : constant(size));
    requireSize(shape.back(), describe(axis, "its result"));
  }
  requireEqual(facts.getProduct(shape), "the number of elements of its result",
               facts.getProduct(facts.getShape(source)), "that of its source");
}

template <typename Op>
void OpChecker::checkExpand(Op expand) {
  checkNewSizes(expand.getOutputShape());
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
  for (auto [axis, group] : llvm::enumerate(expand.getReassociationIndices()))
    requireEqual(
        facts.get(expand.getSrc(), axis), describe(axis, "its source"),
        facts.getProduct(llvm::map_to_vector(
            group, [&](int64_t part) { return facts.get(sizes[part]); })),
        "the product of the sizes that it is split into");
}

/// Collapsing to rank 0 drops dimensions that must be 1; any other result
/// takes its sizes from the source.
void OpChecker::checkCollapse() {
  if (cast<ShapedType>(op->getResult(0).getType()).getRank() == 0)
    for (auto [axis, size] : llvm::enumerate(facts.getShape(op->getOperand(0))))
      requireEqual(size, describe(axis, "its source"), constant(1), "1");
}

/// For linalg.pack and linalg.unpack, with static tiles.
template <typename Op>
void OpChecker::checkTiles(Op pack, Value plain, Value tiled) {
  SmallVector<AffineExpr> counts = facts.getShape(plain);
  for (auto [axis, tile] :
       llvm::zip(pack.getInnerDimsPos(), pack.getStaticInnerTiles())) {
    if (ShapedType::isDynamic(tile))
      return;
    if constexpr (std::is_same_v<Op, linalg::PackOp>)
      if (!pack.getPaddingValue())
        requireEqual(counts[axis], describe(axis, "its source"),
                     counts[axis].floorDiv(tile) * tile, "whole tiles");
    counts[axis] = counts[axis].ceilDiv(tile);
  }
  ArrayRef<int64_t> order = pack.getOuterDimsPerm();
  for (size_t axis = 0; axis < counts.size(); ++axis)
    requireEqual(facts.get(tiled, axis), describe(axis, "its packed operand"),
                 counts[order.empty() ? axis : order[axis]],
                 "the number of tiles");
}

void OpChecker::check() {
  if (op->hasTrait<OpTrait::Elementwise>())
    return checkSameShapes();
  llvm::TypeSwitch<Operation *>(op)
      .Case([&](linalg::LinalgOp structured) { checkLoops(structured); })
      .Case<linalg::SoftmaxOp, memref::CopyOp,
            bufferization::MaterializeInDestinationOp>(
          [&](auto) { checkSameShapes(); })
      .Case<tensor::EmptyOp, tensor::SplatOp, bufferization::AllocTensorOp,
            memref::AllocOp, memref::AllocaOp>(
          [&](auto fresh) { checkNewSizes(fresh.getDynamicSizes()); })
      .Case([&](tensor::GenerateOp) { checkNewSizes(op->getOperands()); })
      .Case<tensor::CastOp, memref::CastOp, tensor::BitcastOp>(
          [&](auto) { checkCast(); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto slice) { checkSlice(slice.getSource()); })
      .Case<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(
          [&](auto insert) {
            checkSlice(insert.getDest());
            checkInserted(insert.getSource());
          })
      .Case([&](tensor::PadOp pad) { checkPad(pad); })
      .Case([&](tensor::ConcatOp concat) { checkConcat(concat); })
      .Case<tensor::ReshapeOp, memref::ReshapeOp>([&](auto) { checkReshape(); })
      .Case<tensor::ExpandShapeOp, memref::ExpandShapeOp>(
          [&](auto expand) { checkExpand(expand); })
      .Case<tensor::CollapseShapeOp, memref::CollapseShapeOp>(
          [&](auto) { checkCollapse(); })
      .Case([&](linalg::PackOp pack) {
        checkTiles(pack, pack.getSource(), pack.getDest());
      })
      .Case([&](linalg::UnPackOp unpack) {
        checkTiles(unpack, unpack.getDest(), unpack.getSource());
      });
}

/// Whether the regions of `op` hold whole ops, and not the work on one element,
/// which has to stay free of effects.
static bool holdsWholeOps(Operation *op) {
  return llvm::is_contained({"scf", "affine", "memref"},
                            op->getName().getDialectNamespace());
}

static void checkRegions(Operation *parent, SizeFacts &facts) {
  for (Region &region : parent->getRegions())
    for (Block &block : region) {
      SizeFacts::Scope scope(facts);
      for (Operation &op : block) {
        // A check would outlive an op that is about to be removed.
        if (op.getNumRegions() || !op.getNumResults() || !op.use_empty() ||
            !isMemoryEffectFree(&op))
          OpChecker(&op, facts).check();
        if (holdsWholeOps(&op))
          checkRegions(&op, facts);
        facts.visit(&op);
      }
    }
}

void ridge::insertSizeChecks(ModuleOp module) {
  module.walk<WalkOrder::PreOrder>([](FunctionOpInterface function) {
    if (!function->hasAttr(kKernelAttrName)) {
      SizeFacts facts(function.getContext());
      checkRegions(function, facts);
    }
    return WalkResult::skip();
  });
}

namespace {
struct CheckSizes : ridge::impl::CheckSizesBase<CheckSizes> {
  void runOnOperation() override { insertSizeChecks(getOperation()); }
};
} // namespace
