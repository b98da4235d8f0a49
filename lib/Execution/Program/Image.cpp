// Lays out, writes and reads the file of a compiled function.

#include "Image.h"

#include "ridge/Support/AtomicFile.h"
#include "ridge/Support/Json.h"
#include "ridge/Target/Machine.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

#include <sys/mman.h>

using namespace llvm;
using namespace ridge;

static constexpr StringLiteral kMagic = "RIDGEPRG";
static constexpr Align kSectionAlignment = Align::Constant<64>();

namespace {
struct FileHeader {
  char magic[kMagic.size()];
  support::ulittle64_t version, manifestBytes, bodyBytes, notesBytes, bodyHash,
      notesHash;
  /// Of all the fields above.
  support::ulittle64_t headerHash;

  StringRef getBytes() const {
    return {reinterpret_cast<const char *>(this), sizeof(*this)};
  }
  uint64_t hashFields() const {
    return xxh3_64bits(getBytes().drop_back(sizeof(headerHash)));
  }
};
static_assert(sizeof(FileHeader) == 64, "the layout is released");
} // namespace

namespace ridge {
static json::Value toJSON(const PortType &type) {
  return json::Object{{"kind", type.kind},
                      {"element", type.element},
                      {"element_bytes", type.elementBytes},
                      {"shape", type.shape}};
}

static bool fromJSON(const json::Value &value, PortType &type,
                     json::Path path) {
  json::ObjectMapper keys(value, path);
  return keys && keys.map("kind", type.kind) &&
         keys.map("element", type.element) &&
         keys.map("element_bytes", type.elementBytes) &&
         keys.map("shape", type.shape) && type.elementBytes > 0 &&
         type.shape.size() <= kMaxProgramRank;
}
} // namespace ridge

/// Weights stream from the last cache or from memory. On small pages, that
/// misses the TLB every 4 kB, and costs a tenth of the speed.
Error ProgramImage::allocateBody(size_t bytes) {
  constexpr size_t huge = Machine::kHugePageBytes;
  std::error_code code;
  memory = sys::OwningMemoryBlock(sys::Memory::allocateMappedMemory(
      SaturatingAdd(bytes, huge), nullptr,
      sys::Memory::MF_READ | sys::Memory::MF_WRITE, code));
  if (code)
    return createStringError("out of memory: cannot allocate " + Twine(bytes) +
                             " bytes for the program");
  char *start = static_cast<char *>(memory.base());
  body = {start + offsetToAlignedAddr(start, Align(huge)), bytes};
#ifdef MADV_HUGEPAGE
  madvise(body.data(), alignDown(bytes, huge), MADV_HUGEPAGE);
#endif
  return Error::success();
}

Expected<ProgramImage> ProgramImage::create(const Manifest &manifest,
                                            const Sections &sections) {
  json::Object places;
  uint64_t end = 0;
  for (const auto &[name, data] : sections) {
    places[name] = json::Array{end, data.size()};
    end += alignTo(data.size(), kSectionAlignment);
  }
  std::string text;
  raw_string_ostream(text) << json::Value(
      json::Object{{"triple", manifest.triple},
                   {"cpu", manifest.cpu},
                   {"features", manifest.features},
                   {"arguments", manifest.arguments},
                   {"results", manifest.results},
                   {"sections", std::move(places)}});

  ProgramImage image;
  image.manifestBytes = text.size();
  if (Error error =
          image.allocateBody(alignTo(text.size(), kSectionAlignment) + end))
    return error;
  char *next = image.body.data();
  auto append = [&](StringRef data) {
    next = std::fill_n(llvm::copy(data, next),
                       offsetToAlignment(data.size(), kSectionAlignment), 0);
  };
  append(text);
  for (const auto &[name, data] : sections)
    append(data);
  if (Error error = image.parse())
    return error;
  return image;
}

