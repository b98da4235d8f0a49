// The nonzeros of a tensor, as lists of coordinates and values.
//
// Files list millions of entries in any order, so most of this file is a fast
// sort: a stable radix sort, by the last key first, which skips the keys that
// are in order already. To transpose row-major entries takes only a sort by
// column.

#include "ridge/Data/SparseEntries.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>
#include <numeric>

using namespace ridge;
using llvm::ArrayRef;

/// Counts the words of `bytes` that have one of the bits of `mask`.
template <typename Word>
static int64_t countWords(ArrayRef<char> bytes, Word mask) {
  int64_t count = 0;
  for (size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
    Word word;
    std::memcpy(&word, bytes.data() + at, sizeof(Word));
    count += (word & mask) != 0;
  }
  return count;
}

int64_t ridge::countNonzeros(ScalarType type, ArrayRef<char> bytes) {
  // Every weight of a model passes through here, so usual types go by words.
  if (type.kind == ScalarType::Float && type.bits == 32)
    return countWords<uint32_t>(bytes, llvm::maxUIntN(31));
  if (type.isFloating() && type.bits == 16)
    return countWords<uint16_t>(bytes, llvm::maxUIntN(15));
  int64_t count = 0;
  for (size_t at = 0; at < bytes.size(); at += type.bytes())
    count += !type.isZero(bytes.data() + at);
  return count;
}

SparseEntries SparseEntries::fromDense(ArrayRef<int64_t> shape, ScalarType type,
                                       ArrayRef<char> bytes) {
  SparseEntries entries(shape, type);
  entries.reserve(countNonzeros(type, bytes));

  llvm::SmallVector<uint32_t> point(shape.size());
  for (size_t at = 0; at < bytes.size(); at += type.bytes()) {
    if (!type.isZero(bytes.data() + at))
      entries.append(point, bytes.data() + at);
    for (size_t dim = shape.size(); dim-- && ++point[dim] == shape[dim];)
      point[dim] = 0;
  }
  return entries;
}

void SparseEntries::reserve(size_t count) {
  for (std::vector<uint32_t> &list : coordinates)
    list.reserve(count);
  values.reserve(count * type.bytes());
}

void SparseEntries::append(ArrayRef<uint32_t> point, const char *element) {
  for (unsigned dim = 0; dim < point.size(); ++dim)
    coordinates[dim].push_back(point[dim]);
  values.insert(values.end(), element, element + type.bytes());
}

static bool isSortedBy(const SparseEntries &entries,
                       ArrayRef<CoordinateKey> keys) {
  for (size_t entry = 1, size = entries.size(); entry < size; ++entry) {
    for (const CoordinateKey &key : keys) {
      const std::vector<uint32_t> &list = entries.coordinates[key.dim];
      uint32_t previous = key.of(list[entry - 1]), next = key.of(list[entry]);
      if (previous > next)
        return false;
      if (previous < next)
        break;
    }
  }
  return true;
}

