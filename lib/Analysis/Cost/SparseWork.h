// Counts ops on sparse tensors by what is stored.

#ifndef RIDGE_LIB_ANALYSIS_COST_SPARSEWORK_H
#define RIDGE_LIB_ANALYSIS_COST_SPARSEWORK_H

#include "OpWork.h"
#include "ridge/Analysis/Sparse/SparsityAnalysis.h"
#include "ridge/Model/Cost/Roofline.h"

namespace ridge::cost {

/// True if an operand or result of `op` has a sparse encoding.
bool hasSparseTensors(mlir::Operation *op);

/// One serves a whole module, so that each pattern is worked out once.
class SparseCounter {
public:
  SparseCounter(mlir::ModuleOp module, const RooflineModel &model)
      : analysis(module), model(model) {}

  /// The work that the linalg op `op` does, given what it would do were its
  /// tensors `dense`, and one `iteration` of its body.
  OpWork count(mlir::Operation *op, const OpWork &dense,
               const ScalarMix &iteration);

  SparsityAnalysis &getAnalysis() { return analysis; }
  const RooflineModel &getModel() const { return model; }

private:
  SparsityAnalysis analysis;
  const RooflineModel &model;
};

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_SPARSEWORK_H
