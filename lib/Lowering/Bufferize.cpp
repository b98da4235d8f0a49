// Runs upstream's one-shot bufferization in time near linear in the module.

#include "Outlining.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace ridge {
#define GEN_PASS_DEF_BUFFERIZE
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace mlir::bufferization;
using namespace ridge;

// Upstream quickly finds the types of a loop around fewer loops and branches.
static constexpr unsigned kManyInnerRegions = 4;

static bool isLoopOverTensors(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp>(op) &&
         llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
}

static bool hasManyInnerRegions(Operation *loop) {
  unsigned count = 0;
  WalkResult walk = loop->walk<WalkOrder::PreOrder>([&](Operation *op) {
    count += op != loop && isa<RegionBranchOpInterface>(op) &&
             llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
    return count < kManyInnerRegions ? WalkResult::advance()
                                     : WalkResult::interrupt();
  });
  return walk.wasInterrupted();
}

/// The tensor at the start of the chain of updates that leads to `tensor`.
static Value skipUpdates(Value tensor) {
  while (true) {
    Value earlier;
    if (auto result = dyn_cast<OpResult>(tensor))
      earlier = getUpdatedTensor(result);
    else if (auto loop =
                 dyn_cast<scf::ForOp>(tensor.getParentBlock()->getParentOp()))
      earlier = loop.getTiedLoopInit(cast<BlockArgument>(tensor))->get();
    if (!earlier)
      return tensor;
    tensor = earlier;
  }
}

/// Upstream derives the buffer type of a carried tensor from what the loop
/// yields, through every inner loop and branch, which doubles the time with
/// each of them. This states the type, by a pair of casts that later fold away.
static void stateYieldedTypes(LoopLikeOpInterface loop,
                              const BufferizationOptions &options,
                              const BufferizationState &state) {
  for (auto [init, yielded] :
       llvm::zip(loop.getInits(), *loop.getYieldedValuesMutable())) {
    auto tensor = dyn_cast<RankedTensorType>(init.getType());
    if (!tensor)
      continue;
    FailureOr<BufferLikeType> initial =
        getBufferType(skipUpdates(init), options, state);
    if (failed(initial))
      continue;
    auto type = cast<MemRefType>(*initial);
    if (!type.getLayout().isIdentity())
      type = cast<MemRefType>(
          getMemRefTypeWithFullyDynamicLayout(tensor, type.getMemorySpace()));
    ImplicitLocOpBuilder b(loop.getLoc(), yielded.getOwner());
    yielded.set(ToTensorOp::create(b, tensor,
                                   ToBufferOp::create(b, type, yielded.get()),
                                   /*restrict=*/true, /*writable=*/true));
  }
}

namespace {
/// An alloc whose sizes turn out constant is replaced by a cast of a new one,
/// which must still be the program's to free.
struct KeepManualMarks : RewriterBase::Listener {
  using Listener::notifyOperationReplaced;

  void notifyOperationReplaced(Operation *op, ValueRange values) override {
    StringRef name = BufferizationDialect::kManualDeallocation;
    if (!isa<memref::AllocOp>(op) || !op->hasAttr(name))
      return;
    if (auto cast = values.front().getDefiningOp<memref::CastOp>())
      if (auto alloc = cast.getSource().getDefiningOp<memref::AllocOp>())
        alloc->setAttr(name, op->getAttr(name));
  }
};
} // namespace

static void canonicalize(ModuleOp module) {
  MLIRContext *context = module.getContext();
  RewritePatternSet patterns(context);
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(patterns);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(patterns, context);
  // The sparsifier leaves these.
  memref::populateExpandReallocPatterns(patterns, /*emitDeallocs=*/false);
  KeepManualMarks listener;
  // The IR is valid whether or not this converges.
  (void)applyPatternsGreedily(
      module, std::move(patterns),
      GreedyRewriteConfig()
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal)
          .setListener(&listener));
}

namespace {
struct Bufferize : ridge::impl::BufferizeBase<Bufferize> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    OneShotBufferizationOptions options;
    options.bufferizeFunctionBoundaries = true;
    options.setFunctionBoundaryTypeConversion(
        LayoutMapOption::IdentityLayoutMap);
    options.allowReturnAllocsFromLoops = true;
    {
      TemporaryOutlining outlining(module);
      if (failed(insertTensorCopies(module, options, BufferizationState())))
        return signalPassFailure();
    }
    BufferizationState state;
    module.walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
      if (isLoopOverTensors(loop) && hasManyInnerRegions(loop))
        stateYieldedTypes(loop, options, state);
    });
    if (failed(bufferizeModuleOp(module, options, state)))
      return signalPassFailure();
    canonicalize(module);
  }
};
} // namespace
