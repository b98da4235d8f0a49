// Converts between a tensor's entries and the arrays of a format's levels.
//
// A sparse format is a tree with a level for each dimension, as in MLIR's
// sparse_tensor dialect. A dense level has every child. A compressed level
// lists the coordinates of the children that exist, and the positions at which
// each parent's start. In CSR, [[5, 0, 6], [0, 0, 0], [0, 7, 0]] is a dense
// level and
//
//   positions = [0, 2, 2, 3]   coordinates = [0, 2, 1]   values = [5, 6, 7]
//
// Assembly sorts the entries in the order of the levels, and builds the tree
// from the top. Disassembly walks it depth first, and trusts none of its
// arrays.

#include "ridge/Data/LevelStorage.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>
#include <numeric>

using namespace ridge;
using llvm::ArrayRef;
using llvm::SmallVector;

namespace {

/// Builds one level at a time, keeping each entry's position in the last one.
class Assembler {
public:
  Assembler(const SparseEntries &entries, const Format &format)
      : entries(entries), format(format), positions(entries.size()) {
    for (const Level &level : format.levels)
      keys.push_back({level.dim, static_cast<uint32_t>(level.divisor),
                      static_cast<uint32_t>(level.modulus)});
    order = entries.sortedOrder(keys);
  }

  std::optional<LevelStorage> run();

private:
  uint32_t coordinate(size_t level, size_t at) const {
    return keys[level].of(entries.coordinates[keys[level].dim][order[at]]);
  }
  bool addDense(size_t level);
  void addCompressed(size_t level, LevelStorage::Arrays &arrays);
  bool addSingleton(size_t level, LevelStorage::Arrays &arrays);
  bool addTwoOfFour(size_t level, LevelStorage::Arrays &arrays);
  bool addLevel(size_t level, LevelStorage::Arrays &arrays);

  const SparseEntries &entries;
  const Format &format;
  SmallVector<CoordinateKey> keys;
  std::vector<uint32_t> order, positions;
  size_t positionCount = 1;
};

} // namespace

bool Assembler::addDense(size_t level) {
  int64_t size = format.levels[level].size(entries.shape);
  if (static_cast<double>(positionCount) * size > kMaxSparseExtent / 2.0)
    return false;
  for (size_t at = 0; at < order.size(); ++at)
    positions[at] = positions[at] * size + coordinate(level, at);
  positionCount *= size;
  return true;
}

void Assembler::addCompressed(size_t level, LevelStorage::Arrays &arrays) {
  // A repeated coordinate starts a new entry if the levels below differ.
  size_t last = level;
  while (last + 1 < keys.size() && !format.levels[last].unique)
    ++last;
  arrays.positions.resize(positionCount + 1);
  uint32_t previousParent = 0;
  for (size_t at = 0; at < order.size(); ++at) {
    uint32_t parent = positions[at], own = coordinate(level, at);
    bool isNew =
        at == 0 || parent != previousParent || own != arrays.coordinates.back();
    for (size_t below = level + 1; !isNew && below <= last; ++below)
      isNew = coordinate(below, at) != coordinate(below, at - 1);
    if (isNew) {
      arrays.coordinates.push_back(own);
      ++arrays.positions[parent + 1];
    }
    previousParent = parent;
    positions[at] = arrays.coordinates.size() - 1;
  }
  std::partial_sum(arrays.positions.begin(), arrays.positions.end(),
                   arrays.positions.begin());
  if (format.levels[level].kind == LevelKind::LooseCompressed) {
    std::vector<uint32_t> bounds;
    for (size_t parent = 0; parent < positionCount; ++parent)
      llvm::append_values(bounds, arrays.positions[parent],
                          arrays.positions[parent + 1]);
    arrays.positions = std::move(bounds);
  }
  positionCount = arrays.coordinates.size();
}

bool Assembler::addSingleton(size_t level, LevelStorage::Arrays &arrays) {
  arrays.coordinates.resize(positionCount);
  for (size_t at = 0; at < order.size(); ++at) {
    if (at && positions[at] == positions[at - 1] &&
        coordinate(level, at) != coordinate(level, at - 1))
      return false;
    arrays.coordinates[positions[at]] = coordinate(level, at);
  }
  return true;
}

/// Every group stores exactly two entries, in order, whatever it holds.
bool Assembler::addTwoOfFour(size_t level, LevelStorage::Arrays &arrays) {
  positionCount *= 2;
  for (size_t slot = 0; slot < positionCount; ++slot)
    arrays.coordinates.push_back(slot % 2);
  for (size_t at = 0; at < order.size();) {
    size_t group = positions[at], end = at;
    while (end < order.size() && positions[end] == group)
      ++end;
    if (end - at > 2)
      return false;
    for (bool isPair = end - at == 2; at < end; ++at) {
      uint32_t own = coordinate(level, at);
      positions[at] = 2 * group + (isPair ? at + 1 == end : own > 0);
      arrays.coordinates[positions[at]] = own;
    }
  }
  return level + 1 == keys.size();
}

