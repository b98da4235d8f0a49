// Lays quantized weights out in the order in which a kernel reads them.

#ifndef RIDGE_DATA_QUANTIZATION_PANELS_H
#define RIDGE_DATA_QUANTIZATION_PANELS_H

#include "ridge/Data/Quantization/QuantizedMatrix.h"

namespace ridge::quantization {

/// Writes one panel: `lanes` channels, of which `count` exist, from `first` on.
/// `parts` are those of getParts, and `panel` is zeroed.
///
/// A panel is a run of groups. A group has a vector of scales, one of zero
/// points, and its blocks. A block of 16-bit floats has a vector for each step.
/// A block of integers has, for each plane of width w, w vectors of 32-bit
/// words. Steps 4q to 4q + 3 are in the four bytes of word q / (8 / w), from
/// bit w * (q % (8 / w)) of each, so that one shift and one mask unpack them
/// all.
void packPanel(const WeightLayout &layout, int64_t depth,
               llvm::ArrayRef<llvm::ArrayRef<char>> parts, int64_t first,
               int64_t count, int64_t lanes, char *panel);

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_PANELS_H
