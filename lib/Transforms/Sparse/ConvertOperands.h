// Converts the operands of ops that upstream cannot lower with their encodings.

#ifndef RIDGE_LIB_TRANSFORMS_SPARSE_CONVERTOPERANDS_H
#define RIDGE_LIB_TRANSFORMS_SPARSE_CONVERTOPERANDS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Converts the operands of the linalg ops that meet one of the sparsifier's
/// limits. Ridge chooses no such encodings, but users may write them.
void convertLinalgOperands(mlir::ModuleOp module);

/// The same for reshapes, concatenations, slices, pads and other tensor ops.
void convertTensorOperands(mlir::ModuleOp module);

/// Runs the ops that the sparsifier has passed over on dense copies, and
/// returns whether there were any. Making a copy may take the sparsifier again.
bool densifyLeftoverOps(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_SPARSE_CONVERTOPERANDS_H
