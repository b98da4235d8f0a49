// Keeps automatic deallocation away from the buffers that a program manages.

#ifndef RIDGE_LIB_LOWERING_MANUALMEMORY_H
#define RIDGE_LIB_LOWERING_MANUALMEMORY_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge {

/// Before bufferization: if `module` manages its memrefs, marks them, to tell
/// them from the buffers of its tensors.
void markManualMemory(mlir::ModuleOp module);

/// After bufferization: frees the unmarked buffers of `functions`, which are
/// in `module`.
mlir::LogicalResult
freeAutomaticMemory(mlir::ModuleOp module,
                    llvm::ArrayRef<mlir::FunctionOpInterface> functions);

/// Whether `function` returns at `position` a memref that the program manages.
bool isManualResult(mlir::Operation *function, unsigned position);

/// Call this when `function` loses the results that are set in `dropped`.
void dropManualResultMarks(mlir::Operation *function,
                           const llvm::BitVector &dropped);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_MANUALMEMORY_H
