// Removes what a rewrite has left unused.

#ifndef RIDGE_CODEGEN_BUILDER_DEADOPS_H
#define RIDGE_CODEGEN_BUILDER_DEADOPS_H

#include "mlir/IR/Iterators.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace ridge {

/// Erases the ops in `function` that have no uses, and either have no effects
/// or are `replaced`.
inline void
eraseDeadOps(mlir::Operation *function,
             llvm::function_ref<bool(mlir::Operation *)> isReplaced = nullptr) {
  function->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [&](mlir::Operation *op) {
        if (!mlir::isa<mlir::FunctionOpInterface>(op) &&
            (mlir::isOpTriviallyDead(op) ||
             (isReplaced && op->use_empty() && isReplaced(op))))
          op->erase();
      });
}

} // namespace ridge

#endif // RIDGE_CODEGEN_BUILDER_DEADOPS_H
