// Makes bufferized functions write their results where they are wanted.
//
// This is destination-passing style, established callee by callee:
//
// 1. A public function copies each result to the destination that
//    ridge-choose-signatures gave it.
// 2. Copy forwarding makes the op that computes a result write there itself.
// 3. A private function, such as a kernel, leaves the allocation of its results
//    to its callers, where step 2 can replace it or the arena can hold it.

#include "Analysis/Effects.h"
#include "Callees.h"
#include "CodeGen/Kernels/KernelCall.h"
#include "Entries.h"
#include "Forwarding.h"
#include "ManualMemory.h"
#include "Views.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

namespace ridge {
#define GEN_PASS_DEF_PASSDESTINATIONS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static Value copyToNewBuffer(ImplicitLocOpBuilder &b, Value source) {
  auto type = cast<MemRefType>(source.getType());
  SmallVector<Value> sizes;
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    if (type.isDynamicDim(axis))
      sizes.push_back(b.createOrFold<memref::DimOp>(source, axis));
  Value buffer = memref::AllocOp::create(b, type, sizes);
  memref::CopyOp::create(b, source, buffer);
  return buffer;
}

static void copyResult(ImplicitLocOpBuilder &b, OpOperand &result,
                       Value destination) {
  auto type = cast<MemRefType>(destination.getType());
  for (int64_t axis = 0; axis < type.getRank(); ++axis) {
    if (!type.isDynamicDim(axis))
      continue;
    Value given = b.createOrFold<memref::DimOp>(destination, axis);
    Value needed = b.createOrFold<memref::DimOp>(result.get(), axis);
    cf::AssertOp::create(
        b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, given, needed),
        ("the buffer for result " + Twine(result.getOperandNumber()) +
         " needs its dimension " + Twine(axis) + " to equal the result's")
            .str());
  }
  memref::CopyOp::create(b, result.get(), destination);
}

static void copyResults(func::FuncOp function, func::ReturnOp ret,
                        ArrayRef<int64_t> destinations) {
  SmallVector<std::pair<OpOperand *, Value>> copies;
  for (auto [result, position] : llvm::zip(ret->getOpOperands(), destinations))
    if (position != kReturned &&
        !isSameView(result.get(), function.getArgument(position)))
      copies.emplace_back(&result, function.getArgument(position));

  // A result may be the old value of an argument that another one overwrites.
  Aliases aliases;
  ImplicitLocOpBuilder b(ret.getLoc(), ret);
  for (OpOperand &result : ret->getOpOperands())
    if (llvm::any_of(copies, [&](auto copy) {
          return copy.first != &result && !copy.second.use_empty() &&
                 aliases.mayAlias(result.get(), copy.second);
        }))
      result.set(copyToNewBuffer(b, result.get()));
  for (auto [result, destination] : copies)
    copyResult(b, *result, destination);
}

static void writeToDestinations(Callee &entry, ArrayRef<int64_t> destinations) {
  func::FuncOp function = entry.function;
  for (auto [result, position] : llvm::enumerate(destinations))
    if (position >= function.getNumArguments())
      entry.addParameter(function.getResultTypes()[result], nullptr);
  for (auto ret : function.getOps<func::ReturnOp>())
    copyResults(function, ret, destinations);
  entry.dropResults(destinations);
}

/// Whether `destinations` says what ridge-choose-signatures could have said.
static bool areValid(const Callee &entry, ArrayRef<int64_t> destinations) {
  func::FuncOp function = entry.function;
  int64_t next = function.getNumArguments();
  return entry.calls.empty() &&
         destinations.size() == function.getNumResults() &&
         llvm::all_of_zip(
             function.getResultTypes(), destinations,
             [&](Type type, int64_t position) {
               if (position < 0 || !isa<MemRefType>(type))
                 return position == kReturned;
               return position < function.getNumArguments()
                          ? function.getArgumentTypes()[position] == type
                          : position == next++;
             });
}

