// Chooses the formats of tensors together, over all the ops that use them.

#ifndef RIDGE_MODEL_SPARSE_FORMATSEARCH_H
#define RIDGE_MODEL_SPARSE_FORMATSEARCH_H

#include "ridge/Model/Sparse/Candidates.h"
#include "ridge/Model/Sparse/NestCost.h"

namespace ridge {

/// Predictions are no finer than this, so a smaller gain does not justify an
/// encoding, which also keeps the op's inputs from fusing into it.
inline constexpr double kRequiredSparseGain = 1.1;

struct FormatProblem {
  struct Tensor {
    TensorFacts facts;
    /// If set, the only candidate.
    std::optional<Format> fixed;
    /// Whether each op may read a dense copy instead, as with a constant.
    bool keepsDenseCopy = false;
  };
  struct Op {
    SparseNest nest;
    /// For each operand, its index in `tensors`, or -1 if it is always dense.
    llvm::SmallVector<int, 3> tensors;
    double denseSeconds = 0;
    double executions = 1;
    /// If set, the only candidate.
    std::optional<SparseKernel> kernel;
  };

  std::vector<Tensor> tensors;
  std::vector<Op> ops;
};

struct PricedFormat {
  Format format;
  /// Of all the ops that touch the tensor, given the other tensors' formats.
  double seconds = 0;
};

struct FormatSolution {
  /// For each tensor, its feasible candidates. The first is the choice.
  std::vector<std::vector<PricedFormat>> rankings;
  /// For each op, its kernel, or none if it runs on dense operands.
  std::vector<std::optional<NestCost>> kernels;

  const Format &formatOf(unsigned tensor) const {
    return rankings[tensor].front().format;
  }
};

/// Tries every candidate of a tensor that shares no op with another. Tensors
/// that do share ops descend one at a time from several common starts.
FormatSolution searchFormats(const FormatProblem &problem,
                             const SparseMachine &machine);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_FORMATSEARCH_H
