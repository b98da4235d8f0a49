// Writes a module as an object file or a shared library, with a C header.

#ifndef RIDGE_EXECUTION_NATIVECODE_H
#define RIDGE_EXECUTION_NATIVECODE_H

#include "ridge/Execution/LoweredModule.h"
#include "ridge/Target/Target.h"

namespace ridge {

/// Compiles for the triple and CPU of `target`. `path` ends in .o, or in .so
/// for a library, which the C compiler `$CC` or `cc` links. Only the functions'
/// `_mlir_ciface_` entries are exported.
llvm::Error writeNativeCode(LoweredModule lowered, const Target &target,
                            llvm::StringRef path);

/// The C declarations of those entries.
llvm::Expected<std::string> getCHeader(const LoweredModule &lowered);

} // namespace ridge

#endif // RIDGE_EXECUTION_NATIVECODE_H
