// Compiles one function of a module into a program's image.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_COMPILE_H
#define RIDGE_LIB_EXECUTION_PROGRAM_COMPILE_H

#include "Image.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"

#include <functional>

namespace ridge {

struct ProgramRequest {
  /// MLIR text or bytecode.
  std::unique_ptr<llvm::MemoryBuffer> source;
  /// The data of resources that the source only names. It is not copied, and
  /// must last until the compilation ends.
  llvm::StringMap<llvm::ArrayRef<char>> weights;
  /// Empty for the only public function, or else `main`.
  llvm::StringRef function;
  /// Of ridge-optimize, as written between its braces.
  llvm::StringRef options;
  /// Is told of each long step as it starts, and of each warning.
  std::function<void(llvm::StringRef)> onStep, onWarning;
  /// For each of the first results: the argument that it overwrites, or -1.
  llvm::ArrayRef<int64_t> updates;
  /// If set, it changes the function once that is cleaned up, and may add
  /// entries of `dynamic-size`. Such a program has no report.
  std::function<llvm::Error(mlir::func::FuncOp, std::vector<std::string> &)>
      rewrite;
};

/// The public function of this `name`; see ProgramRequest::function.
llvm::Expected<mlir::func::FuncOp> findEntry(mlir::ModuleOp module,
                                             llvm::StringRef name);

struct OptimizeOptions;
/// Reads what is written between the braces of ridge-optimize.
llvm::Error parseOptions(llvm::StringRef text, OptimizeOptions &options);

/// Optimizes and compiles for the planned target, in a context of its own. An
/// error holds the text of the diagnostics.
llvm::Expected<ProgramImage> compileProgram(ProgramRequest request);

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_COMPILE_H
