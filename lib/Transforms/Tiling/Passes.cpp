// The passes that select, apply and export tiles.

#include "ridge/Transforms/Tiling/Passes.h"

#include "../../Analysis/PlannedTarget.h"
#include "../Lowering/CheckSizes.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Support/AtomicFile.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace ridge {
#define GEN_PASS_DEF_SELECTTILES
#define GEN_PASS_DEF_APPLYTILES
#define GEN_PASS_DEF_EXPORTTILES
#include "ridge/Transforms/Tiling/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Fails, with an error, on a bad option.
static FailureOr<PlanOptions> getPlanOptions(ModuleOp module, StringRef search,
                                             ArrayRef<std::string> dynamicSize,
                                             bool strictFp, unsigned threads) {
  if (search != "gradient" && search != "exhaustive")
    return emitError(module.getLoc(), "unknown search '")
           << search << "'; use gradient or exhaustive";
  auto sizes = DynamicSizes::parse(dynamicSize);
  if (!sizes)
    return emitError(module.getLoc(), llvm::toString(sizes.takeError()));
  PlanOptions options;
  options.getDynamicSize = makeSizeLookup(std::move(*sizes));
  options.strictFp = strictFp;
  options.threads = threads;
  if (search == "exhaustive")
    options.search = SearchKind::Exhaustive;
  return options;
}

namespace {
struct SelectTiles : ridge::impl::SelectTilesBase<SelectTiles> {
  using SelectTilesBase::SelectTilesBase;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto options =
        getPlanOptions(module, search, dynamicSize, strictFp, threads);
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(options) || failed(machine) ||
        failed(selectTiles(module, codegenTarget(module, *machine), *options,
                           review)))
      return signalPassFailure();
    recordPlannedTarget(module, target, *machine);
  }

  TileReview review;
};

struct ExportTiles : ridge::impl::ExportTilesBase<ExportTiles> {
  using ExportTilesBase::ExportTilesBase;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto options =
        getPlanOptions(module, search, dynamicSize, strictFp, threads);
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(options) || failed(machine))
      return signalPassFailure();
    auto plans = planModule(module, codegenTarget(module, *machine), *options);
    if (failed(plans))
      return signalPassFailure();
    if (llvm::Error error = writeFileAtomically(output, [&](raw_ostream &os) {
          printTransformScript(*plans, os);
        })) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    markAllAnalysesPreserved();
  }
};

struct ApplyTiles : ridge::impl::ApplyTilesBase<ApplyTiles> {
  using ApplyTilesBase::ApplyTilesBase;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    insertSizeChecks(module);
    if (failed(machine) ||
        failed(applyTiles(module, codegenTarget(module, *machine), strictFp)))
      return signalPassFailure();
    recordPlannedTarget(module, target, *machine);
  }
};
} // namespace

std::unique_ptr<Pass> ridge::createSelectTiles(SelectTilesOptions options,
                                               TileReview review) {
  auto pass = std::make_unique<SelectTiles>(std::move(options));
  pass->review = std::move(review);
  return pass;
}
