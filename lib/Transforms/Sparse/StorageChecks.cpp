// Checks that tensors fit their encodings.
//
// Upstream truncates what `crdWidth` and `posWidth` cannot hold, and runs past
// the end of a dimension that blocks do not divide. Sizes are checked before a
// tensor is built: at compile time if they are static. Entries are counted
// after it is built and before it is read. That is safe, because insertion only
// appends, and keeps the lengths of its arrays in 64 bits.

#include "StorageChecks.h"

#include "ridge/Analysis/Sparse/Encoding.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace ridge;
using llvm::formatv;

/// The largest number that a `posWidth` or `crdWidth` of `bits` holds. None for
/// widths that hold any index.
static std::optional<int64_t> largestNumber(unsigned bits) {
  if (bits == 0 || bits >= 64)
    return std::nullopt;
  return llvm::maxUIntN(bits);
}

/// The largest dimension whose coordinates fit `level`, if there is a limit.
static std::optional<int64_t> largestSize(const Format &format,
                                          const Level &level) {
  std::optional<int64_t> largest = largestNumber(format.coordinateBits);
  if (!largest || !level.isSparse() ||
      (level.modulus && level.modulus <= *largest + 1))
    return std::nullopt;
  return (*largest + 1) * level.divisor;
}

/// Whether `op` fills the arrays of its result, and so may overflow them.
static bool storesEntries(Operation *op) {
  if (auto load = dyn_cast<sparse_tensor::LoadOp>(op))
    return load.getHasInserts();
  return isa<sparse_tensor::ConvertOp, sparse_tensor::ConcatenateOp,
             sparse_tensor::NewOp, arith::ConstantOp, tensor::CollapseShapeOp,
             tensor::ExpandShapeOp, tensor::ReshapeOp, tensor::PadOp,
             tensor::ConcatOp>(op) ||
         (isa<DestinationStyleOpInterface>(op) && !isa<tensor::InsertOp>(op));
}

static LogicalResult checkType(Operation *op, Type type, bool isStored) {
  Format format = getFormat(type).value_or(Format());
  for (const Level &level : format.levels) {
    if (level.kind == LevelKind::Batch &&
        isa<sparse_tensor::ConvertOp, arith::ConstantOp>(op))
      return emitError(op->getLoc(), "cannot lower a conversion of batch "
                                     "levels; use dense ones");
    int64_t size = cast<ShapedType>(type).getDimSize(level.dim);
    if (ShapedType::isDynamic(size))
      continue;
    if (size % level.divisor != 0)
      return emitError(op->getLoc())
             << "cannot lower an encoding whose blocks of " << level.divisor
             << " do not divide dimension " << level.dim << ", of size "
             << size;
    if (isStored && size > largestSize(format, level).value_or(size))
      return emitError(op->getLoc())
             << "crdWidth = " << format.coordinateBits
             << " cannot hold the coordinates of dimension " << level.dim
             << ", of size " << size << ", in the result of " << op->getName()
             << "; use a larger crdWidth";
  }
  return success();
}

LogicalResult ridge::checkEncodings(ModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) {
    for (Type type : op->getOperandTypes())
      if (failed(checkType(op, type, /*isStored=*/false)))
        return WalkResult::interrupt();
    for (Type type : op->getResultTypes())
      if (failed(checkType(op, type, storesEntries(op))))
        return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

static void assertAtMost(ImplicitLocOpBuilder &b, Value number, int64_t limit,
                         const std::string &message) {
  Value holds = arith::CmpIOp::create(b, arith::CmpIPredicate::ule, number,
                                      arith::ConstantIndexOp::create(b, limit));
  cf::AssertOp::create(b, holds, message);
}

/// The dynamic size `dim` of the tensor that `op` is about to make. Null if
/// `op` takes its sizes from a tensor with the same encoding.
static Value getNewSize(ImplicitLocOpBuilder &b, Operation *op, unsigned dim) {
  if (auto conversion = dyn_cast<sparse_tensor::ConvertOp>(op))
    return b.createOrFold<tensor::DimOp>(conversion.getSource(), dim);
  if (auto empty = dyn_cast<tensor::EmptyOp>(op))
    return empty.getDynamicSize(dim);
  auto allocation = dyn_cast<bufferization::AllocTensorOp>(op);
  return allocation && !allocation.getCopy() ? allocation.getDynamicSize(b, dim)
                                             : Value();
}

static void checkDynamicSizes(OpResult tensor, const Format &format) {
  Operation *op = tensor.getOwner();
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (const Level &level : format.levels) {
    std::optional<int64_t> limit = largestSize(format, level);
    if (!cast<ShapedType>(tensor.getType()).isDynamicDim(level.dim) ||
        (!limit && level.divisor == 1))
      continue;
    Value size = getNewSize(b, op, level.dim);
    if (size && limit)
      assertAtMost(b, size, *limit,
                   formatv("crdWidth = {0} cannot hold the coordinates of "
                           "dimension {1} of a sparse tensor, whose size is "
                           "over {2}; use a larger crdWidth",
                           format.coordinateBits, level.dim, *limit));
    if (!size || level.divisor == 1)
      continue;
    Value rest = arith::RemUIOp::create(
        b, size, arith::ConstantIndexOp::create(b, level.divisor));
    assertAtMost(b, rest, 0,
                 formatv("blocks of {0} do not divide dimension {1} of a "
                         "sparse tensor; pad it, or use other blocks",
                         level.divisor, level.dim));
  }
}

static void checkEntryCounts(OpResult tensor, const Format &format) {
  std::optional<int64_t> limit = largestNumber(format.positionBits);
  auto type = cast<ShapedType>(tensor.getType());
  if (!limit || (type.hasStaticShape() &&
                 llvm::product_of(type.getShape(), 1.0) <= *limit))
    return;
  ImplicitLocOpBuilder b(tensor.getLoc(), tensor.getContext());
  b.setInsertionPointAfterValue(tensor);
  for (auto [index, level] : llvm::enumerate(format.levels)) {
    if (level.kind != LevelKind::Compressed &&
        level.kind != LevelKind::LooseCompressed)
      continue;
    Value coordinates =
        sparse_tensor::ToCoordinatesOp::create(b, tensor, index);
    assertAtMost(b, memref::DimOp::create(b, coordinates, 0), *limit,
                 formatv("posWidth = {0} cannot count the entries of a sparse "
                         "tensor, which has more than {1}; use a larger "
                         "posWidth",
                         format.positionBits, *limit));
  }
}

/// A conversion that sorts goes through a list of all coordinates in the widths
/// of its result, though those need to hold only the result's sparse levels.
/// This sorts in full widths, and narrows afterwards.
static void sortInFullWidths(sparse_tensor::ConvertOp conversion) {
  RankedTensorType type = conversion.getType();
  auto encoding = sparse_tensor::getSparseTensorEncoding(type);
  if (!encoding || encoding == encoding.withoutBitWidths() ||
      !conversion.needsExtraSort())
    return;
  OpBuilder b(conversion);
  conversion.getSourceMutable().set(sparse_tensor::ConvertOp::create(
      b, conversion.getLoc(),
      type.cloneWithEncoding(encoding.withoutBitWidths()),
      conversion.getSource()));
}

void ridge::insertStorageChecks(ModuleOp module) {
  module.walk([](Operation *op) {
    for (OpResult result : op->getResults()) {
      Format format = getFormat(result.getType()).value_or(Format());
      checkDynamicSizes(result, format);
      if (format.isEncoded() && storesEntries(op))
        checkEntryCounts(result, format);
    }
  });
  module.walk(sortInFullWidths);
}
