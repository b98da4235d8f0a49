// Counts the work around linalg, and tells free ops from unknown ones.
//
// Each op is counted by the first rule that fits: what it declares through
// CostOpInterface, nothing if it only names or reshapes data, linalg's rules,
// those for copies, or those for scalars. An op on tensors that none fits is
// unknown, never free. A `tensor.concat` of two 4x8 f32 tensors reads and
// writes 256 bytes, and computes nothing.

#include "OpWork.h"

#include "SparseWork.h"

#include "ridge/Analysis/Cost/CostInterface.h"

#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

OpWork OpWork::unknown(const Twine &reason) {
  OpWork work;
  work.counts = OpCounts::unknown(reason.str());
  return work;
}

void OpWork::read(Value value, const Count &elements) {
  uses.push_back({value, elements * bytesPerElement(value.getType()), false});
  counts.bytesRead += uses.back().bytes;
}

void OpWork::write(Value value, const Count &elements) {
  uses.push_back({value, elements * bytesPerElement(value.getType()), true});
  counts.bytesWritten += uses.back().bytes;
}

void OpWork::compute(const ScalarMix &scalars, const Count &times) {
  mix.add(scalars, times);
  counts.add(scalars.counts(), times);
}

void OpWork::run(const BodyWork &bodyWork, SizeEvaluator &sizes) {
  Count iterations = Count::product(extents);
  compute(bodyWork.mix, iterations);
  for (const BodyWork::Lookup &lookup : bodyWork.lookups) {
    Count accesses = lookup.repeats * !iterations.is(0);
    for (auto [loop, extent] : llvm::enumerate(extents))
      if (lookup.loops >> loop & 1)
        accesses *= extent;
    // All accesses to one value together touch at most the whole of it.
    Count elementBytes = bytesPerElement(lookup.table.getType());
    Count untouched = sizes.elements(lookup.table);
    for (const Use &use : uses)
      if (use.value == lookup.table && use.isWrite == lookup.isWrite)
        untouched = untouched - Count::floorDiv(use.bytes, elementBytes);
    Count touched = sizes.extremum(accesses, untouched, /*least=*/true);
    if (lookup.isWrite)
      write(lookup.table, touched);
    else
      read(lookup.table, touched);
  }
}

bool cost::isFree(Operation *op) {
  if (auto alloc = dyn_cast<bufferization::AllocTensorOp>(op))
    return !alloc.getCopy();
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      isa<tensor::EmptyOp, tensor::DimOp, tensor::RankOp, memref::AllocOp,
          memref::AllocaOp, memref::DeallocOp, memref::DimOp, memref::RankOp,
          memref::GetGlobalOp, memref::ExtractAlignedPointerAsIndexOp,
          memref::ExtractStridedMetadataOp, memref::PrefetchOp,
          bufferization::DeallocOp, bufferization::DeallocTensorOp,
          sparse_tensor::AssembleOp, sparse_tensor::ToPositionsOp,
          sparse_tensor::ToCoordinatesOp, sparse_tensor::ToValuesOp,
          UnrealizedConversionCastOp>(op) ||
      (op->isRegistered() && op->hasTrait<OpTrait::IsTerminator>()))
    return true;
  if (isView(op))
    return !isa<tensor::ExtractSliceOp>(op);
  StringRef name = op->getName().getStringRef();
  return name.starts_with("shape.") ||
         name.starts_with("ml_program.global_load");
}

/// The elements of its source that `pad` does not crop. Padding that is known
/// only at run time is taken to be positive.
static Count countKept(tensor::PadOp pad, SizeEvaluator &sizes) {
  Shape kept = sizes.shape(pad.getSource());
  for (auto [extent, low, high] :
       llvm::zip(kept, pad.getMixedLowPad(), pad.getMixedHighPad()))
    for (const Count &amount : {sizes.integer(low), sizes.integer(high)})
      if (amount.isNumber() && *amount < 0)
        extent = Count::max(extent + amount, 0);
  return Count::product(kept);
}

