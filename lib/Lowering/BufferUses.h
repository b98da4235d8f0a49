// Finds what is done with a buffer, through its views and in callees.

#ifndef RIDGE_LIB_LOWERING_BUFFERUSES_H
#define RIDGE_LIB_LOWERING_BUFFERUSES_H

#include "mlir/IR/SymbolTable.h"

namespace ridge {

/// The uses of `buffer` and of every value that may be a view of it, other than
/// those that only make such a value or ask for a size.
llvm::SmallVector<mlir::OpOperand *> findAccesses(mlir::Value buffer);

/// Answers questions about accesses. A function must not change once a call of
/// it has been asked about.
class BufferUses {
public:
  /// Whether the op may keep, pass on or free the buffer, or depends on its
  /// address. Nothing more is then known about who accesses it.
  bool escapes(mlir::OpOperand &access) { return summarize(access).escapes; }
  bool mayWrite(mlir::OpOperand &access) { return summarize(access).writes; }
  /// Makes the op, or its callee, work on a buffer at any address.
  void forgetAlignment(mlir::OpOperand &access);

  /// The argument that `access` is passed as, if it is a call of a function
  /// with a body.
  mlir::BlockArgument getParameter(mlir::OpOperand &access);

private:
  struct Summary {
    bool writes = true, escapes = true;
  };
  Summary summarize(mlir::OpOperand &access);

  mlir::SymbolTableCollection symbols;
  llvm::DenseMap<mlir::Value, Summary> parameters;
  llvm::DenseSet<mlir::Value> unaligned;
};

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_BUFFERUSES_H
