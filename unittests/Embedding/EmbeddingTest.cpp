// The C++ API, as a downstream compiler uses it.

#include "ridge/Analysis/Analyses.h"
#include "ridge/Analysis/Cost/CostInterface.h"
#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Pipelines/Pipelines.h"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/AnalysisManager.h"

#include <gtest/gtest.h>
#include <thread>

using namespace mlir;
using namespace ridge;

namespace {

const char *const kModel = R"(
  !m = tensor<512x512xf32>
  !v = tensor<512xf32>
  func.func @main(%x: !v) -> !v {
    %dense = arith.constant dense_resource<__elided__> : !m
    %sparse = arith.constant sparse<[[0, 7], [150, 2], [511, 511]], [1.0, 2.0, 3.0]> : !m
    %0 = linalg.matvec ins(%dense, %x : !m, !v) outs(%x : !v) -> !v
    %1 = linalg.vecmat ins(%0, %sparse : !v, !m) outs(%0 : !v) -> !v
    return %1 : !v
  })";

std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, OpPrintingFlags().elideLargeResourceString(0));
  return text;
}

struct Compiler {
  Compiler() { fillElidedWeights(*module, 0); }

  /// The optimized module as text, or nothing if the pipeline fails.
  std::string optimize(StringRef settings, const Reviews &reviews = {}) {
    OptimizeOptions options;
    EXPECT_TRUE(succeeded(options.parseFromString(settings, llvm::errs())));
    PassManager pm(context.get());
    buildReviewedPipeline(pm, options, reviews);
    return succeeded(pm.run(*module)) ? print(*module) : "";
  }

  /// The results of calls from several threads at once, which must agree.
  HostTensor run() {
    JitModule jit = cantFail(JitModule::compile(*module, ""));
    JitFunction function = cantFail(jit.lookup("main"));
    HostTensor x({512}, Float32Type::get(context.get()));
    fillSeeded(x.getBytes(), x.getElementType(), 1);
    HostTensor first = std::move(function(x)[0]);
    auto repeat = [&] {
      for (int call = 0; call < 200; ++call)
        EXPECT_TRUE(compare(function(x)[0], first).identical);
    };
    std::thread other(repeat);
    repeat();
    other.join();
    return first;
  }

  std::unique_ptr<MLIRContext> context = createContext();
  OwningOpRef<ModuleOp> module =
      parseSourceString<ModuleOp>(kModel, context.get());
};

bool contains(StringRef text, StringRef part) { return text.contains(part); }

TEST(Embedding, ReviewsCanVetoEveryChoice) {
  Compiler compiler;
  int asked[3] = {};
  Reviews reviews;
  reviews.precision = [&](auto &decision) {
    return asked[0] += decision.choice != 0, 0;
  };
  reviews.encoding = [&](auto &) { return ++asked[1], std::nullopt; };
  reviews.tiles = [&](auto &, auto &) { return ++asked[2], false; };
  std::string code = compiler.optimize("quantize=true", reviews);
  EXPECT_TRUE(asked[0] && asked[1] && asked[2]);
  EXPECT_TRUE(contains(code, "linalg.matvec ins") &&
              contains(code, "linalg.vecmat ins"));
  EXPECT_FALSE(contains(code, "ridge."));
}

TEST(Embedding, ReviewsCanOverrideEveryChoice) {
  Compiler compiler;
  HostTensor expected = compiler.run();
  Reviews reviews;
  reviews.precision = [](const ridge::quant::Decision &decision) -> size_t {
    if (!isa<linalg::MatvecOp>(decision.sites[0].use.op))
      return 0;
    return llvm::find_if(decision.candidates,
                         [](auto &each) { return each.name() == "bf16"; }) -
           decision.candidates.begin();
  };
  std::optional<Format> wanted;
  reviews.encoding = [&](const PlannedTensor &tensor) {
    wanted = tensor.ranking.at(1).format;
    return 1;
  };
  EXPECT_TRUE(contains(compiler.optimize("quantize=true apply=false", reviews),
                       "xbf16>"));
  EXPECT_TRUE(wanted);
  EXPECT_NEAR(compare(compiler.run(), expected).relativeRms, 0.002, 0.0015);

  Compiler tiled;
  expected = tiled.run();
  reviews = {};
  reviews.tiles = [](auto &, tiling::Schedule &schedule) {
    schedule = tiling::Schedule::getTrivial(2);
    schedule.vectorLoop = 1;
    schedule.registers = {3, 2};
    return true;
  };
  EXPECT_TRUE(contains(tiled.optimize("", reviews), "vector<2xf32>"));
  EXPECT_LT(compare(tiled.run(), expected).relativeRms, 1e-5);
}

