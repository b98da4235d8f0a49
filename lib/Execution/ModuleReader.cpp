// Parses a module without holding its weights as text and as data at once.
//
// Upstream's parser would take three times their size. This decodes resources
// that are written as upstream prints them, and leaves all else to that parser.

#include "ridge/Execution/ModuleReader.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/Endian.h"

using namespace mlir;

// Text is decoded in pieces of this size, and then left to the system to drop.
static constexpr size_t kPieceBytes = 16 << 20;
// The most that the heap is asked to align to.
static constexpr uint32_t kMaxAlignment = 4096;

static bool decodeHex(StringRef digits, char *bytes) {
  unsigned seen = 0;
  for (size_t i = 0; i < digits.size(); i += 2) {
    unsigned high = llvm::hexDigitValue(digits[i]),
             low = llvm::hexDigitValue(digits[i + 1]);
    seen |= high | low;
    *bytes++ = high << 4 | low;
  }
  return seen < 16;
}

/// Takes the digits of one blob, which start with its alignment, off `text`.
static std::optional<AsmResourceBlob> readBlob(StringRef &text,
                                               llvm::MemoryBuffer &file) {
  char header[sizeof(uint32_t)];
  if (text.size() < 2 * sizeof(header) ||
      !decodeHex(text.take_front(2 * sizeof(header)), header))
    return std::nullopt;
  uint32_t alignment = llvm::support::endian::read32le(header);
  text = text.drop_front(2 * sizeof(header));
  size_t length = 0, found = StringRef::npos;
  for (; found == StringRef::npos && length < text.size();
       file.dontNeedIfMmap()) {
    found = text.substr(length, kPieceBytes).find('"');
    length += std::min(found, kPieceBytes);
  }
  if (found == StringRef::npos || !length || length % 2 ||
      !llvm::isPowerOf2_32(alignment) || alignment > kMaxAlignment)
    return std::nullopt;
  AsmResourceBlob blob = HeapAsmResourceBlob::allocate(length / 2, alignment);
  for (size_t at = 0; at < length; at += kPieceBytes, file.dontNeedIfMmap())
    if (!decodeHex(text.take_front(length).substr(at, kPieceBytes),
                   &blob.getMutableData()[at / 2]))
      return std::nullopt;
  text = text.drop_front(length + 1);
  return blob;
}

/// Fails unless `text` is the rest of a file, with only builtin resources.
static bool readResources(StringRef text, llvm::MemoryBuffer &file,
                          llvm::StringMap<AsmResourceBlob> &blobs) {
  auto take = [&](std::initializer_list<StringRef> tokens) {
    return llvm::all_of(tokens, [&](StringRef token) {
      return (text = text.ltrim()).consume_front(token);
    });
  };
  if (!take({"{-#", "dialect_resources", ":", "{", "builtin", ":", "{"}))
    return false;
  do {
    text = text.ltrim();
    StringRef name = text.take_while([](char c) {
      return llvm::isAlnum(c) || StringRef("_.$").contains(c);
    });
    text = text.drop_front(name.size());
    std::optional<AsmResourceBlob> blob;
    if (name.empty() || !take({":", "\"0x"}) || !(blob = readBlob(text, file)))
      return false;
    blobs[name] = std::move(*blob);
  } while (take({","}));
  return take({"}", "}", "#-}"}) && text.trim().empty();
}

OwningOpRef<ModuleOp>
ridge::readModule(std::unique_ptr<llvm::MemoryBuffer> file,
                  llvm::SourceMgr &sources, MLIRContext *context) {
  StringRef text = file->getBuffer();
  size_t end = isBytecode(*file) ? StringRef::npos : text.find("\n{-#");
  llvm::StringMap<AsmResourceBlob> blobs;
  if (end != StringRef::npos &&
      readResources(text.drop_front(end), *file, blobs))
    file = llvm::MemoryBuffer::getMemBufferCopy(text.take_front(end),
                                                file->getBufferIdentifier());
  else
    blobs.clear();
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(sources, context);
  DialectResourceBlobManager &manager =
      DenseResourceElementsHandle::getManagerInterface(context)
          .getBlobManager();
  for (auto &blob : blobs)
    if (manager.lookup(blob.getKey()))
      manager.update(blob.getKey(), std::move(blob.getValue()));
  return module;
}
