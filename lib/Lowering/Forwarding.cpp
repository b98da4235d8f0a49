// Removes the temporaries that only carry data to or from a copy.
//
// Bufferization gives a kernel buffers of its own, and copies between those and
// the slices or destinations that the program names. Copy forwarding puts the
// other side of the copy in the place of such a temporary:
//
//   %t = memref.alloc()
//   call @kernel(%x, %t)                   %row = memref.subview %cache[%at]
//   %row = memref.subview %cache[%at]  =>  call @kernel(%x, %row)
//   memref.copy %t, %row
//
// The two buffers are then one for as long as the temporary is in use. So until
// the copy nothing else may touch the other side, and after it nothing may
// write either. A temporary that a copy fills is the case with no "until".

#include "Forwarding.h"

#include "Analysis/Effects.h"
#include "BufferUses.h"
#include "CodeGen/Kernels/KernelCall.h"
#include "Views.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace ridge;

namespace {
/// A temporary on one side of a copy, and the buffer that may replace it.
struct Candidate {
  memref::CopyOp copy;
  memref::AllocOp temporary;
  Value other;
  SmallVector<OpOperand *> accesses;
  /// The ops of the copy's block from and to which the temporary is accessed.
  Operation *first = nullptr, *last = nullptr;
};

class Forwarder {
public:
  explicit Forwarder(const Callee &callee) : callee(callee) {}
  /// `aliases` remembers the allocs, so they stay until now.
  ~Forwarder() {
    for (Operation *temporary : replaced)
      temporary->erase();
  }

  /// Tries to replace the temporary on this `side` of `copy`.
  bool forward(memref::CopyOp copy, OpOperand &side);

private:
  bool findRange(Candidate &candidate);
  bool isHidden(Value buffer);
  bool mayAccessUnseen(Operation *op);
  void replace(const Candidate &candidate, Operation *ready, bool isReshaped);
  bool readsBeforeWriting(const Candidate &candidate, OpOperand &access);
  bool conflicts(const Candidate &candidate, Operation *op, bool isAfterCopy);

  const Callee &callee;
  std::optional<Aliases> aliases{std::in_place};
  BufferUses uses;
  SymbolTableCollection symbols;
  DenseMap<Value, bool> hidden;
  SmallVector<Operation *> replaced;
};
} // namespace

/// False if the temporary escapes, or is written after the copy.
bool Forwarder::findRange(Candidate &candidate) {
  candidate.accesses = findAccesses(candidate.temporary);
  candidate.first = candidate.last = candidate.copy;
  for (OpOperand *access : candidate.accesses) {
    Operation *op =
        candidate.copy->getBlock()->findAncestorOpInBlock(*access->getOwner());
    if (!op || uses.escapes(*access) ||
        (candidate.copy->isBeforeInBlock(op) && uses.mayWrite(*access)))
      return false;
    if (op->isBeforeInBlock(candidate.first))
      candidate.first = op;
    if (candidate.last->isBeforeInBlock(op))
      candidate.last = op;
  }
  return true;
}

static bool mayCallOutside(Operation *module) {
  return llvm::any_of(module->getRegion(0).getOps<FunctionOpInterface>(),
                      [](FunctionOpInterface function) {
                        return function.isExternal() ||
                               llvm::any_of(function.getArgumentTypes(),
                                            llvm::IsaPred<FunctionType>);
                      });
}

/// Whether only the ops that are given a view of `buffer` can reach it.
bool Forwarder::isHidden(Value buffer) {
  auto [entry, isNew] = hidden.try_emplace(buffer);
  if (!isNew)
    return entry->second;
  // By the calling convention, what the outside passes overlaps no global. But
  // the outside still has it, if the module calls back.
  func::FuncOp function = callee.function;
  bool isFromOutside = llvm::is_contained(function.getArguments(), buffer) &&
                       function.isPublic() && callee.calls.empty() &&
                       !mayCallOutside(function->getParentOp());
  return entry->second =
             (isFromOutside || buffer.getDefiningOp<memref::AllocOp>()) &&
             llvm::all_of(findAccesses(buffer), [&](OpOperand *access) {
               return isa<func::ReturnOp>(access->getOwner()) ||
                      !uses.escapes(*access);
             });
}

