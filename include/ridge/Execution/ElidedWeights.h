// Finds the weights that an export left out, and makes up values for them.

#ifndef RIDGE_EXECUTION_ELIDEDWEIGHTS_H
#define RIDGE_EXECUTION_ELIDEDWEIGHTS_H

#include "mlir/IR/BuiltinOps.h"

namespace ridge {

/// The first op that holds a resource with no data, or null.
mlir::Operation *findElidedWeights(mlir::ModuleOp module);

/// Gives each such resource seeded values, scaled so that activations keep
/// their size from layer to layer.
void fillElidedWeights(mlir::ModuleOp module, uint64_t seed);

} // namespace ridge

#endif // RIDGE_EXECUTION_ELIDEDWEIGHTS_H
