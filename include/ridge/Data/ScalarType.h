// The element types of tensor data, and conversion between them.

#ifndef RIDGE_DATA_SCALARTYPE_H
#define RIDGE_DATA_SCALARTYPE_H

#include <cstdint>
#include <string>

namespace ridge {

/// One number on its way between types. Integers keep all their 64 bits.
struct Number {
  double real = 0;
  double imaginary = 0;
  /// The absolute value, if `isInteger`. The sign is that of `real`.
  uint64_t magnitude = 0;
  bool isInteger = false;

  static Number fromInteger(uint64_t magnitude, bool negative = false);
  Number operator-() const;
  Number operator+(const Number &other) const;
  bool isZero() const { return real == 0 && imaginary == 0; }
};

/// An element type. Elements are stored in the host's byte order, and a
/// boolean takes one byte.
struct ScalarType {
  /// `Signless` holds the values of both `Signed` and `Unsigned`.
  enum Kind { Float, BFloat, Complex, Signed, Unsigned, Signless, Bool };

  Kind kind = Float;
  /// Width of one element, both parts of a complex number together.
  unsigned bits = 32;

  unsigned bytes() const { return (bits + 7) / 8; }
  bool isFloating() const { return kind <= Complex; }
  /// Whether the functions below work on this type.
  bool isSupported() const;
  /// The name as MLIR spells it: "f32", "complex<f64>".
  std::string name() const;

  Number load(const char *element) const;
  /// Rounds `value` to this type. Returns false if it is out of range, or has
  /// a fraction or an imaginary part that the type cannot hold.
  [[nodiscard]] bool store(const Number &value, char *element) const;
  /// True for both signs of zero.
  bool isZero(const char *element) const;

  bool operator==(const ScalarType &other) const {
    return kind == other.kind && bits == other.bits;
  }
};

} // namespace ridge

#endif // RIDGE_DATA_SCALARTYPE_H
