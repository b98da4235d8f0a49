// Compares the results of optimized code with the unoptimized lowering's.

#ifndef RIDGE_TOOLS_RUN_CHECK_H
#define RIDGE_TOOLS_RUN_CHECK_H

#include "Options.h"

#include "ridge/Execution/HostTensor.h"

namespace ridge {

/// Computes the results in f64, if that is possible.
using WideResults =
    llvm::function_ref<std::optional<std::vector<HostTensor>>()>;

/// Prints the verdict on `actual`, and returns whether it passed. Calls
/// `getWide` only if `actual` and `reference` disagree.
bool check(const RunOptions &options, llvm::ArrayRef<HostTensor> actual,
           llvm::ArrayRef<HostTensor> reference, WideResults getWide);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_CHECK_H
