// How many bits a weight format stores, and where.

#include "ridge/Model/Quantization/WeightLayout.h"

#include "llvm/Support/MathExtras.h"

using namespace ridge::quantization;

llvm::SmallVector<int, 2> WeightLayout::planeBits() const {
  llvm::SmallVector<int, 2> widths;
  for (int width = 16; width; width /= 2)
    if (bits & width)
      widths.push_back(width);
  return widths;
}

int64_t WeightLayout::groupDepth(int64_t depth) const {
  return groupSize ? groupSize : llvm::alignTo(depth, kBlockDepth);
}

int64_t WeightLayout::numGroups(int64_t depth) const {
  return llvm::divideCeil(depth, groupDepth(depth));
}

int64_t WeightLayout::paddedDepth(int64_t depth) const {
  return numGroups(depth) * groupDepth(depth);
}

int64_t WeightLayout::channelBytes(int64_t depth) const {
  return paddedDepth(depth) / 8 * bits + numGroups(depth) * headerBytes();
}
