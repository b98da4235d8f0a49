// Converts between a tensor's entries and the arrays of a format's levels.

#ifndef RIDGE_DATA_LEVELSTORAGE_H
#define RIDGE_DATA_LEVELSTORAGE_H

#include "ridge/Data/SparseEntries.h"
#include "ridge/Model/Sparse/Format.h"

#include <optional>

namespace ridge {

/// The arrays of a sparse tensor. A level lacks those that its kind lacks.
struct LevelStorage {
  struct Arrays {
    std::vector<uint32_t> positions;
    std::vector<uint32_t> coordinates;
  };
  std::vector<Arrays> levels;
  std::vector<char> values;
};

/// Stores canonical `entries` in `format`, with zeros where its dense levels
/// and groups of four need them. None if they do not fit: a width is too
/// narrow, a group holds more than two, or an array would be unreasonably
/// large.
std::optional<LevelStorage> assembleLevels(const SparseEntries &entries,
                                           const Format &format);

/// The canonical entries that `storage` holds. None if its arrays do not
/// describe a tensor of `shape`.
std::optional<SparseEntries> disassembleLevels(const LevelStorage &storage,
                                               const Format &format,
                                               llvm::ArrayRef<int64_t> shape,
                                               ScalarType type);

} // namespace ridge

#endif // RIDGE_DATA_LEVELSTORAGE_H
