// Asserts, before each op, that the sizes of its operands agree.

#ifndef RIDGE_LIB_TRANSFORMS_CHECKS_CHECKSIZES_H
#define RIDGE_LIB_TRANSFORMS_CHECKS_CHECKSIZES_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Does the work of ridge-check-sizes. Whatever replaces ops by kernels calls
/// this first, because a kernel takes each size from one operand only. It adds
/// nothing that is asserted already.
void insertSizeChecks(mlir::ModuleOp module);

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CHECKS_CHECKSIZES_H
