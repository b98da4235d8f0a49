// What one scalar or vector op asks of a core, and where it loads or stores.
//
// This is the instruction table, applied to code that is already lowered. An op
// takes its row's slots once for each register that its type fills. So on AVX2
// an FMA on `vector<4x16xf32>` takes 8 slots, and a broadcast of a load none.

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

/// The slots of `instruction` on all of a value of `type`, which a scalar may
/// have `copies` of in a vector. Each row of a 2-D vector has registers of its
/// own.
static double getSlots(Instruction instruction, Type type, int64_t copies,
                       const Machine &machine) {
  auto vector = dyn_cast<VectorType>(type);
  int64_t width = vector && vector.getRank() ? vector.getShape().back() : 1;
  ElementKind kind = peakKindOf(type);
  int64_t rows = countLanes(type) / width;
  return rows * (width * copies > 1
                     ? machine.getSlots(instruction, kind, width * copies)
                     : machine.getScalarSlots(instruction, kind));
}

/// Whether the scalar or the row comes straight from memory.
static bool isLoaded(Value value) {
  while (isa_and_nonnull<vector::ExtractOp, vector::ShapeCastOp,
                         vector::TransposeOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  return value.getDefiningOp() && MemoryOp::get(value.getDefiningOp());
}

/// Lanes that stay in their order need no work, those of other vectors share a
/// shuffle, and every other is inserted.
static double getAssemblySlots(vector::FromElementsOp op,
                               const Machine &machine) {
  double inserted = 0;
  bool isShuffled = false;
  int64_t width = op.getType().getRank() ? op.getType().getShape().back() : 1;
  for (auto [index, lane] : llvm::enumerate(op.getElements())) {
    if (lane.getDefiningOp<vector::ToElementsOp>())
      isShuffled |=
          (cast<OpResult>(lane).getResultNumber() - index) % width != 0;
    else if (lane.getDefiningOp<vector::ExtractOp>())
      isShuffled = true;
    else
      ++inserted;
  }
  return inserted * machine.moveSlots +
         isShuffled * getSlots(Instruction::Move, op.getType(), 1, machine);
}

/// For an op of the vector dialect that only moves lanes.
static double getMoveSlots(Operation *op, const Machine &machine) {
  using namespace vector;
  Value source = op->getOperand(0);
  Type type = op->getResultTypes()[0];
  double whole = getSlots(Instruction::Move, type, 1, machine);
  auto isRow = llvm::IsaPred<VectorType>;
  return llvm::TypeSwitch<Operation *, double>(op)
      .Case<ShapeCastOp, BitCastOp, ToElementsOp>([](auto) { return 0; })
      // A load broadcasts for free.
      .Case([&](BroadcastOp) {
        return machine.moveSlots * (isa<OpResult>(source) &&
                                    !isRow(source.getType()) &&
                                    !isLoaded(source));
      })
      .Case([&](ExtractOp extract) {
        return machine.moveSlots * (!isRow(type) &&
                                    !extract.hasDynamicPosition() &&
                                    !isLoaded(source));
      })
      .Case([&](InsertOp) {
        return machine.moveSlots * !isRow(source.getType());
      })
      .Case([&](InsertStridedSliceOp) {
        return getSlots(Instruction::Move, source.getType(), 1, machine);
      })
      .Case([&](FromElementsOp lanes) {
        return getAssemblySlots(lanes, machine);
      })
      // A shuffle for each halving of the lanes, unless rows stay whole.
      .Case([&](TransposeOp transpose) {
        ArrayRef<int64_t> order = transpose.getPermutation();
        if (order.empty() || order.back() + 1 == int64_t(order.size()))
          return 0.0;
        return whole * std::log2(std::min(
                           transpose.getSourceVectorType().getShape().back(),
                           machine.getLanes(32)));
      })
      .Default(whole);
}

/// Joining the lanes of a row takes a shuffle and an add for each halving.
static double getReductionSlots(Operation *op, const Machine &machine) {
  auto from = cast<VectorType>(op->getOperandTypes()[0]);
  auto multiple = dyn_cast<vector::MultiDimReductionOp>(op);
  bool joinsLanes = !multiple || (from.getRank() &&
                                  multiple.isReducedDim(from.getRank() - 1));
  return getSlots(Instruction::Add, from, 1, machine) +
         joinsLanes * 2 * countLanes(op->getResults().back().getType()) *
             std::log2(machine.getLanes(32));
}

bool cost::usesDivider(Operation *op) {
  return isa<arith::DivFOp, math::SqrtOp, math::RsqrtOp>(op);
}

double cost::getArithmeticSlots(Operation *op, int64_t lanes,
                                const Machine &machine) {
  if (!op->getNumResults() || !op->getNumOperands() || isFoldedIntoUser(op))
    return 0;
  Type type = isa<arith::CmpFOp, arith::CmpIOp>(op) ? op->getOperandTypes()[0]
                                                    : op->getResultTypes()[0];
  if (int64_t products = countProducts(op))
    return isa<VectorType>(type)
               ? getSlots(Instruction::Multiply, type, 1, machine) * products /
                     countLanes(type)
               : machine.getSlots(Instruction::Multiply, peakKindOf(type),
                                  products);
  if (isReduction(op))
    return getReductionSlots(op, machine);
  if (isa_and_nonnull<vector::VectorDialect>(op->getDialect()))
    return getMoveSlots(op, machine);
  // Ridge's kernels have their polynomials written out. What is left is a call
  // for each lane, and of those only exp is quick.
  if (isa<math::ExpOp>(op))
    return lanes * countLanes(type) *
           machine.getScalarSlots(Instruction::Polynomial, peakKindOf(type));
  Instruction instruction =
      getInstruction(op->getName(), getElementTypeOrSelf(type));
  if (instruction == Instruction::Polynomial)
    instruction = Instruction::LibraryCall;
  return getSlots(instruction, type, lanes, machine);
}
