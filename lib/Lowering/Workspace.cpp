// Moves every allocation into a workspace that the caller passes.
//
// Allocations move outwards, and on the way those whose lifetimes do not
// overlap come to share memory:
//
// - Each block puts its temporaries in an arena, which then becomes a temporary
//   of the enclosing block. A kernel's threads get one share of it each.
// - The arena of a private function becomes a parameter, and so a temporary of
//   each caller that lives for one call.
// - The arena of a public function is a view of its workspace.
//
// A loop that hands a new buffer to its next iteration would find the two in
// one place, so it copies into a buffer of its own first.

#include "Workspace.h"

#include "Analysis/Effects.h"
#include "Arena.h"
#include "BufferUses.h"
#include "Callees.h"
#include "Entries.h"
#include "ManualMemory.h"
#include "Views.h"

#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"
#include "ridge/Target/Machine.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace ridge {
#define GEN_PASS_DEF_USEWORKSPACE
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

static LogicalResult refuse(Operation *op, Type type, const Twine &reason) {
  return emitError(op->getLoc())
         << "a workspace cannot hold this " << type << ": " << reason
         << "; use alloc-function and free-function in place of workspace";
}

static constexpr StringLiteral kDynamic = "its size is known only at run time";

/// A buffer of a static size that can be cast to `type`, or null.
static MemRefType getDenseType(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || !memref.hasStaticShape())
    return nullptr;
  MemRefType dense = MemRefType::Builder(memref).setLayout({});
  return memref::CastOp::areCastCompatible(dense, memref) ? dense : nullptr;
}

static Value allocate(OpBuilder &b, Location loc, Type type) {
  Value buffer = memref::AllocOp::create(b, loc, getDenseType(type));
  return b.createOrFold<memref::CastOp>(loc, type, buffer);
}

/// Copies the buffers that a function still returns into its callers'.
static LogicalResult returnNoBuffers(Callee &callee) {
  func::FuncOp function = callee.function;
  SmallVector<int64_t> destinations(function.getNumResults(), kReturned);
  for (auto [position, destination] : llvm::enumerate(destinations)) {
    Type type = function.getResultTypes()[position];
    if (!isa<BaseMemRefType>(type) ||
        (callee.isInternal && isManualResult(function, position)))
      continue;
    if (!callee.isInternal)
      return refuse(function, type, "it is returned, and outlives the call");
    if (!getDenseType(type))
      return refuse(function, type, kDynamic);
    BlockArgument parameter =
        callee.addParameter(type, [&](OpBuilder &b, func::CallOp call) {
          return allocate(b, call.getLoc(), type);
        });
    destination = parameter.getArgNumber();
    for (auto ret : function.getOps<func::ReturnOp>()) {
      OpBuilder b(ret);
      memref::CopyOp::create(b, ret.getLoc(), ret.getOperand(position),
                             parameter);
    }
  }
  callee.dropResults(destinations);
  return success();
}

/// Makes `loop` carry no buffer that is allocated inside it.
static LogicalResult carryOwnBuffers(LoopLikeOpInterface loop) {
  MutableArrayRef<OpOperand> yields = *loop.getYieldedValuesMutable();
  SmallVector<OpOperand *> fresh;
  Aliases before;
  for (OpOperand &yielded : yields)
    if (isa<BaseMemRefType>(yielded.get().getType()) &&
        llvm::any_of(before.getOrigins(yielded.get()), [&](auto origin) {
          auto *op = dyn_cast_if_present<Operation *>(origin);
          return isa_and_nonnull<memref::AllocOp>(op) && loop->isAncestor(op);
        }))
      fresh.push_back(&yielded);

  SmallVector<Value> sources;
  for (OpOperand *yielded : fresh) {
    Type type = yielded->get().getType();
    if (!getDenseType(type))
      return refuse(loop, type, kDynamic);
    OpBuilder b(loop);
    Value own = allocate(b, loop.getLoc(), type);
    b.setInsertionPoint(yielded->getOwner());
    memref::CopyOp::create(b, loop.getLoc(), yielded->get(), own);
    sources.push_back(yielded->get());
    yielded->set(own);
  }
  Aliases after;
  for (OpOperand *yielded : fresh) {
    for (OpOperand &other : yields) {
      auto *copied = llvm::find(fresh, &other);
      Value value =
          copied == fresh.end() ? other.get() : sources[copied - fresh.begin()];
      if (&other != yielded && after.mayAlias(value, yielded->get()))
        return refuse(loop, value.getType(),
                      "the loop keeps it for more than one iteration");
    }
  }
  return success();
}

