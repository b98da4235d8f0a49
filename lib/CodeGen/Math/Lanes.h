// Writes arithmetic on floats as formulas, and emits it as ops.
//
// `select(x < 0, -x, x * 2 + 1)` emits a comparison, a negation, a product, a
// sum and a selection, on scalars or on vectors as `x` is. Products and sums
// may become FMAs, and no formula relies on that.

#ifndef RIDGE_LIB_CODEGEN_MATH_LANES_H
#define RIDGE_LIB_CODEGEN_MATH_LANES_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace ridge::vector_math {

/// An f32 or f64 in each lane, or else their bits or a truth value.
class Lanes {
public:
  Lanes(mlir::ImplicitLocOpBuilder &b, mlir::Value value)
      : b(&b), value(value) {}

  mlir::Value get() const { return value; }
  mlir::ImplicitLocOpBuilder &getBuilder() const { return *b; }
  template <typename Op, typename... Arguments>
  Lanes emit(Arguments... arguments) const {
    return {*b, Op::create(*b, arguments...).getResult()};
  }
  template <typename Op>
  Lanes apply() const {
    return emit<Op>(value);
  }

  /// The bits of the significand, its leading one included.
  int getDigits() const;
  /// The largest exponent, which is also the bias of the stored one.
  int getMaxExponent() const;
  /// `number`, as a float of this type.
  Lanes constant(double number) const;
  /// The same numbers as floats of another width.
  Lanes convert(mlir::Type element) const;

  /// The bits of floats as integers, and the reverse.
  Lanes reinterpret() const;
  /// `number`, as an integer of this type.
  Lanes integer(uint64_t number) const;

private:
  mlir::Type withElement(mlir::Type element) const;

  mlir::ImplicitLocOpBuilder *b;
  mlir::Value value;
};

/// Lanes, or one number for all of them.
class Term {
public:
  Term(Lanes lanes) : lanes(lanes) {}
  Term(double number) : number(number) {}

  /// The two as values. At least one must be lanes, which gives the type.
  static std::pair<Lanes, Lanes> unify(const Term &x, const Term &y);

private:
  std::optional<Lanes> lanes;
  double number = 0;
};

Lanes operator+(Term x, Term y);
Lanes operator-(Term x, Term y);
Lanes operator*(Term x, Term y);
Lanes operator/(Term x, Term y);
Lanes operator-(Lanes x);
/// These are false if either side is NaN.
Lanes operator<(Term x, Term y);
Lanes operator>(Term x, Term y);
Lanes operator==(Term x, Term y);
Lanes operator&(Lanes x, Lanes y);
Lanes operator|(Lanes x, Lanes y);

Lanes select(Lanes condition, Term onTrue, Term onFalse);
Lanes abs(Lanes x);
Lanes sqrt(Lanes x);
Lanes copySign(Lanes magnitude, Lanes sign);
/// A NaN stays.
Lanes clamp(Lanes x, double least, double most);
/// To the nearest integer, for magnitudes below 2^(digits - 2).
Lanes roundSmall(Lanes x);
/// Whether the bits of the small integer `n` include `bit`.
Lanes hasBit(Lanes n, unsigned bit);
/// 2^n, for an integer that makes this a normal number.
Lanes powerOfTwo(Lanes n);

/// Horner's rule. The highest power comes first.
Lanes evaluatePolynomial(Lanes x, llvm::ArrayRef<double> coefficients);
/// The power series with the coefficients `term(0)`, `term(1)` and so on. It is
/// cut off where a term falls below 2^-digits for an `x` of `radius`.
Lanes evaluateSeries(Lanes x, double radius, int digits,
                     llvm::function_ref<double(int)> term);
double factorial(int n);

/// `usual`, unless a lane `isRare`. Then all lanes call the library for `op`.
Lanes orCallLibrary(Lanes usual, Lanes isRare, mlir::OperationName op,
                    mlir::ValueRange operands);

} // namespace ridge::vector_math

#endif // RIDGE_LIB_CODEGEN_MATH_LANES_H
