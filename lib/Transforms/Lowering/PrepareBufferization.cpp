// Sets up the calling convention and expands ops that cannot be bufferized.

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Transforms/Lowering/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace ridge {
#define GEN_PASS_DEF_PREPAREBUFFERIZATION
#include "ridge/Transforms/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

static void setCallingConvention(FunctionOpInterface function) {
  if (function.isExternal() || !function.isPublic())
    return;
  Builder b(function.getContext());
  function->setAttr("llvm.emit_c_interface", b.getUnitAttr());
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<TensorType>(type))
      function.setArgAttr(position, BufferizationDialect::kWritableAttrName,
                          b.getBoolAttr(false));
}

/// A function that frees buffers itself keeps managing those that it allocates.
static void keepManualDeallocation(FunctionOpInterface function) {
  function.walk([](memref::DeallocOp dealloc) {
    Attribute unit = UnitAttr::get(dealloc.getContext());
    dealloc->setAttr(BufferizationDialect::kManualDeallocation, unit);
    Value buffer = dealloc.getMemref();
    while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
      buffer = view.getViewSource();
    if (auto alloc = buffer.getDefiningOp<memref::AllocOp>())
      alloc->setAttr(BufferizationDialect::kManualDeallocation, unit);
  });
}

static void inlineImmutableGlobals(ModuleOp module, IRRewriter &rewriter) {
  module.walk([&](Operation *op) {
    if (!isa<ml_program::GlobalLoadConstOp, ml_program::GlobalLoadOp>(op))
      return;
    if (auto view = ConstantView::get(op->getResult(0))) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<arith::ConstantOp>(
          op, cast<TypedAttr>(view->storage));
    }
  });
  for (auto global :
       llvm::make_early_inc_range(module.getOps<ml_program::GlobalOp>()))
    if (global.isPrivate() && global.symbolKnownUseEmpty(module))
      global.erase();
}

static void expandAggregate(Operation *op, IRRewriter &rewriter) {
  rewriter.setInsertionPoint(op);
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
    if (!softmax.hasPureTensorSemantics())
      return;
    auto results = softmax.decomposeOperation(rewriter);
    if (succeeded(results))
      rewriter.replaceOp(op, *results);
  } else if (auto pack = dyn_cast<linalg::PackOp>(op)) {
    (void)linalg::lowerPack(rewriter, pack);
  } else if (auto unpack = dyn_cast<linalg::UnPackOp>(op)) {
    (void)linalg::lowerUnPack(rewriter, unpack);
  }
}

namespace {
struct PrepareBufferization
    : ridge::impl::PrepareBufferizationBase<PrepareBufferization> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    IRRewriter rewriter(&getContext());
    inlineImmutableGlobals(module, rewriter);
    for (auto function : module.getOps<FunctionOpInterface>()) {
      setCallingConvention(function);
      keepManualDeallocation(function);
    }
    module.walk([&](Operation *op) { expandAggregate(op, rewriter); });
  }
};
} // namespace
