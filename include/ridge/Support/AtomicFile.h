// Writes a file completely or not at all.

#ifndef RIDGE_SUPPORT_ATOMICFILE_H
#define RIDGE_SUPPORT_ATOMICFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// Replaces the file at `path` by what `write` produces. On any failure, a full
/// disk included, the old file is kept and the error names the path and cause.
/// A link is followed, and permissions are kept. "-" is standard output; it,
/// devices and pipes are written in place.
llvm::Error
writeFileAtomically(llvm::StringRef path,
                    llvm::function_ref<void(llvm::raw_ostream &)> write);

/// Fails if `writeFileAtomically` could not start, so that a tool can say so
/// before long work.
llvm::Error checkWritable(llvm::StringRef path);

} // namespace ridge

#endif // RIDGE_SUPPORT_ATOMICFILE_H
