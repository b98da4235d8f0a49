// Hides long chains and deep nests from the analysis of bufferization.

#ifndef RIDGE_LIB_LOWERING_OUTLINING_H
#define RIDGE_LIB_LOWERING_OUTLINING_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// While it lives, parts of the module's functions are functions of their own.
/// They then go back to where they were, with whatever was added to them.
class TemporaryOutlining {
public:
  explicit TemporaryOutlining(mlir::ModuleOp module);
  TemporaryOutlining(const TemporaryOutlining &) = delete;
  TemporaryOutlining &operator=(const TemporaryOutlining &) = delete;
  ~TemporaryOutlining();

private:
  using Ops = llvm::SmallVector<mlir::Operation *>;

  bool canReturn(mlir::OpResult tensor,
                 const llvm::DenseSet<mlir::Operation *> &inside) const;
  mlir::Operation *findObstacle(llvm::ArrayRef<mlir::Operation *> ops) const;
  mlir::Operation *outline(llvm::ArrayRef<mlir::Operation *> ops);
  Ops outlineGroups(llvm::ArrayRef<mlir::Operation *> links);
  unsigned visit(mlir::Block &block);

  mlir::SymbolTable symbols;
  /// From the call of each part to the part, inner ones first.
  llvm::MapVector<mlir::Operation *, mlir::func::FuncOp> parts;
};

/// The tensor whose buffer `result` takes over, if its op has a destination, is
/// a loop, or updates one tensor under a condition; otherwise null.
mlir::Value getUpdatedTensor(mlir::OpResult result);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_OUTLINING_H
