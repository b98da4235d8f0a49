// Passes, pipelines, transform ops and the C API.

#include "Running.h"

#include "ridge-c/Ridge.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Pipelines/Registration.h"
#include "ridge/TransformOps/TransformOps.h"
#include "ridge/Transforms/CleanUp/Passes.h"
#include "ridge/Transforms/Diagnosis/Passes.h"
#include "ridge/Transforms/Lowering/Passes.h"
#include "ridge/Transforms/Quantization/Passes.h"
#include "ridge/Transforms/Sparse/Passes.h"
#include "ridge/Transforms/Tiling/Passes.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Transform/Transforms/TransformInterpreterUtils.h"

namespace pin {
template <typename... Passes>
static bool runPasses(Program &program, Passes... passes) {
  mlir::PassManager pm(program.context);
  (pm.addPass(std::move(passes)), ...);
  return succeeded(pm.run(program.module));
}

static bool hasOptions(std::unique_ptr<mlir::Pass> pass, StringRef options) {
  std::string text =
      printed([&](auto &os) { pass->printAsTextualPipeline(os); });
  return llvm::all_of(llvm::split(options, ' '),
                      [&](StringRef each) { return holds(text, each); });
}

TEST(PassNames) {
#define CHECK_PASS(Name, argument)                                             \
  register##Name();                                                            \
  register##Name##Pass();                                                      \
  CHECK(create##Name()->getArgument() == argument &&                           \
        mlir::PassInfo::lookup(argument))
  CHECK_PASS(ApplyTiles, "ridge-apply-tiles");
  CHECK_PASS(AttachTargetPass, "ridge-attach-target");
  CHECK_PASS(BindArgument, "ridge-bind-argument");
  CHECK_PASS(CheckLowered, "ridge-check-lowered");
  CHECK_PASS(CleanUp, "ridge-clean-up");
  CHECK_PASS(ConstantsToBytes, "ridge-constants-to-bytes");
  CHECK_PASS(CostPass, "ridge-cost");
  CHECK_PASS(EmitQuantizedKernels, "ridge-emit-quantized-kernels");
  CHECK_PASS(EmitSparseKernels, "ridge-emit-sparse-kernels");
  CHECK_PASS(ExpectPass, "ridge-expect");
  CHECK_PASS(ExportTiles, "ridge-export-tiles");
  CHECK_PASS(HugePages, "ridge-huge-pages");
  CHECK_PASS(PlanBuffers, "ridge-plan-buffers");
  CHECK_PASS(PrepareBufferization, "ridge-prepare-bufferization");
  CHECK_PASS(PrepareLLVM, "ridge-prepare-llvm");
  CHECK_PASS(Quantize, "ridge-quantize");
  CHECK_PASS(RooflinePass, "ridge-roofline");
  CHECK_PASS(SelectEncodings, "ridge-select-encodings");
  CHECK_PASS(SelectTiles, "ridge-select-tiles");
  CHECK_PASS(Sparsify, "ridge-sparsify");
  registerCleanUpPasses();
  registerDiagnosisPasses();
  registerLoweringPasses();
  registerQuantizationPasses();
  registerSparsePasses();
  registerTilingPasses();
  registerRidgePasses();
  ridgeRegisterPasses();
  CHECK(mlir::PassPipelineInfo::lookup("ridge-optimize") &&
        mlir::PassPipelineInfo::lookup("ridge-lower-to-llvm"));
  CHECK(kManualMemoryAttrName == "ridge.manual_memory");
}

TEST(PassOptions) {
  // The fields are set by name, so that a later release may add others.
  auto planning = [](auto options) {
    options.target = "onnx";
    options.threads = 3;
    options.dynamicSize = {"5"};
    return options;
  };
  auto choosing = [&](auto options) {
    options.strictFp = true;
    return planning(options);
  };
  ApplyTilesOptions apply;
  AttachTargetPassOptions attach;
  EmitQuantizedKernelsOptions emit;
  CleanUpOptions cleanUp;
  CostPassOptions cost;
  BindArgumentOptions bind;
  auto expect = planning(ExpectPassOptions());
  auto roofline = planning(RooflinePassOptions());
  auto script = choosing(ExportTilesOptions());
  auto tiles = choosing(SelectTilesOptions());
  auto encodings = choosing(SelectEncodingsOptions());
  auto quantize = choosing(QuantizeOptions());
  apply.target = attach.target = emit.target = "onnx";
  apply.strictFp = cleanUp.strictFp = roofline.beforeAfter =
      encodings.signatures = quantize.narrowCompute = true;
  emit.threads = bind.index = roofline.top = 3;
  cost.dynamicSize = quantize.samples = {"5"};
  bind.function = bind.file = roofline.output = script.output = "name";
  expect.maxSeconds = quantize.maxError = quantize.qualityWeight =
      quantize.errorBudget = 1;
  roofline.format = "csv";
  roofline.optimizeOptions = "quantize";
  script.search = tiles.search = "exhaustive";
  quantize.formats = {"int4"};
  quantize.activations = "keep";
  quantize.enable = false;
  CHECK(hasOptions(createApplyTiles(apply), "target=onnx strict-fp=true"));
  CHECK(hasOptions(createAttachTargetPass(attach), "target=onnx"));
  CHECK(hasOptions(createEmitQuantizedKernels(emit), "target=onnx threads=3"));
  CHECK(hasOptions(createCleanUp(cleanUp), "strict-fp=true"));
  CHECK(hasOptions(createCostPass(cost), "dynamic-size={5}"));
  CHECK(
      hasOptions(createBindArgument(bind), "function=name file=name index=3"));
  CHECK(hasOptions(createExpectPass(expect), "threads=3 max-seconds=1"));
  CHECK(hasOptions(createRooflinePass(roofline),
                   "format=csv output=name top=3 before-after=true "
                   "optimize-options=quantize"));
  CHECK(hasOptions(createExportTiles(script), "search=exhaustive output=name"));
  CHECK(
      hasOptions(createSelectTiles(tiles), "search=exhaustive strict-fp=true"));
  CHECK(hasOptions(createSelectEncodings(encodings),
                   "signatures=true target=onnx"));
  CHECK(hasOptions(
      createQuantize(quantize),
      "max-error=1 quality-weight=1 error-budget=1 formats={int4} "
      "samples={5} activations=keep narrow-compute=true enable=false"));
}

TEST(Reviews) {
  int asked[3] = {};
  Reviews vetoes;
  vetoes.precision = [&](const quant::Decision &) { return ++asked[0], 0; };
  vetoes.encoding = [&](const PlannedTensor &) {
    return ++asked[1], std::nullopt;
  };
  vetoes.tiles = [&](const tiling::PlannedKernel &, tiling::Schedule &) {
    return ++asked[2], false;
  };
  Program weighted(weightedProgram(), createContext()),
      sparse(kSparse, createContext());
  CHECK(runPasses(weighted, createQuantize({}, vetoes.precision),
                  createSelectTiles({}, vetoes.tiles)));
  CHECK(runPasses(sparse, createSelectEncodings({}, vetoes.encoding)));
  CHECK(asked[0] && asked[1] && asked[2]);
  CHECK(!weighted.find("ridge.quantized") && !weighted.find("ridge.schedule") &&
        !sparse.find("ridge.sparse"));

  mlir::PassManager pm(sparse.context);
  buildReviewedPipeline(pm, OptimizeOptions(), vetoes);
  CHECK(succeeded(pm.run(sparse.module)) && !sparse.find("func.call") &&
        !sparse.find("ridge.sparse"));
}

TEST(Pipelines) {
  OptimizeOptions options;
  CHECK(options.target.empty() && options.threads == 1 && !options.strictFp &&
        !options.signatures);
  CHECK(options.search == "gradient" && options.activations == "auto" &&
        options.apply);
  CHECK(!options.quantize && options.maxError == 0.05 &&
        options.qualityWeight == 0.6);
  CHECK(options.errorBudget == 0 && !options.narrowCompute);
  CHECK(options.formats.empty() && options.samples.empty() &&
        options.dynamicSize.empty());
  Program program(kLayer, createContext());
  mlir::PassManager optimize(program.context), lower(program.context);
  buildOptimizePipeline(optimize, options);
  CHECK(succeeded(optimize.run(program.module)) &&
        !program.find("linalg.matmul"));
  CHECK(agree(run(program.module), layerResult()) &&
        !runPasses(program, createCheckLowered()));
  buildLowerToLLVMPipeline(lower);
  CHECK(succeeded(lower.run(program.module)) &&
        runPasses(program, createCheckLowered()));
  CHECK(program.module.lookupSymbol("_mlir_ciface_main"));
}

TEST(TransformOps) {
  namespace transform = mlir::transform;
  for (auto add : {+[](mlir::DialectRegistry &registry) {
                     registerTransformOps(registry);
                   },
                   +[](mlir::DialectRegistry &registry) {
                     ridgeRegisterTransformOps(wrap(&registry));
                   }}) {
    mlir::DialectRegistry registry;
    add(registry);
    mlir::MLIRContext context(registry);
    context.loadDialect<transform::TransformDialect>();
    CHECK(context.isOperationRegistered(
        transform::RidgeTileOp::getOperationName()));
  }

  Program program(kLayer, createContext());
  auto script = mlir::parseSourceString<ModuleOp>(R"(
    !op = !transform.any_op
    !size = !transform.param<i64>
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
        %hot = transform.ridge.match_bound "compute" in %root {target = "onnx"} : (!op) -> !op
        %sizes:3 = transform.ridge.tile_sizes %hot {level = 1 : i32} : (!op) -> (!size, !size, !size)
        transform.ridge.tile %hot {strict_fp} : !op
        transform.yield
      }
    })",
                                                  program.context);
  REQUIRE(script);
  auto sequence =
      cast<transform::TransformOpInterface>(script->getBody()->front());
  mlir::Block &body = sequence->getRegion(0).front();
  auto match = *body.getOps<transform::RidgeMatchBoundOp>().begin();
  auto sizes = *body.getOps<transform::RidgeTileSizesOp>().begin();
  auto tile = *body.getOps<transform::RidgeTileOp>().begin();
  CHECK(match.getBound() == "compute" && match.getTarget() == "onnx" &&
        match.getThreads() == 1);
  CHECK(sizes.getLevel() == 1 && sizes.getSizes().size() == 3 &&
        sizes.getTarget().empty() && sizes.getThreads() == 1);
  CHECK(tile.getStrictFp() && tile.getOps() == match.getMatched() &&
        tile.getTarget().empty() && tile.getThreads() == 1);
  CHECK(succeeded(transform::applyTransformNamedSequence(program.module,
                                                         sequence, {}, {})));
  CHECK(!program.find("linalg.matmul") &&
        agree(run(program.module), layerResult()));

  mlir::ImplicitLocOpBuilder b(tile.getLoc(), tile);
  auto encode = transform::RidgeEncodeOp::create(
      b, mlir::ValueRange(match.getMatched())[0], "onnx", 2);
  auto quantize = transform::RidgeQuantizeOp::create(
      b, mlir::TypeRange(), mlir::ValueRange(encode.getOps()),
      ArrayRef<mlir::NamedAttribute>());
  quantize.setMaxError(llvm::APFloat(0.5));
  CHECK(encode.getTarget() == "onnx" && encode.getThreads() == 2);
  CHECK(quantize.getMaxError()->convertToDouble() == 0.5 &&
        !quantize.getQualityWeight());
  CHECK(quantize.getTarget().empty() && quantize.getThreads() == 1);
}

