// Measures the errors of a decision's candidates, and makes the chosen weights.

#ifndef RIDGE_LIB_PLANNING_PRECISION_ERRORS_H
#define RIDGE_LIB_PLANNING_PRECISION_ERRORS_H

#include "ridge/Planning/Precision/PrecisionPlan.h"

namespace ridge::quantization {

/// Whether `matrix` is a `sparse<...>` constant that is not made dense just to
/// compare formats.
bool isTooLargeToExpand(const WeightMatrix &matrix);

class ErrorMeter {
public:
  /// `statistics` may be null.
  explicit ErrorMeter(const Statistics *statistics) : statistics(statistics) {}

  /// Gives every candidate a first error. False if the weights are not finite.
  bool screen(Decision &decision);
  /// Makes the weights that `decision` chose, and measures their whole error.
  /// Returns whether that was needed.
  bool materialize(Decision &decision);

private:
  Trial measure(Decision &decision, const WeightReader &reader,
                const WeightFormat &format, int64_t count,
                Candidate::Basis basis);
  void findStatistics(Decision &decision) const;
  const Compensation &getCompensation(const Decision &decision);

  const Statistics *statistics;
  /// By depth.
  std::map<int64_t, WeightMatrix> nominalWeights;
  /// Of those, by depth and format.
  std::map<std::pair<int64_t, const WeightFormat *>, ErrorSums> nominalErrors;
  /// By the inputs that they are for, and the depth.
  std::map<std::pair<std::vector<uint64_t>, int64_t>, Compensation>
      compensations;
};

} // namespace ridge::quantization

#endif // RIDGE_LIB_PLANNING_PRECISION_ERRORS_H
