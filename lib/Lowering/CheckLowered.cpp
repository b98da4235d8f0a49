// Reports the first op that the lowering left behind.

#include "ridge/Lowering/Passes.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge {
#define GEN_PASS_DEF_CHECKLOWERED
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

namespace {
struct CheckLowered : ridge::impl::CheckLoweredBase<CheckLowered> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      StringRef dialect = op->getName().getDialectNamespace();
      // Transform scripts and the like may ride along beside the code.
      if (!op->getParentOfType<FunctionOpInterface>() &&
          !llvm::is_contained({"builtin", "func", "llvm"}, dialect))
        return WalkResult::skip();
      if (isa<ModuleOp>(op) || dialect == "llvm" || dialect == "omp")
        return WalkResult::advance();
      InFlightDiagnostic error =
          emitError(op->getLoc(), "ridge-lower-to-llvm cannot lower '")
          << op->getName() << "'";
      if (op->getParentOfType<ModuleOp>() != getOperation())
        error << "; run the pipeline on the nested module";
      signalPassFailure();
      return WalkResult::interrupt();
    });
  }
};
} // namespace
