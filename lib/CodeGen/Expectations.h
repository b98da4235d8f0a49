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
  /// Whether `code` holds arithmetic that stems from another op.
  bool sharesCode(mlir::Operation *code) const;

  /// The op as it was written.
  llvm::StringRef opName;
  mlir::Location location;
  mlir::DictionaryAttr origin;
  /// Its expectations, with any attribute that may be a misspelt one.
  mlir::DictionaryAttr attributes;
  /// Null once it has been replaced.
  mlir::Operation *op = nullptr;
  /// The op and all that stem from it, with the decisions if Ridge made them.
  llvm::MapVector<mlir::Operation *, std::optional<Decisions>> remains;
};

/// Lists the expectations on the module, and marks their ops and locations, so
/// that `findExpectations` knows them after any pass that keeps locations.
/// Returns false, and changes nothing, if there is no new one.
bool trackExpectations(mlir::ModuleOp module);

/// Notes on `call` what is expected of the ops of `kernels`, whose work it
/// does.
void handOverExpectations(llvm::ArrayRef<tiling::PlannedKernel> kernels,
                          mlir::Operation *call);
/// The same for loops that are about to be built at the location of the root.
void handOverExpectationsToLoops(const tiling::PlannedKernel &kernel);

/// Those of all ops under `module`, but not of functions and modules.
std::vector<Expectation> findExpectations(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_CODEGEN_EXPECTATIONS_H
