// The functions that a program's code calls: for memory, threads and failures.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_RUNTIME_H
#define RIDGE_LIB_EXECUTION_PROGRAM_RUNTIME_H

#include "MemoryPool.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// The address to link a program's undefined symbol `name` to.
llvm::Expected<void *> findRuntimeSymbol(llvm::StringRef name);

/// Runs code that was linked that way. It allocates from `pool`, and a failed
/// run-time check ends it with that check's message.
llvm::Error runInRuntime(void (*entry)(void **), void **arguments,
                         MemoryPool &pool, MemoryPool::Loans &loans);

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_RUNTIME_H
