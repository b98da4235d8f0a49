// The passes ridge-quantize and ridge-emit-quantized-kernels.

#include "ridge/Transforms/Quantization/Passes.h"

#include "../../Analysis/PlannedTarget.h"
#include "../Lowering/CheckSizes.h"

#include "ridge/Analysis/Quantization/QuantizedAttr.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Quantization/Quantization.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace ridge {
#define GEN_PASS_DEF_QUANTIZE
#define GEN_PASS_DEF_EMITQUANTIZEDKERNELS
#include "ridge/Transforms/Quantization/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using namespace ridge::quant;

namespace {
struct Quantize : ridge::impl::QuantizeBase<Quantize> {
  using Base::Base;

  llvm::Error readOptions(PrecisionOptions &options) const {
    options.policy = {maxError, qualityWeight, errorBudget, narrowCompute};
    options.sampleFiles.assign(samples.begin(), samples.end());
    options.threads = threads;
    options.review = review;
    options.allowsSparse = !strictFp;
    if (activations == "keep")
      options.activations = Activations::Keep;
    else if (activations == "int8")
      options.activations = Activations::Int8;
    else if (activations != "auto")
      return llvm::createStringError(
          "activations must be auto, keep or int8, not '" + activations + "'");
    if (llvm::Error error = selectFormats(formats).moveInto(options.formats))
      return llvm::createStringError("bad formats: " +
                                     toString(std::move(error)));
    if (llvm::Error error =
            DynamicSizes::parse(dynamicSize).moveInto(options.sizes))
      return error;
    return options.policy.verify();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    PrecisionOptions options;
    if (llvm::Error error = readOptions(options)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    if (!enable)
      return markAllAnalysesPreserved();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    FailureOr<PrecisionPlan> plan = planPrecision(module, *machine, options);
    if (failed(plan))
      return signalPassFailure();
    explainPrecision(*plan, options.policy);
    applyPrecision(std::move(*plan));
    recordPlannedTarget(module, target, *machine);
  }

  PrecisionReview review;
};

struct EmitQuantizedKernels
    : ridge::impl::EmitQuantizedKernelsBase<EmitQuantizedKernels> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    auto isQuantized = [](Operation *op) {
      return op->hasAttr(kQuantizedAttrName) ? WalkResult::interrupt()
                                             : WalkResult::advance();
    };
    if (module.walk(isQuantized).wasInterrupted()) {
      insertSizeChecks(module);
      emitQuantizedKernels(module, codegenTarget(module, *machine), threads);
    }
    recordPlannedTarget(module, target, *machine);
  }
};
} // namespace

std::unique_ptr<Pass> ridge::createQuantize(QuantizeOptions options,
                                            PrecisionReview review) {
  auto pass = std::make_unique<Quantize>(std::move(options));
  pass->review = std::move(review);
  return pass;
}
