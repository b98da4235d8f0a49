// Finds what is done with a buffer, through its views and in callees.

#include "BufferUses.h"

#include "Views.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace ridge;

SmallVector<OpOperand *> ridge::findAccesses(Value buffer) {
  SmallVector<OpOperand *> accesses;
  SetVector<Value> views;
  views.insert(buffer);
  for (size_t next = 0; next < views.size(); ++next)
    for (OpOperand &use : views[next].getUses()) {
      Operation *user = use.getOwner();
      if (isa<arith::SelectOp>(user) ||
          (isBufferView(user) && use.getOperandNumber() == 0 &&
           !isa<memref::AssumeAlignmentOp>(user)))
        views.insert(user->getResult(0));
      else if (isa<scf::YieldOp>(user) && isa<scf::IfOp>(user->getParentOp()))
        views.insert(user->getParentOp()->getResult(use.getOperandNumber()));
      else if (!isa<memref::DimOp>(user))
        accesses.push_back(&use);
    }
  return accesses;
}

BlockArgument BufferUses::getParameter(OpOperand &access) {
  auto call = dyn_cast<func::CallOp>(access.getOwner());
  if (!call)
    return nullptr;
  auto callee =
      symbols.lookupNearestSymbolFrom<func::FuncOp>(call, call.getCalleeAttr());
  return callee.isExternal() ? BlockArgument()
                             : callee.getArgument(access.getOperandNumber());
}

BufferUses::Summary BufferUses::summarize(OpOperand &access) {
  if (BlockArgument parameter = getParameter(access)) {
    // A recursive call that leads back here finds the worst.
    if (auto [entry, isNew] = parameters.try_emplace(parameter); !isNew)
      return entry->second;
    Summary all{/*writes=*/false, /*escapes=*/false};
    for (OpOperand *inner : findAccesses(parameter)) {
      Summary one = summarize(*inner);
      all = {all.writes || one.writes, all.escapes || one.escapes};
    }
    return parameters[parameter] = all;
  }

  Operation *op = access.getOwner();
  if (isa<memref::PrefetchOp>(op))
    return {/*writes=*/false, /*escapes=*/false};
  auto known = dyn_cast<MemoryEffectOpInterface>(op);
  if (!known || op->hasTrait<OpTrait::IsTerminator>() ||
      isa<memref::ExtractAlignedPointerAsIndexOp, UnrealizedConversionCastOp>(
          op) ||
      (isa<memref::StoreOp>(op) && access.getOperandNumber() == 0) ||
      llvm::any_of(op->getResultTypes(), [](Type type) {
        return !type.isIntOrIndexOrFloat() &&
               !isa<VectorType, ComplexType>(type);
      }))
    return {};
  SmallVector<MemoryEffects::EffectInstance> effects;
  known.getEffects(effects);
  Summary summary{/*writes=*/false, /*escapes=*/false};
  for (const MemoryEffects::EffectInstance &effect : effects) {
    if (effect.getValue() && effect.getValue() != access.get())
      continue;
    summary.writes |= !isa<MemoryEffects::Read>(effect.getEffect());
    summary.escapes |= isa<MemoryEffects::Free>(effect.getEffect());
  }
  return summary;
}

void BufferUses::forgetAlignment(OpOperand &access) {
  if (BlockArgument parameter = getParameter(access)) {
    if (unaligned.insert(parameter).second)
      for (OpOperand *inner : findAccesses(parameter))
        forgetAlignment(*inner);
    return;
  }
  // Only aligned vectors can be stored around the caches.
  if (access.getOwner()->removeAttr("alignment"))
    access.getOwner()->removeAttr("nontemporal");
}
