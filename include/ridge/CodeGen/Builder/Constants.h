// Makes tensor constants from raw bytes.

#ifndef RIDGE_CODEGEN_BUILDER_CONSTANTS_H
#define RIDGE_CODEGEN_BUILDER_CONSTANTS_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

namespace ridge {

/// Of the buffers that generated code works on: the widest vector, and the
/// usual cache line.
constexpr int64_t kBufferAlignment = 64;

/// Makes elements of `type`, whose zeroed row-major bytes `write` fills in.
/// Large data goes to a resource named after `name`, which is neither hashed
/// nor copied again.
mlir::TypedAttr
createElements(mlir::RankedTensorType type, llvm::StringRef name,
               llvm::function_ref<void(llvm::MutableArrayRef<char>)> write);

} // namespace ridge

#endif // RIDGE_CODEGEN_BUILDER_CONSTANTS_H
