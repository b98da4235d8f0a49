// The dense benchmark suites, and what they share.

#ifndef RIDGE_BENCHMARKS_DENSE_SUITES_H
#define RIDGE_BENCHMARKS_DENSE_SUITES_H

#include "Harness.h"

#include "ridge/Planning/Kernels/KernelPlan.h"

#include "llvm/Support/Regex.h"

namespace ridge::bench {

struct Setup {
  /// A case compiled by ridge-optimize, with its prediction.
  struct Optimized {
    mlir::OwningOpRef<mlir::ModuleOp> module;
    Case code;
    double predictedSeconds;
    std::string schedule;
  };

  bool selects(llvm::StringRef name) const { return filter.match(name); }
  tiling::KernelPlan plan(mlir::ModuleOp module, unsigned threads = 1) const;
  Optimized optimize(llvm::StringRef source, unsigned threads = 1) const;
  /// Ends a row with predicted over measured time, which it also collects.
  void finishRow(const Optimized &optimized, double seconds);

  mlir::MLIRContext &context;
  std::string targetName;
  Target target;
  llvm::Regex filter;
  /// If not empty, the `ridge.schedule` of each case's last kernel.
  std::string schedule;
  bool isVerbose = false;
  TimingOptions timing;
  std::vector<double> predictionErrors;
};

/// Prints the geomean and the extremes of `ratios`.
void summarize(llvm::StringRef title, llvm::ArrayRef<double> ratios);

void runMatmuls(Setup &setup, bool hasConstantWeights);
void runConvs(Setup &setup, bool isChannelsLast);
void runFeedForward(Setup &setup);
void runStreaming(Setup &setup);
void runThreads(Setup &setup);
void runMeasuredSchedules(Setup &setup);
void runSearch(Setup &setup);

} // namespace ridge::bench

#endif // RIDGE_BENCHMARKS_DENSE_SUITES_H
