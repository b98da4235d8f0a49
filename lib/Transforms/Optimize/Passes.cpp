// The passes that choose or apply a part of the plan, or all of it.

#include "Optimize.h"

#include "Analysis/LoneFunction.h"
#include "Analysis/PlannedTarget.h"
#include "CodeGen/Loops/LoopEmitter.h"
#include "Transforms/Quantization/SplitDepth.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/Quantization/QuantizedProduct.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Quantization/Passes.h"
#include "ridge/Transforms/Quantization/Quantization.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"

namespace ridge {
#define GEN_PASS_DEF_PLANPASS
#include "ridge/Transforms/Optimize/Passes.h.inc"
#define GEN_PASS_DEF_QUANTIZE
#define GEN_PASS_DEF_EMITQUANTIZEDKERNELS
#include "ridge/Transforms/Quantization/Passes.h.inc"
#define GEN_PASS_DEF_SELECTENCODINGS
#include "ridge/Transforms/Sparse/Passes.h.inc"
#define GEN_PASS_DEF_SELECTTILES
#define GEN_PASS_DEF_APPLYTILES
#define GEN_PASS_DEF_TILELOOPS
#define GEN_PASS_DEF_EXPORTTILES
#include "ridge/Transforms/Tiling/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
/// Generates the kernels of a plan. It is a pass of its own, so that pass
/// instrumentation can see the IR with its choices recorded, and time the two.
struct EmitKernels : PassWrapper<EmitKernels, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EmitKernels)
  EmitKernels(const Plan &plan, bool strictFp)
      : plan(plan), strictFp(strictFp) {}
  StringRef getArgument() const override { return "ridge-emit-kernels"; }
  StringRef getName() const override { return "EmitKernels"; }

  void runOnOperation() override {
    tiling::emitKernels(plan.functions, plan.target, strictFp);
    getOperation()->removeAttr(tiling::kStrictFpAttrName);
    for (Operation &function : getOperation())
      function.removeAttr(tiling::kStrictFpAttrName);
  }

  const Plan &plan;
  bool strictFp;
};

/// A pass that turns its options into a Request, and runs that. A pass calls
/// only those `read` methods whose options it has, so no others are compiled.
template <typename Base>
struct PlanningPass : Base {
  using Base::Base;

  virtual void readOptions() = 0;
  virtual LogicalResult run(const Target &machine) {
    FailureOr<Plan> plan = optimize(module, machine, request);
    if (failed(plan))
      return failure();
    OpPassManager emitter(ModuleOp::getOperationName());
    emitter.addPass(
        std::make_unique<EmitKernels>(*plan, request.kernels.strictFp));
    if (request.emits && failed(this->runPipeline(emitter, module)))
      return failure();
    recordPlannedTarget(module, this->target, machine);
    return success();
  }

  void runOnOperation() final {
    auto runOnModule = [&](ModuleOp given) -> LogicalResult {
      module = given;
      request = {};
      readOptions();
      if (!fault.empty())
        return emitError(module.getLoc(), fault);
      FailureOr<Target> machine = lookupTarget(module, this->target);
      return failed(machine) ? failure() : run(*machine);
    };
    if (failed(withModule(this->getOperation(), runOnModule)))
      this->signalPassFailure();
  }

  void check(llvm::Error error, StringRef prefix = "") {
    if (error)
      fault = prefix.str() + toString(std::move(error));
  }

  /// The options that every pass has which chooses something.
  void readCommon() {
    request.kernels.threads = this->threads;
    request.kernels.strictFp = this->strictFp;
    check(DynamicSizes::parse(this->dynamicSize).moveInto(request.sizes));
  }

  void readSearch() {
    readCommon();
    request.selects = true;
    request.review = reviews.tiles;
    if (this->search == "exhaustive")
      request.kernels.search = tiling::SearchKind::Exhaustive;
    else if (this->search != "gradient")
      fault =
          "unknown search '" + this->search + "'; use gradient or exhaustive";
  }

  void readBackEnd() {
    readSearch();
    check(
        tiling::parseBackEnd(this->backEnd).moveInto(request.kernels.backEnd));
  }

  void readEncodings() {
    request.encodings.emplace().signatures = this->signatures;
    request.encodings->review = reviews.encoding;
  }

  /// The options are checked even if they are not `enabled`.
  void readPrecision(bool enabled) {
    quantization::PrecisionOptions options;
    options.policy = {this->maxError, this->qualityWeight, this->errorBudget,
                      this->narrowCompute};
    if (this->maxModelError != -1)
      options.policy.maxModelError = this->maxModelError;
    options.statisticsFile = this->statistics;
    if (options.policy.maxModelError && options.statisticsFile.empty())
      fault = "max-model-error needs statistics, which ridge-run --calibrate "
              "writes";
    check(options.policy.verify());
    check(quantization::selectFormats(this->formats).moveInto(options.formats),
          "bad formats: ");
    options.sampleFiles.assign(this->samples.begin(), this->samples.end());
    options.review = reviews.precision;
    if (this->activations == "keep")
      options.activations = quantization::Activations::Keep;
    else if (this->activations == "int8")
      options.activations = quantization::Activations::Int8;
    else if (this->activations != "auto")
      fault = "activations must be auto, keep or int8, not '" +
              this->activations + "'";
    if (enabled)
      request.precision = options;
  }

