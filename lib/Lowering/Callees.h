// Changes the signature of a function together with its calls.

#ifndef RIDGE_LIB_LOWERING_CALLEES_H
#define RIDGE_LIB_LOWERING_CALLEES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace ridge {

struct Callee {
  using MakeOperand =
      llvm::function_ref<mlir::Value(mlir::OpBuilder &, mlir::func::CallOp)>;

  /// Appends a parameter. `makeOperand` builds, just before each call, what
  /// that call passes for it.
  mlir::BlockArgument addParameter(mlir::Type type, MakeOperand makeOperand);

  /// Drops each result that has an argument's position in `destinations`, and
  /// not `kReturned`. Callers use what they passed for that argument instead.
  void dropResults(llvm::ArrayRef<int64_t> destinations);

  mlir::func::FuncOp function;
  llvm::SmallVector<mlir::func::CallOp> calls;
  /// Whether nothing but `calls` depends on the signature.
  bool isInternal = false;
};

/// The functions of `module` that have a body. Except in a recursion, each
/// comes before its callers.
std::vector<Callee> getCalleesFirst(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_CALLEES_H
