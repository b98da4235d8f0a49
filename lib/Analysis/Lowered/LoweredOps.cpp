// What one scalar or vector op asks of a core, and where it loads or stores.

#include "LoweredOps.h"

#include "Analysis/Cost/OpWork.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

std::optional<MemoryOp> MemoryOp::get(Operation *op) {
  using namespace vector;
  auto make = [&](bool isWrite, ValueRange indices, AffineMap map = {}) {
    // Of a masked store or a scatter, the data comes last.
    Value data = !isWrite                      ? op->getResult(0)
                 : isBuffer(op->getOperand(0)) ? op->getOperands().back()
                                               : op->getOperand(0);
    return MemoryOp{*llvm::find_if(op->getOperands(), isBuffer), data, isWrite,
                    indices, map};
  };
  return llvm::TypeSwitch<Operation *, std::optional<MemoryOp>>(op)
      .Case<memref::LoadOp, tensor::ExtractOp, LoadOp, MaskedLoadOp,
            ExpandLoadOp, TransferReadOp>(
          [&](auto load) { return make(false, load.getIndices()); })
      .Case<memref::StoreOp, tensor::InsertOp, StoreOp, MaskedStoreOp,
            CompressStoreOp, TransferWriteOp>(
          [&](auto store) { return make(true, store.getIndices()); })
      .Case<GatherOp, ScatterOp>([&](auto each) {
        return make(isa<ScatterOp>(op), each.getOffsets());
      })
      .Case<affine::AffineReadOpInterface, affine::AffineWriteOpInterface>(
          [&](auto affineOp) {
            return make(!op->getNumResults(), affineOp.getMapOperands(),
                        affineOp.getAffineMap());
          })
      .Default([](Operation *) { return std::nullopt; });
}

bool cost::isIntrinsic(Operation *op) {
  StringRef name = op->getName().getStringRef();
  if (name != "llvm.call")
    return name == "llvm.call_intrinsic";
  auto callee = op->getAttrOfType<FlatSymbolRefAttr>("callee");
  return callee && callee.getValue().starts_with("llvm.");
}

bool cost::hasVectors(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>);
}

static int64_t countLanes(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

/// The multiply-adds of a product of vectors; 0 for any other op.
static int64_t countProducts(Operation *op) {
  if (isa<vector::OuterProductOp, vector::FMAOp>(op))
    return countLanes(op->getResultTypes()[0]);
  auto contraction = dyn_cast<vector::ContractionOp>(op);
  if (!contraction)
    return 0;
  SmallVector<int64_t> bounds;
  contraction.getIterationBounds(bounds);
  return llvm::product_of(bounds);
}

static bool isReduction(Operation *op) {
  return isa<vector::ReductionOp, vector::MultiDimReductionOp, vector::ScanOp>(
      op);
}

bool cost::addLoweredOp(Operation *op, ScalarMix &mix) {
  auto isUnfit = [](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return vector ? vector.isScalable() : isa<ShapedType>(type);
  };
  StringRef dialect = op->getName().getDialectNamespace();
  if (llvm::any_of(op->getOperandTypes(), isUnfit) ||
      llvm::any_of(op->getResultTypes(), isUnfit) || op->getNumRegions())
    return false;
  Type type = op->getNumOperands() ? op->getOperandTypes()[0] : Type();
  if (int64_t products = countProducts(op))
    mix.add(ScalarClass::Plain, peakKindOf(type), 2 * products);
  else if (isReduction(op))
    mix.add(ScalarClass::Plain, peakKindOf(type), countLanes(type));
  // Scalar integers are nearly always addresses and loop control.
  else if (hasVectors(op) || (type && !type.isIntOrIndex()))
    return addScalarOp(op, mix) || !hasVectors(op) || dialect == "vector" ||
           dialect == "ub" || isIntrinsic(op);
  return true;
}

/// Whether the result only says where to load, or is a product that becomes
/// part of an FMA.
static bool isFoldedIntoUser(Operation *op) {
  if (op->getResultTypes()[0].isIndex())
    return true;
  auto product = dyn_cast<arith::MulFOp>(op);
  Operation *user = op->hasOneUse() ? *op->user_begin() : nullptr;
  if (product)
    return isa_and_nonnull<arith::AddFOp, arith::SubFOp>(user) &&
           bitEnumContainsAll(product.getFastmath(),
                              arith::FastMathFlags::contract);
  return isa_and_nonnull<arith::IndexCastOp, arith::IndexCastUIOp>(user);
}

/// The instructions of a vector op that only moves lanes, for each vector.
static double countMoves(Operation *op, const Machine &machine) {
  using namespace vector;
  Value source = op->getOperand(0);
  // A load broadcasts for free, and the rows of a 2-D vector are registers.
  if (isa<BroadcastOp>(op))
    return isa<OpResult>(source) && !isa<VectorType>(source.getType()) &&
           !MemoryOp::get(source.getDefiningOp());
  if (auto extract = dyn_cast<ExtractOp>(op))
    return !isa<VectorType>(extract.getType()) && !extract.hasDynamicPosition();
  if (isa<InsertOp>(op))
    return !isa<VectorType>(source.getType());
  if (isa<FromElementsOp>(op))
    return 1 + llvm::count_if(op->getOperands().drop_front(), [](Value lane) {
             return !lane.getDefiningOp<ExtractOp>();
           });
  if (isa<TransposeOp>(op))
    return std::log2(machine.getLanes(32));
  return !isa<ShapeCastOp, BitCastOp>(op);
}

bool cost::usesDivider(Operation *op) {
  return isa<arith::DivFOp, math::SqrtOp, math::RsqrtOp>(op);
}

double cost::getArithmeticSlots(Operation *op, int64_t lanes,
                                const Machine &machine) {
  if (!op->getNumResults() || !op->getNumOperands() || isFoldedIntoUser(op))
    return 0;
  Type type = op->getResultTypes()[0], from = op->getOperandTypes()[0];
  if (isa<arith::CmpFOp, arith::CmpIOp>(op))
    type = from;
  ElementKind kind = peakKindOf(type);
  lanes *= countLanes(type);
  if (int64_t products = countProducts(op))
    return machine.getSlots(Instruction::Multiply, kind, products);
  // Joining the lanes takes a shuffle and an add for each halving.
  if (isReduction(op))
    return machine.getSlots(Instruction::Add, kind, countLanes(from)) +
           2 * lanes * std::log2(machine.getLanes(32));
  if (isa_and_nonnull<vector::VectorDialect>(op->getDialect()))
    return countMoves(op, machine) *
           machine.getSlots(Instruction::Move, kind,
                            isa<vector::InsertOp>(op) ? 1 : lanes);
  Instruction instruction =
      getInstruction(op->getName(), getElementTypeOrSelf(type));
  // Ridge's kernels have their polynomials written out.
  if (instruction == Instruction::Polynomial)
    instruction = Instruction::LibraryCall;
  return lanes > 1 ? machine.getSlots(instruction, kind, lanes)
                   : machine.getScalarSlots(instruction, kind);
}
