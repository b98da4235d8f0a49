// Fuzzes the reader of saved models. It stops short of linking their code,
// which a file is trusted with.

#include "Execution/Program/Image.h"

#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

/// No mutation would find the checksums, so `body` gets a valid header. Its
/// manifest ends at the first newline.
static std::string addHeader(StringRef body) {
  std::string header = "RIDGEPRG";
  raw_string_ostream os(header);
  support::endian::Writer numbers(os, endianness::little);
  numbers.write<uint64_t>({ridge::kProgramFormat, body.split('\n').first.size(),
                           body.size(), 0, xxh3_64bits(body), xxh3_64bits("")});
  numbers.write(xxh3_64bits(header));
  return header + body.str();
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  StringRef bytes(data, size);
  int descriptor;
  SmallString<128> path;
  if (sys::fs::createTemporaryFile("fuzz", "ridge", descriptor, path))
    return -1;
  FileRemover remover(path);
  raw_fd_ostream(descriptor, /*shouldClose=*/true)
      << (bytes.starts_with("RIDGEPRG") ? bytes.str() : addHeader(bytes));
  if (auto image = expectedToOptional(ridge::ProgramImage::read(path)))
    for (const auto &[name, section] : image->sections)
      (void)section.str();
  return 0;
}
