// Rounds weights to a format's codes and stores them.
//
// Codes are stored in *planes* of 8, 4, 2 or 1 bits, so that none straddles a
// byte. A 6-bit code has its low 4 bits in one plane and its high 2 in another.
// A channel of 64 such weights, in groups of 32, has the parts: 32 bytes of the
// first plane, 16 of the second, and two scales.

#include "ridge/Data/Quantization/QuantizedMatrix.h"

#include "ridge/Data/Quantization/NarrowFloats.h"

#include <cstring>

using namespace llvm;
using namespace ridge::quantization;

SmallVector<Part, 4> ridge::quantization::getParts(const WeightLayout &layout,
                                                   int64_t depth) {
  SmallVector<Part, 4> parts;
  for (int bits : layout.planeBits())
    parts.push_back({Part::Plane, bits, layout.paddedDepth(depth) / 8 * bits});
  int64_t groups = layout.numGroups(depth);
  if (int bytes = layout.scaleBytes())
    parts.push_back({Part::Scales, 8 * bytes, groups * bytes});
  if (layout.hasZeroPoints)
    parts.push_back({Part::Zeros, 8, groups});
  return parts;
}

QuantizedMatrix::QuantizedMatrix(const WeightFormat &format, int64_t channels,
                                 int64_t depth)
    : format(format), channels(channels), depth(depth),
      parts(getParts(format.layout, depth)) {
  for (const Part &part : parts)
    data.emplace_back(channels * part.channelBytes);
}

template <typename T>
static void store(char *array, size_t index, T value) {
  std::memcpy(array + index * sizeof(T), &value, sizeof(T));
}

static void roundToGrid(ArrayRef<float> weights, Grid grid, int bits,
                        int32_t *codes, float *restored) {
  float inverse = grid.scale ? 1 / grid.scale : 0;
  float low = -grid.zero, high = (1 << bits) - 1 - grid.zero;
  for (size_t i = 0; i < weights.size(); ++i) {
    float steps = weights[i] * inverse;
    steps = steps < low ? low : steps;
    steps = roundSmall(steps > high ? high : steps);
    codes[i] = int32_t(steps) + grid.zero;
    restored[i] = steps * grid.scale;
  }
}

template <int Bits>
static void storePlane(ArrayRef<int32_t> codes, int shift, char *plane) {
  constexpr int perByte = 8 / Bits;
  for (size_t byte = 0; byte < codes.size() / perByte; ++byte) {
    int packed = 0;
    for (int i = 0; i < perByte; ++i)
      packed |= (codes[byte * perByte + i] >> shift & ((1 << Bits) - 1))
                << i * Bits;
    plane[byte] = char(Bits == 8 ? packed - 128 : packed);
  }
}

void QuantizedMatrix::setChannel(int64_t channel, ArrayRef<float> weights,
                                 MutableArrayRef<float> restored) {
  const WeightLayout &layout = format.layout;
  if (layout.isInteger())
    return setChannel(channel, weights, fitGrids(weights), restored);
  bool isHalf = layout.kind == WeightLayout::Half;
  char *plane = &data[0][channel * parts[0].channelBytes];
  for (size_t i = 0; i < weights.size(); ++i) {
    uint16_t bits = isHalf ? toHalf(weights[i]) : toBFloat(weights[i]);
    store(plane, i, bits);
    restored[i] = isHalf ? fromHalf(bits) : fromBFloat(bits);
  }
}

std::vector<Grid> QuantizedMatrix::fitGrids(ArrayRef<float> weights,
                                            ArrayRef<float> importance) const {
  std::vector<Grid> grids;
  size_t size = format.layout.groupDepth(depth);
  for (size_t at = 0; at < weights.size(); at += size)
    grids.push_back(importance.empty()
                        ? format.fit(weights.slice(at, size))
                        : format.fitWeighted(weights.slice(at, size),
                                             importance.slice(at, size)));
  return grids;
}

void QuantizedMatrix::setChannel(int64_t channel, ArrayRef<float> weights,
                                 ArrayRef<Grid> grids,
                                 MutableArrayRef<float> restored) {
  const WeightLayout &layout = format.layout;
  auto bytesOf = [&](size_t part) {
    return &data[part][channel * parts[part].channelBytes];
  };
  size_t planes = layout.planeBits().size(), size = layout.groupDepth(depth);
  std::vector<int32_t> codes(weights.size());
  for (size_t group = 0, at = 0; at < weights.size(); ++group, at += size) {
    Grid grid = grids[group];
    roundToGrid(weights.slice(at, size), grid, layout.bits, &codes[at],
                &restored[at]);
    if (layout.groupSize)
      store(bytesOf(planes), group, toBFloat(grid.scale));
    else
      store(bytesOf(planes), group, grid.scale);
    if (layout.hasZeroPoints)
      store(bytesOf(planes + 1), group, uint8_t(grid.zero));
  }
  if (layout.isWords()) {
    for (size_t i = 0; i < codes.size(); ++i)
      store(bytesOf(0), i, int16_t(codes[i] - layout.middleCode()));
    return;
  }
  int shift = 0;
  for (size_t plane = 0; plane < planes; ++plane) {
    int bits = parts[plane].bits;
    (bits == 8   ? storePlane<8>
     : bits == 4 ? storePlane<4>
     : bits == 2 ? storePlane<2>
                 : storePlane<1>)(codes, shift, bytesOf(plane));
    shift += bits;
  }
}
