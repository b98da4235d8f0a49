// Which values may share memory, and which ops may change that memory.
//
// Each value is traced back to its origins through MLIR's view, control-flow,
// call and destination interfaces. Two values may alias if they have an origin
// in common, or if some call passes aliases for the arguments that they stem
// from. Upstream's alias analysis stops at functions and at tensors, and would
// have every two arguments alias.

#include "Effects.h"

#include "mlir/Analysis/SliceWalk.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace ridge;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

static bool hasMemory(Value value) {
  return isa<TensorType, BaseMemRefType>(value.getType());
}

/// Ridge's kernels write only their memref arguments and their fresh results.
static bool isKernel(Operation *op) { return op->hasAttr("ridge.kernel"); }

static Operation *getOutermostOp(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  return op;
}

//===----------------------------------------------------------------------===//
// Aliases
//===----------------------------------------------------------------------===//

FunctionOpInterface Aliases::getCallee(CallOpInterface call) {
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
  return callee && !callee.isExternal() ? callee : FunctionOpInterface();
}

void Aliases::traceCall(OpResult result, Origins &origins,
                        SetVector<Value> &sources) {
  auto call = cast<CallOpInterface>(result.getOwner());
  FunctionOpInterface callee = getCallee(call);
  if (!callee) {
    origins.insert(nullptr);
    return;
  }
  for (Block &block : callee.getFunctionBody()) {
    if (!block.back().hasTrait<OpTrait::ReturnLike>())
      continue;
    for (Origin origin :
         getOrigins(block.back().getOperand(result.getResultNumber()))) {
      if (auto argument = dyn_cast_if_present<BlockArgument>(origin))
        sources.insert(call.getArgOperands()[argument.getArgNumber()]);
      else if (origin && callee->isAncestor(cast<Operation *>(origin)))
        origins.insert(result.getOwner()); // Each call allocates anew.
      else
        origins.insert(origin);
    }
  }
}

/// Takes one step back from `value`, to origins or to further sources.
void Aliases::trace(Value value, Origins &origins, SetVector<Value> &sources) {
  Operation *op = value.getDefiningOp();
  Operation *owner = op ? op : value.getParentBlock()->getParentOp();
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && argument.getOwner()->isEntryBlock()) {
    if (isa<FunctionOpInterface>(owner))
      return (void)origins.insert(argument);
    if (auto forall = dyn_cast<scf::ForallOp>(owner))
      return (void)sources.insert(forall.getTiedOpOperand(argument)->get());
  }
  if (isa_and_nonnull<CallOpInterface>(op))
    return traceCall(cast<OpResult>(value), origins, sources);

  if (auto tied = dyn_cast_or_null<DestinationStyleOpInterface>(op)) {
    sources.insert(tied.getTiedOpOperand(cast<OpResult>(value))->get());
  } else if (auto view = dyn_cast_or_null<ViewLikeOpInterface>(op)) {
    sources.insert(view.getViewSource());
  } else if (auto global = dyn_cast_or_null<memref::GetGlobalOp>(op)) {
    origins.insert(symbols.lookupNearestSymbolFrom(op, global.getNameAttr()));
  } else if (auto branch = dyn_cast<RegionBranchOpInterface>(owner);
             branch && (op || value.getParentBlock()->isEntryBlock())) {
    RegionBranchInverseSuccessorMapping forwarded;
    branch.getSuccessorInputOperandMapping(forwarded);
    if (!forwarded.contains(value))
      origins.insert(nullptr);
    for (OpOperand *operand : forwarded.lookup(value))
      sources.insert(operand->get());
  } else if (auto predecessors = getControlFlowPredecessors(value)) {
    // Selects and branches. For regions, this would miscount arguments.
    sources.insert_range(*predecessors);
  } else if (op && hasEffect<MemoryEffects::Allocate>(op, value)) {
    origins.insert(op);
  } else if (op && (isTensor(value) || isa<bufferization::ToBufferOp>(op))) {
    // Bufferization may make the result a copy, or a view of an operand.
    origins.insert(op);
    sources.insert_range(llvm::make_filter_range(op->getOperands(), hasMemory));
  } else {
    origins.insert(nullptr);
  }
}