/// Checks that `alloc` fits in an arena, and drops the frees that it has.
static LogicalResult adopt(memref::AllocOp alloc, BufferUses &uses) {
  if (!getArenaBytes(alloc))
    return refuse(alloc, alloc.getType(),
                  alloc.getType().hasStaticShape()
                      ? "it has an unusual size, type or alignment"
                      : kDynamic);
  if (!alloc->removeAttr(BufferizationDialect::kManualDeallocation))
    return success();
  for (OpOperand *access : findAccesses(alloc)) {
    Operation *user = access->getOwner();
    if (isa<memref::DeallocOp>(user) &&
        getViewedBuffer(access->get()) == alloc.getResult())
      user->erase();
    else if (uses.escapes(*access))
      return refuse(alloc, alloc.getType(),
                    "the program may free it somewhere else");
  }
  return success();
}

/// Gives each thread of a kernel its own part of one allocation.
static LogicalResult shareAmongThreads(memref::AllocOp alloc,
                                       scf::ForallOp forall) {
  if (forall.getRank() != 1 || !forall.isNormalized() ||
      ShapedType::isDynamic(forall.getStaticUpperBound()[0]))
    return refuse(alloc, alloc.getType(), "the number of threads is unknown");
  int64_t bytes = *getArenaBytes(alloc);
  ImplicitLocOpBuilder b(alloc.getLoc(), forall);
  Value all =
      allocateBytes(b, b.getLoc(), bytes * forall.getStaticUpperBound()[0]);
  b.setInsertionPoint(alloc);
  Value offset = arith::MulIOp::create(
      b, forall.getInductionVar(0), arith::ConstantIndexOp::create(b, bytes));
  alloc->replaceAllUsesWith(
      memref::ViewOp::create(b, alloc.getType(), all, offset, ValueRange()));
  alloc.erase();
  return success();
}

/// Moves the allocations in the regions of `op` to before it.
static LogicalResult moveOut(Operation *op, bool isInKernel) {
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      shareArena(block, Escaping::StaysOut);
      for (auto alloc :
           llvm::make_early_inc_range(block.getOps<memref::AllocOp>())) {
        // Only kernels get threads. Any other loop of scf runs in order.
        if (auto forall = dyn_cast<scf::ForallOp>(op); forall && isInKernel) {
          if (failed(shareAmongThreads(alloc, forall)))
            return failure();
        } else if (isa<scf::SCFDialect, memref::MemRefDialect>(
                       op->getDialect())) {
          alloc->moveBefore(op);
        } else {
          return refuse(alloc, alloc.getType(),
                        "it is inside " + op->getName().getStringRef());
        }
      }
    }
  return success();
}

/// Leaves `function` with one allocation at most, which it returns.
static FailureOr<memref::AllocOp> gatherAllocations(func::FuncOp function) {
  SmallVector<memref::AllocOp> allocs;
  SmallVector<Operation *> parents;
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    if (isa<bufferization::CloneOp, memref::ReallocOp>(op))
      return refuse(op, op->getResult(0).getType(),
                    "it is made by " + op->getName().getStringRef());
    if (auto alloc = dyn_cast<memref::AllocOp>(op))
      allocs.push_back(alloc);
    if (op != function && op->getNumRegions())
      parents.push_back(op);
    return success();
  });
  if (walk.wasInterrupted())
    return failure();
  BufferUses uses;
  for (memref::AllocOp alloc : allocs) {
    if (!function.getBody().hasOneBlock())
      return refuse(alloc, alloc.getType(), "its function has branches");
    if (failed(adopt(alloc, uses)))
      return failure();
  }
  // Inner loops first, and all of them while each alloc is where it was made.
  for (Operation *op : parents)
    if (isa<scf::ForOp, scf::WhileOp>(op) &&
        failed(carryOwnBuffers(cast<LoopLikeOpInterface>(op))))
      return failure();
  for (Operation *op : parents)
    if (failed(moveOut(op, function->hasAttr(kKernelAttrName))))
      return failure();
  return shareArena(function.front(), Escaping::LivesToTheEnd);
}

static LogicalResult defineSizeFunction(func::FuncOp entry, int64_t bytes,
                                        SymbolTable &symbols) {
  auto renamed = entry->getAttrOfType<StringAttr>(kEntryAttrName);
  std::string name = (renamed ? renamed.getValue() : entry.getName()).str() +
                     kWorkspaceSizeSuffix.str();
  if (Operation *taken = symbols.lookup(name))
    return emitError(taken->getLoc())
           << "the name '" << name
           << "' is needed for the size of a workspace; rename this symbol";
  ImplicitLocOpBuilder b(entry.getLoc(), entry.getContext());
  auto size =
      func::FuncOp::create(b, name, b.getFunctionType({}, b.getI64Type()));
  size->setAttr("llvm.emit_c_interface", b.getUnitAttr());
  symbols.insert(size);
  b.setInsertionPointToEnd(size.addEntryBlock());
  func::ReturnOp::create(b, Value(arith::ConstantIntOp::create(b, bytes, 64)));
  entry->setAttr(kWorkspaceAttrName, b.getI64IntegerAttr(bytes));
  return success();
}

