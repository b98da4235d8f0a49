// Which values may share memory, and which ops may change that memory.
//
// A tensor is a value, but after `bufferization.to_tensor` or `to_buffer` it
// lives in a buffer that other ops can write or free. Then it matters when the
// tensor is read:
//
//   %t = bufferization.to_tensor %m
//   %u = linalg.transpose ins(%t)
//   memref.store %x, %m[%i]
//   %r = linalg.reduce ins(%u)      // Must not take in the transpose.
//
// Whatever moves a read or reorders the iterations of an op asks here first.
// Every answer errs towards "may alias" and "may change".

#ifndef RIDGE_LIB_ANALYSIS_EFFECTS_H
#define RIDGE_LIB_ANALYSIS_EFFECTS_H

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace ridge {

/// Answers questions about the tensors and memrefs of one module.
///
/// It makes one assumption, which is part of the calling convention: a buffer
/// that a caller outside the module lets a function write overlaps no other
/// argument and no global. Calls inside the module are followed.
class Aliases {
public:
  /// The op that allocates or declares some memory, or the argument that brings
  /// it into the function. Null stands for any memory at all.
  using Origin = llvm::PointerUnion<mlir::Operation *, mlir::BlockArgument>;
  using Origins = llvm::SmallSetVector<Origin, 2>;

  /// Where the memory of a tensor or memref may come from.
  Origins getOrigins(mlir::Value value);

  /// Whether two values of one function may have an element in common.
  bool mayAlias(mlir::Value a, mlir::Value b);

  /// The function that `call` runs, if it is known and has a body.
  mlir::FunctionOpInterface getCallee(mlir::CallOpInterface call);

private:
  void traceCall(mlir::OpResult result, Origins &origins,
                 llvm::SetVector<mlir::Value> &sources);
  void trace(mlir::Value value, Origins &origins,
             llvm::SetVector<mlir::Value> &sources);
  bool mayMeet(const Origins &a, const Origins &b);
  bool mayMeetInCaller(mlir::BlockArgument argument, Origin other);

  mlir::SymbolTableCollection symbols;
  llvm::DenseMap<mlir::Value, Origins> known;
  llvm::DenseMap<mlir::Operation *, std::unique_ptr<mlir::SymbolUserMap>> users;
  /// The pairs that the current question has already led to.
  llvm::DenseSet<std::pair<Origin, Origin>> asked;
};

/// Whether two subscripts of `memref` may name the same element.
bool mayOverlapItself(mlir::Value memref);

/// Answers questions about the writes and frees in one function. The function
/// must not change while this is in use.
class Effects {
public:
  explicit Effects(mlir::FunctionOpInterface function);

  /// Whether `tensor` may hold other elements at `to` than it did at `from`,
  /// which dominates `to`.
  bool mayChange(mlir::Value tensor, mlir::Operation *from,
                 mlir::Operation *to);

  /// Whether `op`, which works on tensors, gives the same results at `to`.
  bool canDelay(mlir::Operation *op, mlir::Operation *to);

  /// Whether no tensor of the function ever changes, so that equal ops give
  /// equal results wherever they stand.
  bool areTensorsImmutable();

  Aliases aliases;

private:
  void collect(mlir::Operation *op);
  void addWrites(mlir::Operation *op, llvm::SmallVectorImpl<mlir::Value> &to);
  bool mayWrite(mlir::FunctionOpInterface callee);
  bool isWritten(mlir::Value tensor, size_t begin, size_t end);

  /// What is written or freed, in program order. Null stands for anything.
  llvm::SmallVector<mlir::Value> writes;
  /// For each op, the part of `writes` that it and the ops inside it make.
  llvm::DenseMap<mlir::Operation *, std::pair<size_t, size_t>> spans;
  llvm::DenseMap<mlir::Operation *, bool> writingCallees;
};

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_EFFECTS_H
