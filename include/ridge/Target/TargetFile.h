// The JSON form of a target, as docs/targets.md describes it.

#ifndef RIDGE_TARGET_TARGETFILE_H
#define RIDGE_TARGET_TARGETFILE_H

#include "ridge/Target/Target.h"

#include "llvm/Support/JSON.h"

namespace ridge {

/// The version of the format that this release writes, and the newest it reads.
constexpr int64_t kTargetSchema = 1;

/// Validates `value` and builds a target from it. An error names the key.
llvm::Expected<Target> targetFromJson(const llvm::json::Value &value);

/// Parses the contents of a target file. An error names `fileName` and the key.
llvm::Expected<Target> parseTargetFile(llvm::StringRef contents,
                                       llvm::StringRef fileName);

/// Writes `target` as the contents of a target file.
void printTargetFile(const Target &target, llvm::raw_ostream &os);

} // namespace ridge

#endif // RIDGE_TARGET_TARGETFILE_H
