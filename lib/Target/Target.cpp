// Looks targets up by name or path.

#include "ridge/Target/Target.h"

#include "Support/ReadFile.h"

#include "ridge/Target/TargetFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace ridge;

// A calibrated target takes about 4 kB.
static constexpr size_t kMaxMebibytes = 1;

/// The name and contents of each file in Profiles/.
static constexpr std::pair<StringLiteral, StringLiteral> kProfiles[] = {
#include "TargetProfiles.inc"
};

StringRef ridge::elementKindName(ElementKind kind) {
  static constexpr StringLiteral names[kNumElementKinds] = {
      "f64", "f32", "f16", "bf16", "i64", "i32", "i16", "i8"};
  return names[static_cast<unsigned>(kind)];
}

double Bandwidth::bytesPerSecond(unsigned threads) const {
  return std::min(oneCoreBytesPerSecond * threads, allCoresBytesPerSecond);
}

StringRef Target::levelName(unsigned level) const {
  static constexpr StringLiteral names[kMaxCaches] = {"L1", "L2", "L3", "L4"};
  return level < caches.size() ? names[level] : "DRAM";
}

std::vector<std::string> ridge::builtinTargetNames() {
  std::vector<std::string> names = {"host"};
  for (const auto &profile : kProfiles)
    names.push_back(profile.first.str());
  return names;
}

static Expected<Target> loadFile(StringRef path) {
  auto fail = [&](const Twine &cause) {
    return createStringError("cannot read target file '" + path +
                             "': " + cause);
  };
  Expected<std::string> contents = readFile(path, kMaxMebibytes);
  if (!contents)
    return fail(toString(contents.takeError()));
  return parseTargetFile(*contents, path);
}

Expected<Target> ridge::loadTarget(StringRef nameOrPath) {
  if (nameOrPath.equals_insensitive("host"))
    return detectHost();
  for (const auto &[name, contents] : kProfiles)
    if (nameOrPath.equals_insensitive(name))
      return parseTargetFile(contents, name);
  if (nameOrPath.ends_with_insensitive(".json") || nameOrPath.contains('/') ||
      sys::fs::is_regular_file(nameOrPath))
    return loadFile(nameOrPath);
  return createStringError("unknown target '" + nameOrPath + "'; use one of " +
                           join(builtinTargetNames(), ", ") +
                           ", or the path of a target file");
}
