// Reading, compiling, calling and measuring code.

#include "Running.h"

#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/GuardedMemory.h"
#include "ridge/Execution/HostTensor.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/LoweredModule.h"
#include "ridge/Execution/ModuleReader.h"
#include "ridge/Execution/NativeCode.h"
#include "ridge/Execution/Profiler.h"
#include "ridge/Execution/SparseCalibration.h"
#include "ridge/Execution/SparseSamples.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Transforms/Diagnosis/BeforeAndAfter.h"

namespace pin {
TEST(HostTensors) {
  mlir::MLIRContext context;
  mlir::Type f32 = mlir::Float32Type::get(&context);
  HostTensor tensor({3, 5}, f32);
  CHECK(same(tensor.getShape(), {3, 5}) && tensor.getElementType() == f32 &&
        tensor.getNumElements() == 15);
  CHECK(tensor.getBytes().size() == 60 &&
        tensor.toDoubles() == std::vector<double>(15));
  fillSeeded(tensor.getBytes(), f32, 1, /*mean=*/100, /*deviation=*/1);
  CHECK(near(tensor.getData<float>()[14], 100, 0.1));
  HostTensor copy = tensor.clone(), guarded = cloneGuarded(tensor, true);
  CHECK(compare(copy, tensor).identical && compare(guarded, tensor).identical &&
        isSlackIntact(guarded));
  for (int i = 0; i < 15; ++i)
    copy.getData<float>()[i] *= 1.5F;
  Difference difference = compare(copy, tensor);
  CHECK(!difference.identical && near(difference.relativeRms, 0.5, 1e-5) &&
        near(difference.relativeMax, 0.5, 1e-5));
  void *memory = allocateGuarded(8);
  CHECK(std::isnan(
      HostTensor({2}, f32, memory, memory, freeGuarded).toDoubles()[1]));
}

TEST(Jit) {
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  JitModule jit = take(JitModule::compile(*context, kLayer, "ridge-optimize"));
  CHECK(agree(run(jit), layerResult()) && fails(jit.lookup("absent")));
  CHECK(works(checkCallable(take(jit.lookup("main")).getType())));
  CHECK(fails(checkCallable(mlir::Type(mlir::NoneType::get(context.get())))));
  CHECK(fails(JitModule::compile(*context, kLayer, "no-such-pass")));

  llvm::SourceMgr sources;
  auto module = readModule(llvm::MemoryBuffer::getMemBuffer(kSparse), sources,
                           context.get());
  REQUIRE(module);
  int seen = 0;
  LoweringOptions options;
  options.afterChoices = [&](ModuleOp) { seen = 10 * seen + 1; };
  options.afterPipeline = [&](ModuleOp) { seen = 10 * seen + 2; };
  LoweredModule lowered =
      take(LoweredModule::lower(std::move(module), "ridge-optimize", options));
  CHECK(seen == 12 && lowered.publicFunctions.count("main") &&
        !options.freesWeights && !lowered.freesWeights);
  for (const std::string &path : lowered.getRuntimeLibraries())
    CHECK(!readFile(path).empty());
  jit = take(JitModule::compile(std::move(lowered), /*isGuarded=*/true));
  CHECK(agree(run(jit), sparseResult()));
}

TEST(NativeCode) {
  Program program(kLayer, createContext());
  auto lower = [&] {
    return take(LoweredModule::lower(program.module.clone(), ""));
  };
  LoweredModule lowered = lower();
  CHECK(holds(take(getCHeader(lowered)), "_mlir_ciface_main"));
  lowered.release();
  CHECK(!lowered.module);
  CHECK(works(writeNativeCode(lower(), detectHost(), scratchPath("layer.o"))));
  CHECK(holds(readFile(scratchPath("layer.o")), "_mlir_ciface_main"));
}

TEST(ElidedWeights) {
  Program program(R"(
    func.func @main() -> tensor<64x64xf32> {
      %w = arith.constant dense_resource<__elided__> : tensor<64x64xf32>
      return %w : tensor<64x64xf32>
    })",
                  createContext());
  CHECK(findElidedWeights(program.module) == program.find("arith.constant"));
  fillElidedWeights(program.module, 1);
  REQUIRE(!findElidedWeights(program.module));
  std::vector<double> weights = run(program.module);
  CHECK(std::isfinite(weights[0]) && weights[0] != weights[1]);
}

TEST(Timing) {
  int calls = 0, preparations = 0;
  TimingOptions options;
  options.minRounds = 3;
  options.minSeconds = 0;
  options.beforeEachCall = [&] { ++preparations; };
  std::function<void()> count = [&] { ++calls; };
  std::vector<double> seconds = timeInterleaved({count, count}, options);
  CHECK(seconds.size() == 2 && llvm::all_of(seconds, isTimeOrZero) &&
        calls >= 6 && preparations >= 6);
}

TEST(Profiles) {
  Program program(kLayer, createContext());
  Operation *matmul = program.find("linalg.matmul");
  BeforeAndAfter comparison =
      take(BeforeAndAfter::start(program.module, machine(), 1, {}));
  Diagnosis after = take(comparison.finish(program.module));
  OpDiagnosis &row = after.functions[0].ops[0];
  REQUIRE(row.outcome);
  const Outcome &outcome = *row.outcome;
  CHECK(isTime(outcome.afterSeconds) &&
        outcome.afterSeconds < outcome.beforeSeconds &&
        !outcome.measuredSeconds);
  tagOps(after);
  CHECK(getRow(matmul) == &row && !getRow(program.module));

  Profiler profiler;
  profiler.instrument(program.module);
  JitModule jit = take(JitModule::compile(program.module, ""));
  JitFunction function = take(jit.lookup("main"));
  std::vector<HostTensor> arguments = argumentsFor(function.getType());
  double seconds = profiler.measure(function.bind(arguments));
  CHECK(isTime(seconds) && outcome.measuredSeconds &&
        *outcome.measuredSeconds <= seconds);
}

TEST(SparseSamples) {
  MatrixRecipe recipe;
  recipe.rows = 32;
  recipe.columns = 48;
  recipe.nonzeros = 100;
  CHECK(recipe.block == 1 && recipe.band == 0 && !recipe.skewed);
  SparseEntries matrix = generateMatrix(recipe, 2);
  CHECK(same(matrix.shape, {32, 48}) && near(matrix.size(), 100, 0.3));
  ProductSample sample{matrix};
  CHECK(&sample.matrix == &matrix && sample.columns == 1 &&
        !sample.matrixOnRight);
  std::unique_ptr<mlir::MLIRContext> context = createContext();
  std::vector<ProductVariant> variants =
      sample.listVariants(*context, machine());
  REQUIRE(!variants.empty());
  auto module =
      sample.build(*context, variants[0].format, variants[0].cost.kernel);
  CHECK(agree(run(*module), timesWave(valuesOf<float>(matrix.toDense()), 48)));
}

TEST(SparseCalibration) {
  Target target = detectHost();
  int lines = 0;
  CHECK(works(fitSparseCosts(target, [&](StringRef) { ++lines; }, 0.01)));
  CHECK(lines > 0 && !target.sparseCoefficients.empty());
}
} // namespace pin
