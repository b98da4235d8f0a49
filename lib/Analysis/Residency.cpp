// Estimates which cache still holds the data that an op is about to touch.
//
// The measure is the reuse distance: the distinct bytes touched since the data
// was last used. A cache that evicts the least recently used line holds the
// data if it is larger than that. Every price that depends on what ran before
// takes its distances from here.
//
//   %h = matmul(%x, %w1)   %x and %w1 were last used one call ago, so their
//                          distance is the function's whole working set.
//   %g = exp(%h)           %h was just written: the bytes of these two ops.
//   %y = matmul(%g, %w2)   %y takes the place of a temporary that was freed:
//                          the most bytes of temporaries that are live at once.
//
// Some memory is in no cache, nor even mapped. A result has an allocation of
// its own, and temporaries share an arena. If such a block is very large, the
// allocator gets it from the system anew in each call.

#include "Residency.h"

#include "DataMovement.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Target/Machine.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace ridge;

namespace {
/// The memory behind one or more views.
struct Buffer {
  double bytes = 0;
  /// The steps that touch it first and last.
  size_t first = 0, last = 0;
  /// Arguments and constants outlive a call; all else is a temporary.
  bool outlivesCall = false;
  /// Whether it is no update of another, and whether it cannot be in the arena.
  bool isNew = false, isAllocatedAlone = false;
};
using Buffers = llvm::MapVector<Value, Buffer>;
} // namespace

double ridge::countExecutions(Operation *op) {
  double executions = 1;
  while ((op = op->getParentOfType<LoopLikeOpInterface>()))
    if (auto trips = cast<LoopLikeOpInterface>(op).getStaticTripCount())
      executions *= std::max(1.0, trips->roundToDouble());
  return executions;
}

Value ridge::initOf(OpResult result) {
  Operation *op = result.getOwner();
  if (auto dps = dyn_cast<DestinationStyleOpInterface>(op))
    if (result.getResultNumber() < dps.getNumDpsInits())
      return dps.getTiedOpOperand(result)->get();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    if (OpOperand *init = loop.getTiedLoopInit(result))
      return init->get();
  return {};
}

bool ridge::isReturned(Value value) {
  return llvm::any_of(value.getUsers(), [](Operation *user) {
    if (isView(user) && !isa<tensor::ExtractSliceOp>(user))
      return isReturned(user->getResult(0));
    return user->hasTrait<OpTrait::ReturnLike>() &&
           isa<FunctionOpInterface>(user->getParentOp());
  });
}

static bool isArgumentOrConstant(Value storage) {
  if (Operation *op = storage.getDefiningOp())
    return !op->getNumOperands() && !op->getNumRegions() &&
           !isa<memref::AllocOp, memref::AllocaOp, tensor::EmptyOp>(op);
  return isa<FunctionOpInterface>(storage.getParentBlock()->getParentOp());
}

/// Whether a loop or an insertion has made `storage` of an argument, and the
/// function hands it back, as a decoder does with its cache. Most of it was
/// last touched a call ago.
static bool isUpdatedArgument(Value storage) {
  Value start = storage;
  while (isa_and_nonnull<LoopLikeOpInterface, tensor::InsertSliceOp>(
             start.getDefiningOp()) &&
         initOf(cast<OpResult>(start)))
    start = initOf(cast<OpResult>(start));
  return start != storage && isa<BlockArgument>(start) &&
         isArgumentOrConstant(start) && isReturned(storage);
}

/// The distinct bytes of `touch` over all executions of its step.
static double getDistinctBytes(const Touch &touch, const Step &step) {
  auto type = cast<ShapedType>(storageOf(touch.value).getType());
  if (!type.hasStaticShape())
    return touch.bytes;
  double all = std::max<int64_t>(1, getElementBytes(type.getElementType()));
  for (int64_t size : type.getShape())
    all *= size;
  return touch.isConstant ? touch.bytes
                          : std::min(touch.bytes * step.executions, all);
}

static Buffers findBuffers(ArrayRef<Step> steps) {
  Buffers buffers;
  for (auto [index, step] : llvm::enumerate(steps))
    for (const Touch &touch : step.touches) {
      Value storage = storageOf(touch.value);
      Buffer &buffer = buffers.insert({storage, {0, index}}).first->second;
      buffer.outlivesCall = touch.isConstant || isArgumentOrConstant(storage) ||
                            isUpdatedArgument(storage);
      bool escapes = touch.isWrite && isReturned(storage);
      buffer.last = std::max(buffer.last, escapes ? steps.size() - 1 : index);
      if (index == buffer.first && touch.isWrite && !buffer.outlivesCall) {
        buffer.isNew = !touch.isUpdate;
        buffer.isAllocatedAlone = escapes;
      }
      // Each view of a buffer is taken to be another part of it.
      double bytes = getDistinctBytes(touch, step);
      buffer.bytes =
          storage == touch.value || !buffer.outlivesCall
              ? std::max(buffer.bytes, bytes)
              : getDistinctBytes({storage, buffer.bytes + bytes}, {});
    }
  return buffers;
}

