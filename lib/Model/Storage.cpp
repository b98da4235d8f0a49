// Counts the work of reading each kind of storage.

#include "ridge/Model/Storage.h"

#include "ridge/Model/Sparse/Format.h"

using namespace ridge;

double Storage::countUnpackOps() const {
  if (kind != Coded || layout.isWords())
    return 0;
  // Four codes are unpacked at once: a shift and a mask for each plane, and an
  // `or` to join two. Whole bytes at most have their signs flipped.
  double planes = layout.planeBits().size();
  double perQuad = layout.bits == 8 ? dot == DotUnit::Sdot : 3 * planes - 1.5;
  return perQuad / 4;
}

double Storage::countMultiplyOps() const {
  if (kind != Coded)
    return 1;
  if (layout.sumsWhole)
    return dot == DotUnit::None ? 1 : layout.bits / 32.0;
  // A dot product does four steps, or two where pairs are added apart.
  double perStep = dot == DotUnit::None               ? 1
                   : dot == DotUnit::MultiplyAddPairs ? 0.5
                                                      : 0.25;
  // The sum over a block is scaled once. An integer sum is first converted and
  // scaled for the activations, and a zero point takes one product more.
  double perBlock = 1 + 2 * (dot != DotUnit::None) + layout.hasZeroPoints;
  return perStep + perBlock / quantization::kBlockDepth;
}

std::string Storage::describe() const {
  if (kind == Sparse)
    return "sparse " + format->name();
  if (kind != Coded)
    return kind == Dense ? "dense" : kind == Packed ? "packed" : "gathered";
  return std::to_string(layout.bits) + "-bit codes";
}
