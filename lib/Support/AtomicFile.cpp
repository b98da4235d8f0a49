// Writes a file completely or not at all.

#include "ridge/Support/AtomicFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

// llvm::writeToOutput is not used: it aborts on a failed write, and renames
// over links and devices.

using Writer = function_ref<void(raw_ostream &)>;

static Error describe(StringRef path, std::error_code code) {
  if (!code)
    return Error::success();
  return createStringError(code,
                           "cannot write '" + path + "': " + code.message());
}

/// Runs `write` and takes the stream's error, which would otherwise be fatal.
static std::error_code drain(raw_fd_ostream &os, Writer write) {
  write(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  return code;
}

static bool isStream(StringRef path) {
  bool isDevice = false;
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" ||
         (!fs::is_other(path, isDevice) && isDevice);
}

static std::error_code writeInPlace(StringRef path, Writer write) {
  if (path == "-" || path == "/dev/stdout")
    return drain(outs(), write);
  std::error_code code;
  raw_fd_ostream os(path, code, fs::OF_Append);
  return code ? code : drain(os, write);
}

/// Writes beside the file, then renames over it if `commit` is set.
static std::error_code writeBeside(StringRef path, Writer write, bool commit) {
  if (fs::is_directory(path))
    return std::make_error_code(std::errc::is_a_directory);
  SmallString<128> resolved;
  bool exists = !fs::real_path(path, resolved);
  if (!exists)
    resolved = path;
  else if (std::error_code code = fs::access(resolved, fs::AccessMode::Write))
    return code;

  // A '%' in a name model becomes a random digit, so `path` cannot be the
  // model.
  SmallString<128> temporary;
  fs::createUniquePath(".%%%%%%%%.tmp", temporary, /*MakeAbsolute=*/false);
  temporary.insert(temporary.begin(), resolved.begin(), resolved.end());
  std::error_code code;
  raw_fd_ostream os(temporary, code, fs::CD_CreateNew);
  if (code)
    return code;
  code = drain(os, [&](raw_ostream &) {
    write(os);
    os.close();
  });
  if (ErrorOr<fs::perms> old = fs::getPermissions(resolved); old && !code)
    code = fs::setPermissions(temporary, *old);
  if (!code && commit)
    code = fs::rename(temporary, resolved);
  if (code || !commit)
    (void)fs::remove(temporary);
  return code;
}

Error ridge::writeFileAtomically(StringRef path, Writer write) {
  return describe(path, isStream(path)
                            ? writeInPlace(path, write)
                            : writeBeside(path, write, /*commit=*/true));
}

Error ridge::checkWritable(StringRef path) {
  if (isStream(path))
    return Error::success();
  return describe(path,
                  writeBeside(path, [](raw_ostream &) {}, /*commit=*/false));
}
