// What the benchmarks share: compiling a case, checking it, and summing up.

#include "Harness.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Target/Target.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

#include <cblas.h>
#include <cmath>
#include <numeric>

using namespace mlir;
using namespace ridge;

[[noreturn]] static void fail(const Twine &message) {
  llvm::errs() << "error: " << message << '\n';
  std::exit(1);
}

bench::Case bench::compile(ModuleOp module, StringRef pipeline) {
  llvm::ExitOnError exitOnError("error: ");
  JitModule jit = exitOnError(JitModule::compile(module, pipeline));
  JitFunction function = exitOnError(jit.lookup("main"));
  std::vector<HostTensor> arguments;
  for (Type type : function.getType().getInputs()) {
    HostTensor &argument = arguments.emplace_back(
        cast<ShapedType>(type).getShape(), getElementTypeOrSelf(type));
    fillSeeded(argument.getBytes(), argument.getElementType(),
               arguments.size());
  }
  return {std::move(jit), function, std::move(arguments)};
}

OwningOpRef<ModuleOp> bench::parse(MLIRContext &context, StringRef source) {
  auto module = parseSourceString<ModuleOp>(source, &context);
  if (!module)
    fail("a case does not parse");
  fillElidedWeights(*module, /*seed=*/100);
  return module;
}

HostTensor bench::getConstant(ModuleOp module, unsigned position) {
  SmallVector<ElementsAttr> constants;
  module.walk([&](arith::ConstantOp constant) {
    if (auto elements = dyn_cast<ElementsAttr>(constant.getValue()))
      constants.push_back(elements);
  });
  if (position >= constants.size())
    fail("a case has too few constants");
  ElementsAttr elements = constants[position];
  HostTensor tensor(elements.getShapedType().getShape(),
                    elements.getElementType());
  std::vector<char> scratch;
  llvm::copy(getDenseBytes(elements, scratch), tensor.getData<char>());
  return tensor;
}

void bench::check(StringRef name, const HostTensor &actual,
                  const HostTensor &reference, double tolerance) {
  double error = compare(actual, reference).relativeRms;
  if (error > tolerance)
    fail(name + ": wrong result, relative error " + std::to_string(error));
}

void bench::setUpOpenBlas(int threads) {
  openblas_set_num_threads(threads);
  std::string core = StringRef(openblas_get_corename()).lower();
  llvm::outs() << openblas_get_config() << '\n';
  Target host = detectHost();
  if (!StringRef(host.triple).starts_with("x86_64"))
    return;
  unsigned bits = 128;
  if (llvm::is_contained({"skylakex", "cooperlake", "sapphirerapids"}, core))
    bits = 512;
  else if (llvm::is_contained({"sandybridge", "haswell", "zen"}, core))
    bits = 256;
  if (bits < host.vectorBits)
    fail("OpenBLAS runs its " + core + " kernels, not this CPU's best; set " +
         "OPENBLAS_CORETYPE=" +
         (host.vectorBits == 512 ? "SkylakeX" : "Haswell"));
}

void bench::evictCaches() {
  // Reading leaves clean lines, so the timed code pays for no write-backs.
  static const std::vector<uint64_t> large(
      4 * detectHost().caches.back().capacityBytes / sizeof(uint64_t), 1);
  volatile uint64_t sum = std::accumulate(large.begin(), large.end(), 0ULL);
  (void)sum;
}

double bench::geomean(ArrayRef<double> values) {
  double logs = 0;
  for (double value : values)
    logs += std::log(value);
  return std::exp(logs / values.size());
}
