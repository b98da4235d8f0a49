// A storage format for a tensor, as a list of levels.

#ifndef RIDGE_MODEL_SPARSE_FORMAT_H
#define RIDGE_MODEL_SPARSE_FORMAT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <string>

namespace ridge {

/// `Element` holds the values below a format's levels. `Operand` is the only
/// level of a tensor with no encoding.
enum class LevelKind {
  Dense,
  Batch,
  Compressed,
  LooseCompressed,
  Singleton,
  TwoOfFour,
  Element,
  Operand
};
constexpr unsigned kNumLevelKinds = 8;

/// One level. Its coordinate is `dimension / divisor % modulus`.
struct Level {
  LevelKind kind = LevelKind::Dense;
  unsigned dim = 0;
  int64_t divisor = 1;
  /// The block size on the level inside a block; otherwise 0.
  int64_t modulus = 0;
  /// False if a coordinate may repeat, as on the upper levels of COO.
  bool unique = true;

  bool isSparse() const {
    return kind != LevelKind::Dense && kind != LevelKind::Batch;
  }
  int64_t size(llvm::ArrayRef<int64_t> shape) const;
  bool operator==(const Level &other) const;
};

/// A matrix that is stored as rows of blocks: CSR, DCSR, BSR, or a transpose.
struct RowLayout {
  unsigned rowDim = 0;
  /// Whether empty rows are left out.
  bool compressedRows = false;
  int64_t blockRows = 1;
  int64_t blockColumns = 1;

  int64_t blockElements() const { return blockRows * blockColumns; }
  /// How many whole rows of a block share a vector of `lanes`; at least one.
  int64_t rowsInVector(int64_t lanes) const {
    return std::clamp<int64_t>(lanes / blockColumns, 1, blockRows);
  }
};

struct Format {
  /// Outermost first. Empty for a tensor with no encoding.
  llvm::SmallVector<Level, 4> levels;
  /// 0 is the width of an index.
  unsigned positionBits = 0;
  unsigned coordinateBits = 0;

  static Format fromRows(const RowLayout &layout);
  /// The inverse of fromRows.
  std::optional<RowLayout> asRows() const;

  bool isEncoded() const { return !levels.empty(); }
  bool isBlocked() const;
  bool has(LevelKind kind) const;
  unsigned positionBytes() const { return positionBits ? positionBits / 8 : 8; }
  unsigned coordinateBytes() const {
    return coordinateBits ? coordinateBits / 8 : 8;
  }
  /// "dense", "CSR", "BSR 4x4", or the levels if the format has no usual name.
  std::string name() const;
  /// "d0 floordiv 4 : dense".
  std::string levelName(unsigned level) const;

  bool operator==(const Format &other) const {
    return levels == other.levels && positionBits == other.positionBits &&
           coordinateBits == other.coordinateBits;
  }
};

/// The narrowest of 8, 16, 32 and 64 bits that holds `largest`, unsigned.
unsigned narrowestBits(double largest);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_FORMAT_H