  Reviews reviews;
  /// What the pass is running on, and what its options ask for.
  ModuleOp module;
  Request request;
  /// Says which option is bad, if one is.
  std::string fault;
};
} // namespace

/// Asks for the kernels of the quantized products that record no schedule.
static Request getQuantizedKernels(unsigned threads) {
  Request request;
  request.emits = true;
  request.kernels.threads = threads;
  request.kernels.isSelected = [](Operation *root) {
    return !root->hasAttr(tiling::kScheduleAttrName) &&
           quantization::QuantizedProduct::get(root);
  };
  return request;
}

void quantization::emitQuantizedKernels(ModuleOp module, const Target &target,
                                        unsigned threads) {
  FailureOr<Plan> plan = optimize(module, target, getQuantizedKernels(threads));
  if (succeeded(plan))
    tiling::emitKernels(plan->functions, plan->target, /*strictFp=*/false);
}

namespace {
struct PlanPass : PlanningPass<ridge::impl::PlanPassBase<PlanPass>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    readSearch();
    readEncodings();
    readPrecision(quantize);
    request.kernels.allowsWinograd = winograd;
    request.emits = apply;
    request.log = printChoices ? &llvm::errs() : nullptr;
  }
};

struct Quantize : PlanningPass<ridge::impl::QuantizeBase<Quantize>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    readCommon();
    readPrecision(enable);
  }
  LogicalResult run(const Target &machine) override {
    if (failed(PlanningPass::run(machine)))
      return failure();
    // Another compiler may come next.
    if (enable)
      quantization::splitDepthIntoGroups(module);
    return success();
  }
};

struct SelectEncodings
    : PlanningPass<ridge::impl::SelectEncodingsBase<SelectEncodings>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    readCommon();
    readEncodings();
  }
};

struct SelectTiles : PlanningPass<ridge::impl::SelectTilesBase<SelectTiles>> {
  using PlanningPass::PlanningPass;

  void readOptions() override { readBackEnd(); }
  bool canScheduleOn(RegisteredOperationName name) const override {
    return isModuleOrFunction(name);
  }
};

struct TileLoops : PlanningPass<ridge::impl::TileLoopsBase<TileLoops>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    readSearch();
    request.kernels.backEnd = tiling::BackEnd::Loops;
    request.emits = true;
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    createConvertToLinalg()->getDependentDialects(registry);
  }
  LogicalResult run(const Target &machine) override {
    OpPassManager converter(ModuleOp::getOperationName());
    converter.addPass(createConvertToLinalg());
    if (failed(runPipeline(converter, module)) ||
        failed(PlanningPass::run(machine)))
      return failure();
    tiling::tileInsertions(module, codegenTarget(module, machine));
    return success();
  }
};

struct ExportTiles : PlanningPass<ridge::impl::ExportTilesBase<ExportTiles>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    readBackEnd();
    // Its tiles are those of other loops than the op's.
    request.kernels.allowsWinograd = false;
  }
  LogicalResult run(const Target &machine) override {
    request.kernels.getDynamicSize = makeSizeLookup(request.sizes);
    auto plans =
        planModule(module, codegenTarget(module, machine), request.kernels);
    if (failed(plans))
      return failure();
    markAllAnalysesPreserved();
    if (llvm::Error error = writeFileAtomically(
            output, [&](raw_ostream &os) { printTransformScript(*plans, os); }))
      return emitError(module.getLoc(), toString(std::move(error)));
    return success();
  }
};

struct ApplyTiles : PlanningPass<ridge::impl::ApplyTilesBase<ApplyTiles>> {
  using PlanningPass::PlanningPass;

  void readOptions() override {
    request.kernels.strictFp = strictFp;
    request.kernels.onlyRecorded = request.emits = true;
  }
};

struct EmitQuantizedKernels
    : PlanningPass<
          ridge::impl::EmitQuantizedKernelsBase<EmitQuantizedKernels>> {
  using PlanningPass::PlanningPass;

  void readOptions() override { request = getQuantizedKernels(threads); }
};
} // namespace

template <typename Pass, typename Options>
static std::unique_ptr<mlir::Pass> createReviewed(Options options,
                                                  Reviews reviews) {
  auto pass = std::make_unique<Pass>(std::move(options));
  pass->reviews = std::move(reviews);
  return pass;
}

std::unique_ptr<Pass> ridge::createPlanPass(PlanPassOptions options,
                                            Reviews reviews) {
  return createReviewed<PlanPass>(std::move(options), std::move(reviews));
}

std::unique_ptr<Pass>
ridge::createQuantize(QuantizeOptions options,
                      quantization::PrecisionReview review) {
  return createReviewed<Quantize>(std::move(options), {std::move(review)});
}

std::unique_ptr<Pass>
ridge::createSelectEncodings(SelectEncodingsOptions options,
                             EncodingReview review) {
  return createReviewed<SelectEncodings>(std::move(options),
                                         {{}, std::move(review)});
}

std::unique_ptr<Pass> ridge::createSelectTiles(SelectTilesOptions options,
                                               tiling::TileReview review) {
  return createReviewed<SelectTiles>(std::move(options),
                                     {{}, {}, std::move(review)});
}
