// The ridge-optimize pipeline.

#include "ridge/Pipelines/Pipelines.h"

#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Quantization/Passes.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

using namespace mlir;
using namespace ridge;

/// The pass runs even when it is off, so that a bad option is always an error.
static QuantizeOptions getQuantizeOptions(const OptimizeOptions &options) {
  QuantizeOptions result;
  result.enable = options.quantize || options.maxError.hasValue();
  result.target = options.target;
  result.threads = options.threads;
  result.strictFp = options.strictFp;
  result.maxError = options.maxError;
  result.qualityWeight = options.qualityWeight;
  result.formats.assign(options.formats.begin(), options.formats.end());
  result.activations = options.activations;
  result.samples.assign(options.samples.begin(), options.samples.end());
  result.errorBudget = options.errorBudget;
  result.narrowCompute = options.narrowCompute;
  result.dynamicSize.assign(options.dynamicSize.begin(),
                            options.dynamicSize.end());
  return result;
}

void ridge::buildOptimizePipeline(OpPassManager &pm,
                                  const OptimizeOptions &options) {
  buildReviewedPipeline(pm, options, {});
}

void ridge::buildReviewedPipeline(OpPassManager &pm,
                                  const OptimizeOptions &options,
                                  const Reviews &reviews) {
  pm.addPass(createCleanUp({options.strictFp}));
  // Precision comes first: it compares dense with sparse formats, and leaves
  // to the encodings the weights for which they win.
  QuantizeOptions precision = getQuantizeOptions(options);
  pm.addPass(createQuantize(precision, reviews.precision));
  pm.addPass(
      createSelectEncodings({options.target, options.threads, options.strictFp,
                             options.signatures, precision.dynamicSize},
                            reviews.encoding));
  if (!options.apply)
    return;
  // These kernels reorder sums, which matters only while the bits are exact.
  if (precision.enable || !options.strictFp)
    pm.addPass(createEmitQuantizedKernels({options.target, options.threads}));
  pm.addPass(
      createSelectTiles({options.target, options.threads, options.strictFp,
                         options.search, precision.dynamicSize},
                        reviews.tiles));
  pm.addPass(createApplyTiles({options.target, options.strictFp}));
}
