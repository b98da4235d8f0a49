// The user's quality policy, and the choice of a precision under it.
//
// Each candidate that is faster and within the error limit gets a score: a
// weighted mean of its quality and of the share of time that it saves. With a
// limit of 2% and equal weights, one with an error of 0.5% that saves 60%
// scores (0.75 + 0.6) / 2, and beats the original's (1 + 0) / 2.
//
// With an error budget for a whole function, squared errors add up, and
// choosing one candidate for each op is a multiple-choice knapsack problem.

#include "ridge/Model/Quantization/Choice.h"

#include <cmath>

using namespace llvm;
using namespace ridge::quantization;

Error QualityPolicy::verify() const {
  if (!std::isfinite(maxError) || maxError < 0)
    return createStringError(
        "max-error must be a finite number that is not negative, not %g",
        maxError);
  if (std::isnan(qualityWeight) || qualityWeight < 0 || qualityWeight > 1)
    return createStringError("quality-weight must be from 0 to 1, not %g",
                             qualityWeight);
  if (!std::isfinite(errorBudget) || errorBudget < 0)
    return createStringError(
        "error-budget must be a finite number that is not negative, not %g",
        errorBudget);
  if (maxModelError && (!std::isfinite(*maxModelError) || *maxModelError < 0))
    return createStringError(
        "max-model-error must be a finite number that is not negative, not %g",
        *maxModelError);
  if (maxModelError && errorBudget)
    return createStringError("max-model-error and error-budget both limit the "
                             "whole function; give one of them");
  return Error::success();
}

bool QualityPolicy::admits(Bound bound, const Tradeoff &candidate,
                           const Tradeoff &original) const {
  bool helps =
      bound == Bound::Memory ||
      (bound == Bound::Compute && narrowCompute && candidate.narrowsArithmetic);
  return helps && candidate.seconds < original.seconds &&
         candidate.error <= maxError;
}

double QualityPolicy::score(const Tradeoff &candidate,
                            const Tradeoff &original) const {
  double quality = candidate.error ? 1 - candidate.error / maxError : 1;
  double speed =
      original.seconds ? 1 - candidate.seconds / original.seconds : 0;
  return qualityWeight * quality + (1 - qualityWeight) * speed;
}

std::vector<size_t> ridge::quantization::rank(Bound bound,
                                              const QualityPolicy &policy,
                                              ArrayRef<Tradeoff> candidates) {
  std::vector<size_t> order = {0};
  for (size_t i = 1; i < candidates.size(); ++i)
    if (policy.admits(bound, candidates[i], candidates[0]))
      order.push_back(i);
  auto key = [&](size_t i) {
    return std::tuple(-policy.score(candidates[i], candidates[0]),
                      candidates[i].error, candidates[i].seconds, i);
  };
  sort(order, [&](size_t a, size_t b) { return key(a) < key(b); });
  return order;
}

namespace {
/// The picks for the first few menus, as a link to those for one menu fewer.
struct Spending {
  double squaredError, seconds;
  size_t previous, pick;
};
} // namespace

// A knapsack by dynamic programming over the spendings that no other beats on
// both counts. Of those within one step of the budget, the fastest is kept.
static constexpr double kBudgetSteps = 4096;

std::vector<size_t>
ridge::quantization::spendBudget(ArrayRef<std::vector<Tradeoff>> menus,
                                 double squaredBudget) {
  squaredBudget = std::max(squaredBudget, 0.0);
  auto stepOf = [&](const Spending &spending) {
    return spending.squaredError
               ? std::ceil(spending.squaredError / squaredBudget * kBudgetSteps)
               : 0;
  };
  std::vector<std::vector<Spending>> fronts = {{{0, 0, 0, 0}}};
  for (const std::vector<Tradeoff> &menu : menus) {
    std::vector<Spending> all, front;
    for (auto [previous, before] : enumerate(fronts.back()))
      for (auto [pick, entry] : enumerate(menu))
        if (double spent = before.squaredError + entry.error * entry.error;
            spent <= squaredBudget)
          all.push_back(
              {spent, before.seconds + entry.seconds, previous, pick});
    stable_sort(all, [](const Spending &a, const Spending &b) {
      return a.squaredError < b.squaredError;
    });
    for (const Spending &spending : all) {
      if (!front.empty() && spending.seconds >= front.back().seconds)
        continue;
      if (!front.empty() && stepOf(spending) == stepOf(front.back()))
        front.pop_back();
      front.push_back(spending);
    }
    fronts.push_back(std::move(front));
  }
  std::vector<size_t> picks(menus.size());
  size_t at = fronts.back().size() - 1;
  for (size_t menu = menus.size(); menu-- > 0;) {
    picks[menu] = fronts[menu + 1][at].pick;
    at = fronts[menu + 1][at].previous;
  }
  return picks;
}
