// Ridge's C API.

#include "ridge-c/Ridge.h"

#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Pipelines/Registration.h"
#include "ridge/Planning/Analyses.h"
#include "ridge/Report/Report.h"
#include "ridge/Target/TargetFile.h"
#include "ridge/TransformOps/TransformOps.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"

using namespace ridge;

DEFINE_C_API_PTR_METHODS(RidgeTarget, Target)
DEFINE_C_API_PTR_METHODS(RidgeCosts, CostAnalysis)

void ridgeRegisterPasses() { registerRidgePasses(); }

void ridgeRegisterTransformOps(MlirDialectRegistry registry) {
  registerTransformOps(*unwrap(registry));
}

RidgeTarget ridgeTargetLoad(MlirStringRef nameOrPath,
                            MlirStringCallback onError, void *userData) {
  llvm::Expected<Target> target = loadTarget(unwrap(nameOrPath));
  if (target)
    return wrap(new Target(std::move(*target)));
  std::string message = toString(target.takeError());
  if (onError)
    onError(wrap(message), userData);
  return {nullptr};
}

void ridgeTargetPrint(RidgeTarget target, MlirStringCallback callback,
                      void *userData) {
  mlir::detail::CallbackOstream os(callback, userData);
  printTargetFile(*unwrap(target), os);
}

void ridgeTargetDestroy(RidgeTarget target) { delete unwrap(target); }

RidgeCosts ridgeCostsCreate(MlirModule module, RidgeTarget target,
                            unsigned threads) {
  auto costs =
      std::make_unique<CostAnalysis>(unwrap(module), *unwrap(target), threads);
  return wrap(costs->getDiagnosis() ? costs.release() : nullptr);
}

void ridgeCostsDestroy(RidgeCosts costs) { delete unwrap(costs); }

MlirLogicalResult ridgeCostsLookup(RidgeCosts costs, MlirOperation op,
                                   RidgeOpCost *cost) {
  const OpDiagnosis *row = unwrap(costs)->lookup(unwrap(op));
  if (!row)
    return mlirLogicalResultFailure();
  auto number = [](const Count &count) -> int64_t {
    return count.isNumber() ? *count : -1;
  };
  const OpCounts &counts = row->counts;
  *cost = {number(counts.flops),
           number(counts.intOps),
           number(counts.transcendentals),
           number(counts.bytesRead),
           number(counts.bytesWritten),
           row->time ? row->time->seconds : -1,
           !row->isKnown()     ? RidgeBoundUnknown
           : row->bindingLevel ? RidgeBoundMemory
                               : RidgeBoundCompute};
  return mlirLogicalResultSuccess();
}

MlirLogicalResult ridgeCostsPrintReport(RidgeCosts costs, MlirStringRef format,
                                        unsigned top,
                                        MlirStringCallback callback,
                                        void *userData) {
  auto view = llvm::expectedToOptional(parseReportFormat(unwrap(format)));
  if (!view)
    return mlirLogicalResultFailure();
  mlir::detail::CallbackOstream os(callback, userData);
  printReport(*unwrap(costs)->getDiagnosis(), *view, top, os);
  return mlirLogicalResultSuccess();
}

MlirLogicalResult ridgeOptimize(MlirModule module, MlirStringRef options) {
  mlir::ModuleOp op = unwrap(module);
  OptimizeOptions parsed;
  std::string message;
  llvm::raw_string_ostream messageStream(message);
  if (failed(parsed.parseFromString(unwrap(options), messageStream))) {
    mlir::emitError(op.getLoc())
        << "bad options '" << unwrap(options) << "'"
        << (message.empty() ? "" : ": ") << llvm::StringRef(message).trim();
    return mlirLogicalResultFailure();
  }
  mlir::PassManager passes(op.getContext());
  buildOptimizePipeline(passes, parsed);
  return wrap(passes.run(op));
}