TEST(Embedding, AnIllegalOverrideIsAnError) {
  Compiler compiler;
  std::string message;
  ScopedDiagnosticHandler handler(
      compiler.context.get(),
      [&](Diagnostic &error) { message = error.str(); });
  Reviews reviews;
  reviews.tiles = [](auto &, tiling::Schedule &schedule) {
    return schedule.order = {0, 0}, true;
  };
  EXPECT_EQ(compiler.optimize("", reviews), "");
  EXPECT_EQ(message,
            "the review gave an illegal schedule: 'order' leaves out loop 1");
}

TEST(Embedding, AnalysesAndPlansChangeNothing) {
  Compiler compiler;
  ModuleOp module = *compiler.module;
  std::string before = print(module);
  ModuleAnalysisManager owner(module, nullptr);
  AnalysisManager analyses = owner;
  module.walk([&](linalg::MatvecOp op) {
    EXPECT_TRUE((analyses.getAnalysis<CostAnalysis, ModuleOp>()
                     .lookup(op)
                     ->counts.flops.is(2 * 512 * 512)));
    EXPECT_EQ((analyses.getAnalysis<KernelAnalysis, ModuleOp>()
                   .lookup(op)
                   ->kernel.root),
              op);
  });
  Target target = detectHost();
  EXPECT_EQ(ridge::quant::planPrecision(module, target, {})->decisions.size(),
            2U);
  EXPECT_EQ(planEncodings(module, target, {})->tensors.size(), 1U);
  EXPECT_EQ(tiling::planModule(module, target, {})->size(), 1U);
  EXPECT_EQ(print(module), before);
}

TEST(Embedding, ContextsOnTwoThreadsDoNotInterfere) {
  auto compile = [](StringRef settings) {
    Compiler compiler;
    std::string code = compiler.optimize(settings);
    compiler.run();
    return code;
  };
  const char *first = "quantize=true", *second = "threads=2 strict-fp=true";
  std::string alone[] = {compile(first), compile(second)}, beside;
  std::thread other([&] { beside = compile(first); });
  EXPECT_EQ(compile(second), alone[1]);
  other.join();
  EXPECT_EQ(beside, alone[0]);
}

struct SigmoidCost
    : CostOpInterface::ExternalModel<SigmoidCost, tosa::SigmoidOp> {
  void describeWork(Operation *op, WorkBuilder &work) const {
    Value input = op->getOperand(0);
    Count elements = work.getElements(input);
    work.read(input, elements);
    work.compute(ScalarClass::Transcendental, getElementTypeOrSelf(input),
                 elements);
    work.compute(ScalarClass::Plain, getElementTypeOrSelf(input), elements * 2);
    work.write(op->getResult(0), elements);
  }
};

TEST(Embedding, ADialectPricesItsOwnOps) {
  std::unique_ptr<MLIRContext> context = createContext();
  auto module = parseSourceString<ModuleOp>(R"(
    func.func @f(%x: tensor<?x10xf32>) -> tensor<?x10xf32> {
      %0 = tosa.sigmoid %x : (tensor<?x10xf32>) -> tensor<?x10xf32>
      return %0 : tensor<?x10xf32>
    })",
                                            context.get());
  Target target = cantFail(loadTarget("onnx"));
  DynamicSizes sizes;
  sizes.others = 100;
  EXPECT_EQ(
      cantFail(diagnose(*module, target, 1, sizes)).functions[0].unknownOps, 1);

  tosa::SigmoidOp::attachInterface<SigmoidCost>(*context);
  OpDiagnosis row =
      cantFail(diagnose(*module, target, 1, sizes)).functions[0].ops[0];
  EXPECT_TRUE(row.counts.flops.is(2000) && row.counts.transcendentals.is(1000));
  EXPECT_EQ(row.bound(), "memory");
  EXPECT_DOUBLE_EQ(row.time->seconds, 8000 / 50e9);
}

} // namespace
