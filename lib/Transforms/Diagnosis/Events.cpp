// Counts the allocations and the copies in one call of a bufferized function.

#include "Guard.h"

#include "Analysis/Lowered/Addresses.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::guard;

// These stop recursion, and trees of calls that grow exponentially.
static constexpr size_t kMaxCallDepth = 64;
static constexpr int64_t kMaxVisits = 4000000;

namespace {
/// Counts the allocations, or the copies, of one call of a function.
struct EventCounter {
  void count(Operation *op, cost::Addresses &frame, const Count &times);
  void countCall(CallOpInterface call, cost::Addresses &frame,
                 const Count &times);
  void add(Operation *op, const Twine &text, const Count &times);

  bool countsCopies;
  Measurement result;
  SymbolTableCollection symbols;
  SmallVector<Operation *> calls;
  int64_t visits = 0;
};
} // namespace

/// True for a kernel or a loop that loads data and only stores it again.
static bool onlyMovesData(Operation *code) {
  bool loads = false, stores = false, doesMore = false;
  code->walk([&](Operation *op) {
    if (std::optional<cost::MemoryOp> access = cost::MemoryOp::get(op))
      (access->isWrite ? stores : loads) = true;
    doesMore |= isa<CallOpInterface, linalg::LinalgOp, memref::CopyOp,
                    vector::ContractionOp, vector::OuterProductOp,
                    vector::ReductionOp, vector::MultiDimReductionOp>(op) ||
                (op->hasTrait<OpTrait::Elementwise>() && op->getNumOperands() &&
                 !getElementTypeOrSelf(op->getOperand(0)).isIndex() &&
                 !op->getOperand(0).getType().isInteger(1));
  });
  return loads && stores && !doesMore;
}

/// The buffer that `op` copies into, if that is all it does.
static Value getCopyTarget(Operation *op) {
  if (isa<bufferization::CloneOp>(op))
    return op->getResult(0);
  auto loops = dyn_cast<linalg::LinalgOp>(op);
  bool isCopy = loops ? op->getNumOperands() == 2 &&
                            isa<ShapedType>(op->getOperand(0).getType()) &&
                            llvm::hasSingleElement(*loops.getBlock())
                      : isa<memref::CopyOp>(op);
  return isCopy && op->getOperand(0) != op->getOperand(1) ? op->getOperand(1)
                                                          : Value();
}

static bool isInKernel(Operation *op) {
  return cost::isKernel(op->getParentOfType<FunctionOpInterface>());
}

static std::string describeSize(Value buffer) {
  auto type = cast<ShapedType>(buffer.getType());
  int64_t width = getElementBytes(type.getElementType());
  return type.hasStaticShape() && width
             ? formatBytes(double(type.getNumElements()) * width)
             : "a buffer";
}

void EventCounter::add(Operation *op, const Twine &text, const Count &times) {
  // Equal ops share a kernel, so its call knows better which op it is for.
  if (isInKernel(op) && !calls.empty())
    op = calls.back();
  std::string name = op->getName().getStringRef().str();
  if (auto call = dyn_cast<func::CallOp>(op))
    name += " @" + call.getCallee().str();
  Share share{op->getLoc(), double(*times), (name + " " + text).str()};
  if (!times.isNumber()) {
    share.text += times.isUnknown() ? ": " + times.reason().str()
                                    : ", and it is not known how often";
    return result.unknown.push_back(share);
  }
  result.total += share.amount;
  result.shares.push_back(share);
}

void EventCounter::countCall(CallOpInterface call, cost::Addresses &frame,
                             const Count &times) {
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
  if (!callee || callee.isExternal())
    return add(call, "is not followed", Count::unknown("it has no body"));
  if (calls.size() == kMaxCallDepth || visits > kMaxVisits)
    return add(call, "is not followed",
               Count::unknown("calls are too many or nest too deeply"));
  if (countsCopies && cost::isKernel(callee) && onlyMovesData(callee))
    add(call, "only copies", times);
  calls.push_back(call);
  frame.enterCall(call, callee,
                  [&](cost::Addresses &inner) { count(callee, inner, times); });
  calls.pop_back();
}

void EventCounter::count(Operation *op, cost::Addresses &frame,
                         const Count &times) {
  ++visits;
  if (auto call = dyn_cast<CallOpInterface>(op))
    return countCall(call, frame, times);
  if (!countsCopies &&
      isa<bufferization::CloneOp, memref::AllocOp, memref::ReallocOp>(op))
    add(op, "allocates " + describeSize(op->getResult(0)), times);
  if (Value target = countsCopies ? getCopyTarget(op) : Value())
    add(op, "copies " + describeSize(target), times);
  // The packing in a kernel is part of its product.
  if (countsCopies && isa<LoopLikeOpInterface>(op) && !isInKernel(op) &&
      onlyMovesData(op))
    return add(op, "only copies", times);

  Count inner = times;
  if (isa<LoopLikeOpInterface>(op))
    for (const cost::LoopAxis &axis : frame.sizes.getAxes(op))
      inner *= axis.trips;
  // If the condition is not known, both sides of a branch count.
  auto branch = dyn_cast<scf::IfOp>(op);
  Count holds = branch ? frame.sizes.integer(branch.getCondition()) : -1;
  for (Region &region : op->getRegions())
    if (!inner.is(0) && !holds.is(region.getRegionNumber()))
      for (Block &block : region) {
        Count repeats = block.isReachable(&block)
                            ? Count::unknown("it is in a loop of blocks")
                            : inner;
        for (Operation &nested : block)
          count(&nested, frame, repeats);
      }
}

Measurement guard::countEvents(FunctionOpInterface function,
                               const DynamicSizes &option, bool countsCopies) {
  cost::SizeEvaluator sizes(function, option, nullptr);
  cost::Addresses frame(sizes);
  EventCounter counter{countsCopies};
  counter.count(function, frame, 1);
  return std::move(counter.result);
}
