// An exact integer that may depend on named sizes, and never wraps.

#include "ridge/Model/Cost/Count.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

#include <map>
#include <vector>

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

struct Count::Symbolic {
  /// Sorted symbols, each with its loops. Empty for the constant term.
  using Monomial = std::vector<std::pair<std::string, uint64_t>>;
  std::map<Monomial, int64_t> terms;
  std::string reason;

  /// Returns false on overflow.
  bool add(const Monomial &monomial, int64_t coefficient) {
    int64_t &sum = terms[monomial];
    if (AddOverflow(sum, coefficient, sum))
      return false;
    if (sum == 0)
      terms.erase(monomial);
    return true;
  }
};

Count Count::normalize(Symbolic polynomial) {
  auto &terms = polynomial.terms;
  if (terms.empty())
    return 0;
  if (terms.size() == 1 && terms.begin()->first.empty())
    return terms.begin()->second;
  if (terms.size() > kMaxTerms)
    return tooLong();
  Count count;
  count.rest = std::make_shared<Symbolic>(std::move(polynomial));
  return count;
}

Count::Symbolic Count::expand() const {
  if (rest)
    return *rest;
  Symbolic polynomial;
  polynomial.add({}, number);
  return polynomial;
}

Count Count::symbol(StringRef name, uint64_t loops) {
  if (name.size() > kMaxNameLength)
    return tooLong();
  Symbolic polynomial;
  polynomial.add({{name.str(), loops}}, 1);
  return normalize(std::move(polynomial));
}

Count Count::unknown(StringRef reason) {
  Count count;
  count.rest = std::make_shared<Symbolic>(Symbolic{{}, reason.str()});
  return count;
}

StringRef Count::reason() const { return rest ? rest->reason : StringRef(); }

StringRef Count::symbolName() const {
  if (!rest || rest->terms.size() != 1)
    return {};
  const auto &[monomial, coefficient] = *rest->terms.begin();
  return coefficient == 1 && monomial.size() == 1 ? monomial[0].first
                                                  : StringRef();
}

uint64_t Count::loops() const {
  uint64_t loops = 0;
  if (rest)
    for (const auto &term : rest->terms)
      for (const auto &factor : term.first)
        loops |= factor.second;
  return loops;
}

std::string Count::str() const {
  if (!rest)
    return std::to_string(number);
  if (isUnknown())
    return "?";
  std::vector<std::pair<Symbolic::Monomial, int64_t>> terms(rest->terms.begin(),
                                                            rest->terms.end());
  stable_sort(terms, [](const auto &a, const auto &b) {
    return a.first.size() > b.first.size();
  });
  std::string text;
  for (const auto &[monomial, coefficient] : terms) {
    if (!text.empty())
      text += coefficient < 0 ? " - " : " + ";
    else if (coefficient < 0)
      text += "-";
    uint64_t magnitude = AbsoluteValue(coefficient);
    std::string term =
        magnitude != 1 || monomial.empty() ? std::to_string(magnitude) : "";
    for (const auto &factor : monomial)
      term += (term.empty() ? "" : "*") + factor.first;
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
        monomial.empty() ? Interval(1, 1) : rangeOf(monomial[0].first);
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
  Symbolic sum = a.expand();
  for (const auto &[monomial, coefficient] : b.expand().terms)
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
  Symbolic left = a.expand(), right = b.expand(), product;
  for (const auto &x : left.terms)
    for (const auto &y : right.terms) {
      Symbolic::Monomial monomial = x.first;
      append_range(monomial, y.first);
      if (monomial.size() > kMaxDegree)
        return tooLong();
      sort(monomial);
      int64_t coefficient;
      if (MulOverflow(x.second, y.second, coefficient) ||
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
    return term.first.empty() || term.second % *b == 0;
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