TEST(CApi) {
  Program program(kLayer, createContext());
  std::string reason;
  MlirStringCallback append = [](MlirStringRef text, void *to) {
    *static_cast<std::string *>(to) += unwrap(text);
  };
  CHECK(ridgeTargetIsNull(
            ridgeTargetLoad(wrap(StringRef("pentium")), append, &reason)) &&
        holds(reason, "pentium"));
  RidgeTarget target =
      ridgeTargetLoad(wrap(StringRef("onnx")), nullptr, nullptr);
  RidgeCosts costs = ridgeCostsCreate(wrap(program.module), target, 1);
  REQUIRE(target.ptr && costs.ptr && !ridgeCostsIsNull(costs));
  RidgeOpCost cost;
  auto lookUp = [&](StringRef name) {
    return mlirLogicalResultIsSuccess(
        ridgeCostsLookup(costs, wrap(program.find(name)), &cost));
  };
  CHECK(lookUp("linalg.matmul") && cost.bound == RidgeBoundCompute &&
        near(cost.seconds, 24576 / 100e9));
  CHECK(cost.flops == 24576 && cost.intOps == 0 && cost.transcendentals == 0);
  CHECK(cost.bytesRead == 5120 && cost.bytesWritten == 1536);
  CHECK(lookUp("linalg.max") && cost.bound == RidgeBoundMemory &&
        !lookUp("tensor.empty"));
  static_assert(RidgeBoundUnknown == 0 && RidgeBoundCompute == 1 &&
                RidgeBoundMemory == 2);
  ridgeCostsDestroy(costs);
  ridgeTargetDestroy(target);
}
} // namespace pin
