// The exponential function and its relatives.
//
// e^x = 2^n e^r, where n is the integer nearest to x / ln 2. Then r is at most
// ln 2 / 2, so a short Taylor series gives e^r - 1, and 2^n is made by writing
// n into an exponent. For e^10, n is 14 and r is 0.296.

#include "Functions.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/Support/MathExtras.h"

using namespace ridge;
using llvm::numbers::ln2;
using vector_math::Lanes;

std::pair<double, double> vector_math::splitLn2(Lanes like) {
  return like.getDigits() > 24
             ? std::pair(0x1.62e42feep-1, 0x1.a39ef35793c76p-33)
             : std::pair(0x1.62e4p-1, 0x1.7f7d1cf79abcap-20);
}

namespace ridge::vector_math {
namespace {
/// The number 2^exponent * (1 + excess).
struct Power {
  Lanes exponent, excess;

  /// Two steps reach the denormals and infinity, which no exponent does alone.
  Lanes get() const {
    Lanes half = roundSmall(exponent * 0.5);
    return (excess + 1) * powerOfTwo(half) * powerOfTwo(exponent - half);
  }
  /// Half of the number less one, without losing the digits of a small excess.
  Lanes getHalfExcess() const {
    Lanes half = powerOfTwo(exponent - 1);
    return half * excess + (half - 0.5);
  }
  Lanes getHalf() const { return Power{exponent - 1, excess}.get(); }
};
} // namespace

static Lanes expm1NearZero(Lanes r, int digits) {
  return r + r * r * evaluateSeries(r, ln2 / 2, digits - 2, [](int n) {
               return 1 / factorial(n + 2);
             });
}

/// Beyond this power of two, results are 0 or infinity.
static double getReach(Lanes x) {
  return x.getMaxExponent() + x.getDigits() + 2;
}

static Power findPower(Lanes x, std::optional<Term> low = std::nullopt) {
  x = clamp(x, -getReach(x) * ln2, getReach(x) * ln2);
  auto [ln2High, ln2Low] = splitLn2(x);
  Lanes n = roundSmall((low ? x + *low : x) * llvm::numbers::log2e);
  Lanes r = (x - n * ln2High) - n * ln2Low;
  return {n, expm1NearZero(low ? r + *low : r, x.getDigits() + 1)};
}

/// Where `x` is so small that it is its own image, as a zero with its sign is.
static Lanes keepTiny(Lanes x, Lanes image) {
  return select(abs(x) < std::ldexp(1, -x.getDigits()), x, image);
}
} // namespace ridge::vector_math

Lanes vector_math::expOfSum(Lanes high, Term low) {
  return findPower(high, low).get();
}

Lanes vector_math::exp(Lanes x) {
  if (x.getDigits() > 24)
    return findPower(x).get();
  // Softmax and most activations spend their time here, so f32 takes a short
  // cut. With n rounded down, one exponent reaches infinity just where e^x
  // does, and 0 where that is a denormal. The coefficients are minimax from 0
  // to ln 2.
  x = clamp(x, -126.5 * ln2, 128.5 * ln2);
  auto [ln2High, ln2Low] = splitLn2(x);
  Lanes n = (x * llvm::numbers::log2e).apply<mlir::math::FloorOp>();
  Lanes r = (x - n * ln2High) - n * ln2Low;
  return evaluatePolynomial(r,
                            {0x1.fedbc6p-10, 0x1.feacap-8, 0x1.575e1cp-5,
                             0x1.5537b2p-3, 0x1.0000c4p-1, 0x1.fffffap-1, 1}) *
         powerOfTwo(n);
}

Lanes vector_math::exp2To(Lanes x, int digits) {
  x = clamp(x, -getReach(x), getReach(x));
  Lanes n = roundSmall(x);
  return Power{n, expm1NearZero((x - n) * ln2, digits)}.get();
}

Lanes vector_math::exp2(Lanes x) { return exp2To(x, x.getDigits()); }

Lanes vector_math::expm1(Lanes x) {
  // The upper end overflows, with an exponent whose half is still a number.
  Lanes near =
      clamp(x, -(x.getDigits() + 2) * ln2, (x.getMaxExponent() + 1.25) * ln2);
  return keepTiny(x, findPower(near).getHalfExcess() * 2);
}

Lanes vector_math::sinh(Lanes x) {
  Power power = findPower(abs(x));
  Lanes u = power.getHalfExcess();
  Lanes magnitude =
      select(abs(x) > x.getDigits(), power.getHalf(), u + u / (u * 2 + 1));
  return keepTiny(x, copySign(magnitude, x));
}

Lanes vector_math::cosh(Lanes x) {
  Lanes half = findPower(abs(x)).getHalf();
  return half + 0.25 / half;
}

Lanes vector_math::tanh(Lanes x) {
  Lanes u = findPower(clamp(abs(x) * 2, 0, x.getDigits())).getHalfExcess();
  return keepTiny(x, copySign(u / (u + 1), x));
}
