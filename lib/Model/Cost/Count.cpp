// An exact integer that may depend on named sizes, and never wraps.
//
// A count that is no plain number is a polynomial with sorted terms, so equal
// counts have equal forms: (n + 1) * (n - 1) becomes n*n - 1. What is no
// polynomial, such as min(n, 8), becomes a symbol of that name.

#include "ridge/Model/Cost/Count.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

// Past these sizes a formula helps nobody, and could grow without bound.
static constexpr size_t kMaxTerms = 64;
static constexpr size_t kMaxDegree = 32;
static constexpr size_t kMaxNameLength = 400;

static Count tooLarge() {
  return Count::unknown("the count does not fit 63 bits");
}
static Count tooLong() {
  return Count::unknown("the formula for a dynamic size is too long");
}

namespace {
struct Symbol {
  std::string name;
  uint64_t loops;
};
/// Symbols, sorted by name. Empty for the constant term.
using Monomial = SmallVector<std::shared_ptr<const Symbol>, 2>;
struct Term {
  Monomial monomial;
  int64_t coefficient;
};
} // namespace

static bool byName(const Monomial::value_type &a,
                   const Monomial::value_type &b) {
  return a != b && a->name < b->name;
}

/// The order of terms in a formula: by falling degree, then by name.
static bool precedes(const Monomial &a, const Monomial &b) {
  if (a.size() != b.size())
    return a.size() > b.size();
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(),
                                      byName);
}

struct Count::Symbolic {
  SmallVector<Term, 1> terms;
  std::string reason;

  /// Returns false on overflow.
  bool add(const Monomial &monomial, int64_t coefficient) {
    Term *term = partition_point(terms, [&](const Term &other) {
      return precedes(other.monomial, monomial);
    });
    if (term == terms.end() || precedes(monomial, term->monomial)) {
      if (coefficient)
        terms.insert(term, {monomial, coefficient});
      return true;
    }
    if (AddOverflow(term->coefficient, coefficient, term->coefficient))
      return false;
    if (term->coefficient == 0)
      terms.erase(term);
    return true;
  }
};

Count Count::normalize(Symbolic polynomial) {
  auto &terms = polynomial.terms;
  if (terms.empty())
    return 0;
  if (terms.size() == 1 && terms[0].monomial.empty())
    return terms[0].coefficient;
  if (terms.size() > kMaxTerms)
    return tooLong();
  Count count;
  count.rest = std::make_shared<Symbolic>(std::move(polynomial));
  return count;
}

const Count::Symbolic &Count::expand(Symbolic &storage) const {
  if (rest)
    return *rest;
  storage.add({}, number);
  return storage;
}

Count Count::symbol(StringRef name, uint64_t loops) {
  if (name.size() > kMaxNameLength)
    return tooLong();
  Symbolic polynomial;
  polynomial.add({std::make_shared<Symbol>(Symbol{name.str(), loops})}, 1);
  return normalize(std::move(polynomial));
}

Count Count::unknown(StringRef reason) {
  Count count;
  count.rest = std::make_shared<Symbolic>(Symbolic{{}, reason.str()});
  return count;
}

Count Count::fromReal(double value) {
  return std::abs(value) < 0x1p63 ? Count(value) : tooLarge();
}

StringRef Count::reason() const { return rest ? rest->reason : StringRef(); }

StringRef Count::symbolName() const {
  if (!rest || rest->terms.size() != 1)
    return {};
  const auto &[monomial, coefficient] = *rest->terms.begin();
  return coefficient == 1 && monomial.size() == 1 ? monomial[0]->name
                                                  : StringRef();
}

uint64_t Count::loops() const {
  uint64_t loops = 0;
  if (rest)
    for (const auto &term : rest->terms)
      for (const auto &factor : term.monomial)
        loops |= factor->loops;
  return loops;
}

std::string Count::str() const {
  if (!rest)
    return std::to_string(number);
  if (isUnknown())
    return "?";
  std::string text;
  for (const auto &[monomial, coefficient] : rest->terms) {
    if (!text.empty())
      text += coefficient < 0 ? " - " : " + ";
    else if (coefficient < 0)
      text += "-";
    uint64_t magnitude = AbsoluteValue(coefficient);
    std::string term =
        magnitude != 1 || monomial.empty() ? std::to_string(magnitude) : "";
    for (const auto &factor : monomial)
      term += (term.empty() ? "" : "*") + factor->name;
    text += term;
  }
  return text;
}

