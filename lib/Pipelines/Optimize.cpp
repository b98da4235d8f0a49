// The ridge-optimize pipeline.

#include "ridge/Pipelines/Pipelines.h"

#include "ridge/Lowering/Passes.h"
#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

using namespace mlir;
using namespace ridge;

static PlanPassOptions getPlanOptions(const OptimizeOptions &options) {
  PlanPassOptions result;
  result.quantize = options.quantize || options.maxError.hasValue();
  result.search = options.search;
  result.signatures = options.signatures;
  result.apply = options.apply;
  result.printChoices = options.printChoices;
  result.target = options.target;
  result.threads = options.threads;
  result.winograd = options.winograd;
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
  pm.addPass(createTrackExpectationsPass());
  // A failed check names the op as it was written.
  pm.addPass(createCheckSizes());
  pm.addPass(createConvertToLinalg());
  pm.addPass(createCleanUp({options.strictFp}));
  pm.addPass(createPlanPass(getPlanOptions(options), reviews));
}
