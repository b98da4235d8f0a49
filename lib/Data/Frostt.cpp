// Parses FROSTT .tns files, with or without the header that MLIR adds.
//
// Each line has the coordinates of an entry, counted from 1, and its value:
//
//   3 2        The header: rank 3 and 2 entries,
//   4 4 2      and the sizes.
//   1 1 1 0.5
//   4 2 1 7

#include "EntryReader.h"
#include "FileFormats.h"

using namespace ridge;
using llvm::Twine;

/// The header is a line with the rank and the number of entries, and a line
/// with the sizes. Only a vector's entry has two words too.
static bool hasHeader(const EntryReader &reader) {
  if (reader.countWords() != 2)
    return false;
  EntryReader ahead = reader;
  llvm::StringRef rank = ahead.word();
  ahead.word();
  return ahead.nextLine() &&
         (ahead.countWords() == 1 ||
          (rank != "1" && reader.wantedShape().size() != 1));
}

static bool readHeader(EntryReader &reader, int64_t &rank, int64_t &declared) {
  if (!reader.readCount(rank, "the rank") ||
      !reader.readCount(declared, "the number of entries"))
    return false;
  if (rank < 1 || rank > kMaxTensorFileRank)
    return reader.fail("rank " + Twine(rank) + " is not between 1 and " +
                       Twine(kMaxTensorFileRank));
  reader.nextLine();
  llvm::SmallVector<int64_t> shape(rank);
  for (int64_t &size : shape)
    if (!reader.readCount(size, "a size"))
      return false;
  return reader.expectLineEnd() && reader.setShape(shape);
}

bool ridge::parseFrostt(EntryReader &reader) {
  int64_t rank = reader.wantedShape().size(), declared = -1;
  if (!reader.nextLine())
    return reader.fail("the file has no entries");
  if (hasHeader(reader)) {
    if (!readHeader(reader, rank, declared))
      return false;
  } else if (unsigned words = reader.countWords(); words != rank + 1) {
    return reader.fail("wrong shape: a tensor of rank " + Twine(rank) +
                       " needs " + Twine(rank + 1) +
                       " numbers on a line, with spaces between, not " +
                       Twine(words));
  } else if (!reader.setShape(reader.wantedShape())) {
    return false;
  }

  llvm::SmallVector<uint32_t> point(rank);
  for (int64_t found = 0; found != declared; ++found) {
    if (declared < 0 ? !reader.nextLine() : !reader.nextItem(found, declared))
      return declared < 0;
    for (unsigned dim = 0; dim < rank; ++dim)
      if (!reader.readCoordinate(dim, 1, point[dim]))
        return false;
    Number value;
    if (!reader.readNumber(value) || !reader.expectLineEnd() ||
        !reader.add(point, value))
      return false;
  }
  return reader.expectFileEnd(declared);
}
