// Turns the body of a linalg op into the nodes of a kernel.

#ifndef RIDGE_LIB_PLANNING_KERNELS_BODYREADER_H
#define RIDGE_LIB_PLANNING_KERNELS_BODYREADER_H

#include "KernelDraft.h"

namespace ridge::tiling {

class BodyReader {
public:
  /// The body runs at its iteration `at`, and its loads have this `role`.
  BodyReader(KernelDraft &draft, const Subscript &at, Access::Role role)
      : draft(draft), kernel(draft.kernel), at(at), role(role) {}

  /// Returns the node of each value that `op` yields. `partials`, if not empty,
  /// stand for the outputs that accumulate, and are -1 for others.
  llvm::SmallVector<int> read(mlir::linalg::LinalgOp op,
                              llvm::ArrayRef<int> partials = {});

private:
  int get(mlir::Value value);
  void readOp(mlir::Operation &op);
  int addFormula(mlir::AffineExpr formula, llvm::ArrayRef<mlir::Value> symbols);
  int addElement(mlir::Value tensor, llvm::ArrayRef<mlir::AffineExpr> indices,
                 llvm::ArrayRef<mlir::Value> symbols);

  KernelDraft &draft;
  Kernel &kernel;
  const Subscript &at;
  Access::Role role;
  llvm::DenseMap<mlir::Value, int> nodes;
  /// The assertions so far.
  llvm::SmallVector<int, 0> checks;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_BODYREADER_H
