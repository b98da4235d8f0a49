// Parses Matrix Market files.
//
// A banner names the layout, the type of the values and the symmetry. This is
// the matrix [[1, 2], [2, 0]], since a symmetric file lists only one triangle:
//
//   %%MatrixMarket matrix coordinate real symmetric
//   2 2 2
//   1 1 1.0
//   2 1 2.0

#include "EntryReader.h"
#include "FileFormats.h"

using namespace ridge;
using llvm::StringRef;
using llvm::Twine;

namespace {

// In the order of their names in `readBanner`.
enum class Layout { Coordinate, Array };
enum class Field { Real, Double, Integer, Unsigned, Complex, Pattern };
enum class Symmetry { General, Symmetric, Skew, Hermitian };

class MatrixMarketParser {
public:
  explicit MatrixMarketParser(EntryReader &reader) : reader(reader) {}

  bool parse() {
    return readBanner() && readSizes() &&
           (layout == Layout::Array ? readArray() : readCoordinates()) &&
           reader.expectFileEnd(declared);
  }

private:
  template <typename Enum>
  bool readKeyword(Enum &result, llvm::ArrayRef<StringRef> names);
  bool readBanner();
  bool readSizes();
  bool readValue(uint32_t row, uint32_t column);
  bool readCoordinates();
  bool readArray();

  EntryReader &reader;
  Layout layout = Layout::Coordinate;
  Field field = Field::Real;
  Symmetry symmetry = Symmetry::General;
  int64_t rows = 0, columns = 0, declared = 0;
};

} // namespace

template <typename Enum>
bool MatrixMarketParser::readKeyword(Enum &result,
                                     llvm::ArrayRef<StringRef> names) {
  StringRef word = reader.word();
  std::string list;
  for (auto [index, name] : llvm::enumerate(names)) {
    if (word.equals_insensitive(name)) {
      result = static_cast<Enum>(index);
      return true;
    }
    list += (index ? ", " : "") + name.str();
  }
  return reader.fail("the banner has '" + word.take_front(list.size()) +
                     "' in place of one of: " + list);
}

bool MatrixMarketParser::readBanner() {
  reader.skipBlankLines();
  StringRef word = reader.word().ltrim('%');
  if (word.empty())
    word = reader.word();
  if (!word.equals_insensitive("MatrixMarket"))
    return reader.fail("expected a banner such as '%%MatrixMarket matrix "
                       "coordinate real general'");
  int object;
  if (!readKeyword(object, {"matrix"}) ||
      !readKeyword(layout, {"coordinate", "array"}) ||
      !readKeyword(field, {"real", "double", "integer", "unsigned-integer",
                           "complex", "pattern"}) ||
      !readKeyword(symmetry,
                   {"general", "symmetric", "skew-symmetric", "hermitian"}))
    return false;
  if (layout == Layout::Array && field == Field::Pattern)
    return reader.fail("an array cannot have the field 'pattern'");
  return reader.expectLineEnd();
}

bool MatrixMarketParser::readSizes() {
  if (!reader.nextLine())
    return reader.fail("the file is truncated: it ends before its sizes");
  if (!reader.readCount(rows, "the number of rows") ||
      !reader.readCount(columns, "the number of columns") ||
      (layout == Layout::Coordinate &&
       !reader.readCount(declared, "the number of entries")) ||
      !reader.expectLineEnd())
    return false;
  if (symmetry != Symmetry::General && rows != columns)
    return reader.fail("a matrix with symmetry must be square, not " +
                       Twine(rows) + "x" + Twine(columns));
  return reader.setShape({rows, columns});
}

/// Reads the rest of an entry's line, and adds the entry and its mirror image.
bool MatrixMarketParser::readValue(uint32_t row, uint32_t column) {
  Number value = Number::fromInteger(1);
  if (field != Field::Pattern && !reader.readNumber(value))
    return false;
  if (field == Field::Complex) {
    Number imaginary;
    if (!reader.readNumber(imaginary))
      return false;
    value = {value.real, imaginary.real};
  }
  if (!reader.expectLineEnd() || !reader.add({row, column}, value))
    return false;
  if (symmetry == Symmetry::Skew && row == column && !value.isZero())
    return reader.fail("a skew-symmetric matrix has a nonzero on its diagonal");
  if (symmetry == Symmetry::General || row == column)
    return true;
  if (symmetry == Symmetry::Hermitian)
    value.imaginary = -value.imaginary;
  return reader.add({column, row}, symmetry == Symmetry::Skew ? -value : value);
}

bool MatrixMarketParser::readCoordinates() {
  reader.expectEntries(declared);
  for (int64_t found = 0; found < declared; ++found) {
    uint32_t row, column;
    if (!reader.nextItem(found, declared) ||
        !reader.readCoordinate(0, 1, row) ||
        !reader.readCoordinate(1, 1, column) || !readValue(row, column))
      return false;
  }
  return true;
}

/// Arrays list their columns one by one; with symmetry, from the diagonal down.
bool MatrixMarketParser::readArray() {
  bool general = symmetry == Symmetry::General;
  int64_t belowDiagonal = symmetry == Symmetry::Skew;
  uint64_t side = rows - belowDiagonal;
  uint64_t count = general ? side * columns : side * (side + 1) / 2;
  declared = std::min<uint64_t>(count, std::numeric_limits<int64_t>::max());
  for (int64_t found = 0, column = 0; found < declared; ++column) {
    for (int64_t row = general ? 0 : column + belowDiagonal; row < rows;
         ++row, ++found) {
      if (!reader.nextItem(found, declared) || !readValue(row, column))
        return false;
    }
  }
  return true;
}

bool ridge::parseMatrixMarket(EntryReader &reader) {
  return MatrixMarketParser(reader).parse();
}
