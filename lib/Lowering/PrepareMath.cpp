// Rewrites the math ops that upstream lowers inaccurately or not at all.
//
// Each becomes ops that upstream does lower well, or a call of libm. For
// instance, upstream makes `exp(x) - 1` of `math.expm1`, which is 0 for 1e-10,
// so this calls `expm1f`. docs/numbers.md lists every such op.

#include "ridge/Lowering/Passes.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace ridge {
#define GEN_PASS_DEF_PREPAREMATH
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

/// The element type in which `op` has to compute values of type `element`.
static Type getWorkingType(Operation *op, Type element) {
  Builder b(op->getContext());
  // LLVM would round to bf16 with a library call, or with an instruction that
  // flushes denormals to zero.
  if (element.isBF16())
    return b.getF32Type();
  // These take several steps, and would round after each.
  if (isa<math::FPowIOp, math::RsqrtOp>(op) && element.isF16())
    return b.getF32Type();
  // Upstream's loops for powers need a width, and room for the constant 1.
  if (isa<math::FPowIOp, math::IPowIOp>(op) &&
      (element.isIndex() || element.isInteger(1)))
    return b.getI64Type();
  if (isa<arith::AddUIExtendedOp, arith::MulSIExtendedOp,
          arith::MulUIExtendedOp>(op) &&
      element.isIndex())
    return b.getI64Type();
  return element;
}

/// `element`, or a vector of it if `like` is a vector.
static Type shapeLike(Value like, Type element) {
  auto vector = dyn_cast<VectorType>(like.getType());
  return vector ? vector.clone(element) : element;
}

static Value convert(ImplicitLocOpBuilder &b, Value value, Type element) {
  Type from = getElementTypeOrSelf(value), type = shapeLike(value, element);
  if (from == element)
    return value;
  if (from.isIndex() || element.isIndex())
    return arith::IndexCastOp::create(b, type, value);
  bool widens = from.getIntOrFloatBitWidth() < element.getIntOrFloatBitWidth();
  if (isa<FloatType>(element))
    return widens ? Value(arith::ExtFOp::create(b, type, value))
                  : Value(arith::TruncFOp::create(b, type, value));
  return widens ? Value(arith::ExtSIOp::create(b, type, value))
                : Value(arith::TruncIOp::create(b, type, value));
}

static void useWorkingTypes(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    operand.set(
        convert(b, operand.get(),
                getWorkingType(op, getElementTypeOrSelf(operand.get()))));
  b.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    Type element = getElementTypeOrSelf(result);
    if (getWorkingType(op, element) == element)
      continue;
    result.setType(shapeLike(result, getWorkingType(op, element)));
    Value narrow = convert(b, result, element);
    result.replaceAllUsesExcept(narrow, narrow.getDefiningOp());
  }
}

/// Upstream's expansion swaps the two bounds.
static LogicalResult expandClamp(math::ClampFOp op, PatternRewriter &rewriter) {
  Value below = arith::MinimumFOp::create(rewriter, op.getLoc(), op.getValue(),
                                          op.getMax());
  rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, below, op.getMin());
  return success();
}

/// Upstream lowers neither `math.isinf` nor `math.isnormal`.
template <typename Op, unsigned Classes>
static LogicalResult testFloatClass(Op op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<LLVM::IsFPClass>(op, op.getType(),
                                               op.getOperand(), Classes);
  return success();
}

/// Rounds f32 to the nearest bf16, ties to even. Upstream's expansion ends by
/// selecting a constant NaN, which LLVM turns into a selection between bf16s.
static LogicalResult roundToBFloat(arith::TruncFOp op,
                                   PatternRewriter &rewriter) {
  Value wide = op.getIn();
  if (!getElementTypeOrSelf(wide).isF32() || op.getRoundingmode() ||
      !getElementTypeOrSelf(op.getType()).isBF16())
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Type words = shapeLike(wide, b.getI32Type());
  auto constant = [&](int64_t value) {
    return createScalarOrSplatConstant(b, b.getLoc(), words, value);
  };
  Value bits = arith::BitcastOp::create(b, words, wide), half = constant(16);
  Value upper = arith::ShRUIOp::create(b, bits, half);
  Value isOdd = arith::AndIOp::create(b, upper, constant(1));
  Value bias = arith::AddIOp::create(b, isOdd, constant(0x7fff));
  Value rounded = arith::AddIOp::create(b, bits, bias);
  Value quiet = arith::OrIOp::create(b, bits, constant(0x400000));
  Value isNan = arith::CmpFOp::create(b, arith::CmpFPredicate::UNO, wide, wide);
  bits = arith::SelectOp::create(b, isNan, quiet, rounded);
  bits = convert(b, arith::ShRUIOp::create(b, bits, half), b.getI16Type());
  rewriter.replaceOpWithNewOp<arith::BitcastOp>(op, op.getType(), bits);
  return success();
}

