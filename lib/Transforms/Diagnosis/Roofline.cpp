// The ridge-roofline pass.

#include "Report/Baseline.h"
#include "WhatIfs.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Report/Report.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Transforms/Diagnosis/BeforeAndAfter.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

#include "mlir/Pass/PassRegistry.h"

namespace ridge {
#define GEN_PASS_DEF_ROOFLINEPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

// Each size of a sweep is a whole plan.
static constexpr size_t kMaxSweptSizes = 256;

static llvm::Expected<SmallVector<int64_t>>
parseSweep(ArrayRef<std::string> entries) {
  if (entries.size() > kMaxSweptSizes)
    return llvm::createStringError("sweep has " + Twine(entries.size()) +
                                   " sizes; the limit is " +
                                   Twine(kMaxSweptSizes));
  SmallVector<int64_t> sizes;
  for (StringRef entry : entries)
    if (entry.trim().getAsInteger(10, sizes.emplace_back()) || sizes.back() < 0)
      return llvm::createStringError(
          "sweep entry '" + entry +
          "' is not a whole number that is not negative");
  return sizes;
}

namespace {
struct Roofline : ridge::impl::RooflinePassBase<Roofline> {
  using Base::Base;

  /// Lets ridge-optimize make its choices on a copy of `module`.
  llvm::Expected<Diagnosis> compare(ModuleOp module, const Target &machine,
                                    const DynamicSizes &sizes, bool advises) {
    OwningOpRef<ModuleOp> copy = module.clone();
    auto tracker = BeforeAndAfter::start(*copy, machine, threads, sizes);
    if (!tracker)
      return tracker.takeError();
    PassManager pm(module.getContext());
    std::string message;
    llvm::raw_string_ostream os(message);
    if (failed(parsePassPipeline(getChoosingPipeline(sizes), pm, os)))
      return llvm::createStringError("bad optimize-options '" +
                                     optimizeOptions + "'");
    if (failed(pm.run(*copy)))
      return llvm::createStringError("ridge-optimize failed");
    llvm::Expected<Diagnosis> diagnosis = tracker->finish(*copy);
    if (diagnosis && advises)
      addAdvice(*diagnosis, *copy, sizes,
                UsedOptions::read(getChoosingPipeline(sizes)));
    return diagnosis;
  }

  llvm::Expected<Diagnosis> price(ModuleOp module, const Target &machine,
                                  const DynamicSizes &sizes, bool advises) {
    if (compares())
      return compare(module, machine, sizes, advises);
    llvm::Expected<Diagnosis> diagnosis =
        diagnose(module, machine, threads, sizes);
    if (diagnosis && advises)
      addAdvice(*diagnosis, module, sizes);
    return diagnosis;
  }

  /// The sizes that `sizes` names stay as they are.
  llvm::Error addSweep(Diagnosis &diagnosis, ModuleOp module,
                       DynamicSizes sizes, ArrayRef<int64_t> swept) {
    for (int64_t size : swept) {
      sizes.others = size;
      llvm::Expected<Diagnosis> resized =
          price(module, diagnosis.target, sizes, /*advises=*/false);
      if (!resized)
        return llvm::createStringError(
            "at size " + Twine(size) +
            " of the sweep: " + toString(resized.takeError()));
      llvm::StringMap<SweepPoint> points;
      for (const FunctionDiagnosis &function : resized->functions)
        points[function.name] = {size, function.time.seconds,
                                 function.getMemoryBoundShare(),
                                 function.unknownOps};
      for (FunctionDiagnosis &function : diagnosis.functions)
        if (points.contains(function.name))
          function.sweep.push_back(points[function.name]);
    }
    return llvm::Error::success();
  }

  std::string getChoosingPipeline(const DynamicSizes &sizes) const {
    std::string text =
        "ridge-optimize{apply=false threads=" + std::to_string(threads);
    if (!target.empty())
      text += " target=\"" + target + '"';
    if (std::vector<std::string> entries = sizes.getEntries(); !entries.empty())
      text += " dynamic-size=" + llvm::join(entries, ",");
    return text + (optimizeOptions.empty() ? "" : " ") + optimizeOptions + '}';
  }

  /// A pass that is running must not load dialects.
  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager pm(ModuleOp::getOperationName());
    if (compares() &&
        succeeded(parsePassPipeline("ridge-optimize", pm, llvm::nulls())))
      pm.getDependentDialects(registry);
  }

  bool compares() const { return beforeAfter || !optimizeOptions.empty(); }

  llvm::Error writeReport(ModuleOp module, const Target &machine) {
    llvm::Expected<ReportFormat> view = parseReportFormat(format);
    if (!view)
      return view.takeError();
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return sizes.takeError();
    llvm::Expected<SmallVector<int64_t>> swept = parseSweep(sweep);
    if (!swept)
      return swept.takeError();
    std::optional<report::Baseline> earlier;
    if (!baseline.empty())
      if (llvm::Error error =
              report::Baseline::read(baseline).moveInto(earlier))
        return error;

    bool advises = *view == ReportFormat::Text || *view == ReportFormat::Html;
    llvm::Expected<Diagnosis> diagnosis =
        price(module, machine, *sizes, advises);
    if (!diagnosis)
      return diagnosis.takeError();
    if (llvm::Error error = addSweep(*diagnosis, module, *sizes, *swept))
      return error;
    if (earlier)
      earlier->addTo(*diagnosis);
    auto print = [&](raw_ostream &os) {
      printReport(*diagnosis, *view, top, os);
    };
    if (!output.empty())
      return writeFileAtomically(output, print);
    llvm::buffer_ostream buffered(llvm::errs());
    print(buffered);
    return llvm::Error::success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    remarkOnThreads(module, *machine, threads);
    if (llvm::Error error = writeReport(module, *machine)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
