// Keeps what is expected of an op while passes replace the op.

#ifndef RIDGE_LIB_CODEGEN_EXPECTATIONS_H
#define RIDGE_LIB_CODEGEN_EXPECTATIONS_H

#include "ridge/Planning/Kernels/KernelPlan.h"

namespace ridge {

/// What was decided for an op.
struct Decisions {
  bool isFused = false, isVectorized = false;
  /// Such as "dense", "int8-g32" or "CSR".
  std::string format;
};

/// The format in which the op reads its weights or its sparse operand.
std::string getStorageFormat(mlir::Operation *op);

/// What was written on one op, and what stands for that op now.
struct Expectation {
  /// The op as it was written.
  llvm::StringRef opName;
  mlir::Location location;
  /// Its expectations, with any attribute that may be a misspelt one.
  mlir::DictionaryAttr attributes;
  /// The op itself, or the call of its kernel. Failing both, `remains` are the
  /// ops that stem from it, if any do.
  mlir::Operation *op = nullptr;
  llvm::SetVector<mlir::Operation *> remains;
  /// Set for the call of a kernel.
  std::optional<Decisions> decisions;
};

/// Lists the expectations on the module, and marks their ops and locations, so
/// that `findExpectations` knows them after any pass that keeps locations.
void trackExpectations(mlir::ModuleOp module);

/// Notes on `call` that its kernel does the work of `op`, if anything is
/// expected of `op`.
void handOverExpectations(mlir::Operation *op, mlir::Operation *call,
                          bool isFused, bool isVectorized);

/// The same for all ops of `kernels`, which a call of `function` has just
/// taken the place of.
void handOverExpectations(llvm::ArrayRef<tiling::PlannedKernel> kernels,
                          mlir::Operation *function);

/// Those of all ops under `module`, but not of functions and modules.
std::vector<Expectation> findExpectations(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_CODEGEN_EXPECTATIONS_H
