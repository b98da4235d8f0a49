// Sets up the calling convention and expands ops that cannot be bufferized.
//
// Upstream's one-shot bufferization gives each tensor a buffer, and shares one
// wherever it sees no conflict. It misses a few conflicts, and is quadratic in
// the uses of one value. Each rewrite here steers it around one such case. For
// instance, a loop that yields `%t` twice gets a copy of `%t` for the second.

#include "Analysis/Effects.h"
#include "Globals.h"
#include "ManualMemory.h"
#include "Pads.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"

namespace ridge {
#define GEN_PASS_DEF_PREPAREBUFFERIZATION
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

static void setCallingConvention(FunctionOpInterface function, bool inPlace) {
  if (function.isExternal() || !function.isPublic())
    return;
  Builder b(function.getContext());
  function->setAttr("llvm.emit_c_interface", b.getUnitAttr());
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (isa<TensorType>(type) &&
        (!inPlace || !function.getArgAttr(
                         position, BufferizationDialect::kWritableAttrName)))
      function.setArgAttr(position, BufferizationDialect::kWritableAttrName,
                          b.getBoolAttr(false));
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

/// Bufferization sees no conflict between two values that a loop carries if
/// both start as the same empty tensor, as they do after CSE, and gives them
/// one buffer.
static void separateEmptyInits(LoopLikeOpInterface loop) {
  for (OpOperand &init : loop.getInitsMutable())
    if (auto empty = init.get().getDefiningOp<tensor::EmptyOp>();
        empty && !empty->hasOneUse())
      init.set(OpBuilder(loop).clone(*empty)->getResult(0));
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

/// The tensors whose buffer `tensor` may be, without an update in between.
static SetVector<Value> findSharers(Value tensor) {
  SetVector<Value> sharers;
  sharers.insert(tensor);
  for (size_t next = 0; next < sharers.size(); ++next) {
    Operation *op = sharers[next].getDefiningOp();
    if (!op || isa<DestinationStyleOpInterface, LoopLikeOpInterface,
                   bufferization::AllocTensorOp, tensor::PadOp>(op))
      continue;
    auto add = [&](ValueRange values) {
      for (Value value : values)
        if (isa<TensorType>(value.getType()))
          sharers.insert(value);
    };
    add(op->getOperands());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        add(block.back().getOperands());
  }
  return sharers;
}

/// Bufferization takes the tensors that a loop carries to have a buffer each,
/// which the loop may write, but does not always see to it. This copies those
/// that are yielded twice, and those that an scf.while yields from outside.
static void separateCarriedTensors(LoopLikeOpInterface loop) {
  DenseSet<Value> taken;
  MutableArrayRef<OpOperand> yields = *loop.getYieldedValuesMutable();
  for (OpOperand &yielded : yields) {
    auto type = dyn_cast<RankedTensorType>(yielded.get().getType());
    if (!type)
      continue;
    SetVector<Value> sharers = findSharers(yielded.get());
    bool isWhile = isa<scf::WhileOp>(*loop);
    if (llvm::none_of(sharers, [&](Value sharer) {
          return taken.contains(sharer) ||
                 (isWhile && (loop.isDefinedOutsideOfLoop(sharer) ||
                              matchPattern(sharer, m_Constant())));
        })) {
      // Upstream copies what an scf.for yields from outside or out of turn.
      for (Value sharer : sharers)
        if (isWhile ||
            (isa<OpResult>(sharer) && !loop.isDefinedOutsideOfLoop(sharer)))
          taken.insert(sharer);
      continue;
    }
    OpBuilder b(yielded.getOwner());
    yielded.set(bufferization::AllocTensorOp::create(
        b, loop.getLoc(), type, ValueRange(), yielded.get()));
  }
}

/// Bufferization fails if it cannot put the source in the destination's buffer:
/// an argument, say, or an empty tensor that CSE has shared. If no memref shows
/// that buffer, the source itself will do.
static void dropUnseenDestinations(ModuleOp module) {
  Aliases aliases;
  auto isUnseen = [](Aliases::Origin origin) {
    if (auto argument = dyn_cast_if_present<BlockArgument>(origin))
      return isa<TensorType>(argument.getType()) &&
             cast<FunctionOpInterface>(argument.getOwner()->getParentOp())
                 .isPublic();
    auto *op = dyn_cast_if_present<Operation *>(origin);
    return op && !isa<memref::GlobalOp, CallOpInterface>(op) &&
           llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
  };
  SmallVector<bufferization::MaterializeInDestinationOp> unseen;
  module.walk([&](bufferization::MaterializeInDestinationOp op) {
    if (op.getSource().getType() == op.getDest().getType() &&
        llvm::all_of(aliases.getOrigins(op.getDest()), isUnseen) &&
        llvm::none_of(op.getDest().getUsers(),
                      llvm::IsaPred<bufferization::ToBufferOp>))
      unseen.push_back(op);
  });
  for (bufferization::MaterializeInDestinationOp op : unseen) {
    op.getResult().replaceAllUsesWith(op.getSource());
    op.erase();
  }
}

/// A caller may update a result in place, unless bufferization sees that it is
/// an operand of the call. It does not see that through a memref, so a private
/// function returns a copy of such a tensor, as every public one does.
static void copyBorrowedResults(ModuleOp module) {
  Aliases aliases;
  SmallVector<OpOperand *> borrowed;
  for (auto function : module.getOps<func::FuncOp>()) {
    if (function.isPublic() || function->hasAttr(kKernelAttrName))
      continue;
    for (auto ret : function.getOps<func::ReturnOp>())
      for (OpOperand &result : ret->getOpOperands()) {
        auto type = dyn_cast<RankedTensorType>(result.get().getType());
        if (!type || type.getEncoding())
          continue;
        Aliases::Origins origins = aliases.getOrigins(result.get());
        auto isArgument = [](Aliases::Origin origin) {
          return isa_and_present<BlockArgument>(origin);
        };
        auto isLoan = [](Aliases::Origin origin) {
          return isa_and_present<bufferization::ToTensorOp>(
              dyn_cast_if_present<Operation *>(origin));
        };
        if (llvm::any_of(origins, isArgument) && llvm::any_of(origins, isLoan))
          borrowed.push_back(&result);
      }
  }
  for (OpOperand *result : borrowed) {
    OpBuilder b(result->getOwner());
    result->set(bufferization::AllocTensorOp::create(
        b, result->getOwner()->getLoc(),
        cast<RankedTensorType>(result->get().getType()), ValueRange(),
        result->get()));
  }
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
    expandCroppingPad(pad, rewriter);
  } else if (isa<scf::ForOp, scf::WhileOp>(op)) {
    separateCarriedTensors(cast<LoopLikeOpInterface>(op));
  } else if (isa<bufferization::DeallocTensorOp>(op)) {
    // The buffer of every dense tensor is freed after its last use anyway.
    if (!sparse_tensor::getSparseTensorEncoding(op->getOperand(0).getType()))
      rewriter.eraseOp(op);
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
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    IRRewriter rewriter(&getContext());
    lowerGlobals(module);
    dropUnseenDestinations(module);
    module.walk([&](Operation *op) { expandAggregate(op, rewriter); });
    module.walk(separateEmptyInits);
    markManualMemory(module);
    copyBorrowedResults(module);
    for (auto function : module.getOps<FunctionOpInterface>())
      setCallingConvention(function, inPlace);
    module.walk([&](arith::ConstantOp constant) {
      if (failed(inlineScalarResource(constant)))
        signalPassFailure();
      giveEachUseItsConstant(constant);
    });
  }
};
} // namespace
