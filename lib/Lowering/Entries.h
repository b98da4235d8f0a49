// What the steps of the lowering tell each other about public functions.

#ifndef RIDGE_LIB_LOWERING_ENTRIES_H
#define RIDGE_LIB_LOWERING_ENTRIES_H

#include "Analysis/Destinations.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Upstream puts this before a function's name to name its C entry.
constexpr llvm::StringLiteral kEntryPrefix = "_mlir_ciface_";

/// On a function that had to be renamed: the name of its entry.
constexpr llvm::StringLiteral kEntryAttrName = "ridge.entry";

/// On a function whose last parameter is a workspace: the bytes that it needs.
/// The function that has its name and this suffix returns the same number.
constexpr llvm::StringLiteral kWorkspaceAttrName = "ridge.workspace_bytes";
constexpr llvm::StringLiteral kWorkspaceSizeSuffix = "_workspace_size";

/// On a result: the position of the writable argument of which it is an update.
constexpr llvm::StringLiteral kUpdatesAttrName = "ridge.updates";

/// Writes that attribute wherever it applies. Call this before a rewrite that
/// forgets the destinations of ops, as fusing them into kernels does, so that
/// optimizing a function never changes the signature that it is lowered to.
void recordUpdatedArguments(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_ENTRIES_H
