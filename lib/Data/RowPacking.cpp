// Repacks a constant matrix so that the lanes of a vector work on several rows.
//
// A group has one row in each lane, and as many steps as its longest row. With
// two lanes, the rows [a b c] and [d] become the steps [a d] [b 0] [c 0]. To
// pad little, slices sort nearby rows by length first. Windows keep the rows in
// order, and put in one step only entries whose columns lie close together.

#include "ridge/Data/RowPacking.h"

#include "ridge/Target/Machine.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace ridge;
using llvm::ArrayRef;
using llvm::SmallVector;

MatrixRows::MatrixRows(const SparseEntries &entries, unsigned rowDim)
    : entries(entries), rowDim(rowDim),
      order(entries.sortedOrder(CoordinateKey{rowDim})), starts(rows() + 1) {
  for (uint32_t row : entries.coordinates[rowDim])
    ++starts[row + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
}

std::vector<uint32_t> ridge::splitEvenly(ArrayRef<uint32_t> workStarts,
                                         unsigned parts) {
  // An item costs one unit itself, so that empty ones are shared out too.
  uint32_t items = workStarts.size() - 1;
  double total = double(workStarts.back()) + items;
  std::vector<uint32_t> starts = {0};
  for (uint32_t item = 0; starts.size() < parts;) {
    if (item == items ||
        double(workStarts[item]) + item >= total * starts.size() / parts)
      starts.push_back(item);
    else
      ++item;
  }
  starts.push_back(items);
  return starts;
}

static constexpr uint32_t kNoEntry = UINT32_MAX;

static void addSlot(PackedRows &packed, const MatrixRows &matrix, uint32_t at,
                    uint32_t base) {
  size_t bytes = matrix.valueBytes();
  packed.coordinates.push_back(at == kNoEntry ? 0 : matrix.column(at) - base);
  packed.values.resize(packed.values.size() + bytes);
  if (at != kNoEntry)
    std::copy_n(matrix.value(at), bytes, packed.values.end() - bytes);
}

namespace {
/// Consecutive entries of one row, for one lane.
struct Piece {
  uint32_t panel, row, begin, length;
};
} // namespace

static std::vector<Piece> cutRows(const MatrixRows &matrix, uint32_t begin,
                                  uint32_t end, int64_t panel,
                                  bool keepEmptyRows) {
  std::vector<Piece> pieces;
  for (uint32_t row = begin; row < end; ++row) {
    if (keepEmptyRows && matrix.start(row) == matrix.start(row + 1))
      pieces.push_back({0, row, matrix.start(row), 0});
    for (uint32_t at = matrix.start(row); at < matrix.start(row + 1); ++at) {
      uint32_t own = panel ? matrix.column(at) / panel : 0;
      if (at == matrix.start(row) || pieces.back().panel != own ||
          pieces.back().length == Machine::kSlicePieceEntries)
        pieces.push_back({own, row, at, 0});
      ++pieces.back().length;
    }
  }
  return pieces;
}

/// Adds `pieces`, which are of one panel, longest first.
static void addSlice(PackedRows &packed, const MatrixRows &matrix,
                     ArrayRef<Piece> pieces, unsigned lanes, uint32_t base) {
  packed.bases.push_back(base);
  for (unsigned lane = 0; lane < lanes; ++lane)
    packed.rows.push_back(pieces[lane < pieces.size() ? lane : 0].row);
  for (uint32_t step = 0; step < pieces.front().length; ++step) {
    for (unsigned lane = 0; lane < lanes; ++lane) {
      bool isUsed = lane < pieces.size() && step < pieces[lane].length;
      addSlot(packed, matrix, isUsed ? pieces[lane].begin + step : kNoEntry,
              base);
    }
  }
  packed.groupStarts.push_back(packed.coordinates.size() / lanes);
}

PackedRows ridge::packSlices(const MatrixRows &matrix, unsigned lanes,
                             int64_t panel, bool keepEmptyRows,
                             unsigned threads) {
  std::vector<uint32_t> rowStarts;
  for (int64_t row = 0; row <= matrix.rows(); ++row)
    rowStarts.push_back(matrix.start(row));

  PackedRows packed;
  packed.threadRows = splitEvenly(rowStarts, threads);
  packed.threadStarts = packed.groupStarts = {0};
  for (unsigned thread = 0; thread < threads; ++thread) {
    std::vector<Piece> pieces =
        cutRows(matrix, packed.threadRows[thread],
                packed.threadRows[thread + 1], panel, keepEmptyRows);
    for (size_t at = 1; at < pieces.size(); ++at)
      packed.splitsRows |= pieces[at].row == pieces[at - 1].row;
    llvm::stable_sort(pieces, [](const Piece &first, const Piece &second) {
      return first.panel < second.panel;
    });
    for (llvm::MutableArrayRef<Piece> rest = pieces; !rest.empty();) {
      uint32_t own = rest.front().panel;
      llvm::MutableArrayRef<Piece> batch =
          rest.take_front(Machine::kSortedPieces)
              .take_while(
                  [&](const Piece &piece) { return piece.panel == own; });
      rest = rest.drop_front(batch.size());
      llvm::stable_sort(batch, [](const Piece &first, const Piece &second) {
        return first.length > second.length;
      });
      for (size_t at = 0; at < batch.size(); at += lanes)
        addSlice(packed, matrix, batch.drop_front(at).take_front(lanes), lanes,
                 own * panel);
    }
    packed.threadStarts.push_back(packed.bases.size());
  }
  return packed;
}

/// Calls `visit` with the base column and each lane's entry, for each step over
/// the rows from `firstRow`. A window starts at the leftmost entry not yet
/// used.
template <typename Visit>
static void walkWindows(const MatrixRows &matrix, int64_t firstRow,
                        unsigned lanes, Visit visit) {
  SmallVector<uint32_t, 16> next, ends, taken(lanes);
  for (int64_t row = firstRow; row < firstRow + lanes; ++row) {
    next.push_back(matrix.start(std::min(row, matrix.rows())));
    ends.push_back(matrix.start(std::min(row + 1, matrix.rows())));
  }
  auto peek = [&](unsigned lane) {
    return next[lane] < ends[lane] ? matrix.column(next[lane]) : kNoEntry;
  };
  SmallVector<uint32_t, 16> columns;
  for (unsigned lane = 0; lane < lanes; ++lane)
    columns.push_back(peek(lane));
  for (uint32_t base; (base = *llvm::min_element(columns)) != kNoEntry;) {
    base = std::min<int64_t>(base, matrix.columns() - lanes);
    for (unsigned lane = 0; lane < lanes; ++lane) {
      taken[lane] = kNoEntry;
      if (columns[lane] - base < lanes) {
        taken[lane] = next[lane]++;
        columns[lane] = peek(lane);
      }
    }
    visit(base, taken);
  }
}

PackedRows ridge::packWindows(const MatrixRows &matrix, unsigned lanes,
                              unsigned threads) {
  PackedRows packed;
  packed.groupStarts = {0};
  for (int64_t row = 0; row < matrix.rows(); row += lanes) {
    walkWindows(matrix, row, lanes,
                [&](uint32_t base, ArrayRef<uint32_t> taken) {
                  packed.bases.push_back(base);
                  for (uint32_t at : taken)
                    addSlot(packed, matrix, at, base);
                });
    packed.groupStarts.push_back(packed.bases.size());
  }
  packed.threadStarts = splitEvenly(packed.groupStarts, threads);
  for (int64_t group : packed.threadStarts)
    packed.threadRows.push_back(std::min(group * lanes, matrix.rows()));
  return packed;
}

std::optional<double> ridge::countWindowSteps(const MatrixRows &matrix,
                                              unsigned lanes, double limit) {
  double steps = 0;
  for (int64_t row = 0; row < matrix.rows() && steps <= limit; row += lanes)
    walkWindows(matrix, row, lanes,
                [&](uint32_t, ArrayRef<uint32_t>) { ++steps; });
  if (steps > limit)
    return std::nullopt;
  return steps;
}
