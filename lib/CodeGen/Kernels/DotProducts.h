// The instructions that multiply narrow integers and add up their products.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_DOTPRODUCTS_H
#define RIDGE_LIB_CODEGEN_KERNELS_DOTPRODUCTS_H

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Target/Machine.h"

namespace ridge::tiling {

// Each factor is one full vector register, of any element type. Bytes on the
// left are unsigned, except for Arm's unit; all else is signed.

/// The saturated sums of neighbouring products of bytes, as 16 bits each.
mlir::Value multiplyBytePairs(KernelBuilder &b, mlir::Value left,
                              mlir::Value right);
/// The sums of neighbouring words, as 32 bits each.
mlir::Value addWordPairs(KernelBuilder &b, mlir::Value words);
/// Adds `steps` products to each 32-bit lane of `sums`: 2 of words, or 4 of
/// bytes.
mlir::Value addDotProducts(KernelBuilder &b, DotUnit unit, int64_t steps,
                           mlir::Value sums, mlir::Value left,
                           mlir::Value right);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_DOTPRODUCTS_H