/// Whether `op` itself may access memory that is not among its operands.
bool Forwarder::mayAccessUnseen(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op))
    return !symbols.lookupNearestSymbolFrom(op, call.getCalleeAttr())
                ->hasAttr(kKernelAttrName);
  if (isa<cf::AssertOp>(op) ||
      op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return false;
  auto effects = getEffectsRecursively(op);
  return !effects || llvm::any_of(*effects, [](const auto &effect) {
    return !effect.getValue() ||
           !isa<BaseMemRefType>(effect.getValue().getType());
  });
}

/// Whether `access` belongs to the first op to write the temporary, which reads
/// each element of the other side before it writes that of the temporary.
bool Forwarder::readsBeforeWriting(const Candidate &candidate,
                                   OpOperand &access) {
  Operation *op = access.getOwner();
  if (op != candidate.first || !isSameView(access.get(), candidate.other))
    return false;
  Value temporary = candidate.temporary->getResult(0);
  if (auto copy = dyn_cast<memref::CopyOp>(op))
    return copy.getTarget() == temporary;
  BlockArgument parameter = uses.getParameter(access);
  return parameter && op->getOperands().back() == temporary &&
         cast<func::FuncOp>(parameter.getOwner()->getParentOp())
             .getArgAttr(parameter.getArgNumber(),
                         tiling::kOverwritableAttrName);
}

bool Forwarder::conflicts(const Candidate &candidate, Operation *op,
                          bool isAfterCopy) {
  if (op == candidate.copy || (!op->getNumRegions() && isMemoryEffectFree(op)))
    return false;
  Value buffer = getViewedBuffer(candidate.other);
  if (mayAccessUnseen(op) && !isHidden(buffer))
    return true;
  return llvm::any_of(op->getOpOperands(), [&](OpOperand &access) {
    return aliases->mayAlias(getViewedBuffer(access.get()), buffer) &&
           (isAfterCopy ? uses.mayWrite(access)
                        : !readsBeforeWriting(candidate, access));
  });
}

/// Moves the ops that make the other side to before the first access, and with
/// them the asserts that keep it in bounds. False if some op cannot move.
static bool hoistOtherSide(const Candidate &candidate) {
  Operation *first = candidate.first;
  SetVector<Operation *> moved;
  auto need = [&](Value value) {
    Operation *op = value.getDefiningOp();
    if (op && op->getBlock() == first->getBlock() &&
        !op->isBeforeInBlock(first))
      moved.insert(op);
  };
  need(candidate.other);
  auto type = cast<MemRefType>(candidate.other.getType());
  if (!type.hasStaticShape() || candidate.other.getDefiningOp() ||
      !candidate.temporary->getOperands().empty())
    for (Operation *op = first; op != candidate.copy; op = op->getNextNode())
      if (isa<cf::AssertOp>(op))
        moved.insert(op);
  for (size_t next = 0; next < moved.size(); ++next) {
    Operation *op = moved[next];
    if (op->getNumRegions() ||
        (!isMemoryEffectFree(op) && !isa<memref::AllocOp, cf::AssertOp>(op)))
      return false;
    llvm::for_each(op->getOperands(), need);
  }
  SmallVector<Operation *> ordered = moved.takeVector();
  llvm::sort(ordered, std::mem_fn(&Operation::isBeforeInBlock));
  for (Operation *op : ordered)
    op->moveBefore(first);
  return true;
}

/// Whether `other` can stand in with the layout that it has.
static bool takesAnyLayout(memref::AllocOp temporary, Value other) {
  return cast<MemRefType>(other.getType()).getShape() ==
             temporary.getType().getShape() &&
         !mayOverlapItself(other) &&
         llvm::all_of(
             temporary->getUsers(),
             llvm::IsaPred<linalg::LinalgOp, memref::CopyOp, memref::LoadOp,
                           memref::StoreOp, memref::DimOp>);
}

