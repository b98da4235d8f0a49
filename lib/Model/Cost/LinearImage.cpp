// Counts the distinct values of an integer linear map over a box.
//
// Iterations can touch the same element: for i < 4 and k < 3, `i + k` has 12
// points and 6 values. Variables are removed one at a time, by two rules:
//
// - One that the subscripts determine multiplies the count, as i in `4 * i +
//   k`.
// - One that continues another without a gap merges into it, as in `i + k`.
//
// If the rest overlap along just one direction, the null space of their map,
// then each value is counted at the first point of its line.

#include "ridge/Model/Cost/LinearImage.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;
using namespace ridge;

using Variables = SmallVector<LinearVariable>;
using Row = SmallVector<int64_t, 6>;

// Below this, the product of two coefficients cannot overflow.
static constexpr int64_t kMaxCoefficient = int64_t(1) << 30;

static bool isSmall(ArrayRef<int64_t> numbers) {
  return all_of(numbers, [](int64_t number) {
    return number < kMaxCoefficient && number > -kMaxCoefficient;
  });
}

/// True if some subscript gives the value of `variable` away: its steps there
/// are longer than the span of all other variables together.
static bool isDetermined(const LinearVariable &variable, const Variables &all) {
  for (auto [row, step] : enumerate(variable.coefficients)) {
    Count span;
    for (const LinearVariable &other : all)
      if (&other != &variable)
        span += (other.extent - 1) * std::abs(other.coefficients[row]);
    if (span.isNumber() && std::abs(step) > *span)
      return true;
  }
  return false;
}

/// Folds `coarse` into `fine` if it steps along the same line and leaves no
/// gap.
static bool absorb(LinearVariable &fine, const LinearVariable &coarse) {
  auto *pivot = find_if(fine.coefficients, [](int64_t c) { return c != 0; });
  int64_t ratio =
      coarse.coefficients[pivot - fine.coefficients.begin()] / *pivot;
  for (auto [a, b] : zip(fine.coefficients, coarse.coefficients))
    if (a * ratio != b)
      return false;
  if (fine.extent.isNumber() && std::abs(ratio) > *fine.extent)
    return false;
  fine.extent += (coarse.extent - 1) * std::abs(ratio);
  return true;
}

/// Removes one variable if a rule allows it, multiplying `factor` by its share.
static bool eliminateOne(Variables &variables, Count &factor) {
  for (LinearVariable &variable : variables) {
    bool determined = isDetermined(variable, variables);
    if (determined)
      factor *= variable.extent;
    if (determined || any_of(variables, [&](LinearVariable &other) {
          return &other != &variable && absorb(other, variable);
        })) {
      variables.erase(&variable);
      return true;
    }
  }
  return false;
}

static void divideByGcd(Row &row) {
  int64_t divisor = 0;
  for (int64_t number : row)
    divisor = std::gcd(divisor, number);
  for (int64_t &number : row)
    number /= std::max<int64_t>(divisor, 1);
}

/// A basis of the steps that change no subscript, each in lowest terms.
static std::optional<SmallVector<Row>> kernelOf(const Variables &variables) {
  // Each row is a variable's coefficients, then the combination that it is.
  size_t subscripts = variables.front().coefficients.size();
  SmallVector<Row> rows;
  for (auto [index, variable] : enumerate(variables)) {
    rows.push_back(variable.coefficients);
    rows.back().resize(subscripts + variables.size());
    rows.back()[subscripts + index] = 1;
  }
  for (size_t column = 0; column < subscripts; ++column) {
    auto *found = find_if(rows, [&](const Row &row) { return row[column]; });
    if (found == rows.end())
      continue;
    Row pivot = *found;
    rows.erase(found);
    for (Row &row : rows) {
      int64_t scale = row[column];
      for (auto [number, subtrahend] : zip(row, pivot))
        number = number * pivot[column] - subtrahend * scale;
      divideByGcd(row);
      if (!isSmall(row))
        return std::nullopt;
    }
  }
  for (Row &row : rows)
    row.erase(row.begin(), row.begin() + subscripts);
  return rows;
}

std::optional<Count> ridge::countLinearImage(Variables variables) {
  erase_if(variables, [](const LinearVariable &variable) {
    return variable.extent.is(1) ||
           all_of(variable.coefficients, [](int64_t c) { return c == 0; });
  });
  for (const LinearVariable &variable : variables)
    if (!isSmall(variable.coefficients))
      return std::nullopt;
  Count factor = 1;
  while (eliminateOne(variables, factor)) {
  }
  if (variables.empty())
    return factor;

  std::optional<SmallVector<Row>> kernel = kernelOf(variables);
  if (!kernel || kernel->size() > 1)
    return std::nullopt;
  // Points with one image lie in a row, a kernel step apart. So each image is
  // counted once by the points that have no predecessor in the box.
  Count points = 1, withPredecessor = !kernel->empty();
  for (auto [index, variable] : enumerate(variables)) {
    points *= variable.extent;
    if (kernel->empty())
      continue;
    Count overlap = variable.extent - std::abs(kernel->front()[index]);
    withPredecessor *= overlap.isNumber() ? Count::max(overlap, 0) : overlap;
  }
  return factor * (points - withPredecessor);
}
