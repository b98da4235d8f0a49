// How many bits a weight format stores, and where.

#ifndef RIDGE_MODEL_QUANTIZATION_WEIGHTLAYOUT_H
#define RIDGE_MODEL_QUANTIZATION_WEIGHTLAYOUT_H

#include "ridge/Support/Deprecated.h"

#include "llvm/ADT/SmallVector.h"

#include <cstdint>

namespace ridge::quantization {

/// Weights are stored, and activations rounded, in blocks of this many steps of
/// the reduction: 32 codes of any width fill whole 32-bit words.
constexpr int64_t kBlockDepth = 32;

/// Beside weights of 16 bits, activations are rounded to codes of at most this
/// magnitude. The weights' scale then keeps every sum within 32 bits.
constexpr int64_t kLargestWordActivation = 4095;

/// A matrix of weights has one channel for each output, and a depth that is
/// summed over. An integer weight is `scale * (code - zero)`.
struct WeightLayout {
  enum Kind { Half, BFloat, Integer };

  Kind kind;
  int bits;
  /// Weights of a channel that share a scale: a multiple of kBlockDepth, or 0
  /// for all of them.
  int64_t groupSize = 0;
  /// Whether each group stores its zero. If not, that is the middle code.
  bool hasZeroPoints = false;
  /// Whether activations that are rounded share one scale over the whole depth,
  /// and not one for each block.
  bool sumsWhole = false;

  bool isInteger() const { return kind == Integer; }
  /// Whether the codes have 16 bits, as activations that are rounded then do.
  bool isWords() const { return isInteger() && bits == 16; }
  int middleCode() const { return 1 << (bits - 1); }
  /// A group's scale is a bf16, which has the range of f32; a channel's is f32.
  int scaleBytes() const { return !isInteger() ? 0 : groupSize ? 2 : 4; }
  int headerBytes() const { return scaleBytes() + hasZeroPoints; }

  /// Codes are split into planes whose widths are powers of two, low bits
  /// first: 6 bits are 4 and 2.
  llvm::SmallVector<int, 2> planeBits() const;
  /// Weights in a group; the last group is padded to as many.
  int64_t groupDepth(int64_t depth) const;
  int64_t numGroups(int64_t depth) const;
  int64_t paddedDepth(int64_t depth) const;
  /// With scales, zero points and padding.
  int64_t channelBytes(int64_t depth) const;
};

} // namespace ridge::quantization

#endif // RIDGE_MODEL_QUANTIZATION_WEIGHTLAYOUT_H