/// Gives a public function its workspace. Returns the bytes that it must have,
/// which leave room to align the arena.
static int64_t takeWorkspace(Callee &entry, memref::AllocOp arena) {
  Builder types(entry.function);
  Value workspace = entry.addParameter(
      MemRefType::get({ShapedType::kDynamic}, types.getI8Type()), nullptr);
  if (!arena)
    return 0;
  int64_t bytes = arena.getType().getNumElements() + kBufferAlignment;
  ImplicitLocOpBuilder b(arena.getLoc(), arena);
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(b, value);
  };
  Value given = memref::DimOp::create(b, workspace, 0);
  cf::AssertOp::create(b,
                       arith::CmpIOp::create(b, arith::CmpIPredicate::sge,
                                             given, constant(bytes)),
                       "the workspace has too few bytes");
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(b, workspace);
  Value shift = arith::SubIOp::create(b, constant(0), address);
  shift = arith::AndIOp::create(b, shift, constant(kBufferAlignment - 1));
  arena->replaceAllUsesWith(memref::ViewOp::create(
      b, arena.getType(), workspace, shift, ValueRange()));
  arena.erase();
  return bytes;
}

/// Has each call of `callee` allocate its `arena`.
static void makeParameter(Callee &callee, memref::AllocOp arena) {
  arena.getResult().replaceAllUsesWith(callee.addParameter(
      arena.getType(), [&](OpBuilder &b, func::CallOp call) {
        return allocateBytes(b, call.getLoc(),
                             arena.getType().getNumElements());
      }));
  arena.erase();
}

static LogicalResult useWorkspace(Callee &callee, SymbolTable &symbols,
                                  const DenseSet<Operation *> &finished) {
  func::FuncOp function = callee.function;
  bool isRecursive = llvm::any_of(callee.calls, [&](func::CallOp call) {
    return finished.contains(call->getParentOfType<func::FuncOp>());
  });
  unsigned arguments = function.getNumArguments();
  if (failed(returnNoBuffers(callee)))
    return failure();
  FailureOr<memref::AllocOp> arena = gatherAllocations(function);
  if (failed(arena))
    return failure();
  if (function.isPublic() && callee.calls.empty())
    return defineSizeFunction(function, takeWorkspace(callee, *arena), symbols);
  if (!*arena && arguments == function.getNumArguments())
    return success();
  if (isRecursive || !callee.isInternal)
    return emitError(function.getLoc())
           << "a workspace cannot hold the temporaries of '"
           << function.getName() << "', which is "
           << (isRecursive ? "recursive" : "not only called by name")
           << "; use alloc-function and free-function in place of workspace";
  if (*arena)
    makeParameter(callee, *arena);
  return success();
}

/// Whether all that `kernel` allocates is scratch of a static size, and enough
/// of it to matter.
static bool hasLargeScratch(func::FuncOp kernel) {
  int64_t total = 0;
  WalkResult walk = kernel.walk([&](Operation *op) -> WalkResult {
    auto alloc = dyn_cast<memref::AllocOp>(op);
    if (!alloc)
      return failure(
          isa<func::CallOp>(op) &&
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>));
    std::optional<int64_t> bytes = getArenaBytes(alloc);
    total += bytes.value_or(0);
    return success(bytes &&
                   alloc->hasAttr(BufferizationDialect::kManualDeallocation));
  });
  return !walk.wasInterrupted() && total >= Machine::kKeptHeapBytes;
}

LogicalResult ridge::passScratchToKernels(ModuleOp module) {
  auto hasArena = [](func::CallOp call) {
    auto caller = call->getParentOfType<func::FuncOp>();
    return caller && !caller->hasAttr(kKernelAttrName) &&
           !caller->hasAttr(kManualMemoryAttrName);
  };
  for (Callee &callee : getCalleesFirst(module)) {
    if (!callee.isInternal || !callee.function->hasAttr(kKernelAttrName) ||
        !llvm::all_of(callee.calls, hasArena) ||
        !hasLargeScratch(callee.function))
      continue;
    FailureOr<memref::AllocOp> arena = gatherAllocations(callee.function);
    if (failed(arena))
      return failure();
    makeParameter(callee, *arena);
  }
  return success();
}

namespace {
struct UseWorkspace : ridge::impl::UseWorkspaceBase<UseWorkspace> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    DenseSet<Operation *> finished;
    for (Callee &callee : getCalleesFirst(getOperation())) {
      finished.insert(callee.function);
      if (failed(useWorkspace(callee, symbols, finished)))
        return signalPassFailure();
    }
  }
};
} // namespace
