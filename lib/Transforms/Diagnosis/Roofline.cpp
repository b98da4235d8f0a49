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
    if (llvm::Error error = report(module, *machine)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};
} // namespace
