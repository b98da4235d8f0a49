// Takes a copy of a module as far as a check needs.
//
// Linalg on tensors does not show what will be fused, allocated or copied. The
// guard does not guess: it lets the real code generator and bufferization run
// on a copy, and looks at the result. So a check gives the same answer before
// ridge-optimize and after it.

#include "Guard.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

/// The steps of ridge-lower-to-llvm that lead from one stage to the next. They
/// stop before temporaries are joined into an arena.
static void addPasses(OpPassManager &pm, Stages::Stage stage) {
  if (stage == Stages::Kernels)
    return pm.addPass(createEmitSparseKernels());
  pm.addPass(createLowerLeftovers());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createPrepareBufferization());
  pm.addPass(createConvertElementwiseToLinalgPass());
  pm.addPass(createSparsify());
  pm.addPass(createBufferize());
  pm.addPass(createPassDestinations());
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
}

void Stages::getDependentDialects(DialectRegistry &registry) {
  OpPassManager pm(ModuleOp::getOperationName());
  pm.addPass(createApplyTiles());
  addPasses(pm, Kernels);
  addPasses(pm, Buffers);
  pm.getDependentDialects(registry);
}

Stages::Stages(ModuleOp module, const Target &target, unsigned threads,
               const DynamicSizes &sizes)
    : target(target), threads(threads), sizes(sizes) {
  modules[Given] = module;
}

static bool hasOp(ModuleOp module, function_ref<bool(Operation *)> matches) {
  return module
      .walk([&](Operation *op) {
        return matches(op) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

ModuleOp Stages::advance(ModuleOp earlier, Stage stage) {
  ModuleOp module = *copies.emplace_back(earlier.clone());
  if (stage == Kernels && !hasOp(module, [](Operation *op) {
        return op->hasAttr(kKernelAttrName);
      })) {
    tiling::PlanOptions options;
    options.threads = threads;
    options.strictFp = hasOp(module, [](Operation *op) {
      return op->hasAttr(tiling::kStrictFpAttrName);
    });
    options.getDynamicSize = makeSizeLookup(sizes);
    Target machine = codegenTarget(module, target);
    auto plans = tiling::planModule(module, machine, options);
    if (failed(plans))
      return {};
    tiling::emitKernels(*plans, machine, options.strictFp);
  }
  // A bufferization that spared the signatures leaves casts that the next one
  // would refuse. This copy is only counted, so the promise does no harm.
  if (stage == Buffers)
    module.walk([](bufferization::ToTensorOp cast) { cast.setRestrict(true); });
  PassManager pm(module.getContext());
  addPasses(pm, stage);
  return succeeded(pm.run(module)) ? module : ModuleOp();
}

ModuleOp Stages::getModule(Stage stage) {
  if (modules[stage])
    return *modules[stage];
  ModuleOp given = *modules[Given];
  if (stage == Buffers && !hasOp(given, [](Operation *op) {
        return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
      }))
    return modules[stage].emplace(given);
  ModuleOp earlier = getModule(Stage(stage - 1));
  return modules[stage].emplace(earlier ? advance(earlier, stage) : earlier);
}

const CostAnalysis *Stages::getCosts(Stage stage) {
  ModuleOp module = getModule(stage);
  if (module && !costs[stage])
    costs[stage].emplace(module, target, threads, sizes);
  return module && costs[stage]->getDiagnosis() ? &*costs[stage] : nullptr;
}
