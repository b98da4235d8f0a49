// Fast conversions between f32 and the two 16-bit float types.

#ifndef RIDGE_DATA_QUANTIZATION_NARROWFLOATS_H
#define RIDGE_DATA_QUANTIZATION_NARROWFLOATS_H

#include "ridge/Support/Deprecated.h"

#include "llvm/ADT/bit.h"

#include <cmath>
#include <cstdint>

namespace ridge::quantization {

inline float fromBFloat(uint16_t bits) {
  return llvm::bit_cast<float>(uint32_t(bits) << 16);
}

/// Rounds a number that is not NaN to nearest, ties to even.
inline uint16_t toBFloat(float value) {
  auto bits = llvm::bit_cast<uint32_t>(value);
  return (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

inline float fromHalf(uint16_t bits) {
  uint32_t rest = bits & 0x7fff;
  float magnitude =
      rest < 0x400
          ? float(rest) * 0x1p-24F
          : llvm::bit_cast<float>(rest >= 0x7c00 ? rest << 13 | 0x7f800000
                                                 : (rest << 13) + (112 << 23));
  return llvm::bit_cast<float>(llvm::bit_cast<uint32_t>(magnitude) |
                               uint32_t(bits & 0x8000) << 16);
}

/// Rounds a number that is not NaN to nearest, ties to even.
inline uint16_t toHalf(float value) {
  uint32_t sign = llvm::bit_cast<uint32_t>(value) >> 16 & 0x8000;
  float magnitude = std::fabs(value);
  if (magnitude >= 65520)
    return sign | 0x7c00;
  // Next to 0.5, an f32 has the spacing of a subnormal f16.
  if (magnitude < 0x1p-14F)
    return sign | (llvm::bit_cast<uint32_t>(magnitude + 0.5F) & 0x7ff);
  uint32_t bits = llvm::bit_cast<uint32_t>(magnitude) - (112 << 23);
  return sign | (bits + 0xfff + (bits >> 13 & 1)) >> 13;
}

/// Rounds to the nearest integer, ties to even, for magnitudes below 2^22.
inline float roundSmall(float value) { return (value + 0x1.8p23F) - 0x1.8p23F; }

} // namespace ridge::quantization

#endif // RIDGE_DATA_QUANTIZATION_NARROWFLOATS_H
