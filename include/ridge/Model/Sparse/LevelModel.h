// What each kind of level stores, and what its features cost by default.

#ifndef RIDGE_MODEL_SPARSE_LEVELMODEL_H
#define RIDGE_MODEL_SPARSE_LEVELMODEL_H

#include "ridge/Model/Sparse/Format.h"
#include "ridge/Model/Sparse/Sparsity.h"

#include "llvm/ADT/StringRef.h"

#include <array>

namespace ridge {

/// What a level's time is predicted from. Target files list coefficients in
/// this order.
enum class Feature {
  // Storage, times the number of walks over it.
  Positions,
  /// Slots of a dense level, entries of a sparse one, values of an element one.
  Entries,
  // Accesses, summed over the loop prefixes.
  SequentialReads,
  ScatteredReads,
  SequentialWrites,
  ScatteredWrites,
  /// Loop exits and merge steps that depend on irregular data.
  Mispredictions,
  /// Additions that wait for the one before.
  ChainedAdds,
  // Transfers. These overlap with the features above.
  PositionBytes,
  CoordinateBytes,
  ValueBytes,
  /// Cache lines that scattered reads fetch, as the streamed bytes that take as
  /// long.
  FetchedBytes
};
constexpr unsigned kNumFeatures = 12;

struct Features {
  std::array<double, kNumFeatures> values = {};

  Features() = default;
  Features(std::initializer_list<std::pair<Feature, double>> list) {
    for (auto [feature, value] : list)
      (*this)[feature] = value;
  }
  double &operator[](Feature feature) {
    return values[static_cast<unsigned>(feature)];
  }
  double operator[](Feature feature) const {
    return values[static_cast<unsigned>(feature)];
  }
  Features operator*(double factor) const;
  /// The bytes of positions, coordinates and values.
  double storedBytes() const;
};

/// What one level is given to store.
struct LevelInput {
  /// Passed down by the level above.
  double positions = 1;
  double size = 1;
  /// The nonzeros under the prefix that ends at this level.
  double nonzeros = 0;
  double positionBytes = 0;
  double coordinateBytes = 0;
  double valueBytes = 0;
};

class LevelModel {
public:
  virtual ~LevelModel();
  virtual llvm::StringRef name() const = 0;
  /// The storage features. `Entries` is passed on as the next level's
  /// positions.
  virtual Features store(const LevelInput &input) const = 0;
  /// Cycles for each count, and for each byte a multiple of its transfer time.
  virtual Features defaultCosts() const = 0;
  /// The kind whose fitted costs apply, if this one runs the same code.
  virtual std::optional<LevelKind> sharesCostsWith() const {
    return std::nullopt;
  }
};

const LevelModel &getLevelModel(LevelKind kind);

/// The storage features of each level of `format`, and of its element level.
llvm::SmallVector<Features> describeStorage(const Format &format,
                                            const Sparsity &sparsity,
                                            unsigned elementBytes);

/// The bytes that all of `storage` takes.
double storedBytes(llvm::ArrayRef<Features> storage);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_LEVELMODEL_H
