// Reads a whole file, or a pipe, of limited size.

#ifndef RIDGE_LIB_SUPPORT_READFILE_H
#define RIDGE_LIB_SUPPORT_READFILE_H

#include "llvm/Support/Error.h"

namespace ridge {

/// The error says what went wrong, and leaves it to the caller to name the
/// file.
llvm::Expected<std::string> readFile(llvm::StringRef path, size_t maxMebibytes);

} // namespace ridge

#endif // RIDGE_LIB_SUPPORT_READFILE_H
