// Repacks a constant matrix so that the lanes of a vector work on several rows.

#ifndef RIDGE_DATA_ROWPACKING_H
#define RIDGE_DATA_ROWPACKING_H

#include "ridge/Data/SparseEntries.h"

#include <optional>

namespace ridge {

/// A matrix's canonical entries, row by row. Its rows may be either dimension.
class MatrixRows {
public:
  MatrixRows(const SparseEntries &entries, unsigned rowDim);

  int64_t rows() const { return entries.shape[rowDim]; }
  int64_t columns() const { return entries.shape[1 - rowDim]; }
  unsigned valueBytes() const { return entries.type.bytes(); }
  /// The number of the first entry of `row`, which may be one past the last.
  uint32_t start(int64_t row) const { return starts[row]; }
  uint32_t column(uint32_t at) const {
    return entries.coordinates[1 - rowDim][order[at]];
  }
  const char *value(uint32_t at) const { return entries.value(order[at]); }

private:
  const SparseEntries &entries;
  unsigned rowDim;
  std::vector<uint32_t> order, starts;
};

/// Groups of `lanes` rows, each as a list of steps. A step has one slot for
/// each lane, and a slot that is not needed holds a zero.
struct PackedRows {
  /// The first group of each thread, and the end. No row has two threads.
  std::vector<uint32_t> threadStarts;
  /// The first step of each group, and the end.
  std::vector<uint32_t> groupStarts;
  /// The column that coordinates count from: one for each group of slices, or
  /// for each step of windows.
  std::vector<uint32_t> bases;
  /// Slices only: the row of each lane of each group. Spare lanes come last,
  /// and repeat the first lane's row.
  std::vector<uint32_t> rows;
  /// For each slot.
  std::vector<uint32_t> coordinates;
  std::vector<char> values;
  /// Whether a row is spread over several lanes, which must then be added up.
  bool splitsRows = false;
  /// The first row of each thread, and the end.
  std::vector<uint32_t> threadRows;
};

/// Sorts nearby rows by length, so that little is padded. Long rows are cut,
/// and so are all rows at multiples of `panel`, unless that is 0.
PackedRows packSlices(const MatrixRows &matrix, unsigned lanes, int64_t panel,
                      bool keepEmptyRows, unsigned threads);

/// Groups consecutive rows. In each step, all coordinates are below `lanes`.
/// The matrix must have at least `lanes` columns.
PackedRows packWindows(const MatrixRows &matrix, unsigned lanes,
                       unsigned threads);

/// The steps that packWindows would make; none if that is more than `limit`.
std::optional<double> countWindowSteps(const MatrixRows &matrix, unsigned lanes,
                                       double limit);

/// Cuts items into `parts` runs of about equal work, given where the work of
/// each item starts, and its end. Returns where each run starts, and the end.
std::vector<uint32_t> splitEvenly(llvm::ArrayRef<uint32_t> workStarts,
                                  unsigned parts);

} // namespace ridge

#endif // RIDGE_DATA_ROWPACKING_H