/// The bytes of the buffers that `counts` which are live in each step.
static std::vector<double> getLiveBytes(const Buffers &buffers, size_t steps,
                                        bool (*counts)(const Buffer &)) {
  std::vector<double> changes(steps + 1);
  for (const Buffer &buffer : llvm::make_second_range(buffers))
    if (counts(buffer)) {
      changes[buffer.first] += buffer.bytes;
      changes[buffer.last + 1] -= buffer.bytes;
    }
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
  return changes;
}

static void findAllocations(const Buffers &buffers,
                            MutableArrayRef<Step> steps) {
  for (const Buffer &buffer : llvm::make_second_range(buffers))
    if (buffer.isNew && buffer.isAllocatedAlone) {
      ++steps[buffer.first].allocations;
      if (buffer.bytes >= Machine::kFreshAllocationBytes)
        steps[buffer.first].freshBytes += buffer.bytes;
    }
  std::vector<double> arena =
      getLiveBytes(buffers, steps.size(), [](const Buffer &buffer) {
        return buffer.isNew && !buffer.isAllocatedAlone;
      });
  if (*llvm::max_element(arena) < Machine::kFreshAllocationBytes)
    return;
  // The step that first reaches a part of the arena faults it in.
  double reached = 0;
  for (auto [step, live] : llvm::zip(steps, arena)) {
    step.freshBytes += std::max(0.0, live - reached);
    reached = std::max(reached, live);
  }
}

double ridge::estimateResidency(MutableArrayRef<Step> steps) {
  Buffers buffers = findBuffers(steps);
  findAllocations(buffers, steps);
  double temporaries = *llvm::max_element(
      getLiveBytes(buffers, steps.size(),
                   [](const Buffer &buffer) { return !buffer.outlivesCall; }));
  double workingSet = temporaries;
  for (const Buffer &buffer : llvm::make_second_range(buffers))
    workingSet += buffer.outlivesCall ? buffer.bytes : 0;

  // The bytes before each step: in one execution of each, and in all of them.
  // And the bytes of one iteration of each loop.
  std::vector<double> once = {0}, all = {0};
  DenseMap<Operation *, double> iterationBytes;
  for (const Step &step : steps) {
    double bytes = step.hiddenBytes, distinct = step.hiddenBytes;
    for (const Touch &touch : step.touches) {
      bytes += touch.bytes;
      distinct += getDistinctBytes(touch, step);
    }
    once.push_back(once.back() + bytes);
    all.push_back(all.back() + distinct);
    workingSet += step.hiddenBytes;
    for (Operation *loop = step.op;
         (loop = loop->getParentOfType<LoopLikeOpInterface>());)
      iterationBytes[loop] +=
          loop == step.op->getParentOfType<LoopLikeOpInterface>() ? bytes
                                                                  : distinct;
  }

  DenseMap<Value, size_t> lastStep;
  for (size_t index = 0; index < steps.size(); ++index) {
    Operation *loop = steps[index].op->getParentOfType<LoopLikeOpInterface>();
    auto getDistance = [&](Touch touch) {
      Value storage = storageOf(touch.value);
      // Each iteration uses the same data again.
      if (loop &&
          (touch.isConstant ||
           !loop->isAncestor(touch.value.getParentBlock()->getParentOp())))
        return iterationBytes[loop];
      // A tile of a larger value has waited since before the loop.
      if (loop && storage != touch.value)
        return workingSet;
      if (auto last = lastStep.find(storage); last != lastStep.end()) {
        // The data itself is in the bytes of both steps.
        const std::vector<double> &moved = loop ? once : all;
        return moved[index + 1] - moved[last->second] - touch.bytes;
      }
      return touch.isWrite && !buffers[storage].outlivesCall ? temporaries
                                                             : workingSet;
    };
    for (Touch &touch : steps[index].touches)
      touch.reuseDistanceBytes =
          std::max(once[index + 1] - once[index],
                   std::min(getDistance(touch), workingSet));
    for (const Touch &touch : steps[index].touches)
      if (!touch.isUpdate || !isUpdatedArgument(touch.value))
        lastStep[storageOf(touch.value)] = index;
  }
  return workingSet;
}
