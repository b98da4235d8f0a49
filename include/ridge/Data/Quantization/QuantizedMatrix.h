// A matrix of weights in a narrow format, as the IR stores it.

#ifndef RIDGE_DATA_QUANTIZATION_QUANTIZEDMATRIX_H
#define RIDGE_DATA_QUANTIZATION_QUANTIZEDMATRIX_H

#include "ridge/Data/Quantization/Formats.h"

#include <vector>

namespace ridge::quantization {

/// One of the arrays that a quantized matrix is stored in.
struct Part {
  enum Kind { Plane, Scales, Zeros } kind;
  /// Of one entry.
  int bits;
  int64_t channelBytes;
};

/// The planes, then the scales and the zero points if the layout has them. Each
/// is stored channel by channel, with the first entry in the lowest bits. Codes
/// are unsigned, except that a plane of whole bytes holds `code - 128`.
llvm::SmallVector<Part, 4> getParts(const WeightLayout &layout, int64_t depth);

class QuantizedMatrix {
public:
  QuantizedMatrix(const WeightFormat &format, int64_t channels, int64_t depth);

  /// Stores the finite `weights` of a channel, which are padded with zeros to
  /// the layout's depth, and writes what they became to `restored`. Different
  /// channels may be set at the same time.
  void setChannel(int64_t channel, llvm::ArrayRef<float> weights,
                  llvm::MutableArrayRef<float> restored);
  /// For an integer layout: the grid of each group of such a channel. If there
  /// is an `importance` for each weight, its error counts by that.
  std::vector<Grid> fitGrids(llvm::ArrayRef<float> weights,
                             llvm::ArrayRef<float> importance = {}) const;
  /// Stores a channel on those `grids`. `restored` may be the weights.
  void setChannel(int64_t channel, llvm::ArrayRef<float> weights,
                  llvm::ArrayRef<Grid> grids,
                  llvm::MutableArrayRef<float> restored);

  const WeightFormat &format;
  const int64_t channels, depth;
  const llvm::SmallVector<Part, 4> parts;
  /// The bytes of each part.
  llvm::SmallVector<std::vector<char>, 4> data;
};

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_QUANTIZEDMATRIX_H
