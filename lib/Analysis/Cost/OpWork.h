// Counts one execution of an op on tensors or memrefs.

#ifndef RIDGE_LIB_ANALYSIS_COST_OPWORK_H
#define RIDGE_LIB_ANALYSIS_COST_OPWORK_H

#include "Analysis/DataMovement.h"
#include "ScalarWork.h"
#include "SizeEvaluator.h"

#include "ridge/Model/Cost/Demand.h"

namespace ridge {
struct LoopTree;
} // namespace ridge

namespace ridge::cost {

struct OpWork {
  OpCounts counts;
  ScalarMix mix;
  struct Use {
    mlir::Value value;
    Count bytes;
    bool isWrite;
  };
  llvm::SmallVector<Use, 3> uses;
  /// The extents of the op's loops, or else the shape of its result.
  Shape extents;
  /// What the body does, where the op's name does not say.
  llvm::StringRef body;
  bool isContraction = false;
  /// What the model of sparse kernels counts, for an op that it covers.
  struct SparseKernel {
    Demand demand;
    std::string description;
  };
  std::optional<SparseKernel> sparse;
  /// The loops of code that is already lowered, and the buffers that it makes.
  std::shared_ptr<const LoopTree> code;
  double allocatedBytes = 0;

  static OpWork unknown(const llvm::Twine &reason);
  void read(mlir::Value value, const Count &elements);
  void write(mlir::Value value, const Count &elements);
  /// Adds `times` repeats of `scalars`.
  void compute(const ScalarMix &scalars, const Count &times);
  /// Adds `body` for each point of `extents`, and the bytes of its lookups.
  void run(const BodyWork &body, SizeEvaluator &sizes);
};

/// True for a tensor or memref.
inline bool isBuffer(mlir::Value value) {
  return mlir::isa<mlir::TensorType, mlir::BaseMemRefType>(value.getType());
}

/// True for an op that only names, allocates, measures or reshapes data.
bool isFree(mlir::Operation *op);

class SparseCounter;

/// Counts the ops of one function, which it must see in program order.
class OpCounter {
public:
  OpCounter(SizeEvaluator &sizes, SparseCounter &sparse)
      : sizes(sizes), sparse(sparse) {}

  /// The work of an op that is no call, loop or branch; nothing if it is free.
  std::optional<OpWork> count(mlir::Operation *op, bool isInLoop);
  /// Call at control flow: what a memref holds is known only in straight code.
  void forgetFills() { filled.shrink_and_clear(); }

private:
  std::optional<OpWork> countLinalg(mlir::Operation *op);
  OpWork countStructured(mlir::Operation *op);
  OpWork countWinograd(mlir::Operation *op);
  std::optional<OpWork> countDataMovement(mlir::Operation *op);
  std::optional<OpWork> countOther(mlir::Operation *op, bool isInLoop);
  /// False if `init` holds one repeated value, or nothing.
  bool holdsData(mlir::Value init) const;
  void trackFills(mlir::Operation *op);

  SizeEvaluator &sizes;
  SparseCounter &sparse;
  /// For each allocation, the view of it that the last op to use it filled.
  llvm::DenseMap<mlir::Value, mlir::Value> filled;
};

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_OPWORK_H
