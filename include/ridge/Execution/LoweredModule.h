// A module taken through a pipeline and down to the LLVM dialect.

#ifndef RIDGE_EXECUTION_LOWEREDMODULE_H
#define RIDGE_EXECUTION_LOWEREDMODULE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <map>

namespace ridge {

/// A context with every upstream dialect available. Also registers upstream's
/// passes and Ridge's, so that pipelines can name them.
std::unique_ptr<mlir::MLIRContext> createContext();

struct LoweringOptions {
  /// Sees the module once encodings and precision are chosen, while its ops are
  /// still linalg.
  std::function<void(mlir::ModuleOp)> afterChoices;
  /// Sees it between the pipeline and ridge-lower-to-llvm.
  std::function<void(mlir::ModuleOp)> afterPipeline;
  /// Frees each resource of the context as soon as this module is done with it.
  /// No other module of the context may be used afterwards.
  bool freesWeights = false;
  /// The options of ridge-lower-to-llvm, such as "out-params=true".
  std::string lowerOptions;
};

/// How the options of the lowering changed a function's signature.
struct Convention {
  /// The type before the lowering.
  mlir::FunctionType written;
  /// For each of its results, the parameter that receives it, or -1.
  llvm::SmallVector<int64_t> destinations;
  /// Set if the last parameter is a workspace.
  std::optional<int64_t> workspaceBytes;
};

struct LoweredModule {
  /// Runs `pipeline`, such as "ridge-optimize{threads=2}" or "", and then
  /// ridge-lower-to-llvm.
  static llvm::Expected<LoweredModule>
  lower(mlir::OwningOpRef<mlir::ModuleOp> module, llvm::StringRef pipeline,
        const LoweringOptions &options = {});

  /// The paths of the runtime libraries that the code may call.
  std::vector<std::string> getRuntimeLibraries() const;
  /// Drops the IR, once it has been translated.
  void release();

  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// With the types that they had before the lowering, but for `conventions`:
  /// out-parameters and a workspace are memref arguments here.
  std::map<std::string, mlir::FunctionType> publicFunctions;
  bool freesWeights = false;
  /// For those of them whose signature changed.
  std::map<std::string, Convention> conventions;
  /// What the code calls for memory.
  std::string allocFunction = "malloc", freeFunction = "free";
};

} // namespace ridge

#endif // RIDGE_EXECUTION_LOWEREDMODULE_H
