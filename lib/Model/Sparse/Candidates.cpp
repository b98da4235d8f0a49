// Lists the formats that are worth pricing for a tensor.
//
// For each order of the dimensions there is every mix of dense and compressed
// levels, and COO, loose rows and 2:4 where they apply. A matrix also gets the
// blocks that its nonzeros fill well enough. So one of 4x4 blocks gets CSR,
// CSC, their doubly compressed forms, and BSR from 1x2 up to 8x4. The widths of
// positions and coordinates are then the narrowest that cannot overflow.

#include "ridge/Model/Sparse/Candidates.h"

#include "ridge/Model/Sparse/LevelModel.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <algorithm>

using namespace ridge;
using llvm::ArrayRef;
using llvm::SmallVector;

// Up to this rank every order and mix of levels is tried: about 500 formats.
static constexpr unsigned kMaxExhaustiveRank = 4;

static std::vector<SmallVector<unsigned>> listOrders(unsigned rank) {
  std::vector<SmallVector<unsigned>> orders;
  auto order = llvm::to_vector(llvm::seq(rank));
  if (rank <= kMaxExhaustiveRank) {
    do
      orders.push_back(order);
    while (std::next_permutation(order.begin(), order.end()));
    return orders;
  }
  for (unsigned turn = 0; turn < rank; ++turn) {
    orders.push_back(order);
    std::rotate(order.begin(), order.begin() + 1, order.end());
  }
  return orders;
}

/// Dense and compressed levels in `order`; bit `l` of `sparse` picks level `l`.
static Format mixLevels(ArrayRef<unsigned> order, unsigned sparse) {
  Format format;
  for (auto [level, dim] : llvm::enumerate(order))
    format.levels.push_back(
        {sparse >> level & 1 ? LevelKind::Compressed : LevelKind::Dense, dim});
  return format;
}

static void addUnblocked(ArrayRef<unsigned> order, const TensorFacts &tensor,
                         std::vector<Format> &formats) {
  unsigned rank = order.size(), all = (1u << rank) - 1;
  for (unsigned sparse = 1; sparse <= all; ++sparse) {
    bool denseLevelsLead = (sparse | (sparse - 1)) == all;
    if (denseLevelsLead || (rank <= kMaxExhaustiveRank && !tensor.isComputed))
      formats.push_back(mixLevels(order, sparse));
  }
  if (tensor.isComputed || rank < 2)
    return;

  Format coo = mixLevels(order, 1);
  for (unsigned level = 1; level < rank; ++level) {
    coo.levels[level - 1].unique = false;
    coo.levels[level].kind = LevelKind::Singleton;
  }
  formats.push_back(coo);

  Format rows = mixLevels(order, 1u << (rank - 1));
  formats.push_back(rows);
  formats.back().levels.back().kind = LevelKind::LooseCompressed;
  if (rank > 2) {
    formats.push_back(rows);
    formats.back().levels.front().kind = LevelKind::Batch;
  }
  unsigned last = order.back();
  if (rank == 2 && tensor.isConstant &&
      tensor.sparsity->getShape()[last] % 4 == 0 &&
      tensor.sparsity->fitsTwoOfFour(last)) {
    rows.levels.back() = {LevelKind::Dense, last, 4};
    rows.levels.push_back({LevelKind::TwoOfFour, last, 1, 4});
    formats.push_back(rows);
  }
}

static void addBlocked(const Sparsity &sparsity, std::vector<Format> &formats) {
  // The unknowns at a node of a finite-element mesh, and the widths of vectors.
  static constexpr int64_t kSides[] = {1, 2, 3, 4, 5, 6, 7, 8, 16};
  // Larger blocks save no more coordinates to speak of.
  constexpr int64_t kMaxElements = 64;
  // Emptier blocks move more bytes than their entries would with coordinates.
  constexpr double kMinFill = 0.3;
  ArrayRef<int64_t> shape = sparsity.getShape();
  SmallVector<Grain> tooEmpty;
  for (int64_t height : kSides) {
    for (int64_t width : kSides) {
      // A block is no fuller than the smaller ones that tile it.
      auto tiles = [&](const Grain &smaller) {
        return height % smaller[0] == 0 && width % smaller[1] == 0;
      };
      if (height * width == 1 || height * width > kMaxElements ||
          shape[0] % height || shape[1] % width || shape[0] == height ||
          shape[1] == width || llvm::any_of(tooEmpty, tiles))
        continue;
      // Scattered entries fill one slot of a block, so that says nothing.
      double fill = sparsity.blockFill({height, width});
      if (fill < std::max(kMinFill, 1.1 / (height * width))) {
        if (fill < kMinFill || height * width > 2)
          tooEmpty.push_back({height, width});
        continue;
      }
      for (bool compressedRows : {false, true}) {
        formats.push_back(Format::fromRows({0, compressedRows, height, width}));
        formats.push_back(Format::fromRows({1, compressedRows, width, height}));
      }
    }
  }
}

static void narrowWidths(Format &format, const TensorFacts &tensor) {
  ArrayRef<int64_t> shape = tensor.sparsity->getShape();
  SparsityRef fullest =
      tensor.isConstant ? tensor.sparsity : uniformSparsity(shape, 1);
  SmallVector<Features> storage = describeStorage(format, *fullest, 1);
  double entries = 0, coordinate = 0;
  for (auto [level, stored] : llvm::zip(format.levels, storage)) {
    if (!level.isSparse())
      continue;
    entries = std::max(entries, stored[Feature::Entries]);
    coordinate = std::max<double>(coordinate, level.size(shape) - 1);
  }
  format.positionBits = narrowestBits(entries);
  format.coordinateBits = narrowestBits(coordinate);
}

std::vector<Format> ridge::listFormats(const TensorFacts &tensor) {
  unsigned rank = tensor.sparsity->getShape().size();
  std::vector<Format> formats;
  for (const SmallVector<unsigned> &order : listOrders(rank))
    addUnblocked(order, tensor, formats);
  if (tensor.hasDynamicSizes)
    return formats;
  if (rank == 2 && !tensor.isComputed)
    addBlocked(*tensor.sparsity, formats);
  for (Format &format : formats)
    narrowWidths(format, tensor);
  return formats;
}
