// Keeps the compiler's libraries out of the memory of a process that only runs.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_LIBRARYPAGES_H
#define RIDGE_LIB_EXECUTION_PROGRAM_LIBRARYPAGES_H

namespace ridge {

/// Gives back the read-only pages of LLVM and MLIR. Any that are needed again
/// come back from their files, so this is safe at any time.
void releaseLibraryPages();

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_LIBRARYPAGES_H
