// Counts the features of each sparse kernel.

#ifndef RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H
#define RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H

#include "ridge/Model/Sparse/NestCost.h"

namespace ridge {

/// A kernel's features, before they are priced.
struct KernelFeatures {
  SparseKernel kernel;
  llvm::SmallVector<LevelTerm, 0> terms;
  /// Seconds that each operand's scattered reads spend fetching lines.
  llvm::SmallVector<std::pair<unsigned, double>, 2> fetchSeconds;
  /// The distinct bytes that the kernel touches.
  double footprintBytes = 0;
  /// The largest share of the work that cannot be split between threads.
  double indivisibleShare = 1;
  bool convertsOperand = false;
};

void countUpstreamKernels(const SparseNest &nest, const SparseMachine &machine,
                          std::vector<KernelFeatures> &kernels);
void countDirectKernels(const SparseNest &nest, const SparseMachine &machine,
                        std::vector<KernelFeatures> &kernels);

/// Reads of a dense operand whose place the coordinates of a sparse one pick.
struct ScatteredReads {
  const Sparsity &sparsity;
  /// The sparse operand's dimension that is walked in order, and the one whose
  /// coordinate picks the place.
  unsigned outerDim;
  unsigned pickingDim;
  double bytesPerCoordinate;
  /// If not 0, the coordinates are visited this many at a time.
  int64_t panel = 0;
};

/// The seconds that one walk over the sparse operand spends on cache misses.
double fetchSeconds(const ScatteredReads &reads, const Target &target);

/// How many of `loops` loop exits are mispredicted, if `irregularity` of them
/// come after another number of steps than the exit before.
double mispredictedExits(double loops, double irregularity);

/// How many of `adds`, in independent chains of `length`, cannot overlap.
double chainedAdds(double adds, double length);

/// The share of the nonzeros that the longest row along `dim` holds.
double longestRowShare(const Sparsity &sparsity, unsigned dim);

} // namespace ridge

#endif // RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H
