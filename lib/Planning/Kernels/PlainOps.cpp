// Finds what the ops outside every kernel do when they run.
//
// Some are loops; see PlainLoops.cpp. The others copy: a concatenation, a pad,
// a slice that is inserted or returned. And an op that updates a tensor may
// have to copy all of it first, which its own size does not show:
//
//   %r = tensor.insert_slice %row into %argument[5, 0] [1, 1024] [1, 1]
//
// moves the whole argument, because the caller's tensor must not change. For a
// like reason, returning an argument or a constant copies it.

#include "PlainOps.h"

#include "Analysis/DataMovement.h"
#include "Analysis/Destinations.h"
#include "Model/Tiling/PlainCost.h"
#include "PlannedSizes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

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

/// Where the lowering has been told to put each result of `function`.
static ArrayRef<int64_t> getDestinations(Operation *function) {
  auto recorded =
      function->getAttrOfType<DenseI64ArrayAttr>(kDestinationsAttrName);
  return recorded ? recorded.asArrayRef() : ArrayRef<int64_t>();
}

/// Whether an op from `first` to before `last` uses `value` or a view of it.
static bool isUsedBetween(Value value, Operation *first, Operation *last) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    if (isView(user))
      return isUsedBetween(user->getResult(0), first, last);
    Operation *peer = first->getBlock()->findAncestorOpInBlock(*user);
    return peer && !peer->isBeforeInBlock(first) && peer->isBeforeInBlock(last);
  });
}

/// Whether the elements of `slice` lie next to each other in `whole`.
static bool isOneRun(OffsetSizeAndStrideOpInterface slice, ShapedType whole) {
  ArrayRef<int64_t> sizes =
      slice.getStaticSizes().drop_while([](int64_t size) { return size == 1; });
  ArrayRef<int64_t> inner = sizes.drop_front(!sizes.empty());
  return slice.hasUnitStride() && ShapedType::isStaticShape(inner) &&
         inner == whole.getShape().take_back(inner.size());
}

static bool writesOneRun(Operation *op) {
  auto whole = cast<ShapedType>(op->getOperand(1).getType());
  if (auto slice = dyn_cast<tensor::InsertSliceOp>(op))
    return isOneRun(slice, whole);
  auto buffer = dyn_cast<MemRefType>(whole);
  return !buffer || buffer.getLayout().isIdentity();
}

/// Skips the views that keep all elements.
static Value getWhole(Value value) {
  while (viewSource(value) && !value.getDefiningOp<tensor::ExtractSliceOp>())
    value = viewSource(value);
  return value;
}

Operation *tiling::findGatheredSlice(Value passed) {
  auto slice = getWhole(passed).getDefiningOp<tensor::ExtractSliceOp>();
  return slice && !isOneRun(slice, slice.getSourceType()) ? slice : nullptr;
}

/// Whether the op that computes `result` reads other elements of `dest` than
/// the one that it writes, and so cannot write there itself.
static bool readsAcross(Value result, Value dest) {
  auto op = result.getDefiningOp<linalg::LinalgOp>();
  return op && llvm::any_of(op.getDpsInputOperands(), [&](OpOperand *input) {
           return getWhole(input->get()) == dest &&
                  op.getMatchingIndexingMap(input) !=
                      op.getIndexingMapMatchingResult(cast<OpResult>(result));
         });
}

/// Whether the lowering will forward the copy that `op` stands for, so that the
/// op which computes the source writes to the destination itself.
static bool isForwarded(Operation *op) {
  if (!isa<tensor::InsertSliceOp, bufferization::MaterializeInDestinationOp>(
          op) ||
      !writesOneRun(op))
    return false;
  Value source = op->getOperand(0), dest = storageOf(op->getOperand(1));
  while (source.hasOneUse() &&
         isa_and_nonnull<tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
             source.getDefiningOp()))
    source = viewSource(source);
  auto producer = source.getDefiningOp<linalg::LinalgOp>();
  return producer && source.hasOneUse() && isa<BlockArgument>(dest) &&
         producer->getBlock() == op->getBlock() &&
         !isUsedBetween(dest, producer, op);
}

SmallVector<Value> tiling::findCopiedResults(Operation *op) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(op->getParentOp());
  if (!function || !op->hasTrait<OpTrait::ReturnLike>())
    return {};
  ArrayRef<int64_t> destinations = getDestinations(function);
  SmallVector<Value> copied;
  DenseSet<Value> seen;
  for (auto [position, result] : llvm::enumerate(op->getOperands())) {
    auto type = dyn_cast<RankedTensorType>(result.getType());
    if (!type || type.getEncoding())
      continue;
    Value whole = getWhole(result), updated;
    if (position < destinations.size() &&
        uint64_t(destinations[position]) < function.getNumArguments())
      updated = function.getArgument(destinations[position]);
    // A private function hands a tensor argument back as it is.
    auto argument = dyn_cast<BlockArgument>(whole);
    bool isCallers =
        argument && argument != updated &&
        argument.getOwner()->isEntryBlock() &&
        (function.isPublic() || !isa<TensorType>(argument.getType()));
    if (!seen.insert(whole).second || isCallers ||
        matchPattern(whole, m_Constant()) || readsAcross(whole, updated))
      copied.push_back(result);
  }
  return copied;
}

