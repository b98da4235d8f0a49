// Times quantized products against OpenBLAS and against Ridge's own f32 code.
//
// usage: bench-quantized MxNxK cold|warm OPTIONS...
// Each OPTIONS is one set of ridge-optimize's options.

#include "Harness.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"

#include <cblas.h>

using namespace mlir;
using namespace ridge;

/// A linear layer as PyTorch exports it.
static std::string makeLayer(int m, int n, int k) {
  return llvm::formatv(R"(
    func.func @main(%x: tensor<{0}x{2}xf32>) -> tensor<{0}x{1}xf32> {{
      %w = arith.constant dense_resource<__elided__> : tensor<{1}x{2}xf32>
      %e = tensor.empty() : tensor<{2}x{1}xf32>
      %t = linalg.transpose ins(%w : tensor<{1}x{2}xf32>)
          outs(%e : tensor<{2}x{1}xf32>) permutation = [1, 0]
      %zero = arith.constant 0.0 : f32
      %o = tensor.empty() : tensor<{0}x{1}xf32>
      %z = linalg.fill ins(%zero : f32) outs(%o : tensor<{0}x{1}xf32>)
          -> tensor<{0}x{1}xf32>
      %y = linalg.matmul ins(%x, %t : tensor<{0}x{2}xf32>, tensor<{2}x{1}xf32>)
          outs(%z : tensor<{0}x{1}xf32>) -> tensor<{0}x{1}xf32>
      return %y : tensor<{0}x{1}xf32>
    })",
                       m, n, k);
}

/// What ridge-quantize chooses, and the error that it states.
static std::pair<std::string, double> getChoice(ModuleOp module,
                                                const std::string &options) {
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager pm(module.getContext());
  if (failed(parsePassPipeline("ridge-quantize{" + options + "}", pm)) ||
      failed(pm.run(*copy)))
    std::exit(1);
  std::pair<std::string, double> choice = {"original", 0};
  copy->walk([&](Operation *op) {
    if (auto record = op->getAttrOfType<DictionaryAttr>("ridge.quantized"))
      choice = {record.getAs<StringAttr>("format").str() +
                    (record.contains("activations") ? "+a8" : ""),
                record.getAs<FloatAttr>("error").getValueAsDouble()};
  });
  return choice;
}

int main(int argc, char **argv) {
  int m = 0, n = 0, k = 0;
  if (argc < 4 || std::sscanf(argv[1], "%dx%dx%d", &m, &n, &k) != 3 ||
      std::min({m, n, k}) < 1 ||
      !llvm::is_contained({"cold", "warm"}, StringRef(argv[2]))) {
    llvm::errs() << "usage: bench-quantized MxNxK cold|warm OPTIONS...\n";
    return 1;
  }
  bench::setUpOpenBlas();
  std::unique_ptr<MLIRContext> context = createContext();
  OwningOpRef<ModuleOp> module = bench::parse(*context, makeLayer(m, n, k));
  HostTensor weights = bench::getConstant(*module);
  std::vector<bench::Case> cases;
  std::vector<std::pair<std::string, double>> choices = {{"f32", 0}};
  cases.push_back(bench::compile(*module, "ridge-optimize"));
  for (std::string options : ArrayRef(argv + 3, argv + argc)) {
    choices.push_back(getChoice(*module, options));
    cases.push_back(bench::compile(*module, "ridge-optimize{quantize=true " +
                                                options + "}"));
  }

  HostTensor reference({m, n}, weights.getElementType());
  const float *w = weights.getData<float>();
  const float *x = cases[0].arguments[0].getData<float>();
  float *y = reference.getData<float>();
  std::vector<std::function<void()>> contenders = {[&] {
    if (m == 1)
      cblas_sgemv(CblasRowMajor, CblasNoTrans, n, k, 1, w, k, x, 1, 0, y, 1);
    else
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, m, n, k, 1, x, k, w,
                  k, 0, y, n);
  }};
  for (const bench::Case &each : cases)
    contenders.emplace_back([&each] { each(); });
  TimingOptions timing;
  timing.minRounds = 15;
  if (StringRef(argv[2]) == "cold")
    timing.beforeEachCall = bench::evictCaches;
  std::vector<double> seconds = timeInterleaved(contenders, timing);

  llvm::outs() << llvm::formatv("{0} {1}: OpenBLAS {2:f2} us\n", argv[1],
                                argv[2], seconds[0] * 1e6);
  for (auto [i, each] : llvm::enumerate(cases)) {
    auto [name, stated] = choices[i];
    std::vector<HostTensor> results = each();
    // One input scatters around the error that is stated for all of them.
    bench::check(name, results[0], reference, 1.5 * stated + 1e-4);
    llvm::outs() << llvm::formatv("  {0,-16} {1,10:f2} us {2,6:f2}x OpenBLAS "
                                  "{3,6:f2}x f32  error {4:f4}\n",
                                  name, seconds[i + 1] * 1e6,
                                  seconds[0] / seconds[i + 1],
                                  seconds[1] / seconds[i + 1],
                                  compare(results[0], reference).relativeRms);
  }
  return 0;
}
