// Counts the features of each sparse kernel.

#ifndef RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H
#define RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H

#include "ridge/Model/Sparse/NestCost.h"

namespace ridge {

/// A kernel's features, before they are priced.
struct KernelFeatures {
  SparseKernel kernel;
  llvm::SmallVector<LevelTerm, 0> terms;
  /// The distinct bytes that the kernel touches.
  double footprintBytes = 0;
  /// How often it walks over the whole of its sparse operands.
  double walks = 1;
  /// The largest share of the work that cannot be split between threads.
  double indivisibleShare = 1;
  /// How often threads start and join.
  double forks = 1;
  bool convertsOperand = false;
};

/// Upstream's scalar kernel, and its kernel with vectors of `lanes` if it has
/// one. Empty if the formats admit no order of the loops.
std::vector<KernelFeatures> countUpstreamKernels(const SparseNest &nest,
                                                 const SparseMachine &machine,
                                                 unsigned lanes);

/// Ridge's own kernels that are worth a price, on one thread and on all.
std::vector<SparseKernel> listDirectKernels(const SparseNest &nest,
                                            const SparseMachine &machine);
KernelFeatures countDirectKernel(const SparseNest &nest,
                                 const SparseMachine &machine,
                                 const SparseKernel &kernel);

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

/// The cache misses of `walks` walks over the sparse operand, as a term of the
/// dense `operand`.
LevelTerm countFetches(const ScatteredReads &reads, double walks,
                       unsigned operand, const Machine &machine);

/// How many of `loops` loop exits are mispredicted, if `irregularity` of them
/// come after another number of steps than the exit before.
double mispredictedExits(double loops, double irregularity);

/// How many of `adds`, in independent chains of `length`, cannot overlap.
double chainedAdds(double adds, double length);

/// The share of the nonzeros that the longest row along `dim` holds.
double longestRowShare(const Sparsity &sparsity, unsigned dim);

} // namespace ridge

#endif // RIDGE_LIB_MODEL_SPARSE_KERNELFEATURES_H
