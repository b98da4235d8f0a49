// Compiles a module for this machine and calls its functions.

#ifndef RIDGE_EXECUTION_JITMODULE_H
#define RIDGE_EXECUTION_JITMODULE_H

#include "ridge/Execution/HostTensor.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace ridge {

/// A context with every upstream dialect available. Also registers upstream's
/// passes and Ridge's, so that pipelines can name them.
std::unique_ptr<mlir::MLIRContext> createContext();

/// A public function of a JitModule, which must outlive it.
class JitFunction {
public:
  /// The arguments must have the function's shapes and element types.
  std::vector<HostTensor>
  operator()(llvm::ArrayRef<HostTensor> arguments) const;

  /// A call on `arguments`, which must outlive it, that frees its results. It
  /// adds next to no time of its own, so it is the one to measure.
  std::function<void()> bind(llvm::ArrayRef<HostTensor> arguments) const;

  mlir::FunctionType getType() const { return type; }

private:
  friend class JitModule;
  mlir::FunctionType type;
  void (*entry)(void **) = nullptr;
};

class JitModule {
public:
  /// Runs `pipeline`, such as "ridge-optimize{threads=2}" or "", and then
  /// ridge-lower-to-llvm on a copy of `module`, and compiles the result.
  /// `inspect` sees the copy once encodings and precision are chosen, while its
  /// ops are still linalg.
  static llvm::Expected<JitModule>
  compile(mlir::ModuleOp module, llvm::StringRef pipeline,
          llvm::function_ref<void(mlir::ModuleOp)> inspect = nullptr);
  /// The same, from MLIR text.
  static llvm::Expected<JitModule> compile(mlir::MLIRContext &context,
                                           llvm::StringRef source,
                                           llvm::StringRef pipeline);
  JitModule(JitModule &&);
  JitModule &operator=(JitModule &&);
  ~JitModule();

  llvm::Expected<JitFunction> lookup(llvm::StringRef name) const;

private:
  JitModule();
  std::unique_ptr<mlir::ExecutionEngine> engine;
  llvm::StringMap<mlir::FunctionType> publicFunctions;
};

/// Fails unless a JitFunction can pass or return a value of `type`.
llvm::Error checkCallable(mlir::Type type);

} // namespace ridge

#endif // RIDGE_EXECUTION_JITMODULE_H
