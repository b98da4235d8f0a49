// Translates formats and kernels to and from the attributes that record them.

#ifndef RIDGE_ANALYSIS_SPARSE_ENCODING_H
#define RIDGE_ANALYSIS_SPARSE_ENCODING_H

#include "ridge/Model/Sparse/SparseNest.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Error.h"

namespace ridge {

/// On a linalg op with encoded operands: the kernel that runs it.
constexpr llvm::StringLiteral kSparseKernelAttrName = "ridge.sparse";

/// Whether `type` is a tensor with a `#sparse_tensor.encoding`.
bool isEncoded(mlir::Type type);

/// The `#sparse_tensor.encoding` of an encoded `format`.
mlir::Attribute getEncoding(mlir::MLIRContext *context, const Format &format);

/// The format of a tensor type. None if the model has no such levels.
std::optional<Format> getFormat(mlir::Type type);

mlir::DictionaryAttr getKernelAttr(mlir::MLIRContext *context,
                                   const SparseKernel &kernel);

/// Parses a `ridge.sparse` attribute, which a user may have written.
llvm::Expected<SparseKernel> parseKernelAttr(mlir::Attribute attribute);

/// Fails, with the cause, unless `kernel` can run `nest`.
llvm::Error verifyKernel(const SparseKernel &kernel, const SparseNest &nest);

} // namespace ridge

#endif // RIDGE_ANALYSIS_SPARSE_ENCODING_H
