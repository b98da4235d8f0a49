// Finds an op's row in the machine's instruction table.

#ifndef RIDGE_LIB_ANALYSIS_COST_INSTRUCTIONS_H
#define RIDGE_LIB_ANALYSIS_COST_INSTRUCTIONS_H

#include "ridge/Target/Machine.h"

#include "mlir/IR/OperationSupport.h"

namespace ridge::cost {

/// The row of the elementwise op `name`, whose result has elements of `type`.
Instruction getInstruction(mlir::OperationName name, mlir::Type type);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_INSTRUCTIONS_H
