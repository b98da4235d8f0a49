// Describes a linalg op to the sparse model.

#ifndef RIDGE_ANALYSIS_SPARSE_SPARSEOP_H
#define RIDGE_ANALYSIS_SPARSE_SPARSEOP_H

#include "ridge/Analysis/Sparse/SparsityAnalysis.h"
#include "ridge/Model/Sparse/SparseNest.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge {

struct SparseOp {
  struct Operand {
    /// An input as it is before the ops that only rearrange it, or the result.
    mlir::Value value;
    /// Over the nest's loops. A constant may have lost dimensions of size 1.
    mlir::AffineMap map;
    /// The operand through which the op reads `value`; null for the result.
    mlir::OpOperand *use = nullptr;
    /// Set if the operand is a constant with many zeros.
    std::shared_ptr<const ExactSparsity> constant;
    /// Whether Ridge may give it an encoding, as far as this op goes.
    bool canBeEncoded = false;
    /// Whether it is encoded, but nothing says how many entries it has.
    bool hasAssumedDensity = false;
  };

  mlir::linalg::LinalgOp op;
  /// A product that `op` multiplies by a sparse mask, and takes in (SDDMM).
  mlir::linalg::LinalgOp sampled;
  /// In the order of the nest's.
  llvm::SmallVector<Operand, 3> operands;
  SparseNest nest;
};

/// The density that kernels are chosen for when nothing is known: encoded
/// tensors are rarely denser, and the choice changes little below it.
constexpr double kAssumedDensity = 0.01;

/// Describes `op` with the encodings that it has. `loopSizes` may give values
/// to dynamic sizes. The error completes "the op is not run as sparse: ...".
llvm::Expected<SparseOp>
describeEncodedOp(mlir::linalg::LinalgOp op, SparsityAnalysis &analysis,
                  llvm::ArrayRef<int64_t> loopSizes = {});

/// Describes `op` for a choice of encodings: inputs with zeros are traced back
/// through transposes and broadcasts, and a sampled product is taken in.
llvm::Expected<SparseOp>
describeCandidateOp(mlir::linalg::LinalgOp op, SparsityAnalysis &analysis,
                    llvm::ArrayRef<int64_t> loopSizes = {});

/// Parses the `ridge.sparse` of `op`, and checks that the kernel can run
/// `described`, which is `op`.
llvm::Expected<SparseKernel> getRecordedKernel(const SparseOp &described);

/// Describes `op` and does the same. Emits an error if either fails.
mlir::FailureOr<std::pair<SparseOp, SparseKernel>>
readRecordedKernel(mlir::linalg::LinalgOp op, SparsityAnalysis &analysis);

/// Whether `op` has an input that is encoded, or has enough zeros to be.
bool hasSparseInput(mlir::linalg::LinalgOp op, SparsityAnalysis &analysis);

/// The input of `op`, if `op` only transposes or broadcasts a tensor with no
/// encoding, or adds or drops dimensions of size 1.
mlir::OpOperand *getRearrangedInput(mlir::Operation *op);

} // namespace ridge

#endif // RIDGE_ANALYSIS_SPARSE_SPARSEOP_H
