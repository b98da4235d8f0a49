// Fits the sparse cost model to kernels that are timed on this machine.

#include "ridge/Execution/SparseCalibration.h"

#include "Clock.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/SparseSamples.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Model/Sparse/CostFit.h"
#include "ridge/Transforms/Sparse/BindArgument.h"

#include "mlir/Parser/Parser.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace mlir;
using namespace ridge;

/// Short and long rows, blocks, bands, skew, and operands in each cache.
static constexpr MatrixRecipe kRecipes[] = {
    {1024, 1024, 100'000},
    {6000, 6000, 30'000},
    {2048, 2048, 200'000, /*block=*/4},
    {40'000, 40'000, 6000},
    {4096, 4096, 60'000, 1, /*band=*/24},
    {512, 768, 130'000},
    {3072, 3072, 120'000, /*block=*/3, /*band=*/120},
    {8192, 8192, 120'000, 1, 0, /*skewed=*/true},
    {2048, 2048, 80'000},
    {50'000, 50'000, 150'000, 1, /*band=*/400},
    {1024, 1024, 60'000, /*block=*/2},
    {2048, 2048, 500'000, /*block=*/8}};

namespace {

struct Sample {
  OwningOpRef<ModuleOp> module;
  NestCost cost;
};

class Calibration {
public:
  Calibration(const Target &target, double budgetSeconds)
      : target(target), context(createContext()),
        deadline(Clock::now() +
                 std::chrono::duration_cast<Clock::duration>(
                     std::chrono::duration<double>(budgetSeconds))) {}

  bool hasTime() const { return Clock::now() < deadline; }
  llvm::Error timeProducts(const ProductSample &product, size_t count);
  llvm::Error timeSparseOutput(StringRef op, int64_t nonzeros);

  std::vector<TimedKernel> timed;

private:
  llvm::Error time(ArrayRef<Sample> samples);

  const Target &target;
  std::unique_ptr<MLIRContext> context;
  Clock::time_point deadline;
};

} // namespace

/// The samples take the same argument, and are timed in turns.
llvm::Error Calibration::time(ArrayRef<Sample> samples) {
  std::vector<JitModule> compiled;
  std::vector<HostTensor> arguments;
  std::vector<std::function<void()>> calls;
  for (const Sample &sample : samples) {
    llvm::Expected<JitModule> module = JitModule::compile(*sample.module, "");
    if (!module)
      return module.takeError();
    llvm::Expected<JitFunction> function = module->lookup("main");
    if (!function)
      return function.takeError();
    compiled.push_back(std::move(*module));
    if (arguments.empty()) {
      auto type = cast<ShapedType>(function->getType().getInput(0));
      arguments.emplace_back(type.getShape(), type.getElementType());
      fillSeeded(arguments[0].getBytes(), type.getElementType(), /*seed=*/1);
    }
    calls.emplace_back([call = *function, &arguments] { call(arguments); });
  }
  TimingOptions options;
  options.minRounds = 4;
  options.minSeconds = 0.01 * calls.size();
  for (auto [sample, seconds] :
       llvm::zip(samples, timeInterleaved(calls, options)))
    timed.push_back({sample.cost, seconds});
  return llvm::Error::success();
}

/// Times the `count` most promising variants that differ in more than detail.
llvm::Error Calibration::timeProducts(const ProductSample &product,
                                      size_t count) {
  std::vector<Sample> samples;
  std::set<std::tuple<KernelKind, bool, bool>> seen;
  for (const auto &[format, cost] : product.listVariants(*context, target))
    if (samples.size() < count &&
        seen.emplace(cost.kernel.kind, format.isBlocked(), cost.kernel.panel)
            .second)
      samples.push_back({product.build(*context, format, cost.kernel), cost});
  return time(samples);
}

/// Times `(a op b) @ x` with a sparse intermediate, for the costs of writes.
llvm::Error Calibration::timeSparseOutput(StringRef op, int64_t nonzeros) {
  constexpr int64_t kSize = 2048;
  std::string source = llvm::formatv(
      R"(!a = tensor<{0}x{0}xf32, #sparse_tensor.encoding<{{
        map = (i, j) -> (i : dense, j : compressed),
        posWidth = 32, crdWidth = 16}>>
      !x = tensor<{0}xf32>
      func.func @main(%a: !a, %b: !a, %x: !x) -> !x {{
        %empty = tensor.empty() : !a
        %c = {1} ins(%a, %b : !a, !a) outs(%empty : !a) -> !a
        %y = linalg.matvec ins(%c, %x : !a, !x) outs(%x : !x) -> !x
        return %y : !x
      })",
      kSize, op);
  Sample sample{parseSourceString<ModuleOp>(source, context.get())};
  auto function = *sample.module->getOps<FunctionOpInterface>().begin();
  for (uint64_t seed : {1, 2})
    llvm::cantFail(bindArgument(
        function, 0, generateMatrix({kSize, kSize, nonzeros}, seed)));

  SparsityAnalysis analysis(*sample.module);
  SparseMachine machine(target, 1);
  function.walk([&](linalg::LinalgOp op) {
    SparseOp described = llvm::cantFail(describeEncodedOp(op, analysis));
    for (NestCost &cost : priceKernels(described.nest, machine)) {
      if (cost.kernel.kind != KernelKind::Scalar)
        continue;
      cost.terms.append(sample.cost.terms);
      sample.cost = std::move(cost);
    }
  });
  return time(sample);
}

/// The mean of predicted over measured time or its inverse, as a percentage.
static double meanErrorPercent(ArrayRef<TimedKernel> timed,
                               const LevelPredictors &predictors) {
  double sum = 0;
  for (const TimedKernel &kernel : timed)
    sum += std::abs(
        std::log(kernel.cost.predict(predictors) / kernel.measuredSeconds));
  return 100 * std::expm1(sum / timed.size());
}

llvm::Error ridge::fitSparseCosts(Target &target,
                                  function_ref<void(StringRef)> progress,
                                  double budgetSeconds) {
  // Enough to cover the kernels that compete for a vector and for many columns.
  constexpr size_t kVectorVariants = 5, kMatrixVariants = 3;
  target.sparseCoefficients.clear();
  Calibration calibration(target, budgetSeconds);
  for (auto [op, nonzeros] :
       {std::pair("linalg.add", 40'000), {"linalg.matmul", 12'000}})
    if (llvm::Error error = calibration.timeSparseOutput(op, nonzeros))
      return error;
  for (auto [index, recipe] : llvm::enumerate(kRecipes)) {
    if (!calibration.hasTime())
      break;
    progress(llvm::formatv("sparse kernels: matrix {0} of {1}", index + 1,
                           std::size(kRecipes))
                 .str());
    SparseEntries matrix = generateMatrix(recipe);
    ProductSample columns{matrix, index % 4 == 3 ? 16 : 64, index % 5 == 0};
    if (llvm::Error error = calibration.timeProducts({matrix}, kVectorVariants))
      return error;
    if (llvm::Error error = calibration.timeProducts(columns, kMatrixVariants))
      return error;
  }
  target.sparseCoefficients = fitPredictors(calibration.timed);
  progress(llvm::formatv(
               "sparse kernels: fitted to {0} timings; mean error "
               "{1:f0}%, from {2:f0}%",
               calibration.timed.size(),
               meanErrorPercent(calibration.timed,
                                LevelPredictors(target.sparseCoefficients)),
               meanErrorPercent(calibration.timed, LevelPredictors()))
               .str());
  return llvm::Error::success();
}
