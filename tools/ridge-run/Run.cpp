// Runs a module, checks it against the unoptimized lowering, and prints
// predicted beside measured time.

#include "Actions.h"
#include "Arguments.h"
#include "Check.h"
#include "Trace.h"
#include "WideReference.h"

#include "Analysis/Versions.h"
#include "Lowering/Triple.h"
#include "Transforms/Diagnosis/WhatIfs.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Execution/GuardedMemory.h"
#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/Profiler.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Report/Report.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Support/Units.h"
#include "ridge/Transforms/Diagnosis/BeforeAndAfter.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace mlir;
using namespace ridge;

static void print(const HostTensor &result) {
  llvm::outs() << "  result     [";
  llvm::interleaveComma(result.toDoubles(), llvm::outs(), [](double value) {
    llvm::outs() << llvm::format("%.7g", value);
  });
  llvm::outs() << "]\n";
}

/// An abort of the program that is run is no crash of Ridge.
static void reportAbort(int) {
  std::fflush(stdout);
  std::fputs("ridge-run: error: the function aborted\n", stderr);
  std::_Exit(1);
}

static void reportFailedCheck(const char *format, int64_t first,
                              int64_t second) {
  // Never unlocked, so that of several threads only the first one speaks.
  flockfile(stderr);
  std::fprintf(stderr, format, first, second);
  reportAbort(0);
}

/// Calls `function` on a copy of `arguments`. Memref arguments are outputs too,
/// so they follow the results.
static std::vector<HostTensor> callOnCopy(const JitFunction &function,
                                          ArrayRef<HostTensor> arguments,
                                          bool isGuarded = false) {
  std::vector<HostTensor> copies;
  for (auto [type, argument] :
       llvm::zip(function.getType().getInputs(), arguments))
    copies.push_back(isGuarded ? cloneGuarded(argument, isa<MemRefType>(type))
                               : argument.clone());
  auto previous = std::signal(SIGABRT, reportAbort);
  std::vector<HostTensor> outputs = function(copies);
  std::signal(SIGABRT, previous);
  for (auto [type, copy] : llvm::zip(function.getType().getInputs(), copies))
    if (isa<MemRefType>(type))
      outputs.push_back(std::move(copy));
  return outputs;
}

namespace {
class Runner {
public:
  Runner(const RunOptions &options, Rereader reread)
      : options(options), reread(reread), sizes(options.getSizes()) {}

  /// Reads the inputs now, so that `compile` plans for their shapes.
  llvm::Error adoptInputs(func::FuncOp function);
  llvm::Error compile(OwningOpRef<ModuleOp> module);
  llvm::Error run(StringRef name);
  llvm::Error writeReports(ArrayRef<ReportFormat> formats) const;

private:
  llvm::Expected<std::vector<HostTensor>>
  readArguments(FunctionType type) const {
    return makeArguments(type, {options.inputs, sizes.others, options.seed});
  }
  llvm::Error checkResults(StringRef name, FunctionType type,
                           ArrayRef<HostTensor> arguments,
                           ArrayRef<HostTensor> results) const;
  void time(StringRef name, const std::function<void()> &call);

  const RunOptions &options;
  Rereader reread;
  DynamicSizes sizes;
  std::optional<std::vector<HostTensor>> adoptedArguments;
  std::optional<Diagnosis> diagnosis;
  Profiler profiler;
  std::vector<TracedCall> tracedCalls;
  std::optional<JitModule> optimized, unoptimized;
};
} // namespace

llvm::Error Runner::adoptInputs(func::FuncOp function) {
  if (llvm::Error error =
          readArguments(function.getFunctionType()).moveInto(adoptedArguments))
    return error;
  // A name without its function holds for all, but any name can be so passed.
  StringRef name = function.getName();
  bool isPlain =
      llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  std::string prefix = isPlain ? name.str() + "." : "";
  for (auto [position, type, argument] :
       llvm::enumerate(function.getArgumentTypes(), *adoptedArguments))
    for (auto [axis, size] : llvm::enumerate(argument.getShape()))
      if (cast<ShapedType>(type).isDynamicDim(axis))
        sizes.named[prefix + SizeRange::getName({position, axis})] = size;
  return llvm::Error::success();
}

