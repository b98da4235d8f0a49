// Scans the text of a tensor file and collects its entries.
//
// The text formats differ in their headers, but all have lines of numbers, with
// comments. Their parsers share this scanner, so that all accept the same
// spellings, such as 3, 3.0 and Fortran's 0.3D+01, check coordinates alike, and
// report errors as "a.mtx:7: expected a number, found 'x'".

#include "EntryReader.h"

#include "FileFormats.h"

#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>

using namespace ridge;
using llvm::ArrayRef;
using llvm::StringRef;
using llvm::Twine;

static bool isLineBreak(char character) {
  return character == '\n' || character == '\r';
}

static bool opensComment(char character) {
  return character == '%' || character == '#';
}

EntryReader::EntryReader(StringRef name, StringRef text,
                         ArrayRef<int64_t> wantedShape, ScalarType type)
    : name(name), cursor(text.begin()), end(text.end()), wanted(wantedShape),
      entries({}, type) {}

bool EntryReader::isSeparator(char character) const {
  return character == ' ' || character == '\t' ||
         (commasSeparate && character == ',');
}

void EntryReader::skipSeparators() {
  while (cursor != end && isSeparator(*cursor))
    ++cursor;
}

/// Moves past the line break. Returns false if no line follows.
bool EntryReader::skipLine() {
  while (cursor != end && !isLineBreak(*cursor))
    ++cursor;
  if (cursor != end && *cursor++ == '\r' && cursor != end && *cursor == '\n')
    ++cursor;
  line += cursor != end;
  return cursor != end;
}

bool EntryReader::atLineEnd() {
  skipSeparators();
  return cursor == end || isLineBreak(*cursor) || opensComment(*cursor);
}

bool EntryReader::nextLine() {
  while (atLineEnd())
    if (!skipLine())
      return false;
  return true;
}

void EntryReader::skipBlankLines() {
  while (atLineEnd() && cursor != end && isLineBreak(*cursor))
    skipLine();
}

StringRef EntryReader::word() {
  skipSeparators();
  const char *start = cursor, *stop = cursor;
  while (stop != end && !isSeparator(*stop) && !isLineBreak(*stop))
    ++stop;
  cursor = stop;
  return {start, static_cast<size_t>(stop - start)};
}

unsigned EntryReader::countWords() const {
  EntryReader ahead(name, StringRef(cursor, end - cursor), wanted, {});
  unsigned count = 0;
  for (; !ahead.atLineEnd(); ++count)
    ahead.word();
  return count;
}

bool EntryReader::fail(const Twine &message) {
  error = (name + ":" + Twine(line) + ": " + message).str();
  return false;
}

bool EntryReader::failWord(StringRef text, const char *what) {
  if (text.empty())
    return fail(Twine("expected ") + what + ", but the line ends");
  constexpr size_t kMaxQuotedBytes = 40;
  std::string quoted;
  llvm::raw_string_ostream stream(quoted);
  llvm::printEscapedString(text.take_front(kMaxQuotedBytes), stream);
  return fail(Twine("expected ") + what + ", found '" + quoted + "'" +
              (text.contains(',') ? "; write a decimal point for a decimal "
                                    "comma, and spaces between numbers"
                                  : ""));
}

bool EntryReader::expectLineEnd() {
  return atLineEnd() || failWord(word(), "the end of the line");
}

bool EntryReader::nextItem(int64_t found, int64_t declared,
                           const char *things) {
  return nextLine() ||
         fail("the file is truncated: it ends after " + Twine(found) + " of " +
              Twine(declared) + " " + things);
}

bool EntryReader::expectFileEnd(int64_t declared) {
  return !nextLine() || fail("the file has more than the " + Twine(declared) +
                             " entries that its header declares");
}

/// Parses an exponent as Fortran writes it: 1.5D+03, or 1.5+103 with no letter.
static bool parseFortranReal(StringRef text, size_t mantissa, double &value) {
  StringRef exponent = text.drop_front(mantissa);
  if (StringRef("dDqQ").contains(exponent.front()))
    exponent = exponent.drop_front();
  else if (!text.contains('.') || !StringRef("+-").contains(exponent.front()))
    return false;
  std::string usual = (text.take_front(mantissa) + "e" + exponent).str();
  StringRef view = usual;
  auto [stop, status] = std::from_chars(view.begin(), view.end(), value);
  return status == std::errc() && stop == view.end();
}

