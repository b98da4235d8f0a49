// This compiler's own dialect, of which Ridge knows nothing but the cost.

#ifndef TINY_COMPILER_TINYDIALECT_H
#define TINY_COMPILER_TINYDIALECT_H

#include "mlir/IR/Dialect.h"

namespace tiny {

/// Has one op, `tiny.cumsum`: the running sums along the last axis of a tensor.
struct TinyDialect : mlir::Dialect {
  explicit TinyDialect(mlir::MLIRContext *context);
  static llvm::StringRef getDialectNamespace() { return "tiny"; }
};

} // namespace tiny

#endif // TINY_COMPILER_TINYDIALECT_H
