// Optimizes a module, runs it, checks it against the unoptimized lowering, and
// prints predicted beside measured time.

#include "Arguments.h"
#include "Options.h"

#include "ridge/Analysis/Cost/Diagnosis.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Execution/ElidedWeights.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Pipelines/Pipelines.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Remarks.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace mlir;
using namespace ridge;

/// The error that rounding in another order may cause in a whole model.
static double getRoundingTolerance(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    elementType = complex.getElementType();
  if (elementType.isF64())
    return 1e-10;
  if (elementType.isF16())
    return 1e-2;
  return elementType.isBF16() ? 8e-2 : 1e-4;
}

static double getTolerance(const RunOptions &options, Type elementType) {
  if (options.tolerance.getNumOccurrences())
    return options.tolerance;
  double rounding = getRoundingTolerance(elementType);
  if (!options.quantizes())
    return rounding;
  return rounding + (options.maxError.getNumOccurrences()
                         ? options.maxError.getValue()
                         : OptimizeOptions().maxError.getValue());
}

/// Prints the verdict on `actual`, and returns whether it passed.
static bool check(const RunOptions &options, ArrayRef<HostTensor> actual,
                  ArrayRef<HostTensor> reference) {
  bool passed = true, identical = true;
  double worst = 0;
  for (auto [got, want] : llvm::zip_equal(actual, reference)) {
    Difference difference = compare(got, want);
    double tolerance = getTolerance(options, want.getElementType());
    // One wrong element of many would hide in the RMS.
    passed &= difference.relativeRms <= tolerance &&
              difference.relativeMax <= 10 * tolerance;
    identical &= difference.identical;
    worst = std::max(worst, difference.relativeRms);
  }
  if (options.strictFp && !options.quantizes())
    passed = identical;
  llvm::outs() << "  check      " << (passed ? "passed" : "FAILED") << ", ";
  if (identical)
    llvm::outs() << "identical to";
  else
    llvm::outs() << llvm::format("relative error %.1e against", worst);
  llvm::outs() << " the unoptimized lowering\n";
  return passed;
}

static void print(const HostTensor &result) {
  llvm::outs() << "  result     [";
  llvm::interleaveComma(result.toDoubles(), llvm::outs(), [](double value) {
    llvm::outs() << llvm::format("%.7g", value);
  });
  llvm::outs() << "]\n";
}

/// A failed cf.assert prints its message and aborts, which is no crash of
/// Ridge.
static void reportFailedAssertion(int) {
  std::fflush(stdout);
  std::fputs("ridge-run: error: the function aborted; check that its inputs "
             "meet its assertions\n",
             stderr);
  std::_Exit(1);
}

/// Calls `function` on a copy of `arguments`. Memref arguments are outputs too,
/// so they follow the results.
static std::vector<HostTensor> callOnCopy(const JitFunction &function,
                                          ArrayRef<HostTensor> arguments) {
  std::vector<HostTensor> copies;
  for (const HostTensor &argument : arguments)
    copies.push_back(argument.clone());
  auto previous = std::signal(SIGABRT, reportFailedAssertion);
  std::vector<HostTensor> outputs = function(copies);
  std::signal(SIGABRT, previous);
  for (auto [type, copy] : llvm::zip(function.getType().getInputs(), copies))
    if (isa<MemRefType>(type))
      outputs.push_back(std::move(copy));
  return outputs;
}

/// The predicted time of each function, as text.
static llvm::StringMap<std::string> predict(const RunOptions &options,
                                            ModuleOp module) {
  DynamicSizes sizes;
  if (options.dynamicSize.getNumOccurrences())
    sizes.others = options.dynamicSize;
  llvm::StringMap<std::string> times;
  // The pipeline has reported any error in the target or the schedules.
  FailureOr<Target> target = lookupTarget(module, options.target);
  if (failed(target))
    return times;
  auto diagnosis =
      expectedToOptional(diagnose(module, *target, options.threads, sizes));
  if (!diagnosis)
    return times;
  for (const FunctionDiagnosis &function : diagnosis->functions) {
    std::string &text = times[function.name] =
        formatSeconds(function.time.seconds);
    text += " on " + target->name;
    if (target->ratesAreEstimates)
      text += " (estimated rates)";
    if (function.unknownOps)
      text +=
          ", without " + std::to_string(function.unknownOps) + " unknown ops";
  }
  return times;
}

