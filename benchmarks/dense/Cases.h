// The ops that the dense benchmarks time, as MLIR text.

#ifndef RIDGE_BENCHMARKS_DENSE_CASES_H
#define RIDGE_BENCHMARKS_DENSE_CASES_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace ridge::bench {

struct Matmul {
  int m, n, k;
  /// Whether the right operand is stored as N x K, like a linear layer's
  /// weights.
  bool isTransposed = false;

  std::string getName() const;
  double getFlops() const { return 2.0 * m * n * k; }
  std::string getSource(bool hasConstantWeights) const;
};

/// A square convolution of one image, with "same" padding and constant weights.
struct Conv {
  int channels, filters, size, window, stride;
  bool isDepthwise = false;

  std::string getName() const;
  int getOutputSize() const { return (size - 1) / stride + 1; }
  std::string getSource(bool isChannelsLast) const;
};

/// An op whose time is all memory traffic.
struct Streaming {
  std::string name;
  double bytesRead, bytesWritten;
  std::string source;
};

llvm::ArrayRef<Matmul> getMatmuls();
/// Every distinct convolution of ResNet-50 and MobileNetV2.
llvm::ArrayRef<Conv> getConvs();
/// On f32 matrices of `rows` by `columns`.
std::vector<Streaming> getStreamingOps(int rows, int columns);

} // namespace ridge::bench

#endif // RIDGE_BENCHMARKS_DENSE_CASES_H
