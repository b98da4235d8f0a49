// The functions of the math library, as arithmetic on f32 or f64 lanes.
//
// Each treats infinities, NaN, denormals and the sign of zero as C does.
// docs/numbers.md has their errors.

#ifndef RIDGE_LIB_CODEGEN_MATH_FUNCTIONS_H
#define RIDGE_LIB_CODEGEN_MATH_FUNCTIONS_H

#include "Lanes.h"

namespace ridge::vector_math {

// Exponentials.cpp

/// e^(high + low), for an argument with more digits than a float has.
Lanes expOfSum(Lanes high, Term low);
Lanes exp(Lanes x);
/// With an error of 2^-digits.
Lanes exp2To(Lanes x, int digits);
Lanes exp2(Lanes x);
Lanes expm1(Lanes x);
Lanes sinh(Lanes x);
Lanes cosh(Lanes x);
Lanes tanh(Lanes x);

// Logarithms.cpp

Lanes log(Lanes x);
Lanes log2(Lanes x);
Lanes log10(Lanes x);
Lanes log1p(Lanes x);
Lanes asinh(Lanes x);
Lanes acosh(Lanes x);
Lanes atanh(Lanes x);
Lanes cbrt(Lanes x);
/// Only for f32, since it computes in f64.
Lanes pow(Lanes x, Lanes y);

// Angles.cpp

Lanes sin(Lanes x);
Lanes cos(Lanes x);
Lanes tan(Lanes x);
Lanes asin(Lanes x);
Lanes acos(Lanes x);
Lanes atan(Lanes x);
Lanes atan2(Lanes y, Lanes x);
/// Only for f32, since it computes in f64.
Lanes fmod(Lanes x, Lanes y);

// ErrorFunctions.cpp

Lanes erf(Lanes x);
Lanes erfc(Lanes x);

/// ln 2 in two parts. The first has so few digits that its product with any
/// exponent is exact.
std::pair<double, double> splitLn2(Lanes like);

} // namespace ridge::vector_math

#endif // RIDGE_LIB_CODEGEN_MATH_FUNCTIONS_H
