// Turns an argument of a function into a constant.

#ifndef RIDGE_TRANSFORMS_SPARSE_BINDARGUMENT_H
#define RIDGE_TRANSFORMS_SPARSE_BINDARGUMENT_H

#include "ridge/Data/TensorFile.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge {

/// Replaces argument `index` of `function`, in its calls too, by `contents`,
/// which have its shape and element type. Changes nothing if it fails.
llvm::Error bindArgument(mlir::FunctionOpInterface function, unsigned index,
                         TensorContents contents);

} // namespace ridge

#endif // RIDGE_TRANSFORMS_SPARSE_BINDARGUMENT_H
