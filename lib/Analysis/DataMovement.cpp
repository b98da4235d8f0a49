// Sees through the ops that only move data, or show it another way.

#include "DataMovement.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

bool ridge::isView(Operation *op) {
  return isa<tensor::CastOp, tensor::BitcastOp, tensor::CollapseShapeOp,
             tensor::ExpandShapeOp, tensor::ReshapeOp, tensor::ExtractSliceOp,
             memref::CastOp, memref::TransposeOp, bufferization::ToTensorOp,
             bufferization::ToBufferOp, ViewLikeOpInterface>(op);
}

Value ridge::viewSource(Value value) {
  Operation *op = value.getDefiningOp();
  return op && isView(op) && op->getNumOperands() ? op->getOperand(0) : Value();
}

Value ridge::storageOf(Value value) {
  // A longer chain of views is cut, so that the time stays linear.
  constexpr unsigned kMaxViews = 64;
  for (unsigned step = 0; step < kMaxViews; ++step) {
    Value source = viewSource(value);
    if (!source)
      break;
    value = source;
  }
  return value;
}
