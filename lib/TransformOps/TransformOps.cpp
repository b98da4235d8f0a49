// Ridge's ops in the transform dialect.

#include "ridge/TransformOps/TransformOps.h"

#include "Analysis/PlannedTarget.h"

#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Planning/Analyses.h"
#include "ridge/Transforms/Quantization/Quantization.h"
#include "ridge/Transforms/Sparse/Encodings.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::transform;
using namespace ridge;

#define GET_OP_CLASSES
#include "ridge/TransformOps/TransformOps.cpp.inc"

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

namespace {
/// The ops of a handle with those nested in them, and their one module.
struct Selection {
  template <typename Op>
  static FailureOr<Selection> get(Op op, TransformState &state) {
    Selection selection;
    for (Operation *payload : state.getPayloadOps(op.getOps())) {
      auto module = isa<ModuleOp>(payload)
                        ? cast<ModuleOp>(payload)
                        : payload->getParentOfType<ModuleOp>();
      if (!module || (selection.module && selection.module != module))
        return op.emitOpError("needs ops of a single module");
      selection.module = module;
      payload->walk([&](Operation *nested) { selection.ops.insert(nested); });
    }
    if (!selection.module)
      return selection;
    FailureOr<Target> target = lookupTarget(selection.module, op.getTarget());
    if (failed(target))
      return failure();
    selection.target = std::move(*target);
    return selection;
  }

  /// Null if the handle is empty.
  ModuleOp module;
  Target target;
  llvm::SetVector<Operation *> ops;
};
} // namespace

static DiagnosedSilenceableFailure toResult(LogicalResult result) {
  return succeeded(result) ? DiagnosedSilenceableFailure::success()
                           : DiagnosedSilenceableFailure::definiteFailure();
}

static void queryEffects(Operation *op, Effects &effects) {
  onlyReadsHandle(op->getOpOperands(), effects);
  producesHandle(op->getOpResults(), effects);
  onlyReadsPayload(effects);
}

static void rewriteEffects(Operation *op, Effects &effects) {
  consumesHandle(op->getOpOperands(), effects);
  modifiesPayload(effects);
}

/// Ridge's transforms tell no listener what they erase, so every op that they
/// might erase is first taken out of the handles.
template <typename Op>
static DiagnosedSilenceableFailure
rewrite(Op op, TransformRewriter &rewriter, TransformState &state,
        function_ref<LogicalResult(Selection &)> apply) {
  FailureOr<Selection> selection = Selection::get(op, state);
  if (failed(selection) || !selection->module)
    return toResult(selection);
  auto *listener =
      static_cast<RewriterBase::Listener *>(rewriter.getListener());
  selection->module.walk([&](Operation *nested) {
    auto function = nested->getParentOfType<FunctionOpInterface>();
    if (function && !isa<TransformOpInterface>(*function))
      listener->notifyOperationErased(nested);
  });
  if (failed(apply(*selection)))
    return toResult(failure());
  recordPlannedTarget(selection->module, op.getTarget(), selection->target);
  return toResult(success());
}

LogicalResult RidgeMatchBoundOp::verify() {
  if (llvm::is_contained({"compute", "memory", "unknown"}, getBound()))
    return success();
  return emitOpError("takes compute, memory or unknown, not '")
         << getBound() << "'";
}

DiagnosedSilenceableFailure RidgeMatchBoundOp::apply(TransformRewriter &,
                                                     TransformResults &results,
                                                     TransformState &state) {
  FailureOr<Selection> selection = Selection::get(*this, state);
  if (failed(selection))
    return toResult(failure());
  SmallVector<Operation *> matched;
  if (selection->module) {
    CostAnalysis costs(selection->module, selection->target, getThreads());
    if (!costs.getDiagnosis())
      return toResult(failure());
    for (Operation *op : selection->ops)
      if (const OpDiagnosis *row = costs.lookup(op))
        if (row->bound() == getBound() && !isa<TransformOpInterface>(op) &&
            !row->isFused)
          matched.push_back(op);
  }
  results.set(cast<OpResult>(getMatched()), matched);
  return toResult(success());
}

DiagnosedSilenceableFailure RidgeTileSizesOp::apply(TransformRewriter &,
                                                    TransformResults &results,
                                                    TransformState &state) {
  FailureOr<Selection> selection = Selection::get(*this, state);
  if (failed(selection))
    return toResult(failure());
  tiling::PlanOptions options;
  options.threads = getThreads();
  // Its tiles are those of other loops than the op's.
  options.allowsWinograd = false;
  if (llvm::Error error =
          tiling::parseBackEnd(getBackEnd()).moveInto(options.backEnd))
    return emitDefiniteFailure(toString(std::move(error)));
  FailureOr<std::vector<tiling::KernelPlan>> plans =
      std::vector<tiling::KernelPlan>();
  if (ModuleOp module = selection->module)
    plans = tiling::planModule(module, codegenTarget(module, selection->target),
                               options);
  if (failed(plans))
    return toResult(failure());

  SmallVector<SmallVector<Attribute>> byLoop(getSizes().size());
  for (Operation *op : state.getPayloadOps(getOps())) {
    const tiling::PlannedKernel *planned = nullptr;
    for (const tiling::KernelPlan &plan : *plans)
      planned = planned ? planned : plan.lookup(op);
    if (!planned || planned->kernel.root != op || planned->kernel.sparse)
      return emitSilenceableError()
             << op->getName() << " is not the main op of a kernel";
    if (planned->nest.loops.size() != byLoop.size())
      return emitSilenceableError() << "needs " << planned->nest.loops.size()
                                    << " results, one for each loop";
    SmallVector<int64_t> sizes = tiling::getTileSizes(*planned, getLevel());
    for (auto [list, size, loop] :
         llvm::zip(byLoop, sizes, planned->nest.loops))
      list.push_back(
          Builder(getContext())
              .getI64IntegerAttr(size || loop.isDynamic ? size : loop.extent));
  }
  for (auto [result, list] : llvm::zip(getOperation()->getResults(), byLoop))
    results.setParams(result, list);
  return toResult(success());
}

