// The ridge-roofline pass.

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

namespace {
struct Roofline : ridge::impl::RooflinePassBase<Roofline> {
  using Base::Base;

  /// Lets ridge-optimize make its choices on a copy of `module`.
  llvm::Expected<Diagnosis> compare(ModuleOp module, const Target &machine,
                                    const DynamicSizes &sizes) {
    OwningOpRef<ModuleOp> copy = module.clone();
    auto tracker = BeforeAndAfter::start(*copy, machine, threads, sizes);
    if (!tracker)
      return tracker.takeError();
    PassManager pm(module.getContext());
    std::string message;
    llvm::raw_string_ostream os(message);
    if (failed(parsePassPipeline(getChoosingPipeline(), pm, os)))
      return llvm::createStringError("bad optimize-options '" +
                                     optimizeOptions + "'");
    if (failed(pm.run(*copy)))
      return llvm::createStringError("ridge-optimize failed");
    return tracker->finish(*copy);
  }

  std::string getChoosingPipeline() const {
    std::string text =
        "ridge-optimize{apply=false threads=" + std::to_string(threads);
    if (!target.empty())
      text += " target=\"" + target + '"';
    if (!dynamicSize.empty())
      text += " dynamic-size=" + llvm::join(dynamicSize, ",");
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

  llvm::Error report(ModuleOp module, const Target &machine) {
    llvm::Expected<ReportFormat> view = parseReportFormat(format);
    if (!view)
      return view.takeError();
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return sizes.takeError();
    llvm::Expected<Diagnosis> diagnosis =
        compares() ? compare(module, machine, *sizes)
                   : diagnose(module, machine, threads, *sizes);
    if (!diagnosis)
      return diagnosis.takeError();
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
    if (llvm::Error error = report(module, *machine)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
