// Explains decisions through MLIR's remark engine.

#ifndef RIDGE_SUPPORT_REMARKS_H
#define RIDGE_SUPPORT_REMARKS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

namespace mlir {
class Location;
class Operation;
} // namespace mlir

namespace ridge {

/// On a copy of a function for other sizes; see Analysis/Versions.h.
constexpr llvm::StringLiteral kVersionAttrName = "ridge.version";

// `category` starts with "ridge". It and `name` must be string literals: the
// engine may keep them until the context is destroyed.

/// Says what was chosen for `op`.
void remarkChosen(mlir::Operation *op, llvm::StringLiteral category,
                  llvm::StringLiteral name, const llvm::Twine &message);

/// Says why `op` was left as it was.
void remarkDeclined(mlir::Operation *op, llvm::StringLiteral category,
                    llvm::StringLiteral name, const llvm::Twine &message);

/// Says what was assumed or advised about `op`.
void remarkAssumed(mlir::Operation *op, llvm::StringLiteral category,
                   llvm::StringLiteral name, const llvm::Twine &message);

enum class RemarkKind { Chosen, Declined, Assumed };
/// Any of the three, about what is or was at `location` inside `scope`.
void emitRemark(RemarkKind kind, mlir::Operation *scope,
                mlir::Location location, llvm::StringLiteral category,
                llvm::StringLiteral name, const llvm::Twine &message);

} // namespace ridge

#endif // RIDGE_SUPPORT_REMARKS_H