DiagnosedSilenceableFailure RidgeTileOp::apply(TransformRewriter &rewriter,
                                               TransformResults &,
                                               TransformState &state) {
  return rewrite(*this, rewriter, state, [&](Selection &selection) {
    Target machine = codegenTarget(selection.module, selection.target);
    tiling::PlanOptions options;
    options.threads = getThreads();
    options.strictFp = getStrictFp();
    auto isSelected = [&](const tiling::PlannedKernel &planned,
                          tiling::Schedule &) {
      return selection.ops.contains(planned.kernel.root);
    };
    return success(succeeded(tiling::selectTiles(selection.module, machine,
                                                 options, isSelected)) &&
                   succeeded(tiling::applyTiles(selection.module, machine,
                                                options.strictFp)));
  });
}

DiagnosedSilenceableFailure RidgeEncodeOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &,
                                                 TransformState &state) {
  return rewrite(*this, rewriter, state, [&](Selection &selection) {
    EncodingOptions options{getThreads()};
    options.review = [&](const PlannedTensor &tensor) {
      return selection.ops.contains(tensor.firstUser) ? std::optional<size_t>(0)
                                                      : std::nullopt;
    };
    FailureOr<EncodingPlan> plan =
        planEncodings(selection.module, selection.target, options);
    if (failed(plan))
      return failure();
    explainEncodings(*plan, SparseMachine(selection.target, options.threads));
    return applyEncodings(*plan);
  });
}

DiagnosedSilenceableFailure RidgeQuantizeOp::apply(TransformRewriter &rewriter,
                                                   TransformResults &,
                                                   TransformState &state) {
  quantization::PrecisionOptions options;
  options.threads = getThreads();
  options.allowsSparse = false;
  if (FloatAttr limit = getMaxErrorAttr())
    options.policy.maxError = limit.getValueAsDouble();
  if (FloatAttr weight = getQualityWeightAttr())
    options.policy.qualityWeight = weight.getValueAsDouble();
  if (llvm::Error error = options.policy.verify())
    return emitDefiniteFailure(toString(std::move(error)));
  return rewrite(*this, rewriter, state, [&](Selection &selection) {
    options.review = [&](const quantization::Decision &decision) {
      bool isSelected =
          llvm::any_of(decision.sites, [&](const quantization::Site &site) {
            return selection.ops.contains(site.use.op);
          });
      return isSelected ? decision.choice : 0;
    };
    auto plan = quantization::planPrecision(selection.module, selection.target,
                                            options);
    if (failed(plan))
      return failure();
    quantization::explainPrecision(*plan, options.policy);
    quantization::applyPrecision(std::move(*plan));
    quantization::emitQuantizedKernels(
        selection.module, codegenTarget(selection.module, selection.target),
        options.threads);
    return success();
  });
}

void RidgeMatchBoundOp::getEffects(Effects &effects) {
  queryEffects(*this, effects);
}
void RidgeTileSizesOp::getEffects(Effects &effects) {
  queryEffects(*this, effects);
}
void RidgeTileOp::getEffects(Effects &effects) {
  rewriteEffects(*this, effects);
}
void RidgeEncodeOp::getEffects(Effects &effects) {
  rewriteEffects(*this, effects);
}
void RidgeQuantizeOp::getEffects(Effects &effects) {
  rewriteEffects(*this, effects);
}

namespace {
struct Extension : TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)
  using Base::Base;

  template <typename... Dialects>
  void declareGenerated() {
    (declareGeneratedDialect<Dialects>(), ...);
  }

  void init() {
    declareGenerated<arith::ArithDialect, bufferization::BufferizationDialect,
                     func::FuncDialect, linalg::LinalgDialect,
                     LLVM::LLVMDialect, math::MathDialect,
                     memref::MemRefDialect, scf::SCFDialect,
                     sparse_tensor::SparseTensorDialect, tensor::TensorDialect,
                     vector::VectorDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "ridge/TransformOps/TransformOps.cpp.inc"
        >();
  }
};
} // namespace

void ridge::registerTransformOps(DialectRegistry &registry) {
  registry.addExtensions<Extension>();
}
