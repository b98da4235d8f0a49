// Replaces calls of the math library by arithmetic that vectorizes.
//
// LLVM lowers `math.exp` on a vector to a call of libm for each lane, which
// takes far longer than a polynomial on all lanes at once. Upstream's
// approximations serve for exp and tanh in f32. Its others lose small results,
// large angles or special values, so the rest are those of Functions.h.

#include "VectorMath.h"

#include "Analysis/Cost/ScalarWork.h"
#include "Functions.h"

#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace ridge;
using vector_math::Lanes;

static std::optional<double> getConstantExponent(Operation *op) {
  APFloat exponent(0.0);
  if (!isa<math::PowFOp>(op) ||
      !matchPattern(op->getOperand(1), m_ConstantFloat(&exponent)))
    return std::nullopt;
  return exponent.convertToDouble();
}

static Lanes expand(Operation *op, ArrayRef<Lanes> operands) {
  namespace lib = vector_math;
  Lanes x = operands.front(), y = operands.back();
  if (double power = getConstantExponent(op).value_or(0);
      std::abs(power) == 0.5) {
    // A square root differs from that power at -0 and -infinity.
    Lanes root = select(x == -INFINITY, INFINITY, abs(sqrt(x)));
    return power > 0 ? root : 1 / root;
  }
  if (APFloat base(0.0);
      isa<math::PowFOp>(op) &&
      matchPattern(op->getOperand(0), m_ConstantFloat(&base)) &&
      base.isExactlyValue(2))
    return lib::exp2(y);
  if (operands.size() == 2)
    return isa<math::PowFOp>(op)    ? lib::pow(x, y)
           : isa<math::Atan2Op>(op) ? lib::atan2(x, y)
                                    : lib::fmod(x, y);
  return llvm::StringSwitch<Lanes (*)(Lanes)>(op->getName().stripDialect())
      .Case("acos", lib::acos)
      .Case("acosh", lib::acosh)
      .Case("asin", lib::asin)
      .Case("asinh", lib::asinh)
      .Case("atan", lib::atan)
      .Case("atanh", lib::atanh)
      .Case("cbrt", lib::cbrt)
      .Case("cos", lib::cos)
      .Case("cosh", lib::cosh)
      .Case("erf", lib::erf)
      .Case("erfc", lib::erfc)
      .Case("exp", lib::exp)
      .Case("exp2", lib::exp2)
      .Case("expm1", lib::expm1)
      .Case("log", lib::log)
      .Case("log10", lib::log10)
      .Case("log1p", lib::log1p)
      .Case("log2", lib::log2)
      .Case("sin", lib::sin)
      .Case("sinh", lib::sinh)
      .Case("tan", lib::tan)
      .Case("tanh", lib::tanh)
      .DefaultUnreachable("what is priced as a polynomial has one")(x);
}

/// Narrow floats are computed in f32.
static void replaceByArithmetic(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Type element = getElementTypeOrSelf(op->getResult(0));
  auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return Lanes(b, operand)
        .convert(element.isF64() ? element : b.getF32Type());
  });
  IRRewriter(b).replaceOp(op, expand(op, operands).convert(element).get());
}

static SmallVector<Operation *> findOps(Operation *kernel,
                                        function_ref<bool(Operation *)> is) {
  SmallVector<Operation *> ops;
  kernel->walk([&](Operation *op) {
    if ((isa<math::MathDialect>(op->getDialect()) || isa<arith::RemFOp>(op)) &&
        is(op))
      ops.push_back(op);
  });
  return ops;
}

void tiling::useVectorMath(ArrayRef<Operation *> kernels,
                           MLIRContext *context) {
  RewritePatternSet patterns(context);
  auto isUpstreams = [](StringRef name) { return name == "math.tanh"; };
  populateMathF32ExpansionPatterns(patterns, isUpstreams);
  populateMathPolynomialApproximationPatterns(patterns, isUpstreams);
  populateMathAlgebraicSimplificationPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));

  auto isNoRoot = [](Operation *op) {
    double exponent = getConstantExponent(op).value_or(0);
    return exponent == std::floor(exponent);
  };
  auto hasPolynomial = [](Operation *op) {
    return cost::countPolynomials(op->getName(),
                                  getElementTypeOrSelf(op->getResult(0))) > 0;
  };
  for (Operation *kernel : kernels) {
    (void)applyOpPatternsGreedily(
        findOps(kernel, isNoRoot), frozen,
        GreedyRewriteConfig()
            .setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
            .setScope(&kernel->getRegion(0)));
    llvm::for_each(findOps(kernel, hasPolynomial), replaceByArithmetic);
  }
}
