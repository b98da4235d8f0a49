// The time that an encoding has to beat.

#ifndef RIDGE_LIB_PLANNING_ENCODINGS_DENSEBASELINE_H
#define RIDGE_LIB_PLANNING_ENCODINGS_DENSEBASELINE_H

#include "ridge/Planning/Encodings/EncodingPlan.h"

namespace ridge {

/// Sets the dense seconds of `ops`, as Ridge's tiling would compile them, and
/// the bytes that the rest of their function moves. They are in program order.
mlir::LogicalResult priceDenseOps(llvm::MutableArrayRef<PlannedOp> ops,
                                  const SparseMachine &machine, bool strictFp);

} // namespace ridge

#endif // RIDGE_LIB_PLANNING_ENCODINGS_DENSEBASELINE_H
