// The passes ridge-select-tiles and ridge-apply-tiles.

#include "ridge/Transforms/Tiling/Passes.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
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
#include "ridge/Transforms/Tiling/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
struct SelectTiles : ridge::impl::SelectTilesBase<SelectTiles> {
  using SelectTilesBase::SelectTilesBase;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (search != "gradient" && search != "exhaustive") {
      emitError(module.getLoc(), "unknown search '")
          << search << "'; use gradient or exhaustive";
      return signalPassFailure();
    }
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine))
      return signalPassFailure();
    auto sizes = DynamicSizes::parse(dynamicSize);
    if (!sizes) {
      emitError(module.getLoc(), llvm::toString(sizes.takeError()));
      return signalPassFailure();
    }
    PlanOptions options;
    options.getDynamicSize = makeSizeLookup(std::move(*sizes));
    options.strictFp = strictFp;
    options.threads = threads;
    if (search == "exhaustive")
      options.search = SearchKind::Exhaustive;
    if (failed(selectTiles(module, codegenTarget(module, *machine), options)))
      signalPassFailure();
  }
};

struct ApplyTiles : ridge::impl::ApplyTilesBase<ApplyTiles> {
  using ApplyTilesBase::ApplyTilesBase;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> machine = lookupTarget(module, target);
    if (failed(machine) ||
        failed(applyTiles(module, codegenTarget(module, *machine), strictFp)))
      signalPassFailure();
  }
};
} // namespace
