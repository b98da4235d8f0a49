// Decides whether the body of a linalg op may skip zeros, and where.

#ifndef RIDGE_LIB_ANALYSIS_SPARSE_SPARSEBODY_H
#define RIDGE_LIB_ANALYSIS_SPARSE_SPARSEBODY_H

#include "ridge/Model/Sparse/Sparsity.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// A body that yields `term` or, if it `accumulates`, adds it to the output.
struct SparseBody {
  mlir::Value term;
  bool accumulates = false;
  bool subtracts = false;
  /// Where the sparsifier must evaluate `term`.
  Support support = Support::everywhere();
  bool canVectorize = true;
  /// Whether it has sparse_tensor's own ops, which say what absent entries do.
  bool hasCustomOps = false;
};

/// `inputs` has the support of each input. Fails, with the cause, unless zeros
/// can be skipped and upstream's sparsifier knows every op.
llvm::Expected<SparseBody> analyzeSparseBody(mlir::linalg::LinalgOp op,
                                             llvm::ArrayRef<Support> inputs);

/// Whether the body has sparse_tensor's own ops, which tell stored entries from
/// absent ones.
bool hasCustomSparseOps(mlir::linalg::LinalgOp op);

/// The points that upstream's sparsifier visits for `op`, whose operands are
/// encoded already. None if it would decline the body or get it wrong, as it
/// does `a == b` and `out * a`. This admits more bodies than analyzeSparseBody,
/// which also has to price them.
std::optional<Support> getSparsifiedSupport(mlir::linalg::LinalgOp op);

/// Whether `term` multiplies the two inputs of `op`, each at most widened.
bool multipliesInputs(mlir::linalg::LinalgOp op, mlir::Value term);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_SPARSE_SPARSEBODY_H
