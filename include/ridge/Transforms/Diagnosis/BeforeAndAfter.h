// Follows a module's ops through a pipeline, to say what it gains for each.

#ifndef RIDGE_TRANSFORMS_DIAGNOSIS_BEFOREANDAFTER_H
#define RIDGE_TRANSFORMS_DIAGNOSIS_BEFOREANDAFTER_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// Wraps the location of each op of `diagnosis`, so that `getRow` finds its row
/// from whatever is generated for the op. The rows must stay where they are.
void tagOps(Diagnosis &diagnosis);
OpDiagnosis *getRow(mlir::Operation *op);

class BeforeAndAfter {
public:
  /// Prices `module` as unoptimized code, and tags its ops.
  static llvm::Expected<BeforeAndAfter> start(mlir::ModuleOp module,
                                              const Target &target,
                                              unsigned threads,
                                              const DynamicSizes &sizes);

  /// Diagnoses the same module once passes have made their choices, but before
  /// they generate kernels. Each kernel gets its Outcome. The ops that are gone
  /// follow the others, with no `op`.
  llvm::Expected<Diagnosis> finish(mlir::ModuleOp module) const;

private:
  Diagnosis before;
  DynamicSizes sizes;
};

} // namespace ridge

#endif // RIDGE_TRANSFORMS_DIAGNOSIS_BEFOREANDAFTER_H
