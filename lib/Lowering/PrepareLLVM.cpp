// Puts kernels on threads and expands the ops that LLVM lowers badly.

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

namespace ridge {
#define GEN_PASS_DEF_PREPARELLVM
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

/// Gives each iteration a thread. Upstream's conversion would also take the
/// user's parallel loops, and has one thread count for the whole module.
static void convertToOpenMP(scf::ForallOp forall) {
  IRRewriter b(forall);
  Location loc = forall.getLoc();
  SmallVector<Value> begins = forall.getLowerBound(b);
  SmallVector<Value> ends = forall.getUpperBound(b);
  SmallVector<Value> steps = forall.getStep(b);
  Value threads = arith::IndexCastOp::create(b, loc, b.getI32Type(), ends[0]);

  auto parallel = omp::ParallelOp::create(b, loc);
  parallel.getNumThreadsMutable().assign(threads);
  b.createBlock(&parallel.getRegion());
  auto shared = omp::WsloopOp::create(b, loc);
  // The end of the parallel region is a barrier already.
  shared.setNowait(true);
  omp::TerminatorOp::create(b, loc);
  b.createBlock(&shared.getRegion());
  omp::LoopNestOperands bounds;
  bounds.loopLowerBounds = begins;
  bounds.loopUpperBounds = ends;
  bounds.loopSteps = steps;
  auto loop = omp::LoopNestOp::create(b, loc, bounds);

  b.eraseOp(forall.getTerminator());
  loop.getRegion().takeBody(forall.getRegion());
  b.setInsertionPointToEnd(&loop.getRegion().front());
  omp::YieldOp::create(b, loc, ValueRange());
  b.eraseOp(forall);
}

static void forbidUnrolling(scf::ForOp loop) {
  MLIRContext *context = loop.getContext();
  auto never = LLVM::LoopUnrollAttr::get(context, BoolAttr::get(context, true),
                                         {}, {}, {}, {}, {}, {});
  loop->setAttr("loop_annotation", LLVM::LoopAnnotationAttr::get(
                                       context, {}, {}, {}, never, {}, {}, {},
                                       {}, {}, {}, {}, {}, {}, {}, {}));
}

static void prepareKernel(func::FuncOp kernel) {
  MLIRContext *context = kernel.getContext();
  kernel->setAttr("llvm.linkage",
                  LLVM::LinkageAttr::get(context, LLVM::Linkage::Internal));
  // Inlining would undo the sharing of equal kernels.
  kernel->setAttr("passthrough",
                  Builder(context).getStrArrayAttr({"noinline"}));
  // Kernels are unrolled already; more of it only adds spills and compile time.
  kernel.walk(forbidUnrolling);
  kernel.walk([](scf::ForallOp forall) {
    if (forall.getRank() == 1)
      convertToOpenMP(forall);
  });
}

/// A strided memref.copy would call a runtime routine that copies bytewise.
static void expandStridedCopy(memref::CopyOp copy) {
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  auto target = dyn_cast<MemRefType>(copy.getTarget().getType());
  auto isContiguous = [](MemRefType type) {
    return type.getLayout().isIdentity() ||
           memref::isStaticShapeAndContiguousRowMajor(type);
  };
  if (!source || !target || (isContiguous(source) && isContiguous(target)))
    return;
  IRRewriter rewriter(copy);
  rewriter.replaceOpWithNewOp<linalg::CopyOp>(copy, copy.getSource(),
                                              copy.getTarget());
}

/// Upstream's lowering crashes on a group with several dynamic sizes.
static LogicalResult expandToStrides(memref::ExpandShapeOp expand,
                                     PatternRewriter &b) {
  MemRefType type = expand.getResultType();
  if (type.getNumDynamicDims() == expand.getSrcType().getNumDynamicDims())
    return failure();
  Location loc = expand.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(b, loc, expand.getSrc());
  auto [staticStrides, offset] = type.getStridesAndOffset();
  auto known = [&](int64_t number, Value atRunTime) {
    return ShapedType::isDynamic(number) ? OpFoldResult(atRunTime)
                                         : b.getIndexAttr(number);
  };
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape(),
                            strides(sizes.size());
  for (auto [group, innermost] :
       llvm::zip(expand.getReassociationIndices(), source.getStrides())) {
    Value stride = innermost;
    for (int64_t axis : llvm::reverse(group)) {
      strides[axis] = known(staticStrides[axis], stride);
      stride = arith::MulIOp::create(
          b, loc, stride, getValueOrCreateConstantIndexOp(b, loc, sizes[axis]));
    }
  }
  b.replaceOpWithNewOp<memref::ReinterpretCastOp>(
      expand, type, source.getBaseBuffer(), known(offset, source.getOffset()),
      sizes, strides);
  return success();
}

namespace {
struct PrepareLLVM : ridge::impl::PrepareLLVMBase<PrepareLLVM> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    for (auto function : module.getOps<func::FuncOp>())
      if (function->hasAttr(kKernelAttrName))
        prepareKernel(function);
    module.walk(expandStridedCopy);
    // LLVM would unroll a nest of short loops whole, and take minutes over it.
    module.walk([](scf::ForOp loop) {
      if (auto outer = loop->getParentOfType<scf::ForOp>();
          outer && !outer->hasAttr("loop_annotation"))
        forbidUnrolling(outer);
    });

    RewritePatternSet patterns(&getContext());
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    memref::populateExpandOpsPatterns(patterns);
    patterns.add(expandToStrides);
    walkAndApplyPatterns(module, std::move(patterns));
  }
};
} // namespace