Aliases::Origins Aliases::getOrigins(Value value) {
  // A recursive call that leads back here finds that it may be anything.
  auto [entry, isNew] = known.try_emplace(value);
  if (!isNew)
    return entry->second;
  entry->second.insert(nullptr);

  Origins origins;
  SetVector<Value> sources;
  sources.insert(value);
  for (size_t next = 0; next < sources.size(); ++next)
    trace(sources[next], origins, sources);
  return known[value] = origins;
}

/// `other` is an origin in the same function as `argument`.
bool Aliases::mayMeetInCaller(BlockArgument argument, Origin other) {
  Operation *function = argument.getOwner()->getParentOp();
  auto second = dyn_cast<BlockArgument>(other);
  // What the function allocates did not exist when it was called.
  if ((!second && function->isAncestor(cast<Operation *>(other))) ||
      !asked.insert({argument, other}).second)
    return false;

  Operation *root = getOutermostOp(function);
  std::unique_ptr<SymbolUserMap> &map = users[root];
  if (!map)
    map = std::make_unique<SymbolUserMap>(symbols, root);
  return llvm::any_of(map->getUsers(function), [&](Operation *user) {
    auto call = dyn_cast<CallOpInterface>(user);
    if (!call || getCallee(call) != function)
      return true;
    OperandRange passed = call.getArgOperands();
    Origins others;
    if (second)
      others = getOrigins(passed[second.getArgNumber()]);
    else
      others.insert(other);
    return mayMeet(getOrigins(passed[argument.getArgNumber()]), others);
  });
}

bool Aliases::mayMeet(const Origins &a, const Origins &b) {
  for (Origin first : a)
    for (Origin second : b) {
      if (!first || !second || first == second)
        return true;
      if (isa<BlockArgument>(first)
              ? mayMeetInCaller(cast<BlockArgument>(first), second)
              : isa<BlockArgument>(second) &&
                    mayMeetInCaller(cast<BlockArgument>(second), first))
        return true;
    }
  return false;
}

bool Aliases::mayAlias(Value a, Value b) {
  asked.clear();
  return hasMemory(a) && hasMemory(b) && mayMeet(getOrigins(a), getOrigins(b));
}

/// Whether the strides that `type` states lead to some element twice.
static bool hasOverlappingStrides(MemRefType type) {
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (type.getLayout().isIdentity() ||
      failed(type.getStridesAndOffset(strides, offset)))
    return false;
  SmallVector<std::pair<int64_t, int64_t>> axes;
  for (auto [stride, size] : llvm::zip(strides, type.getShape()))
    if (size != 1 && ShapedType::isStatic(stride))
      axes.emplace_back(std::abs(stride),
                        ShapedType::isStatic(size) ? size : 2);
  llvm::sort(axes);
  int64_t reach = 0;
  for (auto [stride, size] : axes) {
    if (stride <= reach)
      return true;
    reach += stride * (size - 1);
  }
  return false;
}

bool ridge::mayOverlapItself(Value memref) {
  while (auto type = dyn_cast<MemRefType>(memref.getType())) {
    if (hasOverlappingStrides(type))
      return true;
    if (auto cast = memref.getDefiningOp<memref::ReinterpretCastOp>())
      return !type.getLayout().isIdentity() &&
             (!cast.getStrides().empty() ||
              (type.getRank() > 1 && !cast.getSizes().empty()));
    auto view = memref.getDefiningOp<ViewLikeOpInterface>();
    if (!view)
      break;
    memref = view.getViewSource();
  }
  return false;
}

//===----------------------------------------------------------------------===//
// Effects
//===----------------------------------------------------------------------===//

