// The ridge-optimize pipeline.

#include "ridge/Pipelines/Pipelines.h"

#include "ridge/Transforms/Tiling/Passes.h"

using namespace mlir;

void ridge::buildOptimizePipeline(OpPassManager &pm,
                                  const OptimizeOptions &options) {
  pm.addPass(createSelectTiles(
      {options.target, options.threads, options.strictFp, options.search}));
  pm.addPass(createApplyTiles({options.target, options.strictFp}));
}
