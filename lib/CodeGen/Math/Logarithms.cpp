// The logarithm, and the functions that are made of it.
//
// The bits of x give x = 2^e m, with m between sqrt(1/2) and sqrt(2). Then
// log x = e ln 2 + log m, and log m = 2 atanh(s) for s = (m - 1) / (m + 1).
// That is at most 0.172, so the series s + s^3 / 3 + ... is short. For log 10,
// e is 3, m is 1.25 and s is 1/9.

#include "Functions.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace ridge;
using llvm::numbers::ln2;
using vector_math::Lanes;

// The largest s^2.
static constexpr double kSeriesRadius = 0.0295;
// A power's error is that of its logarithm times the exponent of the result,
// which has up to 8 bits.
static constexpr int kPowerLogDigits = 24 + 9;

namespace ridge::vector_math {

/// e and log m, for a finite `x` above 0.
static std::pair<Lanes, Lanes> splitLogarithm(Lanes x, int digits) {
  int stored = x.getDigits() - 1;
  Lanes isDenormal = x < std::ldexp(1, 1 - x.getMaxExponent());
  Lanes bits = select(isDenormal, x * std::ldexp(1, stored), x).reinterpret();
  // With this added, the exponent steps up at sqrt(2) and not at 2.
  uint64_t one = uint64_t(x.getMaxExponent()) << stored,
           shift = std::ldexp(1 - llvm::numbers::inv_sqrt2, stored + 1);
  auto add = [](Lanes a, uint64_t b) {
    return a.emit<arith::AddIOp>(a.get(), a.integer(b).get());
  };
  bits = add(bits, shift);
  Lanes m = add(bits & bits.integer((uint64_t(1) << stored) - 1), one - shift)
                .reinterpret();

  // An integer in the low bits of 2^stored is that much more than it.
  Lanes base = x.constant(std::ldexp(1, stored));
  Lanes biased =
      bits.emit<arith::ShRUIOp>(bits.get(), bits.integer(stored).get());
  Lanes e =
      (biased | base.reinterpret()).reinterpret() - (base + x.getMaxExponent());

  // 2 s = f - s f, in which the exact f has most of the digits.
  Lanes f = m - 1, s = f / (f + 2), square = s * s;
  Lanes rest = square * evaluateSeries(square, kSeriesRadius, digits - 5,
                                       [](int n) { return 2.0 / (2 * n + 3); });
  return {select(isDenormal, e - stored, e), f - s * (f - rest)};
}

/// `usual`, or the logarithm of an `x` that is not finite and above 0.
static Lanes mendEnds(Lanes x, Lanes usual) {
  Lanes other = select(x == 0, -INFINITY, select(x < 0, NAN, x));
  return select((x > 0) & (x < INFINITY), usual, other);
}

static Lanes log2To(Lanes x, int digits) {
  auto [e, rest] = splitLogarithm(x, digits);
  return mendEnds(x, rest * llvm::numbers::log2e + e);
}

/// log(1 + `usual`), or log(2 `x`) where `usual` is as good as that, or has
/// overflowed.
static Lanes log1pUnlessLarge(Lanes x, Lanes usual) {
  Lanes isLarge = x > std::ldexp(1, x.getDigits());
  Lanes result = log1p(select(isLarge, x, usual));
  return select(isLarge, result + ln2, result);
}

} // namespace ridge::vector_math

Lanes vector_math::log(Lanes x) {
  auto [e, rest] = splitLogarithm(x, x.getDigits());
  auto [high, low] = splitLn2(x);
  return mendEnds(x, e * high + (e * low + rest));
}

Lanes vector_math::log2(Lanes x) { return log2To(x, x.getDigits()); }

Lanes vector_math::log10(Lanes x) { return log(x) * llvm::numbers::log10e; }

Lanes vector_math::log1p(Lanes x) {
  // The slope of the logarithm brings back what the sum has rounded off.
  Lanes sum = x + 1, result = log(sum);
  Lanes mended = result + (x - (sum - 1)) / sum;
  return select(sum == 1, x, select(abs(result) < INFINITY, mended, result));
}

Lanes vector_math::asinh(Lanes x) {
  Lanes a = abs(x), square = a * a;
  return copySign(log1pUnlessLarge(a, a + square / (sqrt(square + 1) + 1)), x);
}

Lanes vector_math::acosh(Lanes x) {
  Lanes t = x - 1;
  return select(x < 1, NAN, log1pUnlessLarge(x, t + sqrt(t * t + t * 2)));
}

Lanes vector_math::atanh(Lanes x) {
  Lanes a = abs(x);
  return copySign(log1p(a * 2 / (1 - a)) * 0.5, x);
}

Lanes vector_math::cbrt(Lanes x) {
  // One step of Newton's method doubles the digits of a rough root.
  Lanes a = abs(x);
  int digits = x.getDigits() / 2 + 3;
  Lanes root = exp2To(log2To(a, digits) * (1.0 / 3), digits);
  root = root - (root - a / (root * root)) * (1.0 / 3);
  return select((a > 0) & (a < INFINITY), copySign(root, x), x);
}

Lanes vector_math::pow(Lanes x, Lanes y) {
  ImplicitLocOpBuilder &b = x.getBuilder();
  assert(x.getDigits() == 24 && "the logarithm needs a wider type");
  Lanes exponent = log2To(abs(x).convert(b.getF64Type()), kPowerLogDigits) *
                   y.convert(b.getF64Type());
  Lanes power = exp2To(exponent, x.getDigits() + 2).convert(b.getF32Type());

  auto hasFraction = [](Lanes a) { return a.apply<math::FloorOp>() < a; };
  Lanes ofInteger = select(hasFraction(y * 0.5), copySign(power, x), power);
  Lanes ofFraction = select((x < 0) & (x > -INFINITY), NAN, power);
  Lanes isOne = (y == 0) | (x == 1) | ((x == -1) & (abs(y) == INFINITY));
  return select(isOne, 1, select(hasFraction(y), ofFraction, ofInteger));
}
