// Measures what narrow weights and activations do to an op's result.

#ifndef RIDGE_DATA_QUANTIZATION_QUALITY_H
#define RIDGE_DATA_QUANTIZATION_QUALITY_H

#include "ridge/Support/Deprecated.h"

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace ridge::quantization {

/// Rows of sample activations, as they are and as a kernel rounds them to int8.
class Samples {
public:
  /// Keeps evenly spaced rows of `values`, as many as are worth their time.
  Samples(llvm::ArrayRef<float> values, int64_t depth);

  /// Each row is padded with zeros to whole blocks.
  std::vector<std::vector<float>> exact, rounded;
};

/// Sums of squares over the channels of one op's result.
class ErrorSums {
public:
  /// Adds a channel, padded to whole blocks. With no samples, the inputs are
  /// standard normal, for which the sums are known in closed form.
  void addChannel(llvm::ArrayRef<float> weights, llvm::ArrayRef<float> restored,
                  const Samples *samples);
  void add(const ErrorSums &other);

  /// Relative RMS error of the result. Infinite if a weight overflowed.
  double error(bool roundsActivations) const;

private:
  double signal = 0, noise = 0, noiseIfRounded = 0;
};

/// Whether rounding drowns the differences between channels on an input that
/// they all weigh almost alike. Training leaves such weights where an input is
/// far larger than the rest, so that no error over normal inputs shows the
/// harm. Both arrays hold whole channels of `depth`.
bool drownsSteadyInput(llvm::ArrayRef<float> weights,
                       llvm::ArrayRef<float> restored, size_t depth);

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_QUALITY_H
