// The ridge-cost pass.

#include "Analysis/LoneFunction.h"

#include "ridge/Planning/Diagnosis/CostAttribute.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

namespace ridge {
#define GEN_PASS_DEF_COSTPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
struct Cost : ridge::impl::CostPassBase<Cost> {
  using Base::Base;

  llvm::Error annotate(ModuleOp module) {
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return sizes.takeError();
    // Rates matter here only to pick the dearer branch of a callee, so a fixed
    // target keeps the annotations the same on every machine.
    llvm::Expected<Diagnosis> diagnosis =
        diagnose(module, llvm::cantFail(loadTarget("onnx")), 1, *sizes);
    if (!diagnosis)
      return diagnosis.takeError();
    for (const FunctionDiagnosis &function : diagnosis->functions)
      for (const OpDiagnosis &row : function.ops)
        row.op->setDiscardableAttr(kCostAttrName, buildCostAttribute(row));
    return llvm::Error::success();
  }

  bool canScheduleOn(RegisteredOperationName name) const override {
    return isModuleOrFunction(name);
  }

  void runOnOperation() override {
    auto run = [&](ModuleOp module) -> LogicalResult {
      if (llvm::Error error = annotate(module))
        return emitError(module.getLoc(), toString(std::move(error)));
      return success();
    };
    if (failed(withModule(getOperation(), run)))
      signalPassFailure();
  }
};
} // namespace
