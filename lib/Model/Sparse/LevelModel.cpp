// What each kind of level stores, and what its features cost by default.
//
// A format is a list of levels, as in TACO. Each level is handed a number of
// positions by the one above, and hands its entries on. For CSR with 100 rows
// and 500 nonzeros:
//
//   level        positions   entries   stores
//   dense                1       100   nothing
//   compressed         100       500   101 positions, 500 coordinates
//   element            500       500   500 values
//
// A level's time is linear in these features and in the accesses that a kernel
// makes to it. The coefficients are cycles for a count, and for bytes the bytes
// that are moved for each. A kind of level is one row of the table below.

#include "ridge/Model/Sparse/LevelModel.h"

#include "ridge/Target/Machine.h"

#include "llvm/ADT/STLExtras.h"

using namespace ridge;
using llvm::StringRef;
using F = Feature;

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

static Features storeDense(const LevelInput &in) {
  return {{F::Positions, in.positions}, {F::Entries, in.positions * in.size}};
}

/// A level that lists the coordinates of `entries`, and has so many `bounds` to
/// say where those of each position are.
static Features storeList(const LevelInput &in, double entries, double bounds) {
  return {{F::Positions, in.positions},
          {F::Entries, entries},
          {F::PositionBytes, bounds * in.positionBytes},
          {F::CoordinateBytes, entries * in.coordinateBytes}};
}

static Features storeValues(const LevelInput &in) {
  return {{F::Positions, in.positions},
          {F::Entries, in.positions},
          {F::ValueBytes, in.positions * in.valueBytes}};
}

/// Scattered accesses to a list count the comparisons of the sort that puts
/// them in order, and half of those are mispredicted.
static Features getListCosts(double positionCycles) {
  return {{F::Positions, positionCycles},
          {F::SequentialReads, Machine::kLoadCycles},
          {F::ScatteredReads, Machine::kMispredictionCycles / 2},
          {F::SequentialWrites, Machine::kAppendCycles},
          {F::ScatteredWrites, Machine::kMispredictionCycles / 2},
          {F::Mispredictions, Machine::kMispredictionCycles},
          {F::PositionBytes, 1},
          {F::CoordinateBytes, 1}};
}

namespace {
/// A row of the table of levels.
struct LevelRow : LevelModel {
  using Store = Features (*)(const LevelInput &);
  LevelRow(StringRef label, Store storage, const Features &costs,
           std::optional<LevelKind> twin = std::nullopt)
      : label(label), storage(storage), costs(costs), twin(twin) {}

  StringRef name() const override { return label; }
  Features store(const LevelInput &in) const override { return storage(in); }
  Features defaultCosts() const override { return costs; }
  std::optional<LevelKind> sharesCostsWith() const override { return twin; }

  StringRef label;
  Store storage;
  Features costs;
  std::optional<LevelKind> twin;
};
} // namespace

const LevelModel &ridge::getLevelModel(LevelKind kind) {
  // A slot is one step of a counted loop, or is found by a multiply-add.
  static const Features dense = {{F::SequentialReads, Machine::kLoadCycles},
                                 {F::ScatteredReads, Machine::kIndexCycles},
                                 {F::SequentialWrites, Machine::kIndexCycles},
                                 {F::ScatteredWrites, Machine::kIndexCycles}};
  // A scattered write loads, adds and stores.
  static const Features values = {
      {F::SequentialReads, Machine::kLoadCycles},
      {F::ScatteredReads, Machine::kLoadCycles},
      {F::SequentialWrites, Machine::kStoreCycles},
      {F::ScatteredWrites, Machine::kLoadCycles + Machine::kStoreCycles},
      {F::ChainedAdds, Machine::kExposedAddCycles},
      {F::ValueBytes, 1},
      {F::FetchedBytes, 1}};
  // In the order of the enumeration.
  static const LevelRow table[kNumLevelKinds] = {
      {"dense", storeDense, dense},
      // The levels below are padded to the longest batch; see describeStorage.
      {"batch", storeDense, dense, LevelKind::Dense},
      {"compressed",
       [](auto &in) { return storeList(in, in.nonzeros, in.positions + 1); },
       getListCosts(Machine::kLoopSetupCycles)},
      {"loose_compressed",
       [](auto &in) { return storeList(in, in.nonzeros, 2 * in.positions); },
       getListCosts(Machine::kLoopSetupCycles), LevelKind::Compressed},
      // A position only compares a coordinate, to find the end of its run.
      {"singleton", [](auto &in) { return storeList(in, in.positions, 0); },
       getListCosts(Machine::kIndexCycles)},
      // A read loads a coordinate, and adds the start of its group.
      {"structured[2, 4]",
       [](auto &in) { return storeList(in, 2 * in.positions, 0); },
       {{F::SequentialReads, Machine::kIndexCycles}, {F::CoordinateBytes, 1}}},
      {"element", storeValues, values},
      {"operand", storeValues, values}};
  return table[static_cast<unsigned>(kind)];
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
