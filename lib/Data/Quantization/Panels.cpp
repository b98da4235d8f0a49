// Lays quantized weights out in the order in which a kernel reads them.
//
// The IR stores weights channel by channel, but a kernel has a channel in each
// vector lane. So a panel interleaves the channels a 32-bit word at a time, and
// reorders the codes within each word. A word of 4-bit codes has steps 0 to 3
// in the low halves of its bytes and steps 4 to 7 in the high halves. One mask
// then gives the first four as bytes, and a shift and a mask the others.

#include "ridge/Data/Quantization/Panels.h"

#include <cstring>

using namespace llvm;
using namespace ridge::quantization;

/// Moves one channel's block of one plane to its lane, `stride` bytes apart.
template <int Bits>
static void packWords(const char *from, char *to, int64_t stride) {
  constexpr int perByte = 8 / Bits;
  for (int word = 0; word < Bits; ++word) {
    uint32_t source, packed = 0;
    std::memcpy(&source, from + 4 * word, 4);
    for (int step = 0; step < 4 * perByte; ++step)
      packed |= (source >> step * Bits & ((1U << Bits) - 1))
                << (step % 4 * 8 + step / 4 * Bits);
    if (Bits == 8)
      packed ^= 0x80808080;
    std::memcpy(to + word * stride, &packed, 4);
  }
}

static void packBlock(int bits, const char *from, char *block, int64_t lane,
                      int64_t lanes) {
  if (bits == 16) {
    for (int64_t step = 0; step < kBlockDepth; ++step)
      std::memcpy(block + 2 * (step * lanes + lane), from + 2 * step, 2);
    return;
  }
  (bits == 8   ? packWords<8>
   : bits == 4 ? packWords<4>
   : bits == 2 ? packWords<2>
               : packWords<1>)(from, block + 4 * lane, 4 * lanes);
}

void ridge::quantization::packPanel(const WeightLayout &layout, int64_t depth,
                                    ArrayRef<ArrayRef<char>> parts,
                                    int64_t first, int64_t count, int64_t lanes,
                                    char *panel) {
  assert(count <= lanes && "a panel has a lane for each channel");
  SmallVector<Part, 4> kinds = getParts(layout, depth);
  size_t planes = layout.planeBits().size();
  int64_t groups = layout.numGroups(depth);
  int64_t blocks = layout.groupDepth(depth) / kBlockDepth;
  auto source = [&](size_t part, int64_t lane, int64_t offset) {
    return &parts[part][(first + lane) * kinds[part].channelBytes + offset];
  };
  for (int64_t group = 0; group < groups; ++group) {
    for (size_t part = planes; part < parts.size(); ++part) {
      int64_t bytes = kinds[part].bits / 8;
      for (int64_t lane = 0; lane < count; ++lane)
        std::memcpy(panel + lane * bytes, source(part, lane, group * bytes),
                    bytes);
      panel += lanes * bytes;
    }
    for (int64_t block = group * blocks; block < (group + 1) * blocks; ++block)
      for (size_t part = 0; part < planes; ++part) {
        int64_t bytes = kBlockDepth / 8 * kinds[part].bits;
        for (int64_t lane = 0; lane < count; ++lane)
          packBlock(kinds[part].bits, source(part, lane, block * bytes), panel,
                    lane, lanes);
        panel += lanes * bytes;
      }
  }
}
