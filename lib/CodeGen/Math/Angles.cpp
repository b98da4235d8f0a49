// The trigonometric functions, their inverses and the remainder of a division.
//
// A sine takes whole quarter turns off its argument, by Cody and Waite's
// method: in steps, with pi / 2 in parts whose multiples are exact. Taylor
// series give the sine and cosine of what is left, and the number of quarter
// turns picks one and its sign. So sin 10 = -sin(10 - 6 pi / 2).
//
// The inverses are all angles of a point. Reflections and a turn by pi / 4
// bring it within pi / 8 of the x axis, where the series of atan is short.

#include "Functions.h"

#include "mlir/IR/TypeUtilities.h"

#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace ridge;
using llvm::numbers::pi;
using vector_math::Lanes;

// Each but the last has 33 digits.
static constexpr double kQuarterTurnParts[] = {
    0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2ep-69, 0x1.b839a252049c1p-104};
// So the products with this many quarter turns fit in f64.
static constexpr double kLargestAngle = 0x1p20;
// A quotient up to this, times an f32, is exact in f64.
static constexpr double kLargestQuotient = 0x1p28;

namespace ridge::vector_math {
namespace {
/// An angle as quarter turns, and the sine and cosine of the rest.
struct Angle {
  Lanes quarters, sine, cosine;

  /// Of the angle with `more` quarter turns added.
  Lanes getSine(double more) const {
    Lanes all = quarters + more;
    Lanes magnitude = select(hasBit(all, 1), cosine, sine);
    return select(hasBit(all, 2), -magnitude, magnitude);
  }
};
} // namespace

static Angle reduceAngle(Lanes x) {
  Type element = getElementTypeOrSelf(x.get());
  Lanes rest = x.convert(x.getBuilder().getF64Type());
  Lanes quarters = roundSmall(rest * (2 / pi));
  const auto &[first, second, third, last] = kQuarterTurnParts;
  rest = rest - quarters * first;
  rest = element.isF64()
             ? rest - quarters * second - quarters * third - quarters * last
             : rest - quarters * (second + third);

  Lanes r = rest.convert(element), square = r * r;
  auto sum = [&](int firstPower) {
    return evaluateSeries(square, pi * pi / 16, x.getDigits() + 1, [&](int n) {
      return (n % 2 ? -1 : 1) / factorial(2 * n + firstPower);
    });
  };
  return {quarters.convert(element), r * sum(1), sum(0)};
}

template <typename Op>
static Lanes unlessHuge(Lanes x, Lanes usual) {
  OperationName name(Op::getOperationName(), x.get().getContext());
  return orCallLibrary(usual, abs(x) > kLargestAngle, name, x.get());
}
} // namespace ridge::vector_math

Lanes vector_math::sin(Lanes x) {
  return unlessHuge<math::SinOp>(x, reduceAngle(x).getSine(0));
}

Lanes vector_math::cos(Lanes x) {
  return unlessHuge<math::CosOp>(x, reduceAngle(x).getSine(1));
}

Lanes vector_math::tan(Lanes x) {
  auto [quarters, sine, cosine] = reduceAngle(x);
  Lanes isOdd = hasBit(quarters, 1);
  return unlessHuge<math::TanOp>(x, select(isOdd, -cosine, sine) /
                                        select(isOdd, sine, cosine));
}

Lanes vector_math::atan2(Lanes y, Lanes x) {
  constexpr double kTanOfEighth = llvm::numbers::sqrt2 - 1;
  Lanes isSteep = abs(y) > abs(x);
  Lanes low = select(isSteep, abs(x), abs(y)),
        high = select(isSteep, abs(y), abs(x));
  // Halving keeps the sum from overflowing.
  Lanes scale = select(high > 1, x.constant(0.5), 1);
  Lanes isTurned = (low * 2 > high * (2 * kTanOfEighth)) | (low == INFINITY);
  Lanes t = select(isTurned, (low - high) * scale, low) /
            select(isTurned, low * scale + high * scale, high);
  t = select(low == high, 0, t);

  Lanes angle = t * evaluateSeries(
                        t * t, kTanOfEighth * kTanOfEighth, x.getDigits(),
                        [](int n) { return (n % 2 ? -1.0 : 1) / (2 * n + 1); });
  angle = select(isTurned, angle + pi / 4, angle);
  angle = select(isSteep, pi / 2 - angle, angle);
  angle = select(copySign(x.constant(1), x) < 0, pi - angle, angle);
  return copySign(angle, y);
}

Lanes vector_math::atan(Lanes x) { return atan2(x, x.constant(1)); }

Lanes vector_math::asin(Lanes x) { return atan2(x, sqrt((1 - x) * (1 + x))); }

Lanes vector_math::acos(Lanes x) { return atan2(sqrt((1 - x) * (1 + x)), x); }

Lanes vector_math::fmod(Lanes x, Lanes y) {
  ImplicitLocOpBuilder &b = x.getBuilder();
  assert(x.getDigits() == 24 && "the product needs a wider type");
  Lanes a = abs(x).convert(b.getF64Type()), c = abs(y).convert(b.getF64Type());
  Lanes quotient = (a / c).apply<math::FloorOp>();
  Lanes rest = copySign((a - quotient * c).convert(b.getF32Type()), x);
  return orCallLibrary(
      select(abs(x) < abs(y), x, rest), quotient > kLargestQuotient,
      OperationName(arith::RemFOp::getOperationName(), b.getContext()),
      {x.get(), y.get()});
}
