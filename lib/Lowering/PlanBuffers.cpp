// Shares one allocation among temporaries, and frees every other buffer.

#include "Arena.h"
#include "ManualMemory.h"
#include "Workspace.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace ridge {
#define GEN_PASS_DEF_PLANBUFFERS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;
using bufferization::BufferizationDialect;

static void freeAtEnd(memref::AllocOp arena) {
  OpBuilder b(arena->getBlock()->getTerminator());
  arena->setAttr(BufferizationDialect::kManualDeallocation, b.getUnitAttr());
  memref::DeallocOp::create(b, arena.getLoc(), arena)
      ->setAttr(BufferizationDialect::kManualDeallocation, b.getUnitAttr());
}

static void allocateArenas(Block &body, int64_t stackBytes) {
  hoistLoopArenas(body);
  if (memref::AllocOp dynamic = shareDynamicArena(body))
    freeAtEnd(dynamic);
  memref::AllocOp arena = shareArena(body, Escaping::StaysOut);
  if (arena && stackBytes && arena.getType().getNumElements() <= stackBytes)
    IRRewriter(arena).replaceOpWithNewOp<memref::AllocaOp>(
        arena, arena.getType(), arena.getAlignmentAttr());
  else if (arena)
    freeAtEnd(arena);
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
  using Base::Base;

  void runOnOperation() override {
    if (failed(passScratchToKernels(getOperation())))
      return signalPassFailure();
    SmallVector<FunctionOpInterface> automatic;
    for (auto function : getOperation().getOps<FunctionOpInterface>()) {
      // Kernels free what scratch memory they still allocate.
      if (function.isExternal() || function->hasAttr(kKernelAttrName) ||
          function->removeAttr(kManualMemoryAttrName) ||
          !isa<func::FuncOp>(*function))
        continue;
      Region &body = function.getFunctionBody();
      for (Block &block : body)
        if (block.getTerminator()->hasTrait<OpTrait::ReturnLike>())
          separateResults(function, block.getTerminator());
      if (body.hasOneBlock())
        allocateArenas(body.front(), stackBytes);
      automatic.push_back(function);
    }
    if (failed(freeAutomaticMemory(getOperation(), automatic)))
      signalPassFailure();
  }
};
} // namespace
