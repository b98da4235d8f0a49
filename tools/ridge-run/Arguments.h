// Makes the arguments of the function that ridge-run calls.

#ifndef RIDGE_TOOLS_RUN_ARGUMENTS_H
#define RIDGE_TOOLS_RUN_ARGUMENTS_H

#include "ridge/Execution/HostTensor.h"

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace ridge {

struct ArgumentSources {
  /// One for each leading argument: a tensor file, a shape such as "8x128" or
  /// a scalar's value. "-" and missing entries mean seeded values.
  llvm::ArrayRef<std::string> inputs;
  /// The size of the dynamic dimensions that `inputs` leaves open.
  std::optional<int64_t> dynamicSize;
  uint64_t seed = 0;
};

llvm::Expected<std::vector<HostTensor>>
makeArguments(mlir::FunctionType type, const ArgumentSources &sources);

/// Writes `tensor` as a NumPy file.
llvm::Error writeOutput(const HostTensor &tensor, llvm::StringRef path);

} // namespace ridge

#endif // RIDGE_TOOLS_RUN_ARGUMENTS_H
