// Compares the results of optimized code with the unoptimized lowering's.

#ifndef RIDGE_TOOLS_RUN_CHECK_H
#define RIDGE_TOOLS_RUN_CHECK_H

#include "Options.h"

#include "ridge/Execution/HostTensor.h"

namespace ridge {

/// Prints the verdict on `actual`, and returns whether it passed.
bool check(const RunOptions &options, llvm::ArrayRef<HostTensor> actual,
           llvm::ArrayRef<HostTensor> reference);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_CHECK_H
