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
  /// Replaces a load of a padded tensor, or of a concatenation, by guarded
  /// loads of what it is made of.
  void inlinePad(int operand, mlir::tensor::PadOp pad);
  void inlineConcat(int operand, mlir::tensor::ConcatOp concat);
  /// Returns the node for this element of the result of `concat`.
  int addPieces(mlir::tensor::ConcatOp concat, const Subscript &subscript,
                Access::Role role);
  /// Replaces a load by a load of the same element from another tensor.
  void loadInstead(int operand, mlir::Value value, const Subscript &subscript);
  int addZero(mlir::Type type);
  /// Makes every use of a load a use of `node`.
  void replaceLoad(int operand, int node);

  /// Takes the kernel out of the draft.
  Kernel finish(bool strictFp);

  Kernel kernel;

private:
  friend class BodyReader;
  int add(Node node);
  int addScalar(mlir::Value value);
  int addOperand(Operand operand, llvm::ArrayRef<int> indices = {});
  /// From now on, new loads stand where `operand` did.
  void takePlaceOf(int operand);
  /// `inside()` where all of `conditions` hold, and the node `outside`
  /// elsewhere. What `inside` loads is guarded by them.
  int addGuarded(llvm::ArrayRef<Guard> conditions,
                 llvm::function_ref<int()> inside, int outside);

  LoadListener onLoad;
  /// For each operand: its load, and the root's operand that it stems from.
  llvm::SmallVector<std::pair<int, unsigned>> loads;
  unsigned origin = 0;
  /// Those of the loads that are added next.
  llvm::SmallVector<int, 0> guards;
};

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_KERNELDRAFT_H
