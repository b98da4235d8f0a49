// Turns TOSA ops and branches, in the modules that have any, into what
// bufferization and deallocation take.

#include "Pads.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace ridge {
#define GEN_PASS_DEF_LOWERLEFTOVERS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

static OpPassManager buildPipeline(bool hasTosa, bool hasBranches) {
  OpPassManager pm(ModuleOp::getOperationName());
  if (hasTosa) {
    pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalgNamed());
    pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalg());
    pm.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
    pm.addPass(createTosaToTensorPass());
    pm.addPass(createCanonicalizerPass());
  }
  if (hasBranches)
    pm.addPass(createLiftControlFlowToSCFPass());
  return pm;
}

namespace {
struct LowerLeftovers : ridge::impl::LowerLeftoversBase<LowerLeftovers> {
  void getDependentDialects(DialectRegistry &registry) const override {
    buildPipeline(/*hasTosa=*/true, /*hasBranches=*/true)
        .getDependentDialects(registry);
  }

  void runOnOperation() override {
    // This is the first pass of the lowering that folds.
    getOperation().walk(ridge::preventFoldingOfCrop);
    bool hasTosa = false, hasBranches = false;
    getOperation().walk([&](Operation *op) {
      hasTosa |= op->getName().getDialectNamespace() == "tosa";
      hasBranches |=
          op->getNumSuccessors() && isa<func::FuncOp>(op->getParentOp());
    });
    OpPassManager pm = buildPipeline(hasTosa, hasBranches);
    if (failed(runPipeline(pm, getOperation())))
      signalPassFailure();
  }
};
} // namespace