static llvm::Error runFunction(const RunOptions &options, func::FuncOp op,
                               StringRef predicted, const JitModule &optimized,
                               const std::optional<JitModule> &unoptimized) {
  auto function = optimized.lookup(op.getName());
  if (!function)
    return function.takeError();
  ArgumentSources sources{options.inputs, std::nullopt, options.seed};
  if (options.dynamicSize.getNumOccurrences())
    sources.dynamicSize = options.dynamicSize;
  auto arguments = makeArguments(function->getType(), sources);
  if (!arguments)
    return arguments.takeError();

  llvm::outs() << '@' << op.getName() << '\n';
  llvm::outs().flush();
  std::vector<HostTensor> results = callOnCopy(*function, *arguments);
  if (options.outputs.size() > results.size())
    return llvm::createStringError(Twine(options.outputs.size()) +
                                   " outputs were given, but it has " +
                                   Twine(results.size()));
  if (options.print)
    llvm::for_each(results, print);
  if (unoptimized) {
    auto reference = unoptimized->lookup(op.getName());
    if (!reference)
      return reference.takeError();
    if (reference->getType() != function->getType())
      return llvm::createStringError(
          "the pipeline changed its type; pass --check=false");
    if (!check(options, results, callOnCopy(*reference, *arguments)))
      return llvm::createStringError("the results differ");
  }
  for (auto [result, path] : llvm::zip(results, options.outputs))
    if (llvm::Error error = writeOutput(result, path))
      return error;
  if (options.time) {
    llvm::outs() << "  predicted  "
                 << (predicted.empty() ? "unknown" : predicted) << '\n';
    std::function<void()> call = function->bind(*arguments);
    llvm::outs() << "  measured   " << formatSeconds(timeInterleaved(call)[0])
                 << '\n';
  }
  return llvm::Error::success();
}

static llvm::Error runModule(const RunOptions &options, ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() &&
        (options.function.empty() || function.getName() == options.function))
      functions.push_back(function);
  if (functions.empty())
    return llvm::createStringError(
        "the module has no public function" +
        (options.function.empty() ? "" : " '" + options.function + "'"));

  if (options.fillElided)
    fillElidedWeights(module, options.seed);
  if (findElidedWeights(module))
    return llvm::createStringError(
        "the module's weights are elided; export it with its weights, or pass "
        "--fill-elided to run it on seeded values");

  if (functions.size() > 1 &&
      !(options.inputs.empty() && options.outputs.empty()))
    return llvm::createStringError(
        "the module has several public functions; say with "
        "--function which one the files are for");
  llvm::StringMap<std::string> predictions;
  auto optimized =
      JitModule::compile(module, options.getPipeline(), [&](ModuleOp chosen) {
        if (options.time)
          predictions = predict(options, chosen);
      });
  if (!optimized)
    return optimized.takeError();
  std::optional<JitModule> unoptimized;
  if (options.check)
    if (llvm::Error error =
            JitModule::compile(module, "").moveInto(unoptimized))
      return error;
  for (func::FuncOp function : functions)
    if (llvm::Error error =
            runFunction(options, function, predictions[function.getName()],
                        *optimized, unoptimized))
      return llvm::createStringError("@" + function.getName() + ": " +
                                     llvm::toString(std::move(error)));
  return llvm::Error::success();
}

static int fail(const Twine &message) {
  llvm::outs().flush();
  llvm::WithColor::error(llvm::errs(), "ridge-run") << message << '\n';
  return 1;
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  // libLLVM has an option of this name, for link-time optimization.
  if (auto *taken = llvm::cl::getRegisteredOptions().lookup("threads"))
    taken->removeArgument();
  RunOptions options;
  llvm::cl::HideUnrelatedOptions({&options.run, &options.optimize});
  llvm::cl::ParseCommandLineOptions(
      argc, argv, "Optimizes, runs, checks and times MLIR functions\n");

  std::string message;
  auto buffer = openInputFile(options.file, &message);
  if (!buffer)
    return fail(message);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(buffer), SMLoc());
  std::unique_ptr<MLIRContext> context = createContext();
  context->printOpOnDiagnostic(false);
  // Exports carry attributes of their frontend's dialects.
  context->allowUnregisteredDialects();
  SourceMgrDiagnosticHandler diagnostics(sources, context.get());
  if (options.explain)
    (void)remark::enableOptimizationRemarks(
        *context, nullptr, std::make_unique<remark::RemarkEmittingPolicyAll>(),
        {"ridge.*", "", "", "", ""}, /*printAsEmitRemarks=*/true);

  auto module = parseSourceFile<ModuleOp>(sources, context.get());
  if (!module)
    return 1;
  if (llvm::Error error = runModule(options, *module))
    return fail(llvm::toString(std::move(error)));
  return 0;
}
