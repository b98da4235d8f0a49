// Turns TOSA, quant ops and branches, in the modules that have any, into what
// bufferization and deallocation take.

#include "CodeGen/Kernels/OpaqueOps.h"
#include "Pads.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Quant/Transforms/Passes.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

namespace ridge {
#define GEN_PASS_DEF_LOWERLEFTOVERS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

static OpPassManager buildPipeline(bool hasTosa, bool hasQuant,
                                   bool hasBranches) {
  OpPassManager pm(ModuleOp::getOperationName());
  if (hasQuant) {
    pm.addNestedPass<func::FuncOp>(quant::createLowerQuantOps());
    pm.addPass(quant::createStripFuncQuantTypes());
  }
  if (hasTosa) {
    pm.addNestedPass<func::FuncOp>(
        tosa::createTosaOptionalDecompositionsPass());
    pm.addNestedPass<func::FuncOp>(createTosaToSCFPass());
    pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalgNamed());
    pm.addNestedPass<func::FuncOp>(tosa::createTosaToLinalg());
    pm.addPass(createTosaToArithPass({/*includeApplyRescale=*/true}));
    pm.addPass(createTosaToTensorPass());
  }
  if (hasTosa || hasQuant)
    pm.addPass(createCanonicalizerPass());
  if (hasBranches)
    pm.addPass(createLiftControlFlowToSCFPass());
  return pm;
}

namespace {
struct LowerLeftovers : ridge::impl::LowerLeftoversBase<LowerLeftovers> {
  void getDependentDialects(DialectRegistry &registry) const override {
    buildPipeline(/*hasTosa=*/true, /*hasQuant=*/true, /*hasBranches=*/true)
        .getDependentDialects(registry);
  }

  void runOnOperation() override {
    ridge::tiling::restoreOpaqueOps(getOperation());
    // This is the first pass of the lowering that folds.
    getOperation().walk(ridge::preventFoldingOfCrop);
    bool hasTosa = false, hasQuant = false, hasBranches = false;
    getOperation().walk([&](Operation *op) {
      hasTosa |= op->getName().getDialectNamespace() == "tosa";
      hasQuant |= op->getName().getDialectNamespace() == "quant";
      hasBranches |=
          op->getNumSuccessors() && isa<func::FuncOp>(op->getParentOp());
    });
    OpPassManager pm = buildPipeline(hasTosa, hasQuant, hasBranches);
    if (failed(runPipeline(pm, getOperation())))
      signalPassFailure();
  }
};
} // namespace
