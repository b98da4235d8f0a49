// Fits the predictors of the levels to measured kernels.
//
// The loss is the squared logarithm of predicted over measured time, so that
// being twice too slow and twice too fast count alike. A prior pulls each
// coefficient towards its default. The time is not linear in them, since the
// core and memory overlap, so this is a coordinate descent in multiplicative
// steps. If kernels that scatter their writes all measure 3 times slower than
// predicted, the cost of a scattered write grows and the others hardly move.

#include "ridge/Model/Sparse/CostFit.h"

#include <cmath>
#include <set>

using namespace ridge;

// Doubling a coefficient must be worth as much as an error of 15% in a sample.
static constexpr double kPriorWeight = 0.04;

static double squaredLog(double ratio) { return std::pow(std::log(ratio), 2); }

/// Scales `coefficient` up or down by `step` for as long as the loss falls.
static void improve(double &coefficient, double prior, double step,
                    llvm::function_ref<double()> sampleLoss) {
  auto loss = [&] {
    return sampleLoss() + kPriorWeight * squaredLog(coefficient / prior);
  };
  double best = loss();
  for (double factor : {step, 1 / step}) {
    while (true) {
      double previous = coefficient;
      coefficient *= factor;
      double next = loss();
      if (!(next < best)) {
        coefficient = previous;
        break;
      }
      best = next;
    }
  }
}

SparseCoefficients ridge::fitPredictors(llvm::ArrayRef<TimedKernel> samples) {
  std::set<std::pair<KernelKind, LevelKind>> sampled;
  for (const TimedKernel &sample : samples)
    for (const LevelTerm &term : sample.cost.terms)
      sampled.emplace(
          sample.cost.kernel.kind,
          getLevelModel(term.kind).sharesCostsWith().value_or(term.kind));

  const LevelPredictors defaults;
  LevelPredictors fitted;
  // Coordinate descent, with steps that shrink from 50% to under 1%.
  for (double step = 1.5; step > 1.005; step = std::pow(step, 0.85)) {
    for (const auto &predictor : sampled) {
      auto [kernel, level] = predictor;
      auto sampleLoss = [&] {
        double loss = 0;
        for (const TimedKernel &sample : samples)
          if (sample.cost.kernel.kind == predictor.first)
            loss += squaredLog(sample.cost.predict(fitted) /
                               sample.measuredSeconds);
        return loss;
      };
      for (unsigned feature = 0; feature < kNumFeatures; ++feature)
        if (double prior = defaults.get(kernel, level).values[feature])
          improve(fitted.get(kernel, level).values[feature], prior, step,
                  sampleLoss);
    }
  }

  SparseCoefficients coefficients;
  for (auto [kernel, level] : sampled) {
    const auto &values = fitted.get(kernel, level).values;
    coefficients[LevelPredictors::name(kernel, level)] = {values.begin(),
                                                          values.end()};
  }
  return coefficients;
}