static PlainOp readReturn(Step &step, const FusionOptions &options) {
  SmallVector<Value> results = findCopiedResults(step.op);
  double bytes = 0;
  for (Value result : results) {
    double own = getPlannedBytes(result, options);
    bytes += own;
    if (!getDestinations(step.op->getParentOp()).empty())
      continue;
    ++step.allocations;
    step.freshBytes += own >= Machine::kFreshAllocationBytes ? own : 0;
  }
  // The new buffers are no values of the IR. They are as cold as their sources.
  step.touches.assign(2, {results.front(), bytes});
  step.hiddenBytes = bytes;
  PlainOp plain{step.op, getCopyNest(bytes, bytes, 1)};
  plain.isVectorized = true;
  return plain;
}

bool tiling::isSliceInPlace(Operation *op) {
  if (isForwarded(op))
    return true;
  if (!isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op))
    return isa<tensor::ExtractSliceOp>(op) && !isReturned(op->getResult(0));
  Value tile = op->getOperand(0);
  while (tile && !tile.getDefiningOp<tensor::ExtractSliceOp>())
    tile = isa<OpResult>(tile) ? initOf(cast<OpResult>(tile)) : Value();
  return tile && viewSource(tile) == op->getOperand(1);
}

static PlainOp readCopy(Step &step, const FusionOptions &options,
                        bool isGathered) {
  Operation *op = step.op;
  if (isa<tensor::InsertOp>(op) || (!isGathered && isSliceInPlace(op)))
    return {op};
  bool isMoved =
      isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp, memref::CopyOp>(
          op);
  Value source = op->getOperand(0),
        target = op->getNumResults() ? op->getResult(0) : op->getOperand(1);
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  double bytes = getPlannedBytes(isMoved ? source : target, options);
  SmallVector<int64_t> piece =
      getPlannedShape(slice ? target : source, options);
  int64_t elementBytes = getPlannedElementBytes(target);
  int64_t stride = slice && !piece.empty()
                       ? std::max<int64_t>(1, slice.getStaticStrides().back())
                       : 1;
  step.touches = {{source, bytes * stride}, {target, bytes, true}};
  PlainOp plain{op, getCopyNest(bytes,
                                piece.empty() ? 0 : piece.back() * elementBytes,
                                elementBytes, stride)};
  plain.isVectorized = stride <= Machine::kMaxShuffledStride;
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
    auto isLaterUse = [&](Operation *user) {
      Operation *peer = writer->getBlock()->findAncestorOpInBlock(*user);
      return peer && writer->isBeforeInBlock(peer) && !isa<tensor::DimOp>(user);
    };
    if (llvm::any_of(tensor.getUsers(), isLaterUse) ||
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
    // Even a writable argument is written only if the lowering is asked to.
    if (auto function = dyn_cast<FunctionOpInterface>(owner))
      return argument.getOwner()->isEntryBlock() && function.isPublic() &&
             !llvm::is_contained(getDestinations(function),
                                 int64_t(argument.getArgNumber()));
    auto loop = dyn_cast<LoopLikeOpInterface>(owner);
    if (!loop || !(dest = loop.getTiedLoopInit(argument)))
      return false;
    plain.copiesOnce = true;
  }
}

/// The tensors of which `op` keeps or reads some elements while it writes.
static SmallVector<OpOperand *> getUpdated(Operation *op) {
  if (isa<tensor::InsertOp, tensor::InsertSliceOp,
          tensor::ParallelInsertSliceOp>(op))
    return {&op->getOpOperand(1)};
  SmallVector<OpOperand *> updated;
  if (auto loops = dyn_cast<linalg::LinalgOp>(op); loops && op->getNumResults())
    for (OpOperand &init : loops.getDpsInitsMutable())
      if (loops.payloadUsesValueFromOperand(&init))
        updated.push_back(&init);
  return updated;
}

bool tiling::insertsIntoCopy(Operation *op) {
  PlainOp unused{op};
  auto insert = dyn_cast<tensor::InsertOp>(op);
  return insert && !insert.getType().getEncoding() &&
         mustCopy(&insert.getDestMutable(), unused);
}

bool tiling::mayBePlain(Operation *op) {
  auto isUnfit = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return isa<UnrankedTensorType, UnrankedMemRefType, VectorType>(type) ||
           (tensor && tensor.getEncoding());
  };
  if (!findCopiedResults(op).empty() || insertsIntoCopy(op))
    return true;
  return isa<linalg::LinalgOp, tensor::GenerateOp, tensor::InsertSliceOp,
             tensor::ParallelInsertSliceOp, tensor::ExtractSliceOp,
             tensor::ConcatOp, tensor::PadOp, memref::CopyOp,
             bufferization::CloneOp>(op) &&
         llvm::none_of(op->getOperandTypes(), isUnfit) &&
         llvm::none_of(op->getResultTypes(), isUnfit);
}

std::optional<PlainOp> tiling::readPlainOp(Step &step,
                                           const FusionOptions &options,
                                           const Machine &machine,
                                           bool isGathered) {
  Operation *op = step.op;
  if (op->hasTrait<OpTrait::ReturnLike>())
    return readReturn(step, options);
  std::optional<PlainOp> plain = isa<linalg::LinalgOp, tensor::GenerateOp>(op)
                                     ? readPlainLoops(step, options, machine)
                                     : readCopy(step, options, isGathered);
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
