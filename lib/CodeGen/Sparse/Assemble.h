// Builds the constants that hold a sparse tensor.

#ifndef RIDGE_LIB_CODEGEN_SPARSE_ASSEMBLE_H
#define RIDGE_LIB_CODEGEN_SPARSE_ASSEMBLE_H

#include "ridge/Data/LevelStorage.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// A one-dimensional constant of `bytes`. It has one element even if they are
/// empty, which later stages would reject.
mlir::Value createArray(mlir::OpBuilder &b, mlir::Location loc,
                        mlir::Type elementType, llvm::ArrayRef<char> bytes);

/// The same for unsigned `numbers`, in the narrowest type that holds them.
mlir::Value createIndexArray(mlir::OpBuilder &b, mlir::Location loc,
                             llvm::ArrayRef<uint32_t> numbers);

/// A sparse_tensor.assemble of constants, with the encoded `type`.
mlir::Value createAssembled(mlir::OpBuilder &b, mlir::Location loc,
                            mlir::RankedTensorType type,
                            const LevelStorage &storage);

/// The same for canonical `entries`. Null if they do not fit the encoding.
mlir::Value createAssembled(mlir::OpBuilder &b, mlir::Location loc,
                            mlir::RankedTensorType type,
                            const SparseEntries &entries);

/// Zeros of `type`, which has the dynamic `sizes`.
mlir::Value createZeros(mlir::OpBuilder &b, mlir::Location loc,
                        mlir::RankedTensorType type, mlir::ValueRange sizes);

/// Erases the ops that define `values`, and in turn those that define their
/// operands, where nothing uses them any more and they are not to be `kept`.
void eraseUnused(llvm::ArrayRef<mlir::Value> values,
                 const llvm::DenseSet<mlir::Operation *> &kept = {});

} // namespace ridge

#endif // RIDGE_LIB_CODEGEN_SPARSE_ASSEMBLE_H