std::optional<OpWork> OpCounter::countDataMovement(Operation *op) {
  OpWork work;
  auto readAll = [&](Value value) { work.read(value, sizes.elements(value)); };
  // Writes as many elements to `dest` as `like` has.
  auto write = [&](Value dest, Value like) {
    work.extents = sizes.shape(like);
    work.write(dest, Count::product(work.extents));
  };
  Value source = op->getNumOperands() ? op->getOperand(0) : Value();
  Value result = op->getNumResults() ? op->getResult(0) : Value();

  if (isa<tensor::ExtractSliceOp>(op)) {
    work.read(source, sizes.elements(result));
    write(result, result);
  } else if (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp,
                 tensor::ScatterOp, memref::CopyOp,
                 bufferization::MaterializeInDestinationOp>(op)) {
    readAll(source);
    if (auto scatter = dyn_cast<tensor::ScatterOp>(op))
      readAll(scatter.getIndices());
    write(result ? result : op->getOperand(1), source);
  } else if (auto gather = dyn_cast<tensor::GatherOp>(op)) {
    Count accesses = sizes.elements(result);
    work.read(source, Count::min(accesses, sizes.elements(source)));
    readAll(gather.getIndices());
    write(result, result);
  } else if (isa<tensor::PadOp, tensor::GenerateOp, tensor::ConcatOp,
                 tensor::SplatOp, tensor::FromElementsOp,
                 bufferization::CloneOp, bufferization::AllocTensorOp>(op) ||
             (op->hasTrait<OpTrait::Elementwise>() && result &&
              isa<TensorType>(result.getType()))) {
    llvm::SmallDenseSet<Value> seen;
    if (auto pad = dyn_cast<tensor::PadOp>(op))
      work.read(source, countKept(pad, sizes));
    else
      for (Value operand : op->getOperands())
        if (isBuffer(operand) && seen.insert(operand).second)
          readAll(operand);
    for (Value written : op->getResults())
      write(written, written);
    if (op->hasTrait<OpTrait::Elementwise>()) {
      ScalarMix mix;
      if (!addScalarOp(op, mix))
        return std::nullopt;
      work.compute(mix, Count::product(work.extents));
    }
  } else {
    return std::nullopt;
  }

  if (!isa<tensor::PadOp, tensor::GenerateOp>(op))
    return work;
  Block &block = op->getRegion(0).front();
  SmallVector<LoopSet> loops;
  for (unsigned dim = 0; dim < block.getNumArguments(); ++dim)
    loops.push_back(LoopSet(1) << dim % kMaxLoops);
  BodyWork body = countBody(block, loops, block.back().getOperand(0));
  if (!body.problem.empty())
    return OpWork::unknown(body.problem);
  // The body of a pad runs only for the padding.
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    work.compute(std::exchange(body.mix, {}),
                 Count::product(work.extents) - countKept(pad, sizes));
  work.run(body, sizes);
  return work;
}

std::optional<OpWork> OpCounter::countOther(Operation *op, bool isInLoop) {
  OpWork work;
  bool isLoad =
      isa<tensor::ExtractOp, memref::LoadOp, affine::AffineReadOpInterface>(op);
  bool isStore =
      isa<tensor::InsertOp, memref::StoreOp, affine::AffineWriteOpInterface>(
          op);
  auto any = [&](auto predicate) {
    return llvm::any_of(op->getOperands(), predicate) ||
           llvm::any_of(op->getResults(), predicate);
  };
  bool hasVectors = any([](Value v) { return isa<VectorType>(v.getType()); });
  ScalarMix mix;
  if ((isLoad || isStore) && !hasVectors) {
    if (isLoad)
      work.read(op->getOperand(0), 1);
    else
      work.write(op->getOperand(1), 1);
  } else if (!any(isBuffer) && addScalarOp(op, mix)) {
    work.compute(mix, 1);
    // Scalar integers are nearly always addresses and loop control.
    if (!hasVectors)
      work.counts.intOps = 0;
    if (work.counts.areNumbers() && work.counts.operations() == 0)
      return std::nullopt;
  } else if (hasVectors || any(isBuffer)) {
    return OpWork::unknown("no model for " + op->getName().getStringRef());
  } else {
    return std::nullopt;
  }
  // One scalar op outside any loop is too small to matter.
  return isInLoop || hasVectors ? std::optional(work) : std::nullopt;
}

#include "ridge/Analysis/Cost/CostInterface.cpp.inc"

namespace {
/// Takes down the work that an op declares.
struct Collector final : WorkBuilder {
  explicit Collector(SizeEvaluator &sizes) : sizes(sizes) {}

  Count getSize(Value value, unsigned axis) override {
    return sizes.size(value, axis);
  }
  Count getElements(Value value) override { return sizes.elements(value); }
  void read(Value value, const Count &elements) override {
    work.read(value, elements);
  }
  void write(Value value, const Count &elements) override {
    work.write(value, elements);
    work.extents = sizes.shape(value);
  }
  void compute(ScalarClass kind, Type elementType,
               const Count &operations) override {
    ScalarMix mix;
    mix.add(kind, peakKindOf(elementType), operations);
    work.compute(mix, 1);
  }

  SizeEvaluator &sizes;
  OpWork work;
};
} // namespace

std::optional<OpWork> OpCounter::count(Operation *op, bool isInLoop) {
  if (auto declared = dyn_cast<CostOpInterface>(op)) {
    Collector collector(sizes);
    declared.describeWork(collector);
    trackFills(op);
    return collector.work;
  }
  if (isFree(op))
    return std::nullopt;
  if (!isa<linalg::LinalgOp>(op) && hasSparseTensors(op))
    return OpWork::unknown("no model for " + op->getName().getStringRef() +
                           " on a sparse tensor");
  std::optional<OpWork> work = countLinalg(op);
  if (!work)
    work = countDataMovement(op);
  if (!work)
    work = countOther(op, isInLoop);
  trackFills(op);
  return work;
}
