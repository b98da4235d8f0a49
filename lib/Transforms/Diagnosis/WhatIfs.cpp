// Finds out what other options would gain, by planning again with them.
//
// A roofline says that an op wants "more compute", which nobody can give it.
// What a user can do is pass an option, or send more work in one call. So each
// of those is tried on a copy of the module, and priced by the same plan as the
// report. No weights are read: formats get the errors of normal ones.

#include "WhatIfs.h"

#include "Analysis/Versions.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Planning/Precision/PrecisionPlan.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <thread>

using namespace mlir;
using namespace ridge;

// A smaller gain is within the error of the model.
static constexpr double kLeastGain = 1.05;
static constexpr int64_t kBatchFactor = 8;
// The default limit and weight of quality take no narrower format, so the
// searches for those are saved.
static constexpr int kLeastBits = 6;

namespace {
class Adviser {
public:
  Adviser(Diagnosis &diagnosis, ModuleOp module, const DynamicSizes &sizes)
      : diagnosis(diagnosis), module(module), sizes(sizes) {
    for (FunctionDiagnosis &function : diagnosis.functions) {
      function.advice.emplace();
      byName[function.name] = &function;
    }
  }

  void tryAllCores();
  void tryQuantizing(bool narrowsCompute, tiling::KernelPlanner &planner);
  void tryLargerBatch();

private:
  /// Calls `use` with each function as it is now, and as it would be.
  void replan(unsigned threads, const DynamicSizes &other,
              function_ref<void(FunctionDiagnosis &, double seconds)> use);

  Diagnosis &diagnosis;
  ModuleOp module;
  const DynamicSizes &sizes;
  llvm::StringMap<FunctionDiagnosis *> byName;
  /// Each function's time with narrow weights alone.
  DenseMap<FunctionDiagnosis *, double> quantizedSeconds;
};
} // namespace

/// Adds the advice if `seconds` beats `toBeat` by enough.
static void offer(FunctionDiagnosis &function, double seconds, double toBeat,
                  const Twine &option, const Twine &effect) {
  if (seconds > 0 && seconds * kLeastGain <= toBeat)
    function.advice->push_back(
        {option.str(), effect.str(), function.time.seconds / seconds});
}

void Adviser::replan(unsigned threads, const DynamicSizes &other,
                     function_ref<void(FunctionDiagnosis &, double)> use) {
  // Sizes that the module does not allow are no advice.
  auto changed = llvm::expectedToOptional(
      diagnose(module, diagnosis.target, threads, other));
  if (!changed)
    return;
  for (const FunctionDiagnosis &would : changed->functions)
    if (FunctionDiagnosis *function = byName.lookup(would.name);
        function && would.unknownOps == function->unknownOps)
      use(*function, would.time.seconds);
}

void Adviser::tryAllCores() {
  unsigned cores = diagnosis.target.cores;
  if (diagnosis.threads >= cores)
    return;
  replan(cores, sizes, [&](FunctionDiagnosis &function, double seconds) {
    offer(function, seconds, function.time.seconds, "threads=" + Twine(cores),
          "uses all cores");
  });
}

void Adviser::tryQuantizing(bool narrowsCompute,
                            tiling::KernelPlanner &planner) {
  quantization::PrecisionOptions options;
  options.threads = diagnosis.threads;
  options.sizes = sizes;
  options.policy.narrowCompute = narrowsCompute;
  options.allowsSparse = options.readsWeights = false;
  llvm::erase_if(options.formats, [](const quantization::WeightFormat *format) {
    return format->layout.bits < kLeastBits;
  });
  auto plan =
      quantization::planPrecision(module, diagnosis.target, options, planner);
  if (failed(plan))
    return;
  struct Saving {
    double seconds = 0;
    unsigned ops = 0;
  };
  DenseMap<FunctionDiagnosis *, Saving> savings;
  for (const quantization::Decision &decision : plan->decisions)
    for (auto [index, site] : llvm::enumerate(decision.sites)) {
      auto name = site.function->getAttrOfType<StringAttr>("sym_name");
      FunctionDiagnosis *function = name ? byName.lookup(name) : nullptr;
      if (!function || !decision.choice ||
          site.use.origin == quantization::WeightUse::Argument)
        continue;
      Saving &saving = savings[function];
      saving.seconds +=
          site.executions *
          (decision.candidates[0].times[index].seconds -
           decision.candidates[decision.choice].times[index].seconds);
      ++saving.ops;
    }
  for (auto [function, saving] : savings) {
    double now = function->time.seconds, seconds = now - saving.seconds;
    offer(*function, seconds, quantizedSeconds.lookup_or(function, now),
          narrowsCompute ? "quantize=true narrow-compute=true"
                         : "quantize=true",
          llvm::formatv("rounds the weights{0} of {1} op{2}, which costs some "
                        "accuracy",
                        narrowsCompute ? " and activations" : "", saving.ops,
                        saving.ops == 1 ? "" : "s"));
    quantizedSeconds[function] = std::min(seconds, now);
  }
}

