// What follows from the order of a function's ops and the data between them.

#ifndef RIDGE_LIB_PLANNING_DIAGNOSIS_DATAFLOW_H
#define RIDGE_LIB_PLANNING_DIAGNOSIS_DATAFLOW_H

#include "Trace.h"

namespace ridge::cost {

/// Visits `op` and the ops inside it, which may use values from outside.
void forEachUser(mlir::Operation &op,
                 llvm::function_ref<void(mlir::Operation *)> visit);

/// Sets the two peaks of `result`.
void findPeakBytes(mlir::FunctionOpInterface function, const Trace &trace,
                   SizeEvaluator &sizes, FunctionDiagnosis &result);

/// Sets the critical path of `result`, whose rows must be priced.
void findCriticalPath(mlir::FunctionOpInterface function, const Trace &trace,
                      FunctionDiagnosis &result);

} // namespace ridge::cost

#endif // RIDGE_LIB_PLANNING_DIAGNOSIS_DATAFLOW_H
