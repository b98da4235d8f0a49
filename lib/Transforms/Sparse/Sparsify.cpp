// The ridge-sparsify pass: upstream's sparsifier, with choices made per op.
//
// Upstream's pipeline vectorizes and parallelizes all ops or none. This runs
// the same passes, but moves an op's `ridge.sparse` into its location, which
// they hand on to the loops that they generate. So for
//
//   linalg.generic {ridge.sparse = {kernel = "vector", lanes = 8, threads = 2}}
//
// just that op's innermost loop gets vectors of 8, and its outermost loop moves
// into a kernel that two threads share. The functions in between work around
// upstream's faults, and each says which.

#include "ConvertOperands.h"
#include "StorageChecks.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Transforms/Sparse/Encodings.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotModuleBufferize.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Transforms.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/Transforms/Passes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/RegionUtils.h"

namespace ridge {
#define GEN_PASS_DEF_SPARSIFY
#include "ridge/Transforms/Sparse/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

static void setKernel(Operation *op, Attribute kernel) {
  op->setLoc(FusedLoc::get(op->getContext(), {op->getLoc()}, kernel));
}

static SparseKernel getKernel(Operation *op) {
  auto loc = dyn_cast<FusedLocWith<DictionaryAttr>>(op->getLoc());
  if (!loc)
    return {};
  return llvm::expectedToOptional(parseKernelAttr(loc.getMetadata()))
      .value_or(SparseKernel());
}

/// Withdraws the threads of an op whose outer loop, as upstream has ordered it,
/// could write one place from two threads.
static void checkThreads(linalg::GenericOp op) {
  SparseKernel kernel = getKernel(op);
  if (kernel.threads == 1)
    return;
  // A loop of one step is folded away, which would expose the next one.
  bool isSafe =
      op.getNumLoops() > 0 && op.getStaticLoopRanges()[0] > 1 &&
      op.getIteratorTypesArray()[0] == utils::IteratorType::parallel &&
      llvm::none_of(op->getResultTypes(), isEncoded);
  for (Type type : op->getOperandTypes())
    if (auto encoding = sparse_tensor::getSparseTensorEncoding(type))
      isSafe &= encoding.isUniqueLvl(0);
  if (isSafe)
    return;
  kernel.threads = 1;
  setKernel(op, getKernelAttr(op.getContext(), kernel));
}

/// Upstream's vectorizer takes neighbouring indices for neighbouring addresses,
/// which is wrong in a slice with steps. Only bufferization shows that.
static bool hasOnlyUnitStrides(scf::ForOp loop) {
  for (Operation &op : *loop.getBody())
    for (Value operand : op.getOperands()) {
      while (auto cast = operand.getDefiningOp<memref::CastOp>())
        operand = cast.getSource();
      auto type = dyn_cast<MemRefType>(operand.getType());
      if (type && !type.isLastDimUnitStride())
        return false;
    }
  return true;
}

static void vectorizeLoops(ModuleOp module) {
  std::map<unsigned, SmallVector<Operation *>> loopsByLanes;
  module.walk([&](scf::ForOp loop) {
    SparseKernel kernel = getKernel(loop);
    if (kernel.kind == KernelKind::Vector && kernel.lanes > 1 &&
        hasOnlyUnitStrides(loop))
      loopsByLanes[kernel.lanes].push_back(loop);
  });
  for (auto &[lanes, loops] : loopsByLanes) {
    RewritePatternSet patterns(module.getContext());
    populateSparseVectorizationPatterns(patterns, lanes,
                                        /*enableVLAVectorization=*/false,
                                        /*enableSIMDIndex32=*/false);
    (void)applyOpPatternsGreedily(loops, std::move(patterns),
                                  GreedyRewriteConfig().setStrictness(
                                      GreedyRewriteStrictness::ExistingOps));
  }
}

/// Moves `loop` into a kernel in which each thread runs a part of it.
static void splitOverThreads(scf::ForOp loop, int64_t threads,
                             KernelLibrary &library) {
  llvm::SetVector<Value> used(loop->operand_begin(), loop->operand_end());
  getUsedValuesDefinedAbove(loop.getRegion(), used);
  auto isConstant = [](Value value) {
    return matchPattern(value, m_Constant());
  };
  SmallVector<Value> arguments =
      llvm::filter_to_vector(used, std::not_fn(isConstant));
  KernelBuilder k(loop.getLoc(), "ridge_sparse_loops",
                  ValueRange(arguments).getTypes());
  IRMapping mapping;
  for (Value value : llvm::make_filter_range(used, isConstant))
    k.clone(*value.getDefiningOp(), mapping);
  for (auto [position, value] : llvm::enumerate(arguments))
    mapping.map(value, k.argument(position));

  Index begin = mapping.lookup(loop.getLowerBound());
  Index end = mapping.lookup(loop.getUpperBound());
  Index step = mapping.lookup(loop.getStep());
  Index part = k.mul(k.ceilDiv(k.sub(end, begin), k.mul(step, threads)), step);
  k.parallel(threads, [&](Index thread) {
    Value first = k.value(k.add(begin, k.mul(thread, part)));
    Value last = k.value(k.min(k.add(first, part), end));
    auto own = cast<scf::ForOp>(k.clone(*loop, mapping));
    own.setLowerBound(first);
    own.setUpperBound(last);
  });
  OpBuilder b(loop);
  func::CallOp::create(b, loop.getLoc(), k.finish(library), arguments);
  loop.erase();
}

static void splitOuterLoops(ModuleOp module) {
  KernelLibrary library(module);
  SmallVector<scf::ForOp> loops;
  module.walk<WalkOrder::PreOrder>([&](LoopLikeOpInterface loop) {
    if (getKernel(loop).threads == 1)
      return WalkResult::advance();
    if (auto counted = dyn_cast<scf::ForOp>(*loop);
        counted && !loop->getNumResults())
      loops.push_back(counted);
    return WalkResult::skip();
  });
  for (scf::ForOp loop : loops)
    splitOverThreads(loop, getKernel(loop).threads, library);
}

/// Upstream's insertion takes a stored position or coordinate to be signed, so
/// in the upper half of a narrow type's range it would read out of bounds.
static void widenAsUnsigned(func::FuncOp helper) {
  helper.walk([](arith::IndexCastOp cast) {
    if (cast.getType().isIndex() &&
        cast.getIn().getDefiningOp<memref::LoadOp>())
      IRRewriter(cast).replaceOpWithNewOp<arith::IndexCastUIOp>(
          cast, cast.getType(), cast.getIn());
  });
}

/// Upstream inserts each entry by a call that returns the tensor's arrays. Once
/// buffers are freed automatically, every such return would copy them whole.
static void inlineInsertions(ModuleOp module) {
  SymbolTable symbols(module);
  llvm::SetVector<Operation *> helpers;
  module.walk([&](func::CallOp call) {
    auto helper = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!call.getCallee().starts_with("_insert_") || !helper ||
        !helper.isPrivate() || !helper.getBody().hasOneBlock())
      return;
    widenAsUnsigned(helper);
    IRRewriter rewriter(call);
    IRMapping mapping;
    mapping.map(helper.getArguments(), call.getOperands());
    Operation *last = nullptr;
    for (Operation &op : helper.front())
      last = rewriter.clone(op, mapping);
    rewriter.replaceOp(call, last->getOperands());
    last->erase();
    helpers.insert(helper);
  });
  for (Operation *helper : helpers)
    if (SymbolTable::symbolKnownUseEmpty(helper, module))
      helper->erase();
}

