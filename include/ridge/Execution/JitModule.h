// Compiles a module for this machine and calls its functions.

#ifndef RIDGE_EXECUTION_JITMODULE_H
#define RIDGE_EXECUTION_JITMODULE_H

#include "ridge/Execution/HostTensor.h"
#include "ridge/Execution/LoweredModule.h"

#include "mlir/IR/AsmState.h"

namespace mlir {
class ExecutionEngine;
} // namespace mlir

namespace ridge {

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
  void (*release)(void *) = std::free;
};

class JitModule {
public:
  /// With `isGuarded`, the code takes all its memory from allocateGuarded.
  static llvm::Expected<JitModule> compile(LoweredModule lowered,
                                           bool isGuarded = false);
  /// Takes a format for printf and its two numbers. It must not return, and may
  /// be called on any of the code's threads.
  using FailureHandler = void (*)(const char *format, int64_t, int64_t);
  /// The same, but a failed run-time check calls `onFailure`, where it would
  /// print to stderr and abort.
  static llvm::Expected<JitModule>
  compile(LoweredModule lowered, bool isGuarded, FailureHandler onFailure);
  /// Lowers a copy of `module` first. `inspect` is
  /// LoweringOptions::afterChoices.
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
  llvm::StringMap<mlir::AsmResourceBlob> weights;
  std::unique_ptr<mlir::ExecutionEngine> engine;
  std::map<std::string, mlir::FunctionType> publicFunctions;
  bool isGuarded = false;
};

/// Fails unless `type` is a scalar or dense row-major data, or unless all the
/// arguments and results of `function` are.
llvm::Error checkCallable(mlir::Type type);
llvm::Error checkCallable(mlir::FunctionType function);

} // namespace ridge

#endif // RIDGE_EXECUTION_JITMODULE_H
