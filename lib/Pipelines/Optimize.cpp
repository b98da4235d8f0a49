// The ridge-optimize pipeline.

#include "ridge/Pipelines/Pipelines.h"

#include "ridge/Lowering/Passes.h"
#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

using namespace mlir;
using namespace ridge;

static PlanPassOptions getPlanOptions(const OptimizeOptions &options) {
  PlanPassOptions result;
  result.quantize = options.quantizes();
  result.search = options.search;
  result.signatures = options.signatures;
  result.apply = options.apply;
  result.printChoices = options.printChoices;
  result.target = options.target;
  result.threads = options.threads;
  result.winograd = options.winograd;
  result.strictFp = options.strictFp;
  if (options.maxError.hasValue())
    result.maxError = options.maxError;
  // A limit on the whole model takes the place of the default for each op.
  else if (options.maxModelError.hasValue())
    result.maxError = 1;
  if (options.maxModelError.hasValue())
    result.maxModelError = options.maxModelError;
  result.statistics = options.statistics;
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

static AddVersionsOptions getVersionOptions(const OptimizeOptions &options) {
  PlanPassOptions plan = getPlanOptions(options);
  AddVersionsOptions result;
  result.target = plan.target;
  result.threads = plan.threads;
  result.strictFp = plan.strictFp;
  // An encoding that changes a signature would part a version from its
  // function.
  result.versions = options.signatures ? "never" : options.versions.getValue();
  result.quantize = plan.quantize;
  result.dynamicSize = plan.dynamicSize;
  result.winograd = plan.winograd;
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
  pm.addPass(createAddVersions(getVersionOptions(options)));
  pm.addPass(createPlanPass(getPlanOptions(options), reviews));
}