/// Upstream infers a map from levels to dimensions that has its results in the
/// wrong order if a split dimension comes before a whole one, as in 4x1 blocks.
static void correctInverseMaps(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](RankedTensorType type) -> Type {
    std::optional<Format> format = getFormat(type);
    if (!format || !format->isBlocked())
      return type;
    Builder b(type.getContext());
    SmallVector<AffineExpr> dims(type.getRank(), b.getAffineConstantExpr(0));
    for (auto [index, level] : llvm::enumerate(format->levels))
      dims[level.dim] =
          dims[level.dim] + b.getAffineDimExpr(index) * level.divisor;
    auto old = sparse_tensor::getSparseTensorEncoding(type);
    return type.cloneWithEncoding(sparse_tensor::SparseTensorEncodingAttr::get(
        b.getContext(), old.getLvlTypes(), old.getDimToLvl(),
        AffineMap::get(old.getLvlRank(), 0, dims, b.getContext()),
        old.getPosWidth(), old.getCrdWidth(), old.getExplicitVal(),
        old.getImplicitVal()));
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

static bool usesEncodings(ModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    return llvm::any_of(function ? TypeRange(function.getArgumentTypes())
                                 : TypeRange(op->getResults()),
                        isEncoded)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return walk.wasInterrupted();
}

namespace {
struct Sparsify : ridge::impl::SparsifyBase<Sparsify> {
  void runOnOperation() override {
    // Modules whose sparse ops all became kernels need no sparsifier.
    if (!usesEncodings(getOperation()))
      return markAllAnalysesPreserved();
    if (failed(run(getOperation())))
      signalPassFailure();
  }

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.insert<cf::ControlFlowDialect>();
  }

  template <typename... Passes>
  LogicalResult runPasses(Passes... passes) {
    OpPassManager pm(ModuleOp::getOperationName(),
                     OpPassManager::Nesting::Implicit);
    (pm.addPass(std::move(passes)), ...);
    return runPipeline(pm, getOperation());
  }
  LogicalResult sparsifyLinalgOps(ModuleOp module);
  LogicalResult generateLoops(ModuleOp module);
  LogicalResult run(ModuleOp module);
};
} // namespace

