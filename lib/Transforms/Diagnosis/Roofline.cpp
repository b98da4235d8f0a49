// The ridge-roofline pass.

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Report/Report.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Transforms/Diagnosis/Passes.h"

namespace ridge {
#define GEN_PASS_DEF_ROOFLINEPASS
#include "ridge/Transforms/Diagnosis/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
struct Roofline : ridge::impl::RooflinePassBase<Roofline> {
  using Base::Base;

  llvm::Error report(ModuleOp module, const Target &machine) {
    llvm::Expected<ReportFormat> view = parseReportFormat(format);
    if (!view)
      return view.takeError();
    llvm::Expected<DynamicSizes> sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes)
      return sizes.takeError();
    llvm::Expected<Diagnosis> diagnosis =
        diagnose(module, machine, threads, *sizes);
    if (!diagnosis)
      return diagnosis.takeError();
    std::string text;
    llvm::raw_string_ostream buffer(text);
    printReport(*diagnosis, *view, top, buffer);
    if (!output.empty())
      return writeFileAtomically(output, [&](raw_ostream &os) { os << text; });
    llvm::errs() << text;
    return llvm::Error::success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    if (llvm::Error error = report(module, *machine)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
