// Writes measured calls in the trace event format, which Perfetto opens.

#ifndef RIDGE_TOOLS_RUN_TRACE_H
#define RIDGE_TOOLS_RUN_TRACE_H

#include "ridge/Execution/Profiler.h"

namespace ridge {

/// The fastest call of a function.
struct TracedCall {
  std::string function;
  double seconds;
  std::vector<Profiler::Span> spans;
};

/// The calls follow each other on one track, each with its kernels below it.
void printTrace(llvm::ArrayRef<TracedCall> calls, llvm::raw_ostream &os);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_TRACE_H
