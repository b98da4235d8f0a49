// Sets up the calling convention and expands ops that cannot be bufferized.

#include "Globals.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Transforms/Kernel/Constants.h"
#include "ridge/Transforms/Kernel/KernelBuilder.h"
#include "ridge/Transforms/Lowering/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/DialectConversion.h"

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

/// Whether the module frees buffers itself, or passes them around in ways that
/// automatic deallocation would change by copying.
static bool managesItsBuffers(ModuleOp module) {
  return module
      .walk([](Operation *op) {
        auto function = dyn_cast<FunctionOpInterface>(op);
        bool manages =
            function
                ? !function.isPublic() &&
                      llvm::any_of(function.getResultTypes(),
                                   llvm::IsaPred<BaseMemRefType>)
                : isa<memref::DeallocOp, memref::ReallocOp>(op) &&
                      !op->hasAttr(BufferizationDialect::kManualDeallocation);
        return manages ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Leaves the buffers that `function` has now as they are written.
static void keepManualDeallocation(FunctionOpInterface function) {
  MLIRContext *context = function.getContext();
  RewritePatternSet patterns(context);
  memref::populateExpandReallocPatterns(patterns, /*emitDeallocs=*/true);
  ConversionTarget target(*context);
  target.addIllegalOp<memref::ReallocOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  (void)applyPartialConversion(function, target, std::move(patterns));
  auto isTensor = llvm::IsaPred<TensorType>;
  bool usesTensors = llvm::any_of(function.getArgumentTypes(), isTensor);
  function.walk([&](Operation *op) {
    usesTensors |= llvm::any_of(op->getResultTypes(), isTensor);
    if (isa<memref::AllocOp, memref::DeallocOp>(op))
      op->setAttr(BufferizationDialect::kManualDeallocation,
                  UnitAttr::get(context));
  });
  if (!usesTensors)
    function->setAttr(kManualMemoryAttrName, UnitAttr::get(context));
}

/// Upstream's lowering of a global of rank 0 crashes on a resource.
static LogicalResult inlineScalarResource(arith::ConstantOp constant) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(constant.getValue());
  if (!resource || resource.getType().getRank() != 0)
    return success();
  if (!hasData(resource))
    return emitError(constant.getLoc(),
                     "cannot lower a scalar whose value is elided");
  constant.setValueAttr(
      createElements(cast<RankedTensorType>(resource.getType()), "",
                     [&](MutableArrayRef<char> bytes) {
                       llvm::copy(resource.getData(), bytes.begin());
                     }));
  return success();
}

/// Bufferization compares each use of a tensor with all its other uses, which
/// is quadratic for a mask that every layer reads. The copies share one global.
static void giveEachUseItsConstant(arith::ConstantOp constant) {
  if (!isa<TensorType>(constant.getType()))
    return;
  OpBuilder b(constant);
  while (!constant->use_empty() && !constant->hasOneUse())
    constant->use_begin()->set(b.clone(*constant)->getResult(0));
}

static void expandSoftmax(linalg::SoftmaxOp softmax, IRRewriter &rewriter) {
  // The decomposition works on tensors only.
  if (softmax.hasPureBufferSemantics()) {
    Location loc = softmax.getLoc();
    Value buffer = softmax.getOutput();
    Type type =
        memref::getTensorTypeFromMemRefType(softmax.getInput().getType());
    Value input = bufferization::ToTensorOp::create(
        rewriter, loc, type, softmax.getInput(), /*restrict=*/true);
    auto onTensors = linalg::SoftmaxOp::create(rewriter, loc, type, input,
                                               input, softmax.getDimension());
    bufferization::MaterializeInDestinationOp::create(
        rewriter, loc, onTensors->getResult(0), buffer)
        .setWritable(true);
    rewriter.eraseOp(std::exchange(softmax, onTensors));
    rewriter.setInsertionPoint(softmax);
  }
  auto results = softmax.decomposeOperation(rewriter);
  if (succeeded(results))
    rewriter.replaceOp(softmax, *results);
}

/// Upstream would insert the source, out of bounds if nothing comes after it.
static void expandEmptyPad(tensor::PadOp pad, IRRewriter &rewriter) {
  if (!llvm::is_contained(pad.getSourceType().getShape(), 0) ||
      !pad.getType().hasStaticShape())
    return;
  auto generate = tensor::GenerateOp::create(rewriter, pad.getLoc(),
                                             pad.getType(), ValueRange());
  generate.getBody().takeBody(pad.getRegion());
  rewriter.replaceOp(pad, generate);
}

static void expandAggregate(Operation *op, IRRewriter &rewriter) {
  rewriter.setInsertionPoint(op);
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) {
    expandSoftmax(softmax, rewriter);
  } else if (auto filter = dyn_cast<linalg::WinogradFilterTransformOp>(op)) {
    (void)linalg::decomposeWinogradFilterTransformOp(rewriter, filter);
  } else if (auto input = dyn_cast<linalg::WinogradInputTransformOp>(op)) {
    (void)linalg::decomposeWinogradInputTransformOp(rewriter, input);
  } else if (auto output = dyn_cast<linalg::WinogradOutputTransformOp>(op)) {
    (void)linalg::decomposeWinogradOutputTransformOp(rewriter, output);
  } else if (auto pad = dyn_cast<tensor::PadOp>(op)) {
    expandEmptyPad(pad, rewriter);
  } else if (isa<ub::PoisonOp>(op)) {
    // Lifting branches to loops leaves these where a value is never used.
    auto type = dyn_cast<RankedTensorType>(op->getResult(0).getType());
    if (!type)
      return;
    SmallVector<Value> sizes(
        type.getNumDynamicDims(),
        arith::ConstantIndexOp::create(rewriter, op->getLoc(), 0));
    rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, type, sizes);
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
    lowerGlobals(module);
    module.walk([&](Operation *op) { expandAggregate(op, rewriter); });
    bool isManual = managesItsBuffers(module);
    for (auto function : module.getOps<FunctionOpInterface>()) {
      setCallingConvention(function);
      if (isManual && !function->hasAttr(kKernelAttrName))
        keepManualDeallocation(function);
    }
    module.walk([&](arith::ConstantOp constant) {
      if (failed(inlineScalarResource(constant)))
        signalPassFailure();
      giveEachUseItsConstant(constant);
    });
  }
};
} // namespace
