// Finds what the ops outside every kernel do when they run.
//
// Some are loops; see PlainLoops.cpp. The others copy: a concatenation, a pad,
// a slice that is inserted or returned. And an op that updates a tensor may
// have to copy all of it first, which its own size does not show:
//
//   %r = tensor.insert_slice %row into %argument[5, 0] [1, 1024] [1, 1]
//
// moves the whole argument, because the caller's tensor must not change.

#include "PlainOps.h"

#include "Analysis/DataMovement.h"
#include "Model/Tiling/PlainCost.h"
#include "PlainLoops.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Copies `bytes` in rows of `rowBytes`, reading every `stride`th element.
static LoopNest getCopyNest(double bytes, double rowBytes, int64_t elementBytes,
                            int64_t stride = 1) {
  LoopNest nest;
  int64_t row = std::max(1.0, rowBytes / elementBytes);
  nest.loops = {{std::max<int64_t>(1, bytes / (row * elementBytes))}, {row}};
  nest.laneBits = 8 * elementBytes;
  nest.accesses = {{Access::Role::Stream, {row * stride, stride}},
                   {Access::Role::Output, {row, 1}}};
  for (Access &access : nest.accesses)
    access.elementBytes = access.widenedBytes = elementBytes;
  return nest;
}

bool tiling::isSliceInPlace(Operation *op) {
  if (!isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return isa<tensor::ExtractSliceOp>(op) && !isReturned(op->getResult(0));
  Value tile = op->getOperand(0);
  while (tile && !tile.getDefiningOp<tensor::ExtractSliceOp>())
    tile = isa<OpResult>(tile) ? initOf(cast<OpResult>(tile)) : Value();
  return tile && viewSource(tile) == op->getOperand(1);
}

static PlainOp readCopy(Step &step, const FusionOptions &options) {
  Operation *op = step.op;
  bool isMoved =
      isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp, memref::CopyOp>(
          op);
  Value source = op->getOperand(0),
        target = op->getNumResults() ? op->getResult(0) : op->getOperand(1);
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  bool isFree = isSliceInPlace(op);
  double bytes =
      isFree ? 0 : getPlannedBytes(isMoved ? source : target, options);
  SmallVector<int64_t> piece =
      getPlannedShape(slice ? target : source, options);
  int64_t elementBytes = getPlannedElementBytes(target);
  int64_t stride = slice && !piece.empty()
                       ? std::max<int64_t>(1, slice.getStaticStrides().back())
                       : 1;
  if (!isFree)
    step.touches = {{source, bytes * stride}, {target, bytes, true}};
  PlainOp plain{op, getCopyNest(bytes,
                                piece.empty() ? 0 : piece.back() * elementBytes,
                                elementBytes, stride)};
  plain.isVectorized = stride <= Machine::kMaxShuffledStride;
  if (isFree)
    plain.nest = {};
  return plain;
}

/// Sets whether `plain` copies the tensor that `dest` passes it, and how often.
static bool mustCopy(OpOperand *dest, PlainOp &plain) {
  while (true) {
    Value tensor = dest->get();
    Operation *writer = dest->getOwner();
    if (tensor.getDefiningOp<tensor::EmptyOp>())
      return false;
    // A tile that goes back into the tensor is no other use of it.
    if (llvm::any_of(tensor.getUsers(),
                     [&](Operation *user) {
                       Operation *peer =
                           writer->getBlock()->findAncestorOpInBlock(*user);
                       return peer && writer->isBeforeInBlock(peer) &&
                              !isa<tensor::DimOp>(user);
                     }) ||
        matchPattern(tensor, m_Constant()))
      return true;
    if (Operation *view = tensor.getDefiningOp()) {
      // A slice is priced where it is put back.
      if (!viewSource(tensor) ||
          isa<tensor::ExtractSliceOp, bufferization::ToTensorOp>(view))
        return false;
      dest = &view->getOpOperand(0);
      continue;
    }
    auto argument = cast<BlockArgument>(tensor);
    Operation *owner = argument.getOwner()->getParentOp();
    if (auto function = dyn_cast<FunctionOpInterface>(owner)) {
      auto isWritable = function.getArgAttrOfType<BoolAttr>(
          argument.getArgNumber(),
          bufferization::BufferizationDialect::kWritableAttrName);
      return argument.getOwner()->isEntryBlock() && function.isPublic() &&
             !(isWritable && isWritable.getValue());
    }
    auto loop = dyn_cast<LoopLikeOpInterface>(owner);
    if (!loop || !(dest = loop.getTiedLoopInit(argument)))
      return false;
    plain.copiesOnce = true;
  }
}

/// The tensors of which `op` keeps or reads some elements while it writes.
static SmallVector<OpOperand *> getUpdated(Operation *op) {
  if (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return {&op->getOpOperand(1)};
  SmallVector<OpOperand *> updated;
  if (auto loops = dyn_cast<linalg::LinalgOp>(op); loops && op->getNumResults())
    for (OpOperand &init : loops.getDpsInitsMutable())
      if (loops.payloadUsesValueFromOperand(&init))
        updated.push_back(&init);
  return updated;
}

bool tiling::mayBePlain(Operation *op) {
  auto isUnfit = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return isa<UnrankedTensorType, UnrankedMemRefType, VectorType>(type) ||
           (tensor && tensor.getEncoding());
  };
  return isa<linalg::LinalgOp, tensor::GenerateOp, tensor::InsertSliceOp,
             tensor::ParallelInsertSliceOp, tensor::ExtractSliceOp,
             tensor::ConcatOp, tensor::PadOp, memref::CopyOp,
             bufferization::CloneOp>(op) &&
         llvm::none_of(op->getOperandTypes(), isUnfit) &&
         llvm::none_of(op->getResultTypes(), isUnfit);
}

std::optional<PlainOp> tiling::readPlainOp(Step &step,
                                           const FusionOptions &options,
                                           const Machine &machine) {
  Operation *op = step.op;
  step.executions = countExecutions(op);
  std::optional<PlainOp> plain = isa<linalg::LinalgOp, tensor::GenerateOp>(op)
                                     ? readPlainLoops(step, options, machine)
                                     : readCopy(step, options);
  if (!plain)
    return plain;
  for (OpOperand *dest : getUpdated(op)) {
    bool isCopied = mustCopy(dest, *plain);
    for (Touch &touch : step.touches)
      touch.isUpdate = touch.isWrite && !isCopied;
    if (!isCopied)
      continue;
    double bytes = getPlannedBytes(dest->get(), options);
    plain->copiedBytes += bytes;
    double share = plain->copiesOnce ? bytes / step.executions : bytes;
    step.touches.push_back({dest->get(), share});
    step.touches.push_back(
        {op->getNumResults() ? op->getResults().back() : dest->get(), share,
         true});
  }
  return plain;
}

void tiling::pricePlainOp(PlainOp &plain, const Step &step,
                          const Machine &machine) {
  auto price = [&](LoopNest &nest, ArrayRef<Touch> touches, bool isVectorized) {
    for (auto [access, touch] : llvm::zip(nest.accesses, touches))
      access.reuseDistanceBytes = touch.reuseDistanceBytes;
    return getPlainCost(
        nest, isVectorized ? machine.getLanes(nest.laneBits) : 1, machine);
  };
  if (!plain.nest.accesses.empty())
    plain.cost = price(plain.nest, step.touches, plain.isVectorized);
  if (plain.copiedBytes) {
    LoopNest nest = getCopyNest(plain.copiedBytes, plain.copiedBytes, 1);
    plain.copy = price(nest, ArrayRef(step.touches).take_back(2), true);
  }
}
