// Counts the scalar operations of an op's body.

#ifndef RIDGE_LIB_ANALYSIS_COST_SCALARWORK_H
#define RIDGE_LIB_ANALYSIS_COST_SCALARWORK_H

#include "Subscripts.h"
#include "ridge/Model/Cost/OpCounts.h"
#include "ridge/Target/Machine.h"

#include "mlir/IR/Operation.h"

namespace ridge::cost {

/// The kind whose peak applies to the scalars inside `type`.
ElementKind peakKindOf(mlir::Type type);

/// The bytes that one element of a tensor or memref of `type` takes.
Count bytesPerElement(mlir::Type type);

/// The row of the machine's instruction table for the elementwise op `name`,
/// whose result has elements of `type`.
Instruction getInstruction(mlir::OperationName name, mlir::Type type);

/// How many times as long as `exp` in f32 a kernel's vector code for the op
/// `name` takes, on as many bits. 0 if it has none, and calls the library.
double countPolynomials(mlir::OperationName name, mlir::Type type);

/// Adds one element's worth of an arith, math, complex or index op to `mix`.
/// Returns false for any other op.
bool addScalarOp(mlir::Operation *op, ScalarMix &mix);

/// One iteration of a body.
struct BodyWork {
  ScalarMix mix;
  /// Loads from, and stores to, a tensor or memref outside the body.
  struct Lookup {
    mlir::Value table;
    /// The loops that the position varies with, and repeats within the body.
    LoopSet loops;
    Count repeats;
    bool isWrite;
  };
  llvm::SmallVector<Lookup, 1> lookups;
  /// Whether anything live reads each argument.
  llvm::SmallVector<bool> argumentIsUsed;
  /// True if the body accumulates a product.
  bool isMultiplyAdd = false;
  /// The dearest scalar op, to tell one generic from another.
  llvm::StringRef dearestOp;
  /// Why the body cannot be counted; otherwise empty.
  std::string problem;
};

/// Stands in a LoopSet for data, which varies even where no loop indexes it.
constexpr LoopSet kData = LoopSet(1) << (kMaxLoops - 1);

/// Counts the ops of `body` that vary and that `results` or a side effect need.
/// `argumentLoops` says what each argument varies with.
BodyWork countBody(mlir::Block &body, llvm::ArrayRef<LoopSet> argumentLoops,
                   llvm::ArrayRef<mlir::Value> results);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_SCALARWORK_H
