// Parses and writes NumPy .npy files.
//
// A file has a magic string, a version, the length of its header, the header,
// and then the elements. The header is a Python literal:
//
//   {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }

#include "FileFormats.h"

#include "ridge/Support/AtomicFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <optional>

using namespace ridge;
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::StringRef;
using llvm::Twine;

namespace {
struct Header {
  ScalarType type;
  bool swapsBytes = false;
  bool columnMajor = false;
  llvm::SmallVector<int64_t> shape;
};
} // namespace

/// NumPy's letter for each ScalarType::Kind, in order.
static constexpr llvm::StringLiteral kKindLetters = "ffciuib";
static constexpr char kHostOrder = llvm::sys::IsLittleEndianHost ? '<' : '>';

/// The text that follows `key` in the header's Python dictionary.
static StringRef valueOf(StringRef dictionary, StringRef key) {
  return dictionary.split(key).second.split(':').second.ltrim();
}

static bool parseType(StringRef text, Header &header) {
  if (text.size() < 4 || !StringRef("'\"").contains(text[0]) ||
      !StringRef("<>|=").contains(text[1]))
    return false;
  size_t kind = kKindLetters.find(text[2]);
  uint8_t bytes;
  if (kind == StringRef::npos ||
      text.drop_front(3).split(text[0]).first.getAsInteger(10, bytes))
    return false;
  header.type = {static_cast<ScalarType::Kind>(kind), bytes * 8u};
  header.swapsBytes =
      StringRef("<>").contains(text[1]) && text[1] != kHostOrder;
  return header.type.isSupported();
}

static bool parseShape(StringRef text, Header &header) {
  if (!text.consume_front("("))
    return false;
  while (!(text = text.ltrim(", L")).starts_with(")")) {
    int64_t size;
    if (text.consumeInteger(10, size) || size < 0 ||
        header.shape.size() == kMaxTensorFileRank)
      return false;
    header.shape.push_back(size);
  }
  return true;
}

/// Parses the header and removes it from `data`.
static llvm::Expected<Header> parseHeader(StringRef &data) {
  using namespace llvm::support::endian;
  if (!data.consume_front(kNpyMagic))
    return createStringError("not a NumPy file: its first bytes are wrong");
  // Two bytes of version, then the length: two bytes in version 1, else four.
  size_t start = data.starts_with("\x01") ? 4 : 6;
  size_t length = data.size() < start ? 0
                  : start == 4        ? read16le(data.data() + 2)
                                      : read32le(data.data() + 2);
  if (data.size() < start + length)
    return createStringError("the file is truncated inside its header");
  StringRef dictionary = data.substr(start, length);
  data = data.drop_front(start + length);

  Header header;
  if (!parseType(valueOf(dictionary, "descr"), header))
    return createStringError("the dtype is not supported; save booleans, "
                             "integers, or floats of up to 64 bits");
  if (!parseShape(valueOf(dictionary, "shape"), header))
    return createStringError("the header has no valid shape of rank up to " +
                             Twine(kMaxTensorFileRank));
  StringRef order = valueOf(dictionary, "fortran_order");
  header.columnMajor = order.starts_with("True");
  if (!header.columnMajor && !order.starts_with("False"))
    return createStringError("the header has no valid 'fortran_order'");
  return header;
}

/// Converts the elements of `data` to row-major ones of `type`.
static llvm::Expected<std::vector<char>>
convertElements(const Header &header, StringRef data, ScalarType type) {
  if (header.type == type && !header.swapsBytes && !header.columnMajor &&
      type.kind != ScalarType::Bool)
    return std::vector<char>(data.begin(), data.end());

  size_t bytes = header.type.bytes(), count = data.size() / bytes;
  size_t partBytes = bytes / (header.type.kind == ScalarType::Complex ? 2 : 1);
  std::vector<char> converted(count * type.bytes());
  for (size_t index = 0; index < count; ++index) {
    size_t source = header.columnMajor ? 0 : index, rest = index;
    if (header.columnMajor) {
      for (int64_t size : llvm::reverse(header.shape)) {
        source = source * size + rest % size;
        rest /= size;
      }
    }
    char element[2 * sizeof(double)];
    std::copy_n(data.data() + source * bytes, bytes, element);
    for (size_t at = 0; header.swapsBytes && at < bytes; at += partBytes)
      std::reverse(element + at, element + at + partBytes);
    if (!type.store(header.type.load(element),
                    &converted[index * type.bytes()]))
      return createStringError(
          "element " + Twine(index) + ", of type " + header.type.name() +
          ", does not fit the element type " + type.name());
  }
  return converted;
}

llvm::Expected<DenseTensor>
ridge::parseNpy(StringRef data, ArrayRef<int64_t> wanted, ScalarType type) {
  llvm::Expected<Header> header = parseHeader(data);
  if (!header)
    return header.takeError();
  auto shape = fitShape(header->shape, wanted);
  if (!shape)
    return shape.takeError();
  uint64_t needed = denseBytes(header->shape, header->type);
  if (needed != data.size())
    return createStringError(Twine("the file is ") +
                             (needed > data.size() ? "truncated" : "too long") +
                             ": its shape needs " + Twine(needed) +
                             " bytes of data, and it has " +
                             Twine(data.size()));
  if (denseBytes(*shape, type) > kMaxDenseTensorBytes)
    return createStringError("the tensor is above the limit of " +
                             Twine(kMaxDenseTensorBytes >> 30) + " GiB");
  auto bytes = convertElements(*header, data, type);
  if (!bytes)
    return bytes.takeError();
  return DenseTensor{std::move(*shape), type, std::move(*bytes)};
}

static std::string formatHeader(ArrayRef<int64_t> shape, ScalarType type) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "{'descr': '" << (type.bytes() == 1 ? '|' : kHostOrder)
         << kKindLetters[type.kind] << type.bytes()
         << "', 'fortran_order': False, 'shape': (";
  llvm::interleaveComma(shape, stream);
  stream << (shape.size() == 1 ? "," : "") << "), }";

  // The format asks that the data start at a multiple of 64 bytes.
  char versionAndLength[4] = {1, 0};
  size_t start = kNpyMagic.size() + sizeof(versionAndLength);
  text.resize(llvm::alignTo(start + text.size() + 1, 64) - start, ' ');
  text.back() = '\n';
  llvm::support::endian::write16le(versionAndLength + 2, text.size());
  return kNpyMagic.str().append(versionAndLength, sizeof(versionAndLength)) +
         text;
}

llvm::Error ridge::writeNpy(StringRef path, ArrayRef<int64_t> shape,
                            ScalarType type, ArrayRef<char> bytes) {
  if (!type.isSupported())
    return createStringError(path + ": NumPy has no type " + type.name());
  StringRef data(bytes.data(), bytes.size());
  if (type.kind == ScalarType::BFloat) {
    ScalarType wider{ScalarType::Float, 32};
    return writeNpy(path, shape, wider,
                    llvm::cantFail(convertElements({type}, data, wider)));
  }
  return writeFileAtomically(path, [&](llvm::raw_ostream &stream) {
    stream << formatHeader(shape, type) << data;
  });
}
