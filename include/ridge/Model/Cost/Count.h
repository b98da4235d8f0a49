// An exact integer that may depend on named sizes, and never wraps.

#ifndef RIDGE_MODEL_COST_COUNT_H
#define RIDGE_MODEL_COST_COUNT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MathExtras.h"

#include <memory>
#include <optional>
#include <string>

namespace ridge {

/// A number, a polynomial in named symbols, or unknown with a reason. A result
/// that does not fit 63 bits is unknown. Unknown spreads, except through a
/// product with zero.
class Count {
public:
  Count(int64_t number = 0) : number(number) {}
  /// `loops` has a bit for each enclosing loop that the symbol varies with.
  static Count symbol(llvm::StringRef name, uint64_t loops = 0);
  static Count unknown(llvm::StringRef reason);
  /// The whole part of `value`, if that fits.
  static Count fromReal(double value);

  bool isNumber() const { return !rest; }
  bool isUnknown() const { return !reason().empty(); }
  bool isFormula() const { return rest && !isUnknown(); }
  bool is(int64_t other) const { return !rest && number == other; }
  /// Only for a number.
  int64_t operator*() const { return number; }
  /// Why the count is unknown; otherwise empty.
  llvm::StringRef reason() const;
  /// The name, if the count is just one symbol; otherwise empty.
  llvm::StringRef symbolName() const;
  /// The union of the `loops` of the symbols.
  uint64_t loops() const;
  /// "64*n + 8", or "?" if unknown.
  std::string str() const;

  using Interval = std::pair<int64_t, int64_t>;
  /// The least and greatest value, if the count is linear in symbols for which
  /// `rangeOf` has an answer.
  std::optional<Interval>
  interval(llvm::function_ref<std::optional<Interval>(llvm::StringRef)> rangeOf)
      const;

  friend Count operator+(const Count &a, const Count &b) {
    int64_t sum;
    if (!a.rest && !b.rest && !llvm::AddOverflow(a.number, b.number, sum))
      return sum;
    return add(a, b);
  }
  friend Count operator*(const Count &a, const Count &b) {
    int64_t product;
    if (!a.rest && !b.rest && !llvm::MulOverflow(a.number, b.number, product))
      return product;
    return multiply(a, b);
  }
  friend Count operator-(const Count &a, const Count &b) { return a + b * -1; }
  Count &operator+=(const Count &other) { return *this = *this + other; }
  Count &operator*=(const Count &other) { return *this = *this * other; }
  /// True if the two are known to be the same.
  bool equals(const Count &other) const {
    return (isFormula() && rest == other.rest) || (*this - other).is(0);
  }

  // Where these cannot be worked out, the result is a symbol such as
  // "min(n, 8)".
  static Count floorDiv(const Count &a, const Count &b);
  static Count ceilDiv(const Count &a, const Count &b);
  static Count min(const Count &a, const Count &b);
  static Count max(const Count &a, const Count &b);

  static Count product(llvm::ArrayRef<Count> factors);

private:
  struct Symbolic;
  static Count add(const Count &a, const Count &b);
  static Count multiply(const Count &a, const Count &b);
  static Count divide(const Count &a, const Count &b, bool roundUp);
  static Count normalize(Symbolic polynomial);
  const Symbolic &expand(Symbolic &storage) const;

  int64_t number;
  std::shared_ptr<const Symbolic> rest;
};

} // namespace ridge

#endif // RIDGE_MODEL_COST_COUNT_H
