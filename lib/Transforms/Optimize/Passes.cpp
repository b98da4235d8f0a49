// The passes that choose or apply a part of the plan, or all of it.

#include "Optimize.h"

#include "Analysis/LoneFunction.h"
#include "Analysis/PlannedTarget.h"
#include "CodeGen/Loops/LoopEmitter.h"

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

/// A pass that turns its options into a Request, and runs that.
template <typename Base>
struct PlanningPass : Base {
  using Base::Base;

  /// Says which option is bad, if one is.
  virtual llvm::Error readOptions(Request &request) = 0;
  virtual LogicalResult run(const Target &machine, Request request) {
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
      Request request;
      if (llvm::Error error = readOptions(request))
        return emitError(module.getLoc(), toString(std::move(error)));
      FailureOr<Target> machine = lookupTarget(module, this->target);
      return failed(machine) ? failure() : run(*machine, std::move(request));
    };
    if (failed(withModule(this->getOperation(), runOnModule)))
      this->signalPassFailure();
  }

  Reviews reviews;
  /// What the pass is running on.
  ModuleOp module;
};
} // namespace

/// The options that every pass has which chooses something.
template <typename Pass>
static llvm::Error readCommon(const Pass &pass, Request &request) {
  request.kernels.threads = pass.threads;
  request.kernels.strictFp = pass.strictFp;
  return DynamicSizes::parse(pass.dynamicSize).moveInto(request.sizes);
}

template <typename Pass>
static llvm::Error readSearch(const Pass &pass, Request &request) {
  if (pass.search == "exhaustive")
    request.kernels.search = tiling::SearchKind::Exhaustive;
  else if (pass.search != "gradient")
    return llvm::createStringError("unknown search '" + pass.search +
                                   "'; use gradient or exhaustive");
  request.selects = true;
  request.review = pass.reviews.tiles;
  return readCommon(pass, request);
}

/// The options are checked even if they are not `enabled`.
template <typename Pass>
static llvm::Error readPrecision(const Pass &pass, bool enabled,
                                 Request &request) {
  quantization::PrecisionOptions options;
  options.policy = {pass.maxError, pass.qualityWeight, pass.errorBudget,
                    pass.narrowCompute};
  options.sampleFiles.assign(pass.samples.begin(), pass.samples.end());
  options.review = pass.reviews.precision;
  if (pass.activations == "keep")
    options.activations = quantization::Activations::Keep;
  else if (pass.activations == "int8")
    options.activations = quantization::Activations::Int8;
  else if (pass.activations != "auto")
    return llvm::createStringError(
        "activations must be auto, keep or int8, not '" + pass.activations +
        "'");
  if (llvm::Error error =
          quantization::selectFormats(pass.formats).moveInto(options.formats))
    return llvm::createStringError("bad formats: " +
                                   toString(std::move(error)));
  if (enabled)
    request.precision = options;
  return options.policy.verify();
}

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

// The generated options are protected, so each pass names those that the
// functions above read.
#define RIDGE_COMMON_OPTIONS                                                   \
  using Base::threads, Base::strictFp, Base::dynamicSize
#define RIDGE_PRECISION_OPTIONS                                                \
  using Base::maxError, Base::qualityWeight, Base::errorBudget,                \
      Base::narrowCompute, Base::samples, Base::activations, Base::formats

namespace {
struct PlanPass : PlanningPass<ridge::impl::PlanPassBase<PlanPass>> {
  using PlanningPass::PlanningPass, Base::search;
  RIDGE_COMMON_OPTIONS;
  RIDGE_PRECISION_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    request.encodings.emplace().signatures = signatures;
    request.encodings->review = reviews.encoding;
    request.emits = apply;
    request.log = printChoices ? &llvm::errs() : nullptr;
    if (llvm::Error error = readPrecision(*this, quantize, request))
      return error;
    return readSearch(*this, request);
  }
};

struct Quantize : PlanningPass<ridge::impl::QuantizeBase<Quantize>> {
  using PlanningPass::PlanningPass;
  RIDGE_COMMON_OPTIONS;
  RIDGE_PRECISION_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    if (llvm::Error error = readPrecision(*this, enable, request))
      return error;
    return readCommon(*this, request);
  }
};

struct SelectEncodings
    : PlanningPass<ridge::impl::SelectEncodingsBase<SelectEncodings>> {
  using PlanningPass::PlanningPass;
  RIDGE_COMMON_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    request.encodings.emplace().signatures = signatures;
    request.encodings->review = reviews.encoding;
    return readCommon(*this, request);
  }
};

struct SelectTiles : PlanningPass<ridge::impl::SelectTilesBase<SelectTiles>> {
  using PlanningPass::PlanningPass, Base::search;
  RIDGE_COMMON_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    if (llvm::Error error =
            tiling::parseBackEnd(backEnd).moveInto(request.kernels.backEnd))
      return error;
    return readSearch(*this, request);
  }
  bool canScheduleOn(RegisteredOperationName name) const override {
    return isModuleOrFunction(name);
  }
};

struct TileLoops : PlanningPass<ridge::impl::TileLoopsBase<TileLoops>> {
  using PlanningPass::PlanningPass, Base::search;
  RIDGE_COMMON_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    request.kernels.backEnd = tiling::BackEnd::Loops;
    request.emits = true;
    return readSearch(*this, request);
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    createConvertToLinalg()->getDependentDialects(registry);
  }
  LogicalResult run(const Target &machine, Request request) override {
    OpPassManager converter(ModuleOp::getOperationName());
    converter.addPass(createConvertToLinalg());
    if (failed(runPipeline(converter, module)) ||
        failed(PlanningPass::run(machine, std::move(request))))
      return failure();
    tiling::tileInsertions(module, codegenTarget(module, machine));
    return success();
  }
};

struct ExportTiles : PlanningPass<ridge::impl::ExportTilesBase<ExportTiles>> {
  using PlanningPass::PlanningPass, Base::search;
  RIDGE_COMMON_OPTIONS;

  llvm::Error readOptions(Request &request) override {
    if (llvm::Error error =
            tiling::parseBackEnd(backEnd).moveInto(request.kernels.backEnd))
      return error;
    return readSearch(*this, request);
  }
  LogicalResult run(const Target &machine, Request request) override {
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

  llvm::Error readOptions(Request &request) override {
    request.kernels.strictFp = strictFp;
    request.kernels.onlyRecorded = request.emits = true;
    return llvm::Error::success();
  }
};

struct EmitQuantizedKernels
    : PlanningPass<
          ridge::impl::EmitQuantizedKernelsBase<EmitQuantizedKernels>> {
  using PlanningPass::PlanningPass;

  llvm::Error readOptions(Request &request) override {
    request = getQuantizedKernels(threads);
    return llvm::Error::success();
  }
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
