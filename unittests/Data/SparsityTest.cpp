// Tests exact statistics, and the storage and repacking of entries.

#include "ridge/Data/ExactSparsity.h"
#include "ridge/Data/LevelStorage.h"
#include "ridge/Data/RowPacking.h"
#include "ridge/Model/Sparse/Candidates.h"
#include "ridge/Model/Sparse/LevelModel.h"

#include "gtest/gtest.h"

#include <random>
#include <set>

using namespace ridge;
using Numbers = std::vector<uint32_t>;

static constexpr ScalarType kByte{ScalarType::Unsigned, 8};

static SparseEntries randomEntries(llvm::ArrayRef<int64_t> shape, int count) {
  std::mt19937 random(count);
  SparseEntries entries(shape, kByte);
  for (int entry = 0; entry < count; ++entry) {
    Numbers point;
    for (int64_t size : shape)
      point.push_back(random() % size);
    char value = 1 + entry % 100;
    entries.append(point, &value);
  }
  entries.canonicalize(SparseEntries::Duplicates::KeepFirst);
  return entries;
}

static SparseEntries fromRows(int64_t rows, std::vector<char> elements) {
  return SparseEntries::fromDense(
      {rows, static_cast<int64_t>(elements.size()) / rows}, kByte, elements);
}

TEST(SparseEntries, SortsManyBandsAndKeepsTheFirstDuplicate) {
  std::mt19937 random(1);
  SparseEntries entries({500, 400}, kByte);
  std::vector<char> expected(500 * 400);
  for (int entry = 0; entry < 80'000; ++entry) {
    uint32_t place = random() % expected.size();
    char value = 1 + entry % 100;
    entries.append({place / 400, place % 400}, &value);
    expected[place] = expected[place] ? expected[place] : value;
  }
  entries.canonicalize(SparseEntries::Duplicates::KeepFirst);
  SparseEntries inOrder = fromRows(500, expected);
  EXPECT_TRUE(entries.coordinates == inOrder.coordinates);
  EXPECT_TRUE(entries.values == inOrder.values);
}

TEST(ExactSparsity, CountsUnderEveryPrefixAndBlock) {
  for (const Grain &shape : {Grain{9, 12, 7}, Grain{5, 4'000'000'000, 3}}) {
    ExactSparsity sparsity(randomEntries(shape, 200));
    const SparseEntries &entries = sparsity.getEntries();
    for (unsigned choice = 0; choice < 27; ++choice) {
      Grain grain;
      for (unsigned dim = 0, rest = choice; dim < 3; ++dim, rest /= 3)
        grain.push_back(rest % 3 ? rest % 3 : shape[dim]);
      std::set<Numbers> blocks;
      for (size_t entry = 0; entry < entries.size(); ++entry) {
        Numbers block;
        for (unsigned dim = 0; dim < 3; ++dim)
          block.push_back(entries.coordinates[dim][entry] / grain[dim]);
        blocks.insert(block);
      }
      EXPECT_EQ(sparsity.nonzeroBlocks(grain), blocks.size()) << choice;
    }
  }
}

TEST(ExactSparsity, GivesFillRowLengthsAndStructure) {
  ExactSparsity sparsity(
      fromRows(4, {1, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1}));
  EXPECT_EQ(sparsity.blockFill({2, 2}), 6.0 / 12);
  EXPECT_EQ(sparsity.rowLengths(0).longest, 2);
  EXPECT_EQ(sparsity.rowLengths(0).irregularity, 0.5);
  EXPECT_EQ(sparsity.rowLengths(1).longest, 3);
  EXPECT_TRUE(sparsity.fitsTwoOfFour(1));
  EXPECT_FALSE(sparsity.fitsTwoOfFour(0));
  EXPECT_EQ(sparsity.windowSteps(0, 4), 2);
}

TEST(LevelStorage, StoresBlocksAndPadsGroupsOfFour) {
  SparseEntries entries = fromRows(2, {0, 0, 5, 6, 0, 0, 0, 7});
  LevelStorage blocks =
      *assembleLevels(entries, Format::fromRows({0, false, 2, 2}));
  EXPECT_EQ(blocks.levels[1].positions, (Numbers{0, 1}));
  EXPECT_EQ(blocks.levels[1].coordinates, Numbers{1});
  EXPECT_EQ(blocks.values, (std::vector<char>{5, 6, 0, 7}));

  Format twoOfFour{{{LevelKind::Dense, 0},
                    {LevelKind::Dense, 1, 4},
                    {LevelKind::TwoOfFour, 1, 1, 4}}};
  LevelStorage groups = *assembleLevels(entries, twoOfFour);
  EXPECT_EQ(groups.levels[2].coordinates, (Numbers{2, 3, 0, 3}));
  EXPECT_EQ(groups.values, (std::vector<char>{5, 6, 0, 7}));
  EXPECT_FALSE(assembleLevels(fromRows(1, {1, 1, 1, 0}), twoOfFour));
}

TEST(LevelStorage, EveryCandidateRoundTripsInThePredictedBytes) {
  for (const Grain &shape : {Grain{12, 24}, Grain{6, 300, 5}}) {
    auto sparsity = std::make_shared<ExactSparsity>(randomEntries(shape, 270));
    const SparseEntries &entries = sparsity->getEntries();
    for (const Format &format : listFormats({sparsity, 1, true})) {
      if (format.has(LevelKind::Batch))
        continue;
      std::optional<LevelStorage> storage = assembleLevels(entries, format);
      ASSERT_TRUE(storage) << format.name();
      size_t bytes = storage->values.size();
      for (const LevelStorage::Arrays &level : storage->levels)
        bytes += level.positions.size() * format.positionBytes() +
                 level.coordinates.size() * format.coordinateBytes();
      EXPECT_EQ(bytes, storedBytes(describeStorage(format, *sparsity, 1)))
          << format.name();
      EXPECT_TRUE(
          disassembleLevels(*storage, format, shape, kByte)->toDense() ==
          entries.toDense())
          << format.name();
    }
  }
}

TEST(LevelStorage, RefusesNarrowWidthsAndBadArrays) {
  SparseEntries entries = fromRows(1, std::vector<char>(256, 1));
  Format format = Format::fromRows({});
  format.positionBits = format.coordinateBits = 8;
  EXPECT_FALSE(assembleLevels(entries, format));
  format.positionBits = 16;
  LevelStorage storage = *assembleLevels(entries, format);
  EXPECT_FALSE(disassembleLevels(storage, format, {1, 255}, kByte));
  ++storage.levels[1].positions.back();
  EXPECT_FALSE(disassembleLevels(storage, format, {1, 256}, kByte));
}

TEST(RowPacking, GivesNoRowToTwoThreads) {
  SparseEntries entries = randomEntries({40, 900}, 9000);
  PackedRows packed = packSlices(MatrixRows(entries, 0), 8, 0, true, 3);
  EXPECT_TRUE(packed.splitsRows);
  std::map<uint32_t, unsigned> owners;
  for (unsigned thread = 0; thread < 3; ++thread)
    for (size_t lane = 8 * packed.threadStarts[thread];
         lane < 8 * packed.threadStarts[thread + 1]; ++lane)
      EXPECT_EQ(owners.emplace(packed.rows[lane], thread).first->second,
                thread);
  EXPECT_EQ(owners.size(), 40u);
  EXPECT_EQ(splitEvenly({0, 90, 92, 94, 100}, 2), (Numbers{0, 1, 4}));
}
