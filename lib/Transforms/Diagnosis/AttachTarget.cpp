// The ridge-attach-target pass.

#include "ridge/Analysis/TargetDlti.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

#include "mlir/Dialect/DLTI/DLTI.h"

namespace ridge {
#define GEN_PASS_DEF_ATTACHTARGETPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
struct AttachTarget : ridge::impl::AttachTargetPassBase<AttachTarget> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    module->setAttr(DLTIDialect::kTargetSystemDescAttrName,
                    buildDltiSpec(module, *machine));
  }
};
} // namespace
