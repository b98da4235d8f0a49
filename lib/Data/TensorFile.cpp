// Opens a tensor file, finds its format and hands it to that format's parser.

#include "ridge/Data/TensorFile.h"

#include "EntryReader.h"
#include "FileFormats.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace ridge;
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::Expected;
using llvm::SmallVector;
using llvm::StringRef;
using llvm::Twine;

static std::string formatShape(ArrayRef<int64_t> shape) {
  std::string text;
  for (int64_t size : shape)
    text += (text.empty() ? "" : "x") + (size < 0 ? "?" : std::to_string(size));
  return shape.empty() ? "a scalar" : text;
}

static SmallVector<int64_t> withoutOnes(ArrayRef<int64_t> shape) {
  return llvm::filter_to_vector(shape, [](int64_t size) { return size != 1; });
}

Expected<SmallVector<int64_t>> ridge::fitShape(ArrayRef<int64_t> found,
                                               ArrayRef<int64_t> wanted) {
  bool sameRank = found.size() == wanted.size();
  SmallVector<int64_t> sizes =
      sameRank ? SmallVector<int64_t>(found) : withoutOnes(found);
  SmallVector<int64_t> fitted;
  size_t next = 0;
  bool fits = true;
  for (int64_t size : wanted) {
    bool takesNext = (sameRank || size != 1) && next < sizes.size();
    fitted.push_back(takesNext ? sizes[next++] : 1);
    fits &= size < 0 || size == fitted.back();
  }
  if (fits && next == sizes.size())
    return fitted;
  return createStringError("wrong shape: the file holds " + formatShape(found) +
                           ", but " + formatShape(wanted) + " is needed");
}

uint64_t ridge::denseBytes(ArrayRef<int64_t> shape, ScalarType type) {
  uint64_t bytes = type.bytes();
  for (int64_t size : shape)
    bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);
  return bytes;
}

Expected<TensorContents> ridge::parseTensorFile(llvm::MemoryBufferRef file,
                                                ArrayRef<int64_t> shape,
                                                ScalarType type) {
  StringRef name = file.getBufferIdentifier(), text = file.getBuffer();
  auto fail = [&](const Twine &cause) {
    return createStringError(name + ": " + cause);
  };
  if (!type.isSupported())
    return fail("cannot read elements of type " + type.name());
  if (text.starts_with("\x1f\x8b") || text.starts_with("PK\x03\x04"))
    return fail("the file is compressed; unpack it");
  if (text.starts_with(kNpyMagic) || name.ends_with_insensitive(".npy")) {
    Expected<DenseTensor> tensor = parseNpy(text, shape, type);
    if (!tensor)
      return fail(llvm::toString(tensor.takeError()));
    return std::move(*tensor);
  }

  std::string utf8;
  ArrayRef<char> bytes(text.data(), text.size());
  if (llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, utf8))
      return fail("the file is not valid UTF-16");
    text = utf8;
  }
  text.consume_front("\xef\xbb\xbf");

  EntryReader reader(name, text, shape, type);
  if (text.ltrim(" \t\r\n%").starts_with_insensitive("MatrixMarket") ||
      name.ends_with_insensitive(".mtx"))
    parseMatrixMarket(reader);
  else if (name.ends_with_insensitive(".tns"))
    parseFrostt(reader);
  else if (name.ends_with_insensitive(".smtx"))
    parseDlmc(reader);
  else
    return fail("unknown format; expected .mtx, .tns, .smtx or .npy");
  return reader.finish();
}

Expected<TensorContents> ridge::readTensorFile(StringRef path,
                                               ArrayRef<int64_t> shape,
                                               ScalarType type) {
  auto cannotRead = [&](const Twine &cause) {
    return createStringError("cannot read '" + path + "': " + cause);
  };
  llvm::sys::fs::file_status status;
  if (std::error_code error = llvm::sys::fs::status(path, status))
    return cannotRead(error.message());
  if (!llvm::sys::fs::is_regular_file(status))
    return cannotRead("not a regular file");
  if (status.getSize() > kMaxTensorFileBytes)
    return cannotRead("it is above the limit of " +
                      Twine(kMaxTensorFileBytes >> 30) + " GiB");
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return cannotRead(file.getError().message());
  return parseTensorFile(**file, shape, type);
}

Expected<DenseTensor> ridge::readDenseTensor(StringRef path,
                                             ArrayRef<int64_t> shape,
                                             ScalarType type) {
  Expected<TensorContents> contents = readTensorFile(path, shape, type);
  if (!contents)
    return contents.takeError();
  if (auto *dense = std::get_if<DenseTensor>(&*contents))
    return std::move(*dense);
  const auto &entries = std::get<SparseEntries>(*contents);
  if (denseBytes(entries.shape, type) > kMaxDenseTensorBytes)
    return createStringError(
        path + ": as a dense tensor, " + formatShape(entries.shape) +
        " is above the limit of " + Twine(kMaxDenseTensorBytes >> 30) + " GiB");
  return DenseTensor{entries.shape, type, entries.toDense()};
}

Expected<SparseEntries> ridge::readSparseTensor(StringRef path,
                                                ArrayRef<int64_t> shape,
                                                ScalarType type) {
  Expected<TensorContents> contents = readTensorFile(path, shape, type);
  if (!contents)
    return contents.takeError();
  if (auto *entries = std::get_if<SparseEntries>(&*contents))
    return std::move(*entries);
  const auto &dense = std::get<DenseTensor>(*contents);
  if (countNonzeros(type, dense.bytes) > kMaxSparseExtent ||
      llvm::any_of(dense.shape,
                   [](int64_t size) { return size > kMaxSparseExtent; }))
    return createStringError(path + ": a size or the number of nonzeros is " +
                             "above the limit of " + Twine(kMaxSparseExtent));
  return SparseEntries::fromDense(dense.shape, type, dense.bytes);
}