/// Reorders `order` stably by `key`, with a radix sort.
static void sortByKey(std::vector<uint32_t> &order, ArrayRef<uint32_t> list,
                      CoordinateKey key) {
  // More buckets than this miss the cache on every write.
  constexpr unsigned kMaxDigitBits = 12;
  // The key sits above the entry's number, so that each pass reads one stream.
  std::vector<uint64_t> items(order.size()), sorted(order.size());
  uint32_t allBits = 0;
  for (size_t at = 0; at < order.size(); ++at) {
    uint32_t value = key.of(list[order[at]]);
    allBits |= value;
    items[at] = llvm::Make_64(value, order[at]);
  }
  unsigned bits = llvm::bit_width(allBits);
  unsigned passes = llvm::divideCeil(bits, kMaxDigitBits);
  for (unsigned pass = 0; pass < passes; ++pass) {
    unsigned digitBits = llvm::divideCeil(bits, passes);
    unsigned shift = 32 + pass * digitBits;
    uint64_t mask = llvm::maxUIntN(digitBits);
    std::vector<uint32_t> starts(mask + 2);
    for (uint64_t item : items)
      ++starts[((item >> shift) & mask) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (uint64_t item : items)
      sorted[starts[(item >> shift) & mask]++] = item;
    items.swap(sorted);
  }
  llvm::transform(items, order.begin(), llvm::Lo_32);
}

std::vector<uint32_t>
SparseEntries::sortedOrder(ArrayRef<CoordinateKey> keys) const {
  std::vector<uint32_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  size_t unsorted = 0;
  while (unsorted < keys.size() &&
         !isSortedBy(*this, keys.drop_front(unsorted)))
    ++unsorted;
  for (const CoordinateKey &key : llvm::reverse(keys.take_front(unsorted)))
    sortByKey(order, coordinates[key.dim], key);
  return order;
}

/// Copies entry `source` of `from` over entry `target` of `to`.
static void copyEntry(const SparseEntries &from, size_t source,
                      SparseEntries &to, size_t target) {
  for (unsigned dim = 0; dim < from.rank(); ++dim)
    to.coordinates[dim][target] = from.coordinates[dim][source];
  size_t bytes = from.type.bytes();
  // A constant size lets the usual case be one move and not a call.
  if (bytes == sizeof(float))
    std::memcpy(&to.values[target * bytes], from.value(source), sizeof(float));
  else
    std::memcpy(&to.values[target * bytes], from.value(source), bytes);
}

static void resize(SparseEntries &entries, size_t count) {
  for (std::vector<uint32_t> &list : entries.coordinates)
    list.resize(count);
  entries.values.resize(count * entries.type.bytes());
}

/// Deals the entries into bands of rows first, so that the sort of each band
/// stays in a cache.
static void sortRowMajor(SparseEntries &entries) {
  // A band of this many entries fits a second-level cache with its buffers.
  constexpr size_t kBandEntries = 1 << 15;
  llvm::SmallVector<CoordinateKey> keys;
  for (unsigned dim = 0; dim < entries.rank(); ++dim)
    keys.push_back({dim});
  if (isSortedBy(entries, keys))
    return;
  size_t count = entries.size();
  unsigned shift = llvm::Log2_64_Ceil(llvm::divideCeil(
      entries.shape[0], llvm::divideCeil(count, kBandEntries)));
  std::vector<size_t> ends((entries.shape[0] >> shift) + 2);
  for (uint64_t row : entries.coordinates[0])
    ++ends[(row >> shift) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  SparseEntries dealt(entries.shape, entries.type), band = dealt;
  resize(dealt, count);
  for (size_t entry = 0; entry < count; ++entry)
    copyEntry(entries, entry, dealt,
              ends[uint64_t{entries.coordinates[0][entry]} >> shift]++);

  size_t next = 0;
  for (size_t end : ends) {
    resize(band, end - next);
    for (size_t entry = next; entry < end; ++entry)
      copyEntry(dealt, entry, band, entry - next);
    for (uint32_t entry : band.sortedOrder(keys))
      copyEntry(band, entry, entries, next++);
  }
}

bool SparseEntries::canonicalize(Duplicates duplicates) {
  sortRowMajor(*this);
  auto samePoint = [&](size_t first, size_t second) {
    for (const std::vector<uint32_t> &list : llvm::reverse(coordinates))
      if (list[first] != list[second])
        return false;
    return true;
  };
  size_t kept = 0, bytes = type.bytes();
  for (size_t first = 0, end, count = size(); first < count; first = end) {
    for (end = first + 1; end < count && samePoint(first, end);)
      ++end;
    if (end > first + 1 && duplicates == Duplicates::Add &&
        type.kind != ScalarType::Bool) {
      Number sum = type.load(value(first));
      for (size_t entry = first + 1; entry < end; ++entry)
        sum = sum + type.load(value(entry));
      if (!type.store(sum, &values[first * bytes]))
        return false;
    }
    if (type.isZero(value(first)))
      continue;
    if (kept != first)
      copyEntry(*this, first, *this, kept);
    ++kept;
  }
  resize(*this, kept);
  return true;
}

std::vector<char> SparseEntries::toDense() const {
  std::vector<char> bytes(llvm::product_of(shape) * type.bytes());
  for (size_t entry = 0, count = size(); entry < count; ++entry) {
    size_t offset = 0;
    for (unsigned dim = 0; dim < rank(); ++dim)
      offset = offset * shape[dim] + coordinates[dim][entry];
    std::memcpy(&bytes[offset * type.bytes()], value(entry), type.bytes());
  }
  return bytes;
}