std::optional<Count::Interval> Count::interval(
    function_ref<std::optional<Interval>(StringRef)> rangeOf) const {
  if (!rest)
    return Interval(number, number);
  if (isUnknown())
    return std::nullopt;
  Count least, greatest;
  for (const auto &[monomial, coefficient] : rest->terms) {
    std::optional<Interval> range =
        monomial.empty() ? Interval(1, 1) : rangeOf(monomial[0]->name);
    if (!range || monomial.size() > 1)
      return std::nullopt;
    if (coefficient < 0)
      std::swap(range->first, range->second);
    least += Count(coefficient) * range->first;
    greatest += Count(coefficient) * range->second;
  }
  if (!least.isNumber() || !greatest.isNumber())
    return std::nullopt;
  return Interval(*least, *greatest);
}

Count Count::add(const Count &a, const Count &b) {
  if (a.isUnknown() || b.is(0))
    return a;
  if (b.isUnknown() || a.is(0))
    return b;
  Symbolic left, right, sum = a.expand(left);
  for (const auto &[monomial, coefficient] : b.expand(right).terms)
    if (!sum.add(monomial, coefficient))
      return tooLarge();
  return normalize(std::move(sum));
}

Count Count::multiply(const Count &a, const Count &b) {
  if (a.is(0) || b.is(0))
    return 0;
  if (a.isUnknown() || b.is(1))
    return a;
  if (b.isUnknown() || a.is(1))
    return b;
  Symbolic left, right, product;
  const Symbolic &factors = b.expand(right);
  for (const Term &x : a.expand(left).terms)
    for (const Term &y : factors.terms) {
      Monomial monomial = x.monomial;
      append_range(monomial, y.monomial);
      if (monomial.size() > kMaxDegree)
        return tooLong();
      sort(monomial, byName);
      int64_t coefficient;
      if (MulOverflow(x.coefficient, y.coefficient, coefficient) ||
          !product.add(monomial, coefficient))
        return tooLarge();
    }
  return normalize(std::move(product));
}

static Count opaque(StringRef function, const Count &a, const Count &b) {
  if (a.isUnknown() || b.isUnknown())
    return a.isUnknown() ? a : b;
  return Count::symbol((function + "(" + a.str() + ", " + b.str() + ")").str(),
                       a.loops() | b.loops());
}

Count Count::divide(const Count &a, const Count &b, bool roundUp) {
  if (b.is(0))
    return unknown("a size is divided by zero");
  if (b.isNumber() && *b < 0)
    return divide(a * -1, b * -1, roundUp);
  auto divideNumber = [&](int64_t dividend) {
    return roundUp ? divideCeilSigned(dividend, *b)
                   : divideFloorSigned(dividend, *b);
  };
  if (a.isNumber() && b.isNumber())
    return divideNumber(*a);
  auto isDivisible = [&](const auto &term) {
    return term.monomial.empty() || term.coefficient % *b == 0;
  };
  if (!b.isNumber() || a.isUnknown() || !all_of(a.rest->terms, isDivisible))
    return opaque(roundUp ? "ceildiv" : "floordiv", a, b);
  Symbolic quotient;
  for (const auto &[monomial, coefficient] : a.rest->terms)
    quotient.add(monomial, divideNumber(coefficient));
  return normalize(std::move(quotient));
}

Count Count::floorDiv(const Count &a, const Count &b) {
  return divide(a, b, /*roundUp=*/false);
}

Count Count::ceilDiv(const Count &a, const Count &b) {
  return divide(a, b, /*roundUp=*/true);
}

Count Count::min(const Count &a, const Count &b) {
  Count difference = a - b;
  return !difference.isNumber() ? opaque("min", a, b) : *difference < 0 ? a : b;
}

Count Count::max(const Count &a, const Count &b) {
  Count difference = a - b;
  return !difference.isNumber() ? opaque("max", a, b) : *difference > 0 ? a : b;
}

Count Count::product(ArrayRef<Count> factors) {
  Count result = 1;
  for (const Count &factor : factors)
    result *= factor;
  return result;
}