static bool parseNumber(StringRef text, Number &number) {
  bool negative = text.consume_front("-");
  if (!negative)
    text.consume_front("+");
  if (text.empty() || text.front() == '-')
    return false;

  uint64_t magnitude = 0;
  auto whole = std::from_chars(text.begin(), text.end(), magnitude);
  if (whole.ec == std::errc() && whole.ptr == text.end()) {
    number = Number::fromInteger(magnitude, negative);
    return true;
  }
  double value = 0;
  auto [stop, status] = std::from_chars(text.begin(), text.end(), value);
  bool underflows = status == std::errc::result_out_of_range &&
                    stop == text.end() && text.contains('-');
  if (status != std::errc() && !underflows)
    return false;
  if (stop != text.end() && !parseFortranReal(text, stop - text.begin(), value))
    return false;
  number = {negative ? -value : value};
  return true;
}

bool EntryReader::readNumber(Number &number) {
  StringRef text = word();
  return parseNumber(text, number) || failWord(text, "a number");
}

bool EntryReader::readCount(int64_t &count, const char *what) {
  skipSeparators();
  const char *stop = cursor;
  uint64_t plain = 0;
  for (; stop != end && llvm::isDigit(*stop); ++stop)
    plain = plain * 10 + (*stop - '0');
  if (stop != cursor &&
      stop - cursor <= std::numeric_limits<int64_t>::digits10 &&
      (stop == end || isSeparator(*stop) || isLineBreak(*stop))) {
    count = plain;
    cursor = stop;
    return true;
  }
  // Numerical tools write whole numbers as 3.0 or 3e0.
  StringRef text = word();
  Number number;
  constexpr ScalarType kCountType{ScalarType::Signed, 64};
  return (parseNumber(text, number) && number.real >= 0 &&
          kCountType.store(number, reinterpret_cast<char *>(&count))) ||
         failWord(text, what);
}

bool EntryReader::readCoordinate(unsigned dim, unsigned base,
                                 uint32_t &coordinate) {
  int64_t index;
  if (!readCount(index, "an index"))
    return false;
  int64_t size = declared[dim] < 0 ? kMaxSparseExtent : declared[dim];
  if (index < base || index - base >= size)
    return fail("index " + Twine(index) + " is out of range: dimension " +
                Twine(dim) + " runs from " + Twine(base) + " to " +
                Twine(size - 1 + base));
  coordinate = index - base;
  entries.shape[dim] = std::max(entries.shape[dim], index - base + 1);
  return true;
}

bool EntryReader::setShape(ArrayRef<int64_t> shape) {
  declared.assign(shape.begin(), shape.end());
  entries = SparseEntries(shape, entries.type);
  if (llvm::Error mismatch = fitShape(shape, wanted).takeError())
    return fail(llvm::toString(std::move(mismatch)));
  for (int64_t &size : entries.shape) {
    if (size > kMaxSparseExtent)
      return fail("size " + Twine(size) + " is above the limit of " +
                  Twine(kMaxSparseExtent));
    size = std::max<int64_t>(size, 0);
  }
  return true;
}

void EntryReader::expectEntries(int64_t count) {
  // Two indices, each with a space or a line break after it.
  constexpr int64_t kShortestEntryBytes = 4;
  entries.reserve(
      std::min<int64_t>(count, (end - cursor) / kShortestEntryBytes));
}

bool EntryReader::add(ArrayRef<uint32_t> point, const Number &value) {
  if (value.isZero())
    return true;
  char element[2 * sizeof(double)];
  if (!entries.type.store(value, element))
    return fail(Twine(value.imaginary != 0 ? "a complex" : "the") +
                " value does not fit the element type " + entries.type.name());
  if (!point.empty() && entries.coordinates[0].size() == kMaxSparseExtent)
    return fail("more entries than the limit of " + Twine(kMaxSparseExtent));
  entries.append(point, element);
  return true;
}

llvm::Expected<SparseEntries> EntryReader::finish() {
  if (!error.empty())
    return llvm::createStringError(error);
  if (!entries.canonicalize())
    return llvm::createStringError(
        name + ": a sum of duplicate entries does not fit the element type " +
        entries.type.name());
  if (entries.rank() == wanted.size())
    return std::move(entries);

  // Only dimensions of size 1 come or go, and their coordinates are all 0.
  SparseEntries fitted(llvm::cantFail(fitShape(entries.shape, wanted)),
                       entries.type);
  unsigned source = 0;
  for (auto [size, list] : llvm::zip(fitted.shape, fitted.coordinates)) {
    if (size == 1) {
      list.resize(entries.size());
      continue;
    }
    while (entries.shape[source] == 1)
      ++source;
    list = std::move(entries.coordinates[source++]);
  }
  fitted.values = std::move(entries.values);
  return fitted;
}