llvm::Error Runner::compile(OwningOpRef<ModuleOp> module) {
  FailureOr<Target> target = lookupTarget(*module, options.target);
  if (failed(target))
    return llvm::createStringError("there is no target to compile for");
  std::string pipeline = options.getPipeline(sizes);
  // First, because the optimized code takes the weights with it.
  if (options.check) {
    auto plain = LoweredModule::lower(module->clone(), "", {});
    if (!plain)
      return plain.takeError();
    if (llvm::Error error =
            JitModule::compile(std::move(*plain), false, reportFailedCheck)
                .moveInto(unoptimized))
      return error;
  }

  std::optional<BeforeAndAfter> tracker;
  if (options.profiles())
    if (llvm::Error error =
            BeforeAndAfter::start(*module, *target, options.threads, sizes)
                .moveInto(tracker))
      return error;
  LoweringOptions lowering;
  lowering.freesWeights = true;
  // The pipeline reports any error in the schedules.
  lowering.afterChoices = [&](ModuleOp chosen) {
    if (tracker && (diagnosis = expectedToOptional(tracker->finish(chosen)))) {
      addAdvice(*diagnosis, chosen, sizes, UsedOptions::read(pipeline));
      tagOps(*diagnosis);
    } else if (options.time) {
      diagnosis =
          expectedToOptional(diagnose(chosen, *target, options.threads, sizes));
    }
  };
  lowering.afterPipeline = [&](ModuleOp code) {
    // Whatever the code was planned for, it runs here.
    setTriple(code, parseTriple(""));
    if (tracker)
      profiler.instrument(code);
  };
  auto lowered = LoweredModule::lower(std::move(module), pipeline, lowering);
  if (!lowered)
    return lowered.takeError();
  return JitModule::compile(std::move(*lowered), options.guard,
                            reportFailedCheck)
      .moveInto(optimized);
}

llvm::Error Runner::checkResults(StringRef name, FunctionType type,
                                 ArrayRef<HostTensor> arguments,
                                 ArrayRef<HostTensor> results) const {
  auto reference = unoptimized->lookup(name);
  if (!reference)
    return reference.takeError();
  if (reference->getType() != type)
    return llvm::createStringError(
        "the pipeline changed its type; pass --check=false");
  // The first context has let go of the weights.
  std::unique_ptr<MLIRContext> context;
  auto getWide = [&]() -> std::optional<std::vector<HostTensor>> {
    context = createContext();
    OwningOpRef<ModuleOp> module = reread(context.get());
    return module ? callInF64(*module, name, arguments) : std::nullopt;
  };
  if (!check(options, results, callOnCopy(*reference, arguments), getWide))
    return llvm::createStringError("the results differ");
  return llvm::Error::success();
}

void Runner::time(StringRef name, const std::function<void()> &call) {
  FunctionDiagnosis *predicted = nullptr;
  if (diagnosis)
    for (FunctionDiagnosis &function : diagnosis->functions)
      if (function.name == name)
        predicted = &function;
  raw_ostream &os = llvm::outs() << "  predicted  ";
  if (predicted) {
    os << formatSeconds(predicted->time.seconds) << " on "
       << diagnosis->target.name
       << (diagnosis->target.ratesAreEstimates ? " (estimated rates)" : "");
    if (predicted->unknownOps)
      os << ", without " << predicted->unknownOps << " unknown ops";
  }
  os << (predicted ? "\n" : "unknown\n");
  double seconds =
      options.profiles() ? profiler.measure(call) : timeInterleaved(call)[0];
  os << "  measured   " << formatSeconds(seconds) << '\n';
  if (predicted && predicted->outcome)
    predicted->outcome->measuredSeconds = seconds;
  tracedCalls.push_back({name.str(), seconds, profiler.getSpans()});
}