/// Puts the other side, which exists after `ready`, in the temporary's place.
void Forwarder::replace(const Candidate &candidate, Operation *ready,
                        bool isReshaped) {
  memref::AllocOp temporary = candidate.temporary;
  Value other = candidate.other;
  auto whole = skipReshapes(other).getDefiningOp<memref::AllocOp>();
  bool staysAligned = whole && whole.getAlignment() >= temporary.getAlignment();
  for (OpOperand *access : candidate.accesses) {
    if (!staysAligned)
      uses.forgetAlignment(*access);
    // A choice between the temporary and another buffer gets a new origin.
    if (getViewedBuffer(access->get()) != temporary.getResult())
      aliases.emplace();
  }
  // After a reshape, equal types may still differ in their dynamic sizes.
  auto type = cast<MemRefType>(other.getType());
  if (isContiguous(type) &&
      (type != temporary.getType() || (isReshaped && !type.hasStaticShape()))) {
    ImplicitLocOpBuilder b(temporary.getLoc(), ready->getNextNode());
    other =
        viewAsDense(b, other, temporary.getType(), temporary.getDynamicSizes());
  }
  temporary.getResult().replaceAllUsesWith(other);
  replaced.push_back(temporary);
  candidate.copy->erase();
}

bool Forwarder::forward(memref::CopyOp copy, OpOperand &side) {
  bool isFilled = &side == &copy.getTargetMutable();
  Candidate candidate{copy,
                      skipReshapes(side.get()).getDefiningOp<memref::AllocOp>(),
                      isFilled ? copy.getSource() : copy.getTarget()};
  memref::AllocOp temporary = candidate.temporary;
  auto type = dyn_cast<MemRefType>(candidate.other.getType());
  if (!temporary || !type || temporary->getBlock() != copy->getBlock() ||
      temporary->hasAttr(
          bufferization::BufferizationDialect::kManualDeallocation) ||
      !temporary.getType().getLayout().isIdentity() ||
      temporary.getType().getMemorySpace() != type.getMemorySpace() ||
      !getElementBytes(type.getElementType()) ||
      getViewedBuffer(candidate.other) == temporary.getResult())
    return false;
  // Reading scattered elements many times is slower than gathering them once.
  if (!isContiguous(type) && (isFilled || side.get() != temporary.getResult() ||
                              !takesAnyLayout(temporary, candidate.other)))
    return false;
  if (!findRange(candidate) || (isFilled && candidate.first != copy))
    return false;
  bool isAfterCopy = false;
  for (Operation &op : llvm::make_range(candidate.first->getIterator(),
                                        ++candidate.last->getIterator())) {
    WalkResult walk = op.walk([&](Operation *inner) {
      return conflicts(candidate, inner, isAfterCopy) ? WalkResult::interrupt()
                                                      : WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return false;
    isAfterCopy |= &op == copy;
  }
  if (!hoistOtherSide(candidate))
    return false;

  Operation *ready = candidate.other.getDefiningOp();
  if (!ready || ready->getBlock() != copy->getBlock() ||
      ready->isBeforeInBlock(temporary))
    ready = temporary;
  if (!llvm::all_of(temporary->getUsers(), [&](Operation *user) {
        return ready->isBeforeInBlock(
            copy->getBlock()->findAncestorOpInBlock(*user));
      }))
    return false;
  replace(candidate, ready,
          /*isReshaped=*/side.get() != temporary.getResult());
  return true;
}

/// Whether a copy has the same elements on both sides.
static bool changesNothing(memref::CopyOp copy) {
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  auto target = dyn_cast<MemRefType>(copy.getTarget().getType());
  return source && target &&
         (source == target || (isContiguous(source) && isContiguous(target))) &&
         isSameView(copy.getSource(), copy.getTarget());
}

void ridge::forwardCopies(const Callee &callee) {
  SmallVector<memref::CopyOp> copies;
  callee.function->walk([&](memref::CopyOp copy) { copies.push_back(copy); });
  Forwarder forwarder(callee);
  for (memref::CopyOp copy : copies) {
    if (changesNothing(copy))
      copy.erase();
    else if (!forwarder.forward(copy, copy.getSourceMutable()))
      forwarder.forward(copy, copy.getTargetMutable());
  }
  // A temporary may have been filled from the buffer that has replaced it.
  callee.function->walk([](memref::CopyOp copy) {
    if (changesNothing(copy))
      copy.erase();
  });
}