Error ProgramImage::parse() {
  StringRef bytes = getBody();
  Expected<json::Value> value = parseJsonText(bytes.take_front(manifestBytes));
  if (!value)
    return value.takeError();
  json::Path::Root root("its manifest");
  json::ObjectMapper keys(*value, root);
  std::map<std::string, std::vector<uint64_t>> places;
  if (!keys || !keys.map("triple", manifest.triple) ||
      !keys.map("cpu", manifest.cpu) ||
      !keys.map("features", manifest.features) ||
      !keys.map("arguments", manifest.arguments) ||
      !keys.map("results", manifest.results) || !keys.map("sections", places))
    return root.getError();
  bytes = bytes.substr(alignTo(manifestBytes, kSectionAlignment));
  for (const auto &[name, place] : places) {
    if (place.size() != 2 || place[0] > bytes.size() ||
        place[1] > bytes.size() - place[0])
      return createStringError("section '" + name + "' lies outside it");
    sections[name] = bytes.substr(place[0], place[1]);
  }
  return Error::success();
}

Error ProgramImage::write(StringRef path, StringRef notes) const {
  StringRef bytes = getBody();
  FileHeader header;
  llvm::copy(kMagic, header.magic);
  header.version = kProgramFormat;
  header.manifestBytes = manifestBytes;
  header.bodyBytes = bytes.size();
  header.notesBytes = notes.size();
  header.bodyHash = xxh3_64bits(bytes);
  header.notesHash = xxh3_64bits(notes);
  header.headerHash = header.hashFields();
  return writeFileAtomically(path, [&](raw_ostream &os) {
    os << header.getBytes() << bytes << notes;
  });
}

/// Fills `bytes`. The file is read and not mapped, so that a program keeps
/// working when its file is overwritten.
static Error readAll(sys::fs::file_t file, MutableArrayRef<char> bytes) {
  while (!bytes.empty()) {
    Expected<size_t> count = sys::fs::readNativeFile(file, bytes);
    if (!count)
      return count.takeError();
    if (*count == 0)
      return createStringError("the file is damaged: it ends early");
    bytes = bytes.drop_front(*count);
  }
  return Error::success();
}

static Error checkHeader(const FileHeader &header, uint64_t fileBytes) {
  if (!header.getBytes().starts_with(kMagic))
    return createStringError("this is not a program that Ridge saved");
  if (header.version > kProgramFormat)
    return createStringError(
        "the file has format version " + Twine(uint64_t(header.version)) +
        ", and this Ridge reads up to version " + Twine(kProgramFormat) +
        "; it is damaged, or needs a newer Ridge");
  if (header.headerHash != header.hashFields())
    return createStringError(
        "the file is damaged: its header does not match its checksum");
  auto whole = SaturatingAdd<uint64_t>(
      SaturatingAdd<uint64_t>(header.bodyBytes, header.notesBytes),
      sizeof(header));
  if (whole != fileBytes)
    return createStringError("the file is damaged: it has " + Twine(fileBytes) +
                             " bytes, and should have " + Twine(whole));
  return Error::success();
}

Expected<ProgramImage> ProgramImage::read(StringRef path) {
  Expected<sys::fs::file_t> file = sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  scope_exit close([&] { (void)sys::fs::closeFile(*file); });
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(*file, status))
    return errorCodeToError(code);
  FileHeader header = {};
  if (Error error =
          readAll(*file, {reinterpret_cast<char *>(&header),
                          std::min<size_t>(sizeof(header), status.getSize())}))
    return error;
  if (Error error = checkHeader(header, status.getSize()))
    return error;

  ProgramImage image;
  image.manifestBytes = header.manifestBytes;
  image.notes.resize(header.notesBytes);
  if (Error error = image.allocateBody(header.bodyBytes))
    return error;
  if (Error error = readAll(*file, image.body))
    return error;
  if (Error error = readAll(*file, {image.notes.data(), image.notes.size()}))
    return error;
  if (header.bodyHash != xxh3_64bits(image.getBody()) ||
      header.notesHash != xxh3_64bits(image.notes))
    return createStringError(
        "the file is damaged: its contents do not match their checksum");
  if (Error error = image.parse())
    return createStringError("the file is damaged: " +
                             toString(std::move(error)));
  return image;
}
