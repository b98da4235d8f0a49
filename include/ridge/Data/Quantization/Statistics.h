// What calibration has measured of a model, and the file that holds it.

#ifndef RIDGE_DATA_QUANTIZATION_STATISTICS_H
#define RIDGE_DATA_QUANTIZATION_STATISTICS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <map>
#include <optional>
#include <vector>

namespace ridge::quantization {

/// The version of the file that this release writes, and the newest it reads.
constexpr int64_t kStatisticsFormat = 1;
/// The products of a deeper input would take over 40 MB, and are left out.
constexpr int64_t kMaxCorrelatedDepth = 4608;

/// Second moments of the rows x that an op multiplies by its weights. Each is a
/// sum over the rows.
struct InputMoments {
  /// x[i] * x[i], for each step of the depth.
  std::vector<float> squares;
  /// x[i] * x[j] for i < j, row by row. Empty if they were not collected.
  std::vector<float> products;
  /// The largest of a row's squares.
  float peak = 0;
  /// How many rows were not all zero.
  float rows = 0;

  int64_t depth() const { return squares.size(); }
};

/// A *sensitivity* is the model's error over the relative noise in the weights
/// that caused it. It is unset if it was not measured.
struct WeightStatistics {
  /// Indices of the inputs of the products that read these weights.
  std::vector<uint64_t> inputs;
  /// To noise in what products read of them, and in what lookups read.
  std::optional<double> productSensitivity, lookupSensitivity;
};

struct Statistics {
  /// The error names the file, and says what is wrong with it.
  static llvm::Expected<Statistics> read(llvm::StringRef path);
  static llvm::Expected<Statistics> parse(llvm::StringRef bytes);
  /// Writes the file completely or not at all.
  llvm::Error write(llvm::StringRef path) const;

  std::vector<InputMoments> inputs;
  /// By the fingerprint of a matrix of weights.
  std::map<std::string, WeightStatistics> weights;
};

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_STATISTICS_H
