// Replaces calls of the math library by arithmetic that vectorizes.

#ifndef RIDGE_LIB_CODEGEN_MATH_VECTORMATH_H
#define RIDGE_LIB_CODEGEN_MATH_VECTORMATH_H

#include "mlir/IR/Operation.h"

namespace ridge::tiling {

/// Expands the ops that cost::countPolynomials knows, and small constant
/// powers, in the functions `kernels`.
void useVectorMath(llvm::ArrayRef<mlir::Operation *> kernels,
                   mlir::MLIRContext *context);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_MATH_VECTORMATH_H