/// Whether any op in the module ties a tensor to memory that it can reach.
static bool exposesTensors(Operation *module) {
  WalkResult walk = module->walk<WalkOrder::PreOrder>([](Operation *op) {
    if (isa<FunctionOpInterface>(op) && isKernel(op))
      return WalkResult::skip();
    return isa<bufferization::ToTensorOp, bufferization::ToBufferOp,
               bufferization::DeallocTensorOp>(op)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return walk.wasInterrupted();
}

Effects::Effects(FunctionOpInterface function) {
  for (Operation &op : function.getFunctionBody().getOps())
    collect(&op);
  if (!writes.empty() && !exposesTensors(getOutermostOp(function)))
    writes.clear();
}

void Effects::collect(Operation *op) {
  size_t begin = writes.size();
  addWrites(op, writes);
  for (Region &region : op->getRegions())
    for (Operation &inner : region.getOps())
      collect(&inner);
  spans[op] = {begin, writes.size()};
}

bool Effects::mayWrite(FunctionOpInterface callee) {
  // A recursive call finds that it may.
  auto [entry, isNew] = writingCallees.try_emplace(callee, true);
  if (!isNew)
    return entry->second;
  SmallVector<Value> written;
  callee.getFunctionBody().walk([&](Operation *op) { addWrites(op, written); });
  return writingCallees[callee] = !written.empty();
}

/// Adds what `op` itself writes or frees, apart from the ops inside it.
void Effects::addWrites(Operation *op, SmallVectorImpl<Value> &to) {
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    FunctionOpInterface callee = aliases.getCallee(call);
    if (callee && isKernel(callee))
      llvm::copy_if(op->getOperands(), std::back_inserter(to),
                    [](Value v) { return isa<BaseMemRefType>(v.getType()); });
    else if (!callee || mayWrite(callee))
      to.emplace_back();
  } else if (isa<bufferization::DeallocTensorOp>(op)) {
    to.push_back(op->getOperand(0));
  } else if (isa<cf::AssertOp>(op)) {
    // It declares a write only so that it is never erased.
  } else if (auto declared = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    declared.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (isa<MemoryEffects::Write, MemoryEffects::Free>(effect.getEffect()))
        to.push_back(effect.getValue());
  } else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
             !op->hasTrait<OpTrait::IsTerminator>()) {
    to.emplace_back();
  }
}

bool Effects::isWritten(Value tensor, size_t begin, size_t end) {
  return isTensor(tensor) &&
         llvm::any_of(ArrayRef(writes).slice(begin, end - begin),
                      [&](Value written) {
                        // A raw pointer may point anywhere.
                        return !written || !hasMemory(written) ||
                               aliases.mayAlias(tensor, written);
                      });
}

bool Effects::mayChange(Value tensor, Operation *from, Operation *to) {
  if (writes.empty() || from == to)
    return false;
  Operation *outer = from->getBlock()->findAncestorOpInBlock(*to);
  // Between blocks, control may pass through any op.
  if (!outer || !from->isBeforeInBlock(outer))
    return isWritten(tensor, 0, writes.size());
  // In a loop, the writes that follow `to` come before its next iteration.
  return isWritten(tensor, spans.at(from).second,
                   outer == to ? spans.at(to).first : spans.at(outer).second);
}

bool Effects::canDelay(Operation *op, Operation *to) {
  auto changes = [&](Value value) { return mayChange(value, op, to); };
  SmallVector<Value> read = op->getOperands();
  op->walk(
      [&](tensor::ExtractOp lookup) { read.push_back(lookup.getTensor()); });
  return llvm::none_of(read, changes) &&
         llvm::none_of(op->getResults(), changes);
}

bool Effects::areTensorsImmutable() {
  auto changes = [&](Value value) {
    return isWritten(value, 0, writes.size());
  };
  return writes.empty() ||
         llvm::none_of(llvm::make_first_range(spans), [&](Operation *op) {
           return llvm::any_of(op->getOperands(), changes);
         });
}
