// Diagnoses the functions of a module, callees before their callers.

#include "ridge/Planning/Diagnosis/Diagnosis.h"

#include "Analysis/Versions.h"
#include "Pricing.h"

#include "Analysis/Cost/SparseWork.h"
#include "Analysis/LoneFunction.h"
#include "Analysis/Lowered/LoweredOps.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"

#include "mlir/Analysis/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// A callee with dynamic sizes is evaluated again for each set of sizes that it
// is called with. These bound the stack and the time that this takes.
static constexpr unsigned kMaxCallDepth = 64;
static constexpr size_t kMaxSpecializations = 4096;

/// A nested pass records this on its function.
static bool isStrictFp(ModuleOp module) {
  auto isMarked = [](Operation &op) {
    return op.hasAttr(tiling::kStrictFpAttrName);
  };
  return isMarked(*module) || llvm::any_of(*module.getBody(), isMarked);
}

/// What a kernel does depends on the arrays that it is passed, so it has rows
/// only where it is called.
static bool isPricedByCalls(FunctionOpInterface function) {
  return isKernel(function) && function.isPrivate() && !function.isExternal();
}

static VersionRange describeRange(const SizeRange &range) {
  VersionRange result{{}, range.least, {}, range.planned, range.describe()};
  llvm::append_range(result.sizes,
                     llvm::map_range(range.axes, SizeRange::getName));
  if (range.most != SizeRange::kUnbounded)
    result.most = range.most;
  return result;
}

namespace {
class ModuleDiagnoser {
public:
  ModuleDiagnoser(ModuleOp module, const RooflineModel &model,
                  const DynamicSizes &option, Code code)
      : module(module), model(model), option(option),
        planned(model, code, isStrictFp(module)), sparse(module, model) {}

  llvm::Expected<std::vector<FunctionDiagnosis>> run();

private:
  FunctionDiagnosis diagnose(FunctionOpInterface function,
                             const ArgumentSizes *arguments);
  llvm::Expected<const FunctionDiagnosis *>
  lookupCallee(CallOpInterface call, const ArgumentSizes &arguments);
  llvm::Error checkOption() const;

  ModuleOp module;
  const RooflineModel &model;
  const DynamicSizes &option;
  PlannedTimes planned;
  SparseCounter sparse;
  SymbolTableCollection symbols;
  DenseSet<Operation *> recursive;
  std::map<Operation *, FunctionDiagnosis> standalone;
  std::map<Operation *, llvm::StringMap<FunctionDiagnosis>> specialized;
  unsigned callDepth = 0;
  llvm::StringSet<> validNames;
  std::string conflict;
};
} // namespace

FunctionDiagnosis ModuleDiagnoser::diagnose(FunctionOpInterface function,
                                            const ArgumentSizes *arguments) {
  SizeEvaluator sizes(function, option, arguments);
  Trace trace =
      traceFunction(function, sizes, sparse,
                    [&](CallOpInterface call, const ArgumentSizes &known) {
                      return lookupCallee(call, known);
                    });
  FunctionDiagnosis result =
      priceFunction(function, std::move(trace), sizes, model, planned);
  validNames.insert_range(sizes.validNames().keys());
  if (conflict.empty())
    conflict = sizes.conflict();
  return result;
}

llvm::Expected<const FunctionDiagnosis *>
ModuleDiagnoser::lookupCallee(CallOpInterface call,
                              const ArgumentSizes &arguments) {
  auto callee = isa<SymbolRefAttr>(call.getCallableForCallee())
                    ? dyn_cast_or_null<FunctionOpInterface>(
                          call.resolveCallableInTable(&symbols))
                    : FunctionOpInterface();
  if (!callee)
    return llvm::createStringError("the callee is not known");
  if (recursive.contains(callee))
    return llvm::createStringError("@" + callee.getName() + " is recursive");
  auto found = standalone.find(callee);
  if (found == standalone.end() && !isPricedByCalls(callee))
    return llvm::createStringError("@" + callee.getName() + " is external");
  if (found != standalone.end() && found->second.sizes.empty())
    return &found->second;

  std::string key;
  for (const auto &[position, size] : arguments)
    key += (Twine(position.first) + "." + Twine(position.second) + "=" +
            size.str() + ";")
               .str();
  llvm::StringMap<FunctionDiagnosis> &versions = specialized[callee];
  if (!versions.contains(key)) {
    if (callDepth == kMaxCallDepth || versions.size() == kMaxSpecializations)
      return llvm::createStringError(
          "calls with dynamic sizes are too many or nest too deeply");
    llvm::SaveAndRestore deeper(callDepth, callDepth + 1);
    FunctionDiagnosis version = diagnose(callee, &arguments);
    version.ops = {};
    versions[key] = std::move(version);
  }
  return &versions[key];
}

llvm::Error ModuleDiagnoser::checkOption() const {
  if (!conflict.empty())
    return llvm::createStringError(conflict);
  // Under a nested pass, a name may be meant for another function.
  for (const auto &entry : option.named)
    if (!validNames.contains(entry.first) && !holdsLoneFunction(module))
      return llvm::createStringError(
          "dynamic-size names '" + entry.first +
          "', which is no dynamic size of this module; a report without the "
          "option lists them, such as arg0.dim0");
  return llvm::Error::success();
}

llvm::Expected<std::vector<FunctionDiagnosis>> ModuleDiagnoser::run() {
  SmallVector<FunctionOpInterface> functions;
  module->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (!function.isExternal() && !isPricedByCalls(function))
      functions.push_back(function);
    return WalkResult::skip();
  });

  CallGraph graph(module);
  for (auto group = llvm::scc_begin(&std::as_const(graph)); !group.isAtEnd();
       ++group) {
    SmallVector<FunctionOpInterface> members;
    for (const CallGraphNode *node : *group)
      if (!node->isExternal())
        if (auto function = dyn_cast<FunctionOpInterface>(
                node->getCallableRegion()->getParentOp()))
          members.push_back(function);
    if (group.hasCycle())
      recursive.insert_range(members);
    for (FunctionOpInterface function : members)
      if (!isPricedByCalls(function))
        standalone.emplace(function, diagnose(function, nullptr));
  }
  if (planned.hasFailed())
    return llvm::createStringError("an illegal schedule cannot be priced");
  if (llvm::Error error = checkOption())
    return error;

  std::vector<FunctionDiagnosis> result;
  for (FunctionOpInterface function : functions) {
    if (isVersion(function))
      continue;
    FunctionDiagnosis &own =
        result.emplace_back(std::move(standalone[function]));
    for (FunctionOpInterface version : getVersions(function))
      own.versions.emplace_back(standalone[version]).range =
          describeRange(*SizeRange::get(version));
  }
  return result;
}

double FunctionDiagnosis::getMemoryBoundShare() const {
  double waiting = 0, all = 0;
  for (const OpDiagnosis &row : ops) {
    // A fused op waits for what its kernel does.
    const OpDiagnosis &kernel = row.isFused && row.host ? ops[*row.host] : row;
    waiting += kernel.bindingLevel ? row.totalSeconds : 0;
    all += row.totalSeconds;
  }
  return all ? waiting / all : 0;
}

llvm::Expected<Diagnosis> ridge::diagnose(ModuleOp module, const Target &target,
                                          unsigned threads,
                                          const DynamicSizes &sizes,
                                          Code code) {
  RooflineModel model(target, threads);
  auto functions = ModuleDiagnoser(module, model, sizes, code).run();
  if (!functions)
    return functions.takeError();
  return Diagnosis{target, model.threads(), std::move(*functions)};
}
