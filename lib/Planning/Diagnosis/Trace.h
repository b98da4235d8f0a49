// The ops that a function executes, how often, and at which sizes.

#ifndef RIDGE_LIB_PLANNING_DIAGNOSIS_TRACE_H
#define RIDGE_LIB_PLANNING_DIAGNOSIS_TRACE_H

#include "Analysis/Cost/OpWork.h"
#include "ridge/Planning/Diagnosis/Diagnosis.h"

#include "mlir/Interfaces/CallInterfaces.h"

namespace ridge::cost {

/// Executions of one op that all do the same work.
struct Batch {
  size_t row;
  Count executions;
  OpWork work;
  /// For a call whose callee is known.
  const FunctionDiagnosis *callee = nullptr;
  /// Set once the batch is priced.
  std::optional<RooflineTime> time;
  /// For the root of a kernel, the compulsory bytes of the whole kernel.
  std::optional<double> kernelBytes;
  /// For an op that is fused or folded into a kernel, a batch of its root.
  const Batch *kernelRoot = nullptr;
};

struct Trace {
  /// The ops that are not free, in program order. Each is a row of the report.
  std::vector<mlir::Operation *> rows;
  /// Sorted by row; each row has at least one.
  std::vector<Batch> batches;
  /// Where the batches of each row begin, and one more entry for the end.
  std::vector<size_t> firstBatch;
  /// The rows [first, second) of each op that has rows, nested ones included.
  llvm::DenseMap<mlir::Operation *, std::pair<size_t, size_t>> rowsOf;
  bool hasBranches = false;

  llvm::MutableArrayRef<Batch> batchesOf(size_t row) {
    return {&batches[firstBatch[row]], firstBatch[row + 1] - firstBatch[row]};
  }
  llvm::ArrayRef<Batch> batchesOf(size_t row) const {
    return llvm::ArrayRef(batches).slice(firstBatch[row],
                                         firstBatch[row + 1] - firstBatch[row]);
  }
};

/// The diagnosis of a call's callee at the given sizes, or why there is none.
using CalleeLookup =
    llvm::function_ref<llvm::Expected<const FunctionDiagnosis *>(
        mlir::CallOpInterface, const ArgumentSizes &)>;

/// Follows the loops and both sides of the branches of `function`.
Trace traceFunction(mlir::FunctionOpInterface function, SizeEvaluator &sizes,
                    SparseCounter &sparse, CalleeLookup lookupCallee);

/// True for an op that runs at most one of its regions, once.
bool isBranch(mlir::Operation *op);

/// The rows on the cheaper side of each branch of a priced trace.
std::vector<bool> findUntakenRows(mlir::FunctionOpInterface function,
                                  const Trace &trace);

} // namespace ridge::cost

#endif // RIDGE_LIB_PLANNING_DIAGNOSIS_TRACE_H
