// What each kind of level stores, and what its features cost by default.
//
// Default costs are cycles of an out-of-order core that issues two loads and
// two floating-point operations in a cycle.

#include "ridge/Model/Sparse/LevelModel.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge;
using llvm::StringRef;
using F = Feature;

// The depth of the pipeline that a mispredicted branch drains.
static constexpr double kMispredictionCycles = 16;

Features Features::operator*(double factor) const {
  Features scaled = *this;
  for (double &value : scaled.values)
    value *= factor;
  return scaled;
}

double Features::storedBytes() const {
  return (*this)[F::PositionBytes] + (*this)[F::CoordinateBytes] +
         (*this)[F::ValueBytes];
}

LevelModel::~LevelModel() = default;

namespace {

class DenseLevel : public LevelModel {
  StringRef name() const override { return "dense"; }
  Features store(const LevelInput &in) const override {
    return {{F::Positions, in.positions}, {F::Entries, in.positions * in.size}};
  }
  /// One step of a counted loop, or a multiply-add to find a slot.
  Features defaultCosts() const override {
    return {{F::SequentialReads, 0.5},
            {F::ScatteredReads, 1},
            {F::SequentialWrites, 1},
            {F::ScatteredWrites, 1}};
  }
};

/// The levels below are padded to the longest batch; see describeStorage.
class BatchLevel : public DenseLevel {
  StringRef name() const override { return "batch"; }
  std::optional<LevelKind> sharesCostsWith() const override {
    return LevelKind::Dense;
  }
};

class CompressedLevel : public LevelModel {
public:
  StringRef name() const override { return "compressed"; }
  Features store(const LevelInput &in) const override {
    return {{F::Positions, in.positions},
            {F::Entries, in.nonzeros},
            {F::PositionBytes, (in.positions + 1) * in.positionBytes},
            {F::CoordinateBytes, in.nonzeros * in.coordinateBytes}};
  }
  /// A position loads two bounds and sets up a loop. A write in order checks
  /// the capacity and appends. Scattered accesses count the comparisons of the
  /// sort that puts them in order, and half of those are mispredicted.
  Features defaultCosts() const override {
    return {{F::Positions, 4},
            {F::SequentialReads, 0.5},
            {F::ScatteredReads, kMispredictionCycles / 2},
            {F::SequentialWrites, 12},
            {F::ScatteredWrites, kMispredictionCycles / 2},
            {F::Mispredictions, kMispredictionCycles},
            {F::PositionBytes, 1},
            {F::CoordinateBytes, 1}};
  }
};

class LooseCompressedLevel : public CompressedLevel {
  StringRef name() const override { return "loose_compressed"; }
  Features store(const LevelInput &in) const override {
    Features features = CompressedLevel::store(in);
    features[F::PositionBytes] = 2 * in.positions * in.positionBytes;
    return features;
  }
  std::optional<LevelKind> sharesCostsWith() const override {
    return LevelKind::Compressed;
  }
};

class SingletonLevel : public CompressedLevel {
  StringRef name() const override { return "singleton"; }
  Features store(const LevelInput &in) const override {
    return {{F::Positions, in.positions},
            {F::Entries, in.positions},
            {F::CoordinateBytes, in.positions * in.coordinateBytes}};
  }
  /// A position only compares a coordinate, to find the end of its run.
  Features defaultCosts() const override {
    Features costs = CompressedLevel::defaultCosts();
    costs[F::Positions] = 1;
    return costs;
  }
};

class TwoOfFourLevel : public LevelModel {
  StringRef name() const override { return "structured[2, 4]"; }
  Features store(const LevelInput &in) const override {
    return {{F::Positions, in.positions},
            {F::Entries, 2 * in.positions},
            {F::CoordinateBytes, 2 * in.positions * in.coordinateBytes}};
  }
  /// A load of the coordinate, and an add to the start of its group.
  Features defaultCosts() const override {
    return {{F::SequentialReads, 1}, {F::CoordinateBytes, 1}};
  }
};

class ElementLevel : public LevelModel {
public:
  StringRef name() const override { return "element"; }
  Features store(const LevelInput &in) const override {
    return {{F::Positions, in.positions},
            {F::Entries, in.positions},
            {F::ValueBytes, in.positions * in.valueBytes}};
  }
  /// A read is a load and the arithmetic on it. A scattered write loads, adds
  /// and stores. An add takes three cycles, one of which hides other work.
  Features defaultCosts() const override {
    return {{F::SequentialReads, 0.5}, {F::ScatteredReads, 0.5},
            {F::SequentialWrites, 1},  {F::ScatteredWrites, 1.5},
            {F::ChainedAdds, 2},       {F::ValueBytes, 1},
            {F::FetchedBytes, 1}};
  }
};

class OperandLevel : public ElementLevel {
  StringRef name() const override { return "operand"; }
};

} // namespace

const LevelModel &ridge::getLevelModel(LevelKind kind) {
  static const DenseLevel dense;
  static const BatchLevel batch;
  static const CompressedLevel compressed;
  static const LooseCompressedLevel loose;
  static const SingletonLevel singleton;
  static const TwoOfFourLevel twoOfFour;
  static const ElementLevel element;
  static const OperandLevel operand;
  static const std::array<const LevelModel *, kNumLevelKinds> models = {
      &dense,     &batch,     &compressed, &loose,
      &singleton, &twoOfFour, &element,    &operand};
  return *models[static_cast<unsigned>(kind)];
}

/// The nonzeros under `levels` up to `last`. A level that repeats coordinates
/// has an entry for each nonzero of the first unique level below it.
static double nonzerosUnder(llvm::ArrayRef<Level> levels, size_t last,
                            const Sparsity &sparsity) {
  while (last + 1 < levels.size() && !levels[last].unique)
    ++last;
  Grain grain(sparsity.getShape());
  for (const Level &level : levels.take_front(last + 1))
    grain[level.dim] = level.divisor;
  return sparsity.nonzeroBlocks(grain);
}

llvm::SmallVector<Features> ridge::describeStorage(const Format &format,
                                                   const Sparsity &sparsity,
                                                   unsigned elementBytes) {
  llvm::SmallVector<Features> storage;
  LevelInput input;
  input.positionBytes = format.positionBytes();
  input.coordinateBytes = format.coordinateBytes();
  input.valueBytes = elementBytes;
  double padding = 1;
  for (auto [index, level] : llvm::enumerate(format.levels)) {
    input.size = level.size(sparsity.getShape());
    if (level.isSparse())
      input.nonzeros = padding * nonzerosUnder(format.levels, index, sparsity);
    if (level.kind == LevelKind::Batch && sparsity.nonzeros() > 0)
      padding *= sparsity.rowLengths(level.dim).longest * input.size /
                 sparsity.nonzeros();
    storage.push_back(getLevelModel(level.kind).store(input));
    input.positions = storage.back()[F::Entries];
  }
  storage.push_back(getLevelModel(LevelKind::Element).store(input));
  return storage;
}

double ridge::storedBytes(llvm::ArrayRef<Features> storage) {
  double bytes = 0;
  for (const Features &level : storage)
    bytes += level.storedBytes();
  return bytes;
}
