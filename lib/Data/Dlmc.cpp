// Parses DLMC .smtx files: sizes, row offsets and columns, with no values.
//
// The format is CSR in three lines. This is the 2x3 matrix with ones at (0, 0),
// (0, 2) and (1, 1):
//
//   2, 3, 3
//   0 2 3
//   0 2 1

#include "EntryReader.h"
#include "FileFormats.h"

using namespace ridge;
using llvm::Twine;

static bool readOffsets(EntryReader &reader, int64_t rows, int64_t declared,
                        std::vector<int64_t> &offsets) {
  for (int64_t row = 0; row <= rows; ++row) {
    int64_t offset;
    if (!reader.nextItem(row, rows + 1, "row offsets") ||
        !reader.readCount(offset, "a row offset"))
      return false;
    int64_t lowest = row == rows ? declared : row ? offsets.back() : 0;
    if (offset < lowest || offset > (row ? declared : 0))
      return reader.fail("row offset " + Twine(offset) +
                         " is out of range: offsets rise from 0 to " +
                         Twine(declared) + ", the number of entries");
    offsets.push_back(offset);
  }
  return true;
}

bool ridge::parseDlmc(EntryReader &reader) {
  reader.allowCommas();
  reader.nextLine();
  int64_t rows, columns, declared;
  std::vector<int64_t> offsets;
  if (!reader.readCount(rows, "the number of rows") ||
      !reader.readCount(columns, "the number of columns") ||
      !reader.readCount(declared, "the number of entries") ||
      !reader.expectLineEnd() || !reader.setShape({rows, columns}) ||
      !readOffsets(reader, rows, declared, offsets))
    return false;

  for (uint32_t row = 0; row < rows; ++row) {
    for (int64_t entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
      uint32_t column;
      if (!reader.nextItem(entry, declared) ||
          !reader.readCoordinate(1, 0, column) ||
          !reader.add({row, column}, Number::fromInteger(1)))
        return false;
    }
  }
  return reader.expectFileEnd(declared);
}
