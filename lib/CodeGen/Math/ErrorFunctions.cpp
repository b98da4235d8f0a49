// The error function and its complement.
//
// erfc falls like exp(-x^2) / x, and what is left beside that is nearly flat.
// So it is a polynomial in a variable that maps all of x >= 0 to less than
// [-1, 1). In f32, erf is the heart of GELU and has a faster form of its own.

#include "Functions.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace ridge;
using vector_math::Lanes;

// erf(x) = x P(x^2) / Q(x^2) up to kErfSaturation, where it rounds to 1: a
// minimax fit of the relative error, 2e-8 before rounding. Highest power first.
static constexpr double kErfP[] = {2.05008632e-06, 0.000284883427,
                                   0.00376563938,  0.0527487919,
                                   0.190406963,    1.12837911};
static constexpr double kErfQ[] = {3.80917409e-05, 0.00116254133, 0.0149692614,
                                   0.114109322,    0.502076507,   1.0};
static constexpr double kErfSaturation = 3.92;

// erfc(x) = exp(-x^2) P((x - c) / (x + c)) / (1 + 2x). P interpolates at the
// Chebyshev points up to the x at which erfc underflows: with c = 2 for f32, to
// 3e-8, and with c = 4 for f64, to 7e-17.
static constexpr double kErfcF32[] = {
    -0.000423322257, -0.0012623772, 0.00132829174, 0.00866313716,
    -0.00806145042,  -0.0542140764, 0.16405506,    -0.166030427,
    -0.0927639562,   1.27697838};
static constexpr double kErfcF64[] = {
    -8.827824139476265e-09, -9.229782964906567e-09,  1.018155763923159e-07,
    5.829586025103651e-08,  -8.190803148450041e-07,  3.104608870181641e-07,
    5.707283228489271e-06,  -1.12323425606321e-05,   -2.4398917153665706e-05,
    0.00015062573837285406, -0.00019925657847632148, -0.0007577743135517262,
    0.005031969925454691,   -0.01619773389628393,    0.03716751554600587,
    -0.0663303658271374,    0.09373283499772478,     -0.10103906603559304,
    0.06809705425471074,    0.015379652102606434,    -0.13962111684056264,
    1.2329951186255526};

Lanes vector_math::erfc(Lanes x) {
  bool isF32 = x.getDigits() == 24;
  double centre = isF32 ? 2 : 4;
  Lanes a = clamp(abs(x), 0, isF32 ? 10.2 : 27.4);
  Lanes flat = evaluatePolynomial((a - centre) / (a + centre),
                                  isF32 ? ArrayRef<double>(kErfcF32)
                                        : ArrayRef<double>(kErfcF64));
  // The exponential would magnify the rounding of a^2. That of a short `high`
  // is exact.
  double grain = isF32 ? 0x1p8 : 0x1p20;
  Lanes high = roundSmall(a * grain) * (1 / grain);
  Lanes tail =
      flat / (a * 2 + 1) * expOfSum(-(high * high), (high - a) * (high + a));
  return select(x < 0, 2 - tail, tail);
}

Lanes vector_math::erf(Lanes x) {
  Lanes a = abs(x), square = a * a;
  if (x.getDigits() == 24) {
    // Upstream's erf selects among three ranges, which takes twice as long.
    Lanes ratio = a * evaluatePolynomial(square, kErfP) /
                  evaluatePolynomial(square, kErfQ);
    ratio = select(ratio > 1, 1, ratio);
    return copySign(select(a > kErfSaturation, 1, ratio), x);
  }
  Lanes series = evaluateSeries(square, 1, x.getDigits() + 1, [](int n) {
    return (n % 2 ? -2 : 2) * llvm::numbers::inv_sqrtpi /
           (factorial(n) * (2 * n + 1));
  });
  return copySign(select(a < 1, a * series, 1 - erfc(a)), x);
}
