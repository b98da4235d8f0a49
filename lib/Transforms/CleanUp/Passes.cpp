// The pass ridge-clean-up.

#include "ridge/Transforms/CleanUp/Passes.h"

#include "Analysis/Effects.h"
#include "Lowering/Entries.h"

#include "Transforms/Checks/CheckSizes.h"
#include "ridge/Support/Remarks.h"

#include "ridge/CodeGen/Builder/DeadOps.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Transforms/CleanUp/CleanUp.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"

namespace ridge {
#define GEN_PASS_DEF_CLEANUP
#include "ridge/Transforms/CleanUp/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
struct CleanUp : ridge::impl::CleanUpBase<CleanUp> {
  using CleanUpBase::CleanUpBase;

  void cleanUp(FunctionOpInterface function) {
    for (Block &block : function.getFunctionBody())
      simplifySizes(block);
    // Its four steps can be tiled and fused, as frontends' softmaxes are.
    function.walk([](linalg::SoftmaxOp softmax) {
      IRRewriter rewriter(softmax);
      if (softmax.hasPureTensorSemantics())
        if (auto steps = softmax.decomposeOperation(rewriter); succeeded(steps))
          rewriter.replaceOp(softmax, *steps);
    });
    // A dead user would make weights look shared.
    eraseDeadOps(function);
    if (!strictFp) {
      SmallVector<linalg::LinalgOp> ops;
      function.walk([&](linalg::LinalgOp op) { ops.push_back(op); });
      for (linalg::LinalgOp op : ops)
        (void)foldScales(op);
      eraseDeadOps(function);
    }
    if (!Effects(function).areTensorsImmutable())
      return remarkDeclined(function, "ridge-clean-up", "NotMerged",
                            "equal ops are not merged: the memory of a tensor "
                            "may be written or freed while the function runs");
    IRRewriter rewriter(&getContext());
    DominanceInfo dominance;
    eliminateCommonSubExpressions(rewriter, dominance, function);
  }

  void runOnOperation() override {
    recordUpdatedArguments(getOperation());
    insertSizeChecks(getOperation());
    getOperation().walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
      if (!function->hasAttr(kKernelAttrName))
        cleanUp(function);
      return WalkResult::skip();
    });
  }
};
} // namespace
