// Ridge's ops in the transform dialect.

#ifndef RIDGE_TRANSFORMOPS_TRANSFORMOPS_H
#define RIDGE_TRANSFORMOPS_TRANSFORMOPS_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

#define GET_OP_CLASSES
#include "ridge/TransformOps/TransformOps.h.inc"

namespace ridge {

/// Adds the `transform.ridge.*` ops.
void registerTransformOps(mlir::DialectRegistry &registry);

} // namespace ridge

#endif // RIDGE_TRANSFORMOPS_TRANSFORMOPS_H
