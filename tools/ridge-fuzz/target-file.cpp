// Fuzzes the reader of target files.

#include "ridge/Model/Tiling/Search.h"
#include "ridge/Target/TargetFile.h"

using namespace ridge;

static std::string print(const Target &target) {
  std::string text;
  llvm::raw_string_ostream os(text);
  printTargetFile(target, os);
  return text;
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  auto target =
      llvm::expectedToOptional(parseTargetFile({data, size}, "fuzzed"));
  if (!target)
    return 0;
  // What is accepted must survive writing, and be fit to plan for.
  if (llvm::Error error =
          parseTargetFile(print(*target), "written").takeError())
    llvm::reportFatalInternalError(std::move(error));
  if (target->hasOnlyRates() || !target->vectorBits)
    return 0;
  using Role = tiling::Access::Role;
  tiling::LoopNest sum{{{300}, {70, true}},
                       {{Role::Stream, {70, 1}}, {Role::Output, {1, 0}}},
                       {{3, 1, true}},
                       32,
                       1};
  tiling::SearchResult found = tiling::findSchedule(sum, *target, 2);
  if (llvm::Error error = tiling::verify(found.schedule, sum, *target))
    llvm::reportFatalInternalError(std::move(error));
  return 0;
}
