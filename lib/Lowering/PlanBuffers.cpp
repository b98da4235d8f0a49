// Shares one allocation among temporaries, and frees every other buffer.

#include "ManualMemory.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/CodeGen/Builder/Constants.h"
#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace ridge {
#define GEN_PASS_DEF_PLANBUFFERS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

// More than any machine can address.
static constexpr double kMaxTemporaryBytes = 0x1p50;

static memref::AllocOp allocate(OpBuilder &b, Location loc, MemRefType type) {
  return memref::AllocOp::create(b, loc, type,
                                 b.getI64IntegerAttr(kBufferAlignment));
}

/// Makes callers allocate the results of kernels, where they can be planned.
static LogicalResult passResultsToKernels(ModuleOp module) {
  bufferization::BufferResultsToOutParamsOpts options;
  options.hoistStaticAllocs = true;
  options.filterFn = [](func::FuncOp *function) {
    return (*function)->hasAttr(kKernelAttrName) &&
           llvm::all_of(function->getResultTypes(), [](Type type) {
             auto memref = dyn_cast<MemRefType>(type);
             return memref && memref.hasStaticShape();
           });
  };
  options.allocationFn = [](OpBuilder &b, Location loc, MemRefType type,
                            ValueRange) -> FailureOr<Value> {
    return allocate(b, loc, type).getResult();
  };
  return bufferization::promoteBufferResultsToOutParams(module, options);
}

namespace {
/// A buffer that lives from op `first` to op `last` of the function's body.
struct Temporary {
  memref::AllocOp alloc;
  int64_t bytes;
  size_t first = SIZE_MAX, last = 0;
  int64_t offset = 0;
};
} // namespace

/// Widens `temporary` to the uses of `buffer`. False if the buffer may escape.
static bool coverUses(Temporary &temporary, Value buffer,
                      const DenseMap<Operation *, size_t> &positions) {
  for (OpOperand &use : buffer.getUses()) {
    Operation *user = use.getOwner();
    if (auto view = dyn_cast<ViewLikeOpInterface>(user)) {
      if (!coverUses(temporary, view->getResult(0), positions))
        return false;
      continue;
    }
    bool escapes =
        user->hasTrait<OpTrait::IsTerminator>() ||
        isa<memref::DeallocOp, memref::ExtractAlignedPointerAsIndexOp>(user) ||
        (isa<memref::StoreOp>(user) && use.getOperandNumber() == 0) ||
        !llvm::all_of(user->getResultTypes(), [](Type type) {
          return type.isIntOrIndexOrFloat() ||
                 isa<VectorType, ComplexType>(type);
        });
    if (escapes)
      return false;
    size_t position = positions.lookup(
        temporary.alloc->getBlock()->findAncestorOpInBlock(*user));
    temporary.first = std::min(temporary.first, position);
    temporary.last = std::max(temporary.last, position);
  }
  return true;
}

static SmallVector<Temporary> findTemporaries(Block &body) {
  DenseMap<Operation *, size_t> positions;
  for (auto [position, op] : llvm::enumerate(body))
    positions[&op] = position;
  SmallVector<Temporary> temporaries;
  for (auto alloc : body.getOps<memref::AllocOp>()) {
    MemRefType type = alloc.getType();
    int64_t width = getElementBytes(type.getElementType());
    if (!type.hasStaticShape() || !type.getLayout().isIdentity() || !width ||
        type.getMemorySpace() || alloc.getAlignment() > kBufferAlignment ||
        alloc->hasAttr(BufferizationDialect::kManualDeallocation))
      continue;
    // Offsets must not overflow. Such a buffer fails in its own allocation.
    if (llvm::product_of(type.getShape(), double(width)) > kMaxTemporaryBytes)
      continue;
    Temporary temporary{alloc,
                        llvm::alignToPowerOf2<int64_t, int64_t, int64_t>(
                            type.getNumElements() * width, kBufferAlignment)};
    if (coverUses(temporary, alloc, positions))
      temporaries.push_back(temporary);
  }
  return temporaries;
}

/// Places each temporary, in order of first use, in the lowest gap between
/// those that are still live. Returns the size of the arena.
static int64_t assignOffsets(MutableArrayRef<Temporary> temporaries) {
  llvm::stable_sort(temporaries, [](const Temporary &a, const Temporary &b) {
    return a.first < b.first;
  });
  int64_t arenaBytes = 0;
  SmallVector<const Temporary *> live; // By offset.
  for (Temporary &next : temporaries) {
    llvm::erase_if(live, [&](auto *other) { return other->last < next.first; });
    auto *above = live.begin();
    for (; above != live.end() && (*above)->offset < next.offset + next.bytes;
         ++above)
      next.offset = (*above)->offset + (*above)->bytes;
    live.insert(above, &next);
    arenaBytes = std::max(arenaBytes, next.offset + next.bytes);
  }
  return arenaBytes;
}

static void shareArena(Block &body) {
  SmallVector<Temporary> temporaries = findTemporaries(body);
  if (temporaries.empty())
    return;
  Location loc = body.getParentOp()->getLoc();
  auto b = OpBuilder::atBlockBegin(&body);
  memref::AllocOp arena = allocate(
      b, loc, MemRefType::get({assignOffsets(temporaries)}, b.getI8Type()));
  arena->setAttr(BufferizationDialect::kManualDeallocation, b.getUnitAttr());
  for (Temporary &temporary : temporaries) {
    b.setInsertionPoint(temporary.alloc);
    Value offset = arith::ConstantIndexOp::create(b, loc, temporary.offset);
    temporary.alloc->replaceAllUsesWith(memref::ViewOp::create(
        b, loc, temporary.alloc.getType(), arena, offset, ValueRange()));
    temporary.alloc.erase();
  }
  b.setInsertionPoint(body.getTerminator());
  memref::DeallocOp::create(b, loc, arena)
      ->setAttr(BufferizationDialect::kManualDeallocation, b.getUnitAttr());
}

/// The caller frees each result, so no two may share an allocation.
static void separateResults(FunctionOpInterface function, Operation *ret) {
  if (ret->getNumOperands() < 2)
    return;
  BufferOriginAnalysis origins(function);
  SmallVector<Value> earlier;
  OpBuilder b(ret);
  for (OpOperand &result : ret->getOpOperands()) {
    Value buffer = result.get();
    if (!isa<MemRefType>(buffer.getType()))
      continue;
    if (!isManualResult(function, result.getOperandNumber()) &&
        llvm::any_of(earlier, [&](Value other) {
          return origins.isSameAllocation(buffer, other).value_or(true);
        }))
      result.set(bufferization::CloneOp::create(b, ret->getLoc(), buffer));
    else
      earlier.push_back(buffer);
  }
}

namespace {
struct PlanBuffers : ridge::impl::PlanBuffersBase<PlanBuffers> {
  void runOnOperation() override {
    if (failed(passResultsToKernels(getOperation())))
      return signalPassFailure();
    SmallVector<FunctionOpInterface> automatic;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      // Kernels free their own scratch memory.
      if (function.isExternal() || function->hasAttr(kKernelAttrName) ||
          function->removeAttr(kManualMemoryAttrName) ||
          !isa<func::FuncOp>(*function))
        continue;
      Region &body = function.getFunctionBody();
      for (Block &block : body)
        if (block.getTerminator()->hasTrait<OpTrait::ReturnLike>())
          separateResults(function, block.getTerminator());
      if (body.hasOneBlock())
        shareArena(body.front());
      automatic.push_back(function);
    }
    if (failed(freeAutomaticMemory(getOperation(), automatic)))
      signalPassFailure();
  }
};
} // namespace
