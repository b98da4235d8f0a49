// Moves each automatic free up to the last use of its buffer.
//
// Upstream's optimize-allocation-liveness takes the scalars that a call returns
// for views of its operands, overlooks raw pointers, and leaves the results of
// calls where they are.

#include "Views.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace ridge {
#define GEN_PASS_DEF_FREEEARLY
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

/// The last op before `dealloc` that needs the buffer; null if it is unknown.
static Operation *findLastUse(memref::DeallocOp dealloc) {
  Block *block = dealloc->getBlock();
  Operation *last = dealloc.getMemref().getDefiningOp();
  if (!isa_and_nonnull<memref::AllocOp, func::CallOp>(last) ||
      last->getBlock() != block)
    return nullptr;
  SetVector<Value> views;
  auto addViews = [&](auto values) {
    for (Value value : values)
      if (isa<BaseMemRefType>(value.getType()))
        views.insert(value);
  };
  views.insert(dealloc.getMemref());
  for (size_t next = 0; next < views.size(); ++next)
    for (OpOperand &use : views[next].getUses()) {
      Operation *user = use.getOwner();
      if (user == dealloc)
        continue;
      Operation *outer = block->findAncestorOpInBlock(*user);
      if (!outer || !outer->isBeforeInBlock(dealloc) ||
          isa<memref::ExtractAlignedPointerAsIndexOp>(user) ||
          (isa<UnrealizedConversionCastOp>(user) &&
           !ridge::isBufferView(user)) ||
          (isa<memref::StoreOp>(user) && use.getOperandNumber() == 0))
        return nullptr;
      if (last->isBeforeInBlock(outer))
        last = outer;
      // Whatever an op passes on may be a view of what it was given.
      Operation *passer =
          user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user;
      addViews(passer->getResults());
      for (Region &region : passer->getRegions())
        for (Block &inner : region)
          addViews(inner.getArguments());
    }
  return last;
}

namespace {
struct FreeEarly : ridge::impl::FreeEarlyBase<FreeEarly> {
  void runOnOperation() override {
    // Moving an op makes its block count its ops anew, so decide first.
    SmallVector<std::pair<Operation *, Operation *>> moves;
    getOperation().walk([&](memref::DeallocOp dealloc) {
      if (dealloc->hasAttr(
              bufferization::BufferizationDialect::kManualDeallocation))
        return;
      if (Operation *last = findLastUse(dealloc))
        moves.emplace_back(dealloc, last);
    });
    for (auto [dealloc, last] : moves)
      dealloc->moveAfter(last);
  }
};
} // namespace