void Adviser::tryLargerBatch() {
  llvm::Regex firstAxis("^arg[0-9]+\\.dim0$");
  DynamicSizes larger = sizes;
  DenseMap<FunctionDiagnosis *, SmallVector<std::string>> entries;
  for (FunctionDiagnosis &function : diagnosis.functions)
    for (const NamedSize &size : function.sizes)
      if (size.value && *size.value < INT32_MAX && firstAxis.match(size.name)) {
        int64_t batch = *size.value * kBatchFactor;
        larger.named[function.name + "." + size.name] = batch;
        entries[&function].push_back(size.name + "=" + std::to_string(batch));
      }
  if (entries.empty())
    return;
  replan(diagnosis.threads, larger,
         [&](FunctionDiagnosis &function, double seconds) {
           if (entries.contains(&function))
             offer(function, seconds / kBatchFactor, function.time.seconds,
                   "dynamic-size=" + llvm::join(entries[&function], ","),
                   "is a batch " + Twine(kBatchFactor) +
                       " times as large; the gain is for each item of it");
         });
}

/// Leaves what the choices of storage made, and no schedule.
static void forgetSchedules(ModuleOp module) {
  module.walk([](Operation *op) {
    op->removeAttr(tiling::kScheduleAttrName);
    op->removeAttr(tiling::kBandAttrName);
  });
}

UsedOptions UsedOptions::read(StringRef pipeline) {
  OpPassManager pm;
  if (failed(parsePassPipeline(pipeline, pm, llvm::nulls())))
    return {};
  // A parsed pipeline prints every option of its passes, in one spelling.
  std::string text;
  llvm::raw_string_ostream os(text);
  pm.printAsTextualPipeline(os);
  return {StringRef(text).contains(" quantize=true"),
          StringRef(text).contains(" narrow-compute=true")};
}

void ridge::addAdvice(Diagnosis &diagnosis, ModuleOp module,
                      const DynamicSizes &sizes,
                      std::optional<UsedOptions> optimizedWith) {
  OwningOpRef<ModuleOp> copy = module.clone();
  for (Operation &op : llvm::make_early_inc_range(*copy->getBody())) {
    op.removeAttr(kVersionsAttrName);
    if (isVersion(&op))
      op.erase();
  }
  if (optimizedWith)
    forgetSchedules(*copy);
  // What is wrong only for an option that was not given is no error of the
  // report. The handler is the context's, which other threads may be using.
  ScopedDiagnosticHandler quiet(
      module.getContext(), [own = std::this_thread::get_id()](Diagnostic &) {
        return success(std::this_thread::get_id() == own);
      });

  UsedOptions used = optimizedWith.value_or(UsedOptions());
  Adviser adviser(diagnosis, *copy, sizes);
  adviser.tryAllCores();
  tiling::PlanOptions kernels;
  kernels.threads = diagnosis.threads;
  kernels.getDynamicSize = makeSizeLookup(sizes);
  tiling::KernelPlanner planner(codegenTarget(*copy, diagnosis.target),
                                kernels);
  if (!used.quantize)
    adviser.tryQuantizing(/*narrowsCompute=*/false, planner);
  if (!used.quantize || !used.narrowCompute)
    adviser.tryQuantizing(/*narrowsCompute=*/true, planner);
  adviser.tryLargerBatch();
  for (FunctionDiagnosis &function : diagnosis.functions)
    llvm::stable_sort(*function.advice, [](const Advice &a, const Advice &b) {
      return a.gain > b.gain;
    });
}
