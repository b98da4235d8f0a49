// The user's quality policy, and the choice of a precision under it.

#ifndef RIDGE_MODEL_QUANTIZATION_CHOICE_H
#define RIDGE_MODEL_QUANTIZATION_CHOICE_H

#include "ridge/Support/Deprecated.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace ridge::quantization {

/// What limits an op, from the diagnosis.
enum class Bound { Unknown, Memory, Compute };

/// One way to run an op. The first of a list is the original, with no error.
struct Tradeoff {
  /// Relative RMS error of the result.
  double error = 0;
  double seconds = 0;
  /// Whether it multiplies in a narrower type, besides reading fewer bytes.
  bool narrowsArithmetic = false;
};

struct QualityPolicy {
  double maxError = 0.05;
  double qualityWeight = 0.6;
  /// Limit on the root of the summed squares of a function's errors; 0 is none.
  double errorBudget = 0;
  /// Whether compute-bound ops may use narrower arithmetic.
  bool narrowCompute = false;
  /// Limit on the error of a function's results, as sensitivities predict it.
  std::optional<double> maxModelError;

  /// Names the option that is out of range.
  llvm::Error verify() const;
  /// Whether `candidate` attacks the bound, is faster and is within the limit.
  bool admits(Bound bound, const Tradeoff &candidate,
              const Tradeoff &original) const;
  double score(const Tradeoff &candidate, const Tradeoff &original) const;
};

/// The original and the admitted candidates, as indices, best score first.
std::vector<size_t> rank(Bound bound, const QualityPolicy &policy,
                         llvm::ArrayRef<Tradeoff> candidates);

/// Picks one entry of each menu, so as to save the most time while the squared
/// errors sum to at most `squaredBudget`. Each menu starts with its original.
std::vector<size_t> spendBudget(llvm::ArrayRef<std::vector<Tradeoff>> menus,
                                double squaredBudget);

} // namespace ridge::quantization

#endif // RIDGE_MODEL_QUANTIZATION_CHOICE_H
