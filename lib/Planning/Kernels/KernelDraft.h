// A kernel under construction, whose loads can still be replaced by the ops
// that produce what they load.

#ifndef RIDGE_LIB_PLANNING_KERNELS_KERNELDRAFT_H
#define RIDGE_LIB_PLANNING_KERNELS_KERNELDRAFT_H

#include "ridge/Planning/Kernels/Kernel.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge::tiling {

class KernelDraft {
public:
  /// Is told of each new entry of `kernel.operands` that is an input.
  using LoadListener = std::function<void(KernelDraft &, int operand)>;

  /// `kernel` has its root and its loops, but no operands or nodes.
  KernelDraft(Kernel kernel, LoadListener onLoad)
      : kernel(std::move(kernel)), onLoad(std::move(onLoad)) {}

  /// Returns the node that loads this element.
  int addLoad(mlir::Value value, const Subscript &subscript, Access::Role role);
  void addOutput(mlir::Value value, const Subscript &subscript, int node);

  /// Adds the body of the root, and returns the final value of each output.
  llvm::SmallVector<int> addRootBody(mlir::linalg::LinalgOp op);
  /// Adds the body of an elementwise op in place of a load of its result.
  void inlineProducer(int operand, mlir::linalg::LinalgOp op);
  /// Replaces a load by a load of the same element from another tensor.
  void loadInstead(int operand, mlir::Value value, const Subscript &subscript);
  int addConstant(mlir::TypedAttr value);
  /// Makes every use of a load a use of `node`.
  void replaceLoad(int operand, int node);

  /// Takes the kernel out of the draft.
  Kernel finish(bool strictFp);

  Kernel kernel;

private:
  int add(Node node);
  int addScalar(mlir::Value value);
  /// `partials`, if not empty, stand for the values of the outputs.
  llvm::SmallVector<int> addBody(mlir::linalg::LinalgOp op, const Subscript &at,
                                 Access::Role role,
                                 llvm::ArrayRef<int> partials);

  LoadListener onLoad;
  /// For each operand: its load, and the root's operand that it stems from.
  llvm::SmallVector<std::pair<int, unsigned>> loads;
  unsigned origin = 0;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_KERNELDRAFT_H
