// Reads a constant's weights, quantizes them and measures the error.

#ifndef RIDGE_ANALYSIS_QUANTIZATION_WEIGHTREADER_H
#define RIDGE_ANALYSIS_QUANTIZATION_WEIGHTREADER_H

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/Data/Quantization/Compensation.h"
#include "ridge/Data/Quantization/Quality.h"
#include "ridge/Data/Quantization/QuantizedMatrix.h"

namespace ridge::quantization {

struct Trial {
  std::shared_ptr<const QuantizedMatrix> weights;
  /// One for each set of samples.
  llvm::SmallVector<ErrorSums, 1> errors;
  /// In place of those, for weights that were rounded by their statistics.
  CalibratedSums calibrated;
};

class WeightReader {
public:
  /// `matrix` must have data.
  explicit WeightReader(const WeightMatrix &matrix);

  /// False if a weight is NaN or infinite, or is outside the range of f32.
  bool isFinite() const;

  /// Quantizes `count` evenly spaced channels. A null entry of `samples` stands
  /// for standard normal inputs. The result does not depend on threading.
  Trial quantize(const WeightFormat &format, int64_t count,
                 llvm::ArrayRef<const Samples *> samples) const;
  /// The same, with the rounding and the errors that `compensation` gives.
  Trial compensate(const WeightFormat &format, int64_t count,
                   const Compensation &compensation) const;

  /// See quantization::drownsSteadyInput. Looks at a few evenly spaced
  /// channels.
  bool drownsSteadyInput(const WeightFormat &format) const;

private:
  /// Writes each of `channels` to a row of `rows`, `stride` floats apart.
  void read(llvm::ArrayRef<int64_t> channels, float *rows,
            int64_t stride) const;

  mlir::Type elementType;
  std::vector<char> scratch;
  llvm::ArrayRef<char> bytes;
  std::vector<int64_t> channelOffsets, depthOffsets;
};

} // namespace ridge::quantization

#endif // RIDGE_ANALYSIS_QUANTIZATION_WEIGHTREADER_H