LogicalResult Sparsify::sparsifyLinalgOps(ModuleOp module) {
  if (failed(
          runPasses(createSparseReinterpretMapPass(ReinterpretMapScope::kAll))))
    return failure();
  module.walk(checkThreads);
  return runPasses(createSparsificationPass(SparsificationOptions(
      SparseParallelizationStrategy::kNone, /*enableRT=*/false)));
}

LogicalResult Sparsify::generateLoops(ModuleOp module) {
  if (failed(sparsifyLinalgOps(module)) ||
      (densifyLeftoverOps(module) && failed(sparsifyLinalgOps(module))))
    return failure();
  return runPasses(
      createStageSparseOperationsPass(),
      createLowerSparseOpsToForeachPass(/*enableRT=*/false,
                                        /*enableConvert=*/true),
      createSparseReinterpretMapPass(ReinterpretMapScope::kExceptGeneric),
      createLowerForeachToSCFPass(), createLoopInvariantCodeMotionPass(),
      createSparseTensorCodegenPass(/*createSparseDeallocs=*/false,
                                    /*enableBufferInitialization=*/false),
      createSparseBufferRewritePass(/*enableBufferInitialization=*/false));
}

LogicalResult Sparsify::run(ModuleOp module) {
  if (failed(checkEncodings(module)))
    return failure();
  lowerEncodedConstants(module);
  correctInverseMaps(module);
  convertLinalgOperands(module);
  convertTensorOperands(module);
  module.walk([](linalg::LinalgOp op) {
    if (Attribute kernel = op->removeAttr(kSparseKernelAttrName))
      setKernel(op, kernel);
  });
  bufferization::OneShotBufferizationOptions options =
      getBufferizationOptionsForSparsification(/*analysisOnly=*/false);
  options.allowReturnAllocsFromLoops = true;
  bufferization::BufferizationState state;
  if (failed(runPasses(createLinalgGeneralizeNamedOpsPass(),
                       createPreSparsificationRewritePass())))
    return failure();
  // That rewrite fuses ops and conversions into new ops, which may meet limits.
  convertLinalgOperands(module);
  insertStorageChecks(module);
  if (failed(runPasses(bufferization::createEmptyTensorToAllocTensorPass())) ||
      failed(bufferization::insertTensorCopies(module, options, state)) ||
      failed(generateLoops(module)))
    return failure();
  bufferization::BufferizationState denseState;
  if (failed(bufferization::bufferizeModuleOp(module, options, denseState)))
    return failure();
  bufferization::removeBufferizationAttributesInModule(module);

  vectorizeLoops(module);
  inlineInsertions(module);
  // Workspaces are freed later, along with every other buffer.
  module.walk([](memref::DeallocOp dealloc) {
    if (!dealloc->hasAttr(BufferizationDialect::kManualDeallocation))
      dealloc.erase();
  });
  if (failed(runPasses(createStorageSpecifierToLLVMPass())))
    return failure();
  splitOuterLoops(module);
  return success();
}
