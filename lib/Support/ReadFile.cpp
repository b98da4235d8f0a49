// Reads a whole file, or a pipe, of limited size.

#include "ReadFile.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

Expected<std::string> ridge::readFile(StringRef path, size_t maxMebibytes) {
  Expected<sys::fs::file_t> file = sys::fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  // The size of a pipe is not known in advance, so the limit is on what is
  // read.
  size_t limit = maxMebibytes << 20;
  std::string contents;
  Expected<size_t> count = 0;
  for (char chunk[4096]; count && contents.size() <= limit;) {
    count = sys::fs::readNativeFile(*file, chunk);
    if (!count || *count == 0)
      break;
    contents.append(chunk, *count);
  }
  (void)sys::fs::closeFile(*file);
  if (!count)
    return count.takeError();
  if (contents.size() > limit)
    return createStringError("it is larger than the limit of " +
                             Twine(maxMebibytes) + " MiB");
  return contents;
}
