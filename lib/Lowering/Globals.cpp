// Replaces ml_program globals by constants and by memref globals.

#include "Globals.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using ml_program::GlobalOp;

/// The buffer that can hold `global`, or null.
static MemRefType getBufferType(GlobalOp global) {
  Type type = global.getType();
  if (global.getValue() &&
      !isa<ElementsAttr, IntegerAttr, FloatAttr>(*global.getValue()))
    return {};
  if (type.isIntOrIndexOrFloat())
    return MemRefType::get({}, type);
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() || tensor.getEncoding())
    return {};
  return MemRefType::get(tensor.getShape(), tensor.getElementType());
}

static void lowerAccess(Operation *op, GlobalOp global, MemRefType type) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  bool isTensor = isa<TensorType>(global.getType());
  auto getBuffer = [&]() -> Value {
    return memref::GetGlobalOp::create(b, type, global.getSymName());
  };
  Value loaded;
  if (auto store = dyn_cast<ml_program::GlobalStoreOp>(op)) {
    if (isTensor)
      bufferization::MaterializeInDestinationOp::create(b, store.getValue(),
                                                        getBuffer())
          .setWritable(true);
    else
      memref::StoreOp::create(b, store.getValue(), getBuffer());
    return op->erase();
  }
  if (!global.getIsMutable() && global.getValue()) {
    loaded = arith::ConstantOp::create(b, cast<TypedAttr>(*global.getValue()));
  } else if (isTensor) {
    loaded = bufferization::ToTensorOp::create(b, global.getType(), getBuffer(),
                                               /*restrict=*/true);
    loaded = bufferization::AllocTensorOp::create(
        b, cast<RankedTensorType>(global.getType()), ValueRange(), loaded);
  } else {
    loaded = memref::LoadOp::create(b, getBuffer());
  }
  op->getResult(0).replaceAllUsesWith(loaded);
  op->erase();
}

void ridge::lowerGlobals(ModuleOp module) {
  SymbolTable symbols(module);
  DenseSet<Operation *> needBuffer;
  module.walk([&](Operation *op) {
    if (!isa<ml_program::GlobalLoadConstOp, ml_program::GlobalLoadOp,
             ml_program::GlobalStoreOp>(op) ||
        op->getParentOfType<ModuleOp>() != module)
      return;
    auto global = symbols.lookup<GlobalOp>(
        op->getAttrOfType<SymbolRefAttr>("global").getRootReference());
    MemRefType type = global ? getBufferType(global) : MemRefType();
    if (!type)
      return;
    if (global.getIsMutable() || !global.getValue())
      needBuffer.insert(global);
    lowerAccess(op, global, type);
  });

  for (GlobalOp global :
       llvm::make_early_inc_range(module.getOps<GlobalOp>())) {
    MemRefType type = getBufferType(global);
    if (!type)
      continue;
    if (needBuffer.contains(global) || global.isPublic()) {
      OpBuilder b(global);
      Attribute initial = global.getValue().value_or(b.getUnitAttr());
      if (isa<IntegerAttr, FloatAttr>(initial))
        initial = DenseElementsAttr::get(
            RankedTensorType::get({}, type.getElementType()), initial);
      memref::GlobalOp::create(b, global.getLoc(), global.getSymName(),
                               global.getSymVisibilityAttr(), type, initial,
                               /*constant=*/false, /*alignment=*/nullptr);
    }
    global.erase();
  }
}
