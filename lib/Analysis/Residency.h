// Estimates which cache still holds the data that an op is about to touch.

#ifndef RIDGE_LIB_ANALYSIS_RESIDENCY_H
#define RIDGE_LIB_ANALYSIS_RESIDENCY_H

#include "mlir/IR/Operation.h"

#include <vector>

namespace ridge {

/// One use of a tensor or memref.
struct Touch {
  mlir::Value value;
  double bytes = 0;
  bool isWrite = false;
  /// Whether it is a constant, even if `value` does not look like one.
  bool isConstant = false;
  /// The result: the distinct bytes that have passed through the caches since
  /// this data was last touched, its own included.
  double reuseDistanceBytes = 0;
  /// Whether it writes over a destination that is in memory already.
  bool isUpdate = false;
};

/// Something that runs: a kernel, or an op outside every kernel.
struct Step {
  /// Where it stands in the function.
  mlir::Operation *op;
  /// Of one execution.
  llvm::SmallVector<Touch, 4> touches;
  double executions = 1;
  /// What it moves beside its touches, as a call does.
  double hiddenBytes = 0;
  /// Results, for all executions: the blocks that it has allocated, and the
  /// bytes of them that are new to the process.
  double allocations = 0, freshBytes = 0;
};

/// Sets the results of every step and touch, for a function that is called
/// again and again. `steps` are in program order. Returns the function's
/// working set: the distinct bytes that one call touches.
double estimateResidency(llvm::MutableArrayRef<Step> steps);

/// The operand whose storage `result` can take over, or null.
mlir::Value initOf(mlir::OpResult result);

/// Whether a function returns all of `value`, in any shape.
bool isReturned(mlir::Value value);

/// The product of the trip counts around `op`, as far as they are static.
double countExecutions(mlir::Operation *op);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_RESIDENCY_H
