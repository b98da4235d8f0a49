// The pass ridge-clean-up.

#include "ridge/Transforms/CleanUp/Passes.h"

#include "Analysis/Effects.h"
#include "Lowering/Entries.h"
#include "Rewrites.h"

#include "Transforms/Checks/CheckSizes.h"
#include "ridge/Support/Remarks.h"

#include "ridge/CodeGen/Builder/DeadOps.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/DialectConversion.h"

namespace ridge {
#define GEN_PASS_DEF_CLEANUP
#include "ridge/Transforms/CleanUp/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

template <typename Op>
static SmallVector<Op> collect(Operation *function) {
  SmallVector<Op> ops;
  function->walk([&](Op op) { ops.push_back(op); });
  return ops;
}

/// Kernels have complex sums and products, so other functions in linalg bodies
/// are written in real parts. Upstream's forms of those left out are inexact.
static void expandComplexFunctions(Operation *function) {
  SmallVector<Operation *> ops;
  function->walk([&](Operation *op) {
    if (isa<complex::AbsOp, complex::AngleOp, complex::DivOp, complex::EqualOp,
            complex::ExpOp, complex::LogOp, complex::NotEqualOp,
            complex::SqrtOp>(op) &&
        isa<linalg::GenericOp, linalg::MapOp>(op->getParentOp()) &&
        cast<ComplexType>(op->getOperand(0).getType()).getElementType().isF32())
      ops.push_back(op);
  });
  if (ops.empty())
    return;
  RewritePatternSet patterns(function->getContext());
  populateComplexToStandardConversionPatterns(patterns);
  ConversionTarget target(*function->getContext());
  target.addLegalDialect<arith::ArithDialect, math::MathDialect>();
  target.addLegalOp<complex::CreateOp, complex::ReOp, complex::ImOp>();
  // An op that is not converted stays as it is.
  (void)applyPartialConversion(ops, target, std::move(patterns));
}

void ridge::cleanUp(FunctionOpInterface function, bool strictFp) {
  for (Block &block : function.getFunctionBody())
    simplifySizes(block);
  // Its four steps can be tiled and fused, as frontends' softmaxes are.
  function.walk([](linalg::SoftmaxOp softmax) {
    IRRewriter rewriter(softmax);
    if (softmax.hasPureTensorSemantics())
      if (auto steps = softmax.decomposeOperation(rewriter); succeeded(steps))
        rewriter.replaceOp(softmax, *steps);
  });
  for (auto op : collect<linalg::GenericOp>(function))
    if (op.hasPureTensorSemantics())
      splitDividedLoops(simplifyLookups(op));
  // These two follow every use of attention's scores.
  eraseDeadOps(function);
  if (!strictFp && Effects(function).areTensorsImmutable()) {
    llvm::for_each(collect<linalg::LinalgOp>(function), skipUnfilledKeys);
    eraseDeadOps(function);
  }
  llvm::for_each(collect<linalg::BatchMatmulOp>(function), splitBatchLoop);
  expandComplexFunctions(function);
  // These read a tensor later than the program does.
  if (Effects(function).areTensorsImmutable()) {
    if (!strictFp)
      llvm::for_each(collect<linalg::LinalgOp>(function), skipInsertedZeros);
    llvm::for_each(collect<tensor::InsertSliceOp>(function), padInstead);
  }
  // A dead user would make weights look shared.
  eraseDeadOps(function);
  if (!strictFp) {
    for (auto op : collect<linalg::LinalgOp>(function))
      (void)foldScales(op);
    if (Effects(function).areTensorsImmutable()) {
      llvm::for_each(collect<linalg::LinalgOp>(function), skipPaddedTaps);
      eraseDeadOps(function);
      llvm::for_each(collect<linalg::LinalgOp>(function), removeZeroChannels);
    }
    eraseDeadOps(function);
  }
  if (!Effects(function).areTensorsImmutable())
    return remarkDeclined(function, "ridge-clean-up", "NotMerged",
                          "equal ops are not merged: the memory of a tensor "
                          "may be written or freed while the function runs");
  IRRewriter rewriter(function.getContext());
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
}

namespace {
struct CleanUp : ridge::impl::CleanUpBase<CleanUp> {
  using CleanUpBase::CleanUpBase;

  void runOnOperation() override {
    recordUpdatedArguments(getOperation());
    insertSizeChecks(getOperation());
    getOperation().walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
      if (!function->hasAttr(kKernelAttrName))
        cleanUp(function, strictFp);
      return WalkResult::skip();
    });
  }
};
} // namespace
