// The triple that a module is lowered for.

#ifndef RIDGE_LIB_LOWERING_TRIPLE_H
#define RIDGE_LIB_LOWERING_TRIPLE_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

namespace ridge {

constexpr llvm::StringLiteral kTripleAttrName = "llvm.target_triple";

/// Reads a triple as a user may abbreviate it. An empty one is the host's.
llvm::Triple parseTriple(llvm::StringRef text);

/// The first there is of: the module's `llvm.target_triple`, the triple that it
/// was planned for, that of its DLTI, and the host's.
llvm::Triple getTriple(mlir::ModuleOp module);

void setTriple(mlir::ModuleOp module, const llvm::Triple &triple);

/// Fails if Ridge's code would be wrong on `triple`.
llvm::Error checkSupported(const llvm::Triple &triple);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_TRIPLE_H