bool Assembler::addLevel(size_t level, LevelStorage::Arrays &arrays) {
  switch (format.levels[level].kind) {
  case LevelKind::Dense:
    return addDense(level);
  case LevelKind::Compressed:
  case LevelKind::LooseCompressed:
    addCompressed(level, arrays);
    return true;
  case LevelKind::Singleton:
    return addSingleton(level, arrays);
  case LevelKind::TwoOfFour:
    return addTwoOfFour(level, arrays);
  default:
    return false;
  }
}

static bool fitsBytes(ArrayRef<uint32_t> array, unsigned bytes) {
  return array.empty() || narrowestBits(*llvm::max_element(array)) <= 8 * bytes;
}

std::optional<LevelStorage> Assembler::run() {
  LevelStorage storage;
  for (size_t level = 0; level < keys.size(); ++level) {
    LevelStorage::Arrays &arrays = storage.levels.emplace_back();
    if (!addLevel(level, arrays) ||
        !fitsBytes(arrays.positions, format.positionBytes()) ||
        !fitsBytes(arrays.coordinates, format.coordinateBytes()))
      return std::nullopt;
  }
  size_t bytes = entries.type.bytes();
  storage.values.resize(positionCount * bytes);
  for (size_t at = 0; at < order.size(); ++at)
    std::memcpy(&storage.values[positions[at] * bytes],
                entries.value(order[at]), bytes);
  return storage;
}

std::optional<LevelStorage> ridge::assembleLevels(const SparseEntries &entries,
                                                  const Format &format) {
  return Assembler(entries, format).run();
}

namespace {

struct Disassembler {
  /// Adds the entries under `position` of the level above `level`.
  bool visit(size_t level, size_t position);
  bool findChildren(size_t level, size_t parent, size_t &begin, size_t &end);

  const LevelStorage &storage;
  const Format &format;
  SparseEntries entries;
  SmallVector<uint32_t> point;
};

} // namespace

bool Disassembler::findChildren(size_t level, size_t parent, size_t &begin,
                                size_t &end) {
  assert(level < storage.levels.size() && "storage has arrays for each level");
  LevelKind kind = format.levels[level].kind;
  if (kind == LevelKind::Compressed || kind == LevelKind::LooseCompressed) {
    const std::vector<uint32_t> &positions = storage.levels[level].positions;
    size_t at = kind == LevelKind::Compressed ? parent : 2 * parent;
    if (at + 1 >= positions.size())
      return false;
    begin = positions[at];
    end = positions[at + 1];
    return begin <= end;
  }
  size_t count = kind == LevelKind::Singleton ? 1
                 : kind == LevelKind::TwoOfFour
                     ? 2
                     : format.levels[level].size(entries.shape);
  begin = parent * count;
  end = begin + count;
  return kind != LevelKind::Batch;
}

bool Disassembler::visit(size_t level, size_t position) {
  if (level == format.levels.size()) {
    size_t bytes = entries.type.bytes();
    if ((position + 1) * bytes > storage.values.size())
      return false;
    if (!entries.type.isZero(&storage.values[position * bytes]))
      entries.append(point, &storage.values[position * bytes]);
    return true;
  }
  const Level &own = format.levels[level];
  const std::vector<uint32_t> &coordinates = storage.levels[level].coordinates;
  size_t begin, end;
  if (!findChildren(level, position, begin, end) ||
      (own.isSparse() && end > coordinates.size()))
    return false;
  uint32_t above = point[own.dim];
  for (size_t child = begin; child < end; ++child) {
    int64_t coordinate = own.isSparse() ? coordinates[child] : child - begin;
    int64_t place = above + coordinate * own.divisor;
    point[own.dim] = place;
    if (place >= entries.shape[own.dim] || !visit(level + 1, child))
      return false;
  }
  point[own.dim] = above;
  return true;
}

std::optional<SparseEntries>
ridge::disassembleLevels(const LevelStorage &storage, const Format &format,
                         ArrayRef<int64_t> shape, ScalarType type) {
  Disassembler walker{storage, format, SparseEntries(shape, type),
                      SmallVector<uint32_t>(shape.size())};
  if (!walker.visit(0, 0) || !walker.entries.canonicalize())
    return std::nullopt;
  return std::move(walker.entries);
}