llvm::Error Runner::run(StringRef name) {
  auto function = optimized->lookup(name);
  if (!function)
    return function.takeError();
  llvm::Expected<std::vector<HostTensor>> arguments =
      adoptedArguments ? std::move(*adoptedArguments)
                       : readArguments(function->getType());
  if (!arguments)
    return arguments.takeError();

  llvm::outs() << '@' << name << '\n';
  llvm::outs().flush();
  std::vector<HostTensor> results =
      callOnCopy(*function, *arguments, options.guard);
  for (auto [type, result] :
       llvm::zip(function->getType().getResults(), results))
    if (options.guard && isa<TensorType>(type) && !isSlackIntact(result))
      return llvm::createStringError("it wrote past the end of a result");
  if (options.outputs.size() > results.size())
    return llvm::createStringError(Twine(options.outputs.size()) +
                                   " outputs were given, but it has " +
                                   Twine(results.size()));
  if (unsigned count = function->getType().getNumResults();
      !options.outputs.empty() && options.outputs.size() < count)
    llvm::WithColor::warning(llvm::errs(), "ridge-run")
        << '@' << name << " has " << count << " results, but --output names a "
        << "file for only " << options.outputs.size()
        << "; the rest are not written\n";
  if (options.print)
    llvm::for_each(results, print);
  if (unoptimized)
    if (llvm::Error error =
            checkResults(name, function->getType(), *arguments, results))
      return error;
  for (auto [result, path] : llvm::zip(results, options.outputs))
    if (llvm::Error error = writeOutput(result, path))
      return error;
  if (options.time || options.profiles())
    time(name, function->bind(*arguments));
  return llvm::Error::success();
}

llvm::Error Runner::writeReports(ArrayRef<ReportFormat> formats) const {
  if (!options.profiles())
    return llvm::Error::success();
  if (!diagnosis)
    return llvm::createStringError(
        "the module cannot be priced, so there is no profile");
  if (options.profile)
    printReport(*diagnosis, ReportFormat::Text, options.top,
                llvm::outs() << '\n');
  for (size_t i = 0; i < formats.size(); ++i)
    if (llvm::Error error =
            writeFileAtomically(options.reports[i], [&](raw_ostream &os) {
              printReport(*diagnosis, formats[i], options.top, os);
            }))
      return error;
  if (options.trace.empty())
    return llvm::Error::success();
  return writeFileAtomically(
      options.trace, [&](raw_ostream &os) { printTrace(tracedCalls, os); });
}

/// The format that the name of a report asks for, if the file can be written.
static llvm::Expected<ReportFormat> checkReport(StringRef path) {
  StringRef extension = llvm::sys::path::extension(path).substr(1);
  auto format = expectedToOptional(
      parseReportFormat(extension == "txt" ? "text" : extension));
  if (!format)
    return llvm::createStringError(
        "--report takes a file that ends in .txt, .json, .csv or .html, not '" +
        path + "'");
  if (llvm::Error error = checkWritable(path))
    return error;
  return *format;
}

llvm::Error ridge::runModule(const RunOptions &options,
                             OwningOpRef<ModuleOp> module, Rereader reread) {
  if (!options.lowerOptions.empty())
    return llvm::createStringError("--lower-options needs --emit");
  if (!options.symbolPrefix.empty())
    return llvm::createStringError("--symbol-prefix needs --emit");
  std::vector<std::string> names;
  for (auto function : module->getOps<func::FuncOp>())
    if (function.isPublic() &&
        (options.function.empty() || function.getName() == options.function))
      names.push_back(function.getName().str());
  if (names.empty())
    return llvm::createStringError(
        "the module has no public function" +
        (options.function.empty() ? "" : " '" + options.function + "'"));
  if (names.size() > 1 && !(options.inputs.empty() && options.outputs.empty()))
    return llvm::createStringError(
        "the module has several public functions; say with "
        "--function which one the files are for");
  SmallVector<ReportFormat> formats;
  for (const std::string &path : options.reports)
    if (llvm::Error error = checkReport(path).moveInto(formats.emplace_back()))
      return error;
  for (const std::string &path : options.outputs)
    if (llvm::Error error = checkWritable(path))
      return error;
  if (!options.trace.empty())
    if (llvm::Error error = checkWritable(options.trace))
      return error;

  auto nameFunction = [](StringRef name, llvm::Error error) {
    return llvm::createStringError("@" + name + ": " +
                                   llvm::toString(std::move(error)));
  };
  Runner runner(options, reread);
  // Another pipeline, or sizes among the options, decide what is planned for.
  if (options.profiles() && !options.inputs.empty() &&
      !options.pipeline.getNumOccurrences() &&
      !StringRef(options.options).contains("dynamic-size"))
    if (llvm::Error error =
            runner.adoptInputs(module->lookupSymbol<func::FuncOp>(names[0])))
      return nameFunction(names[0], std::move(error));
  if (llvm::Error error = runner.compile(std::move(module)))
    return error;
  for (const std::string &name : names)
    if (llvm::Error error = runner.run(name))
      return nameFunction(name, std::move(error));
  return runner.writeReports(formats);
}
