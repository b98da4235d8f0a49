// Rounds weights so that the op's results change least on its real inputs.

#ifndef RIDGE_DATA_QUANTIZATION_COMPENSATION_H
#define RIDGE_DATA_QUANTIZATION_COMPENSATION_H

#include "ridge/Data/Quantization/QuantizedMatrix.h"
#include "ridge/Data/Quantization/Statistics.h"

namespace ridge::quantization {

/// Sums of squares over some channels of an op's results, on those inputs.
struct CalibratedSums {
  /// Of the results, and of their change.
  double signal = 0, noise = 0;
  /// What the results would have if the inputs were not correlated. It is also
  /// the noise from a relative error of 1 in each weight.
  double uncorrelatedSignal = 0;
  /// The further noise from rounding the activations to suit the format.
  double activationNoise = 0;
  /// Of the weights themselves and of their change, as a lookup reads them.
  double weights = 0, weightNoise = 0;

  void add(const CalibratedSums &other);
};

class Compensation {
public:
  /// Channels that are rounded side by side.
  static constexpr int64_t kChannels = 32;

  /// For weights of `depth` that meet all of `inputs`, which have that depth.
  /// With none, they are taken to be independent and alike.
  Compensation(llvm::ArrayRef<const InputMoments *> inputs, int64_t depth);

  /// Stores up to kChannels `rows` of finite weights as the channels of
  /// `matrix` from `first` on. Each is padded with zeros to the layout's depth.
  CalibratedSums quantize(llvm::ArrayRef<float> rows, QuantizedMatrix &matrix,
                          int64_t first) const;

private:
  using Lanes = std::array<float, kChannels>;

  void factorize(llvm::ArrayRef<const InputMoments *> inputs, double scale);
  double findShrinkage(double rows) const;
  llvm::ArrayRef<float> getFactorRow(int64_t rank) const;
  Lanes carry(llvm::ArrayRef<Lanes> values, int64_t rank) const;
  double measure(llvm::ArrayRef<Lanes> values) const;
  double countActivationNoise(llvm::ArrayRef<float> row,
                              const WeightLayout &layout) const;

  int64_t depth;
  /// The mean square of each step's input, over the mean of them all.
  std::vector<float> squares;
  /// The same for the largest input of a row.
  double peak = 0;
  /// The steps by rank, which rises with their squares.
  std::vector<int64_t> order;
  /// The rows of the Cholesky factor, by rank, each from its diagonal on. With
  /// uncorrelated inputs, only that diagonal.
  std::vector<float> factor;
};

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_COMPENSATION_H
