// What the rewrites of quantized ops share.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace ridge::quantization {

/// Makes a generic that takes over the body, the users and the dialect
/// attributes of `op`, which the caller must erase.
mlir::linalg::GenericOp
supersede(mlir::linalg::LinalgOp op, mlir::ValueRange inputs,
          llvm::ArrayRef<mlir::AffineMap> maps,
          llvm::ArrayRef<mlir::utils::IteratorType> kinds);

/// Puts `record` on `op`, in place of what described its old weights.
void markQuantized(mlir::Operation *op, mlir::DictionaryAttr record);

/// Erases `op`, and then whatever only it needed, private globals included.
void eraseWithProducers(mlir::Operation *op);

} // namespace ridge::quantization

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H
