// Exact statistics of a tensor whose entries are known.
//
// The cost of a sparse format depends on how the entries cluster, and not only
// on their number. The entries (0, 0), (1, 1) and (0, 5) fall in 2 blocks of
// 2x2, so a format of such blocks would store 8 values. Each statistic is
// counted in a table if that is small beside the entries, and otherwise by
// sorting them.

#include "ridge/Data/ExactSparsity.h"

#include "ridge/Data/RowPacking.h"
#include "ridge/Target/Machine.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace ridge;
using llvm::ArrayRef;
using llvm::SmallVector;

/// Whether a table of `slots` is small enough beside the entries themselves.
static bool affordsTable(const SparseEntries &entries, double slots) {
  return slots <= 4.0 * entries.size() + (1 << 16);
}

/// Calls `visit` with the length of each run of entries that agree on `keys`.
static void forEachRun(const SparseEntries &entries,
                       ArrayRef<CoordinateKey> keys,
                       llvm::function_ref<void(size_t)> visit) {
  std::vector<uint32_t> order = entries.sortedOrder(keys);
  for (size_t first = 0, end; first < order.size(); first = end) {
    auto agrees = [&](const CoordinateKey &key) {
      const std::vector<uint32_t> &list = entries.coordinates[key.dim];
      return key.of(list[order[first]]) == key.of(list[order[end]]);
    };
    for (end = first + 1; end < order.size() && llvm::all_of(keys, agrees);)
      ++end;
    visit(end - first);
  }
}

/// Entries are sorted by their first coordinate, so the blocks of one band of
/// it can be ticked off in a table over `key`, without a sort.
static size_t countInBands(const SparseEntries &entries, int64_t bandRows,
                           CoordinateKey key, size_t slots) {
  const uint32_t *rows = entries.coordinates[0].data();
  const uint32_t *columns = entries.coordinates[key.dim].data();
  // A byte for each slot keeps the table in a cache.
  std::vector<uint8_t> seen(slots);
  std::vector<uint32_t> ticked;
  size_t count = 0;
  for (size_t entry = 0, size = entries.size(); entry < size;) {
    int64_t bandEnd = (rows[entry] / bandRows + 1) * bandRows;
    for (; entry < size && rows[entry] < bandEnd; ++entry) {
      uint32_t slot = columns[entry] / key.divisor;
      if (!std::exchange(seen[slot], 1))
        ticked.push_back(slot);
    }
    count += ticked.size();
    for (uint32_t slot : ticked)
      seen[slot] = 0;
    ticked.clear();
  }
  return count;
}

double ExactSparsity::countBlocks(const Grain &grain) const {
  if (llvm::all_of(grain, [](int64_t block) { return block == 1; }))
    return entries.size();
  SmallVector<CoordinateKey> keys;
  for (auto [dim, block] : llvm::enumerate(grain))
    if (dim == 0 || block < entries.shape[dim])
      keys.push_back({unsigned(dim), static_cast<uint32_t>(block)});
  if (keys.size() == 1)
    return countInBands(entries, grain[0], {0, UINT32_MAX}, 1);
  size_t slots = llvm::divideCeil(entries.shape[keys[1].dim], keys[1].divisor);
  if (keys.size() == 2 && affordsTable(entries, slots))
    return countInBands(entries, grain[0], keys[1], slots);
  size_t count = 0;
  forEachRun(entries, keys, [&](size_t) { ++count; });
  return count;
}

RowLengths ExactSparsity::rowLengths(unsigned dim) const {
  auto [known, isNew] = lengths.try_emplace(dim);
  if (!isNew)
    return known->second;
  size_t longest = 0, previous = 0, rows = 0, changes = 0;
  auto addRow = [&](size_t length) {
    longest = std::max(longest, length);
    changes += rows++ && length != previous;
    previous = length;
  };
  if (affordsTable(entries, entries.shape[dim])) {
    std::vector<uint32_t> counts(entries.shape[dim]);
    for (uint32_t row : entries.coordinates[dim])
      ++counts[row];
    for (uint32_t length : counts)
      if (length)
        addRow(length);
  } else {
    forEachRun(entries, CoordinateKey{dim}, addRow);
  }
  return known->second = {double(longest), rows ? double(changes) / rows : 0};
}

bool ExactSparsity::fitsTwoOfFour(unsigned dim) const {
  // The format stores half of all elements, which a sparser tensor would waste.
  constexpr double kMinDensity = 0.25;
  if (density() < kMinDensity || density() > 0.5)
    return false;
  SmallVector<CoordinateKey> keys;
  for (unsigned other = 0; other < entries.rank(); ++other)
    if (other != dim)
      keys.push_back({other});
  keys.push_back({dim, 4});
  bool fits = true;
  forEachRun(entries, keys, [&](size_t length) { fits &= length <= 2; });
  return fits;
}

std::optional<double> ExactSparsity::windowSteps(unsigned dim,
                                                 unsigned lanes) const {
  auto [known, isNew] = steps.try_emplace({dim, lanes});
  if (isNew && affordsTable(entries, entries.shape[dim]))
    known->second = countWindowSteps(MatrixRows(entries, dim), lanes,
                                     nonzeros() / Machine::kPermuteEntries);
  return known->second;
}
