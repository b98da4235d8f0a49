// What the rewrites of quantized ops share.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H

#include "mlir/IR/Builders.h"

namespace ridge::quant {

/// Converts a float, or a vector of them, to `type`.
mlir::Value castFloat(mlir::ImplicitLocOpBuilder &b, mlir::Value value,
                      mlir::Type type);

/// Erases `op`, and then whatever only it needed, private globals included.
void eraseWithProducers(mlir::Operation *op);

} // namespace ridge::quant

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_REWRITING_H
