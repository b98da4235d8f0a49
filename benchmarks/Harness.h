// What the benchmarks share: compiling a case, checking it, and summing up.

#ifndef RIDGE_BENCHMARKS_HARNESS_H
#define RIDGE_BENCHMARKS_HARNESS_H

#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/Timing.h"

namespace ridge::bench {

/// A compiled function named @main, with seeded arguments.
struct Case {
  JitModule module;
  JitFunction function;
  std::vector<HostTensor> arguments;

  std::vector<HostTensor> operator()() const { return function(arguments); }
};

/// Compiles `module` through `pipeline`. Exits on failure.
Case compile(mlir::ModuleOp module, llvm::StringRef pipeline);
/// Parses MLIR text and gives its elided weights seeded values.
mlir::OwningOpRef<mlir::ModuleOp> parse(mlir::MLIRContext &context,
                                        llvm::StringRef source);
/// The values of the module's `position`-th tensor constant.
HostTensor getConstant(mlir::ModuleOp module, unsigned position = 0);

/// Exits unless `actual` is within a relative RMS `tolerance` of `reference`.
void check(llvm::StringRef name, const HostTensor &actual,
           const HostTensor &reference, double tolerance = 1e-4);

/// Puts OpenBLAS on `threads` threads and prints the kernels it runs. Exits if
/// they use narrower vectors than this CPU has, which would flatter Ridge.
void setUpOpenBlas(int threads = 1);

/// Pushes everything else out of the caches.
void evictCaches();

double geomean(llvm::ArrayRef<double> values);

} // namespace ridge::bench

#endif // RIDGE_BENCHMARKS_HARNESS_H
