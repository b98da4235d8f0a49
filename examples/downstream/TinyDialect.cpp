// The op tiny.cumsum: what it costs, and how it becomes loops over a buffer.

#include "TinyDialect.h"

#include "ridge/Analysis/Cost/CostInterface.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::bufferization;

namespace {
/// Written out, so that the example needs no TableGen.
struct CumSumOp
    : Op<CumSumOp, OpTrait::OneOperand, OpTrait::OneResult,
         OpTrait::OneTypedResult<Type>::Impl,
         OpTrait::SameOperandsAndResultType, MemoryEffectOpInterface::Trait,
         ridge::CostOpInterface::Trait, BufferizableOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CumSumOp)
  using Op::Op;

  static StringRef getOperationName() { return "tiny.cumsum"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &) {}

  LogicalResult verify() {
    auto type = dyn_cast<RankedTensorType>(getOperand().getType());
    if (!type || !type.getRank() || !isa<FloatType>(type.getElementType()))
      return emitOpError("needs a tensor of floats with at least one axis");
    return success();
  }

  /// With this, the op has a row and a time in Ridge's analyses and reports.
  void describeWork(ridge::WorkBuilder &work) {
    ridge::Count elements = work.getElements(getOperand());
    work.read(getOperand(), elements);
    work.compute(ridge::ScalarClass::Plain, getElementTypeOrSelf(getOperand()),
                 elements);
    work.write(getResult(), elements);
  }

  // The sums overwrite the operand, which bufferization copies if it must.
  bool bufferizesToMemoryRead(OpOperand &, const AnalysisState &) {
    return true;
  }
  bool bufferizesToMemoryWrite(OpOperand &, const AnalysisState &) {
    return true;
  }
  AliasingValueList getAliasingValues(OpOperand &, const AnalysisState &) {
    return {{getResult(), BufferRelation::Equivalent}};
  }
  LogicalResult bufferize(RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state);
};
} // namespace

LogicalResult CumSumOp::bufferize(RewriterBase &rewriter,
                                  const BufferizationOptions &options,
                                  BufferizationState &state) {
  FailureOr<Value> buffer = getBuffer(rewriter, getOperand(), options, state);
  if (failed(buffer))
    return failure();
  int64_t rank = cast<MemRefType>(buffer->getType()).getRank();
  Value zero = arith::ConstantIndexOp::create(rewriter, getLoc(), 0);
  Value one = arith::ConstantIndexOp::create(rewriter, getLoc(), 1);
  SmallVector<Value> begins(rank, zero), ends, steps(rank, one);
  begins.back() = one;
  for (int64_t axis = 0; axis < rank; ++axis)
    ends.push_back(memref::DimOp::create(rewriter, getLoc(), *buffer, axis));
  scf::buildLoopNest(
      rewriter, getLoc(), begins, ends, steps,
      [&](OpBuilder &b, Location loc, ValueRange at) {
        SmallVector<Value> before(at);
        before.back() = arith::SubIOp::create(b, loc, at.back(), one);
        Value sum = memref::LoadOp::create(b, loc, *buffer, before);
        Value next = memref::LoadOp::create(b, loc, *buffer, at);
        memref::StoreOp::create(
            b, loc, arith::AddFOp::create(b, loc, sum, next), *buffer, at);
      });
  replaceOpWithBufferizedValues(rewriter, *this, *buffer);
  return success();
}

tiny::TinyDialect::TinyDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<TinyDialect>()) {
  context->loadDialect<arith::ArithDialect, memref::MemRefDialect,
                       scf::SCFDialect>();
  addOperations<CumSumOp>();
}
