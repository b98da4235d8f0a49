// The nonzeros of a tensor, as lists of coordinates and values.

#ifndef RIDGE_DATA_SPARSEENTRIES_H
#define RIDGE_DATA_SPARSEENTRIES_H

#include "ridge/Data/ScalarType.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <limits>
#include <vector>

namespace ridge {

/// Coordinates and the numbers of entries are held in 32 bits.
constexpr int64_t kMaxSparseExtent = std::numeric_limits<uint32_t>::max();

/// One key of a sort: `coordinate / divisor % modulus` of a dimension.
struct CoordinateKey {
  unsigned dim = 0;
  uint32_t divisor = 1;
  /// 0 keeps the whole quotient.
  uint32_t modulus = 0;

  uint32_t of(uint32_t coordinate) const {
    uint32_t quotient = divisor == 1 ? coordinate : coordinate / divisor;
    return modulus ? quotient % modulus : quotient;
  }
};

/// The entries of a tensor. They are *canonical* when they are in row-major
/// order, with no coordinate twice and no stored zero.
struct SparseEntries {
  llvm::SmallVector<int64_t> shape;
  ScalarType type;
  /// One list for each dimension.
  std::vector<std::vector<uint32_t>> coordinates;
  std::vector<char> values;

  SparseEntries(llvm::ArrayRef<int64_t> shape, ScalarType type)
      : shape(shape), type(type), coordinates(shape.size()) {}

  /// The canonical entries of row-major `bytes`.
  static SparseEntries fromDense(llvm::ArrayRef<int64_t> shape, ScalarType type,
                                 llvm::ArrayRef<char> bytes);

  unsigned rank() const { return shape.size(); }
  size_t size() const { return values.size() / type.bytes(); }
  const char *value(size_t entry) const {
    return values.data() + entry * type.bytes();
  }
  void reserve(size_t count);
  void append(llvm::ArrayRef<uint32_t> point, const char *element);

  /// The numbers of the entries, sorted stably by `keys`, first key outermost.
  std::vector<uint32_t> sortedOrder(llvm::ArrayRef<CoordinateKey> keys) const;

  /// What several entries at one coordinate mean.
  enum class Duplicates { Add, KeepFirst };
  /// Makes the entries canonical. Returns false if a sum overflows the type.
  bool canonicalize(Duplicates duplicates = Duplicates::Add);

  /// Row-major bytes. The caller checks that they fit in memory.
  std::vector<char> toDense() const;
};

/// How many of the elements in `bytes` are not zero.
int64_t countNonzeros(ScalarType type, llvm::ArrayRef<char> bytes);

} // namespace ridge

#endif // RIDGE_DATA_SPARSEENTRIES_H
