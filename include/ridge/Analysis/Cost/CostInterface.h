// How a downstream dialect tells Ridge what its ops cost.

#ifndef RIDGE_ANALYSIS_COST_COSTINTERFACE_H
#define RIDGE_ANALYSIS_COST_COSTINTERFACE_H

#include "ridge/Model/Cost/OpCounts.h"

#include "mlir/IR/OpDefinition.h"

namespace ridge {

/// Collects the work of one op. A Count may be a formula in dynamic sizes.
class WorkBuilder {
public:
  /// Of a ranked tensor or memref.
  virtual Count getSize(mlir::Value value, unsigned axis) = 0;
  virtual Count getElements(mlir::Value value) = 0;

  /// Each distinct element counts once.
  virtual void read(mlir::Value value, const Count &elements) = 0;
  virtual void write(mlir::Value value, const Count &elements) = 0;
  /// Scalar operations on `elementType`. An FMA is two plain ones.
  virtual void compute(ScalarClass kind, mlir::Type elementType,
                       const Count &operations) = 0;

protected:
  ~WorkBuilder() = default;
};

} // namespace ridge

#include "ridge/Analysis/Cost/CostInterface.h.inc"

#endif // RIDGE_ANALYSIS_COST_COSTINTERFACE_H
