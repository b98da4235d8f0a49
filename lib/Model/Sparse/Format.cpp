// A storage format for a tensor, as a list of levels.

#include "ridge/Model/Sparse/Format.h"

#include "ridge/Model/Sparse/LevelModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;

int64_t Level::size(llvm::ArrayRef<int64_t> shape) const {
  return modulus ? modulus : llvm::divideCeil(shape[dim], divisor);
}

bool Level::operator==(const Level &other) const {
  return kind == other.kind && dim == other.dim && divisor == other.divisor &&
         modulus == other.modulus && unique == other.unique;
}

Format Format::fromRows(const RowLayout &layout) {
  unsigned row = layout.rowDim, column = 1 - row;
  Format format;
  format.levels = {
      {layout.compressedRows ? LevelKind::Compressed : LevelKind::Dense, row,
       layout.blockRows},
      {LevelKind::Compressed, column, layout.blockColumns}};
  if (layout.blockRows > 1)
    format.levels.push_back({LevelKind::Dense, row, 1, layout.blockRows});
  if (layout.blockColumns > 1)
    format.levels.push_back({LevelKind::Dense, column, 1, layout.blockColumns});
  return format;
}

std::optional<RowLayout> Format::asRows() const {
  if (levels.size() < 2 || levels[0].dim > 1)
    return std::nullopt;
  RowLayout layout{levels[0].dim, levels[0].isSparse(), levels[0].divisor,
                   levels[1].divisor};
  if (fromRows(layout).levels == levels)
    return layout;
  return std::nullopt;
}

bool Format::isBlocked() const {
  return llvm::any_of(levels, [](const Level &level) { return level.modulus; });
}

bool Format::has(LevelKind kind) const {
  return llvm::any_of(levels,
                      [&](const Level &level) { return level.kind == kind; });
}

std::string Format::levelName(unsigned index) const {
  if (index == levels.size())
    return "values";
  const Level &level = levels[index];
  std::string name = "d" + std::to_string(level.dim);
  if (level.divisor > 1)
    name += " floordiv " + std::to_string(level.divisor);
  if (level.modulus)
    name += " mod " + std::to_string(level.modulus);
  return name + " : " + getLevelModel(level.kind).name().str() +
         (level.unique ? "" : "(nonunique)");
}

std::string Format::name() const {
  if (!isEncoded())
    return "dense";
  if (std::optional<RowLayout> rows = asRows()) {
    bool blocks = rows->blockElements() > 1;
    std::string name = rows->compressedRows ? "D" : "";
    name += std::string(blocks ? "BS" : "CS") + (rows->rowDim ? "C" : "R");
    if (blocks)
      name += " " + std::to_string(levels[rows->rowDim].divisor) + "x" +
              std::to_string(levels[1 - rows->rowDim].divisor);
    return name;
  }
  std::string name = has(LevelKind::TwoOfFour) ? "2:4 ("
                     : !levels[0].unique       ? "COO ("
                                               : "(";
  for (unsigned level = 0; level < levels.size(); ++level)
    name += (level ? ", " : "") + levelName(level);
  return name + ")";
}

unsigned ridge::narrowestBits(double largest) {
  unsigned bits = 8;
  while (bits < 64 && largest >= std::ldexp(1.0, bits))
    bits *= 2;
  return bits;
}
