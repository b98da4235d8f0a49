// The part of ridge-lower-to-llvm that removes sparse tensor types.

#ifndef RIDGE_LIB_PIPELINES_SPARSELOWERING_H
#define RIDGE_LIB_PIPELINES_SPARSELOWERING_H

#include "mlir/Pass/PassManager.h"

namespace ridge {

/// Must come before one-shot bufferization, which cannot handle sparse types.
void buildSparseLowering(mlir::OpPassManager &pm);

} // namespace ridge

#endif // RIDGE_LIB_PIPELINES_SPARSELOWERING_H