/// LLVM ignores the rounding mode of a truncation. So this rounds to the
/// nearest float, and then steps to its neighbour if the mode asks for that.
static void applyRoundingMode(arith::TruncFOp op) {
  using Mode = arith::RoundingMode;
  using Is = arith::CmpFPredicate;
  Type narrow = getElementTypeOrSelf(op.getType());
  std::optional<Mode> mode = op.getRoundingmode();
  if (!mode || !isa<Float16Type, BFloat16Type, Float32Type>(narrow) ||
      isa<TensorType>(op.getType()))
    return;
  op.removeRoundingmodeAttr();
  if (mode == Mode::to_nearest_even)
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  Value exact = op.getIn();
  Type wide = getElementTypeOrSelf(exact),
       word =
           shapeLike(exact, b.getIntegerType(narrow.getIntOrFloatBitWidth()));
  auto getMagnitude = [&](Value bits) -> Value {
    Value value = arith::BitcastOp::create(b, op.getType(), bits);
    return math::AbsFOp::create(b, convert(b, value, wide));
  };
  Value size = math::AbsFOp::create(b, exact);
  Value nearest = arith::BitcastOp::create(b, word, convert(b, exact, narrow));
  Value nearestSize = getMagnitude(nearest);
  auto countIf = [&](Is predicate) -> Value {
    return arith::ExtUIOp::create(
        b, word, arith::CmpFOp::create(b, predicate, nearestSize, size));
  };
  // The floats on the side of zero and on the other side. Floats of one sign
  // are in the order of their bits.
  Value inner = arith::SubIOp::create(b, nearest, countIf(Is::OGT));
  Value outer = arith::AddIOp::create(b, nearest, countIf(Is::OLT));
  Value bits = inner;
  if (mode == Mode::to_nearest_away) {
    Value below = arith::SubFOp::create(b, size, getMagnitude(inner));
    Value above = arith::SubFOp::create(b, getMagnitude(outer), size);
    Value isTie = arith::CmpFOp::create(b, Is::OEQ, below, above);
    bits = arith::SelectOp::create(b, isTie, outer, nearest);
  } else if (mode != Mode::toward_zero) {
    Value isOutward = arith::CmpFOp::create(
        b, mode == Mode::upward ? Is::OEQ : Is::ONE, exact, size);
    bits = arith::SelectOp::create(b, isOutward, outer, inner);
  }
  IRRewriter(b).replaceOpWithNewOp<arith::BitcastOp>(op, op.getType(), bits);
}

/// sin(x + iy) = sin x cosh y + i cos x sinh y, and
/// cos(x + iy) = cos x cosh y - i sin x sinh y. For sinh y upstream subtracts
/// two exponentials, which cancel if y is small.
template <typename Op>
static LogicalResult expandComplexSine(Op op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value x = complex::ReOp::create(b, op.getComplex()),
        y = complex::ImOp::create(b, op.getComplex());
  Value value = math::SinOp::create(b, x), slope = math::CosOp::create(b, x);
  if constexpr (std::is_same_v<Op, complex::CosOp>)
    value = std::exchange(slope, arith::NegFOp::create(b, value));
  Value real = arith::MulFOp::create(b, value, math::CoshOp::create(b, y));
  Value imaginary = arith::MulFOp::create(b, slope, math::SinhOp::create(b, y));
  rewriter.replaceOpWithNewOp<complex::CreateOp>(op, op.getType(), real,
                                                 imaginary);
  return success();
}

/// LLVM may pass a bf16 through f32 and round it back wherever it has to hold
/// one, so selections move the bits, and widening starts with a shift.
static void avoidHoldingBFloat(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (auto widen = dyn_cast<arith::ExtFOp>(op);
      widen && getElementTypeOrSelf(widen.getIn()).isBF16() &&
      !getElementTypeOrSelf(widen.getType()).isF32())
    op->setOperand(0, convert(b, widen.getIn(), b.getF32Type()));
  auto select = dyn_cast<arith::SelectOp>(op);
  if (!select || !getElementTypeOrSelf(select.getType()).isBF16() ||
      isa<TensorType, BaseMemRefType>(select.getType()))
    return;
  Type bits = shapeLike(select, b.getI16Type());
  Value yes = arith::BitcastOp::create(b, bits, select.getTrueValue());
  Value no = arith::BitcastOp::create(b, bits, select.getFalseValue());
  Value chosen = arith::SelectOp::create(b, select.getCondition(), yes, no);
  IRRewriter(b).replaceOpWithNewOp<arith::BitcastOp>(op, select.getType(),
                                                     chosen);
}

/// Whether `op` is arithmetic, and not a conversion or a move.
static bool computes(Operation *op) {
  return isa_and_nonnull<arith::ArithDialect, math::MathDialect>(
             op->getDialect()) &&
         !isa<arith::ConstantOp, arith::ExtFOp, arith::TruncFOp,
              arith::BitcastOp, arith::SelectOp>(op) &&
         llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
}

namespace {
struct PrepareMath : ridge::impl::PrepareMathBase<PrepareMath> {
  void runOnOperation() override {
    getOperation().walk(applyRoundingMode);
    SmallVector<Operation *> forLibm;
    getOperation().walk([&](Operation *op) {
      if (!computes(op))
        return avoidHoldingBFloat(op);
      useWorkingTypes(op);
      // Upstream's exp(x) - 1 is 0 for every small x.
      if (isa<math::ExpM1Op>(op))
        forLibm.push_back(op);
    });
    RewritePatternSet expansions(&getContext());
    arith::populateExpandBFloat16Patterns(expansions);
    expansions.add(roundToBFloat, /*benefit=*/2);
    expansions.add(expandClamp);
    expansions.add(expandComplexSine<complex::SinOp>);
    expansions.add(expandComplexSine<complex::CosOp>);
    expansions.add(testFloatClass<math::IsInfOp, llvm::fcInf>);
    expansions.add(testFloatClass<math::IsNormalOp, llvm::fcNormal>);
    walkAndApplyPatterns(getOperation(), std::move(expansions));

    if (forLibm.empty())
      return;
    RewritePatternSet patterns(&getContext());
    populateMathToLibmConversionPatterns(patterns);
    ConversionTarget target(getContext());
    target.addLegalDialect<arith::ArithDialect, func::FuncDialect,
                           vector::VectorDialect>();
    if (failed(applyPartialConversion(forLibm, target, std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace
