// Replaces calls of the math library by arithmetic that vectorizes.
//
// LLVM lowers `math.exp` on a vector to a call of libm for each lane, which
// takes far longer than a polynomial on all lanes at once. exp and tanh take
// upstream's approximations, and erf the rational function below.

#include "VectorMath.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

// erf(x) = x P(x^2) / Q(x^2) up to kErfSaturation, where it rounds to 1: a
// minimax fit of the relative error, 2e-8 before rounding. Highest power first.
static constexpr float kErfP[] = {2.05008632e-06F, 0.000284883427F,
                                  0.00376563938F,  0.0527487919F,
                                  0.190406963F,    1.12837911F};
static constexpr float kErfQ[] = {3.80917409e-05F, 0.00116254133F,
                                  0.0149692614F,   0.114109322F,
                                  0.502076507F,    1.0F};
static constexpr float kErfSaturation = 3.92F;

/// Upstream's erf selects among three ranges, which takes twice as long.
static LogicalResult approximateErf(math::ErfOp op, PatternRewriter &rewriter) {
  Type type = op.getType();
  if (!getElementTypeOrSelf(type).isF32())
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto constant = [&](float value) {
    return createScalarOrSplatConstant(b, op.getLoc(), type, APFloat(value));
  };
  Value x = math::AbsFOp::create(b, op.getOperand());
  Value square = arith::MulFOp::create(b, x, x);
  auto evaluate = [&](ArrayRef<float> coefficients) {
    auto contract = arith::FastMathFlags::contract;
    Value sum = constant(coefficients.front());
    for (float coefficient : coefficients.drop_front()) {
      sum = arith::MulFOp::create(b, sum, square, contract);
      sum = arith::AddFOp::create(b, sum, constant(coefficient), contract);
    }
    return sum;
  };
  Value numerator = arith::MulFOp::create(b, x, evaluate(kErfP));
  Value ratio = arith::DivFOp::create(b, numerator, evaluate(kErfQ));
  // Ordered comparisons let a NaN through.
  Value one = constant(1);
  for (auto [value, limit] :
       {std::pair(ratio, one), {x, constant(kErfSaturation)}})
    ratio = arith::SelectOp::create(
        b, arith::CmpFOp::create(b, arith::CmpFPredicate::OGT, value, limit),
        one, ratio);
  rewriter.replaceOpWithNewOp<math::CopySignOp>(op, ratio, op.getOperand());
  return success();
}

void ridge::tiling::useVectorMath(ArrayRef<Operation *> kernels,
                                  MLIRContext *context) {
  RewritePatternSet patterns(context);
  auto isApproximated = [](StringRef name) {
    return llvm::is_contained({"math.exp", "math.tanh", "math.erf"}, name);
  };
  populateMathF32ExpansionPatterns(patterns, isApproximated);
  populateMathPolynomialApproximationPatterns(patterns, isApproximated);
  patterns.add(approximateErf, /*benefit=*/2);
  populateMathAlgebraicSimplificationPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  for (Operation *kernel : kernels) {
    SmallVector<Operation *> ops;
    kernel->walk([&](Operation *op) {
      // A square root differs from a power of one half at -0 and -infinity.
      APFloat exponent(0.0);
      if (isa<math::PowFOp>(op) &&
          matchPattern(op->getOperand(1), m_ConstantFloat(&exponent)) &&
          !exponent.isInteger())
        return;
      if (isa<math::MathDialect>(op->getDialect()))
        ops.push_back(op);
    });
    (void)applyOpPatternsGreedily(
        ops, frozen,
        GreedyRewriteConfig()
            .setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
            .setScope(&kernel->getRegion(0)));
  }
}
