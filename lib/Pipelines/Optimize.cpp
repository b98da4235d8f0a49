// The ridge-optimize pipeline.

#include "ridge/Pipelines/Pipelines.h"

#include "mlir/Transforms/Passes.h"

using namespace mlir;

void ridge::buildOptimizePipeline(OpPassManager &pm,
                                  const OptimizeOptions &options) {
  pm.addPass(createCanonicalizerPass());
}