/// `alloc` and the ops that compute its sizes from the arguments, in order.
/// Nothing if a caller could not compute them.
static SmallVector<Operation *> findSizeOps(memref::AllocOp alloc) {
  // A size is not safe to use before the asserts on it.
  if (!alloc.getType().hasStaticShape() &&
      !alloc->getBlock()->getOps<cf::AssertOp>().empty())
    return {};
  SetVector<Operation *> ops;
  ops.insert(alloc);
  for (size_t next = 0; next < ops.size(); ++next)
    for (Value operand : ops[next]->getOperands())
      if (Operation *op = operand.getDefiningOp()) {
        if (op->getNumRegions() || !isMemoryEffectFree(op))
          return {};
        ops.insert(op);
      }
  SmallVector<Operation *> ordered = ops.takeVector();
  llvm::sort(ordered, std::mem_fn(&Operation::isBeforeInBlock));
  return ordered;
}

/// Turns `alloc` into a parameter if the callers can make it.
static void leaveToCallers(Callee &callee, memref::AllocOp alloc) {
  SmallVector<Operation *> ops = findSizeOps(alloc);
  if (ops.empty())
    return;
  alloc.getResult().replaceAllUsesWith(callee.addParameter(
      alloc.getType(), [&](OpBuilder &b, func::CallOp call) {
        IRMapping mapping;
        mapping.map(callee.function.getArguments(), call.getOperands());
        for (Operation *op : ops)
          b.clone(*op, mapping)->setLoc(call.getLoc());
        return mapping.lookup(alloc.getResult());
      }));
  alloc.erase();
}

static void takeDestinations(Callee &callee) {
  func::FuncOp function = callee.function;
  auto ret = dyn_cast<func::ReturnOp>(function.front().back());
  if (!ret || !function.getBody().hasOneBlock())
    return;
  SmallVector<int64_t> destinations(ret.getNumOperands(), kReturned);
  for (auto [position, destination] : llvm::enumerate(destinations)) {
    if (!isa<MemRefType>(ret.getOperand(position).getType()) ||
        isManualResult(function, position))
      continue;
    if (auto alloc = ret.getOperand(position).getDefiningOp<memref::AllocOp>())
      leaveToCallers(callee, alloc);
    // A caller may update one result and then read another, so a buffer that is
    // returned again is still copied.
    if (auto argument = dyn_cast<BlockArgument>(ret.getOperand(position));
        argument &&
        !llvm::is_contained(destinations, int64_t(argument.getArgNumber())))
      destination = argument.getArgNumber();
  }
  callee.dropResults(destinations);
}

/// The sizes of what was a call's result are now those of an alloc.
static void foldSizes(func::FuncOp function) {
  function.walk([](memref::DimOp dim) {
    OpBuilder b(dim);
    SmallVector<Value> folded;
    if (failed(b.tryFold(dim, folded)) || folded.empty())
      return;
    dim->replaceAllUsesWith(folded);
    dim.erase();
  });
}

namespace {
struct PassDestinations : ridge::impl::PassDestinationsBase<PassDestinations> {
  void runOnOperation() override {
    std::vector<Callee> callees = getCalleesFirst(getOperation());
    for (Callee &callee : callees) {
      func::FuncOp function = callee.function;
      if (auto destinations = function->getAttrOfType<DenseI64ArrayAttr>(
              kDestinationsAttrName)) {
        if (!areValid(callee, destinations)) {
          emitError(function.getLoc())
              << kDestinationsAttrName << " does not fit the signature of '"
              << function.getName() << "'";
          return signalPassFailure();
        }
        writeToDestinations(callee, destinations);
      }
      if (!function->hasAttr(kKernelAttrName)) {
        foldSizes(function);
        forwardCopies(callee);
      }
      if (callee.isInternal)
        takeDestinations(callee);
    }
    for (Callee &callee : callees)
      for (unsigned i = 0; i < callee.function.getNumArguments(); ++i)
        callee.function.removeArgAttr(i, tiling::kOverwritableAttrName);
  }
};
} // namespace
