// Evaluates the addresses and the loaded integers of lowered code.
//
// Only differences between addresses matter, so each allocation starts at 0,
// and a stride that the type leaves open is taken to be row-major.

#include "Addresses.h"

#include "Analysis/DataMovement.h"
#include "Analysis/Residency.h"
#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

Addresses::Addresses(SizeEvaluator &sizes, SparsityAnalysis *sparsity,
                     Addresses *caller, CallOpInterface call)
    : sizes(sizes), sparsity(sparsity), caller(caller), call(call),
      rule(sizes.furtherRule,
           [this](OpResult integer) { return derive(integer); }) {}

void Addresses::enterCall(CallOpInterface inner, FunctionOpInterface callee,
                          function_ref<void(Addresses &)> visit) {
  ArgumentSizes arguments;
  for (auto [index, operand] : llvm::enumerate(inner.getArgOperands()))
    for (int64_t dim : openDimensions(operand))
      arguments[{index, dim}] = sizes.size(operand, dim);
  SizeEvaluator calleeSizes(callee, sizes.getOption(), &arguments);
  Addresses frame(calleeSizes, sparsity, this, inner);
  visit(frame);
}

Value cost::getUnderlying(Value buffer) {
  if (auto argument = dyn_cast<BlockArgument>(buffer)) {
    auto loop =
        dyn_cast<LoopLikeOpInterface>(argument.getOwner()->getParentOp());
    OpOperand *init = loop ? loop.getTiedLoopInit(argument) : nullptr;
    return init ? init->get() : Value();
  }
  Operation *op = buffer.getDefiningOp();
  // Each view of an arena is a buffer of its own.
  if (isa<memref::ViewOp>(op))
    return {};
  // Either side will do, as where a kernel copies an operand of another layout.
  if (auto branch = dyn_cast<scf::IfOp>(op);
      branch && isa<MemRefType>(buffer.getType()))
    return branch.thenYield().getOperand(
        cast<OpResult>(buffer).getResultNumber());
  if (isView(op) || isa<memref::ExtractStridedMetadataOp>(op))
    return op->getOperand(0);
  // Ops that are not lowered have results of their own in a report.
  return isa<LoopLikeOpInterface, tensor::InsertOp, tensor::InsertSliceOp,
             vector::TransferWriteOp>(op)
             ? initOf(cast<OpResult>(buffer))
             : Value();
}

Shape Addresses::getStrides(Value buffer) {
  auto type = cast<ShapedType>(buffer.getType());
  SmallVector<int64_t> written;
  int64_t offset = 0;
  if (auto memref = dyn_cast<MemRefType>(type); memref && memref.isStrided())
    (void)memref.getStridesAndOffset(written, offset);
  Shape strides(type.hasRank() ? type.getRank() : 0, 1);
  for (size_t axis = strides.size(); axis-- > 0;)
    if (!written.empty() && ShapedType::isStatic(written[axis]))
      strides[axis] = written[axis];
    else if (axis + 1 < strides.size())
      strides[axis] = strides[axis + 1] * sizes.size(buffer, axis + 1);
  return strides;
}

Addresses::View Addresses::locate(Value buffer) {
  // Updates change no address, and unrolled code has long chains of them.
  Value source = getUnderlying(buffer);
  for (; source && source.getType() == buffer.getType() && !viewSource(buffer);
       source = getUnderlying(buffer))
    buffer = source;
  if (!source) {
    auto argument = dyn_cast<BlockArgument>(buffer);
    if (caller && argument &&
        isa<FunctionOpInterface>(argument.getOwner()->getParentOp()))
      return caller->locate(call.getArgOperands()[argument.getArgNumber()]);
    return {buffer, sizes.elements(buffer), 0, getStrides(buffer)};
  }
  View view = locate(source);
  Operation *op = buffer.getDefiningOp();
  auto evaluate = [&](OpFoldResult value) { return sizes.integer(value); };
  if (auto cast = dyn_cast_or_null<memref::ReinterpretCastOp>(op)) {
    view.offset = evaluate(cast.getMixedOffsets()[0]);
    view.strides = llvm::map_to_vector<4>(cast.getMixedStrides(), evaluate);
  } else if (isa_and_nonnull<memref::SubViewOp, tensor::ExtractSliceOp>(op)) {
    auto slice = mlir::cast<OffsetSizeAndStrideOpInterface>(op);
    llvm::SmallBitVector dropped =
        isa<memref::SubViewOp>(op)
            ? mlir::cast<memref::SubViewOp>(op).getDroppedDims()
            : mlir::cast<tensor::ExtractSliceOp>(op).getDroppedDims();
    Shape outer = std::exchange(view.strides, {});
    for (auto [axis, stride] : llvm::enumerate(outer)) {
      view.offset += evaluate(slice.getMixedOffsets()[axis]) * stride;
      if (!dropped[axis])
        view.strides.push_back(evaluate(slice.getMixedStrides()[axis]) *
                               stride);
    }
  } else if (Shape own = getStrides(buffer);
             own.size() != view.strides.size() ||
             isa_and_nonnull<memref::TransposeOp>(op)) {
    view.strides = own;
  }
  return view;
}

Addresses::View Addresses::locate(const MemoryOp &op) {
  View view = locate(op.base);
  for (auto [axis, stride] : llvm::enumerate(view.strides))
    view.offset +=
        stride * (op.map ? sizes.extremum(op.map.getSliceMap(axis, 1),
                                          op.indices, /*least=*/true)
                         : sizes.integer(op.indices[axis]));
  return view;
}

std::optional<IntegerArray> IntegerArray::get(Value storage) {
  ElementsAttr data;
  if (auto get = storage.getDefiningOp<memref::GetGlobalOp>()) {
    if (auto global = SymbolTable::lookupNearestSymbolFrom<memref::GlobalOp>(
            get, get.getNameAttr()))
      data = global.getConstantInitValue();
  } else {
    matchPattern(storage, m_Constant(&data));
  }
  int64_t width = data ? getElementBytes(data.getElementType()) : 0;
  if (!width || width > 8 || !hasData(data) || isa<SparseElementsAttr>(data))
    return std::nullopt;
  std::vector<char> unused;
  auto dense = dyn_cast<DenseElementsAttr>(data);
  return IntegerArray{dense ? dense.getRawData() : getDenseBytes(data, unused),
                      data.getNumElements(), width, dense && dense.isSplat()};
}

int64_t IntegerArray::operator[](int64_t index) const {
  assert(index >= 0 && index < size && "the index is in the array");
  int64_t number = 0;
  std::memcpy(&number, &bytes[isSplat ? 0 : index * width], width);
  return number;
}

static Count readElement(Value storage, const Count &index) {
  std::optional<IntegerArray> array = IntegerArray::get(storage);
  if (!array || !index.isNumber() || *index < 0 || *index >= array->size)
    return Count::unknown("a value is known only at run time");
  return (*array)[*index];
}

/// An element of the positions of a matrix that is stored by rows of blocks,
/// were all of its rows equally long.
static Count estimatePosition(sparse_tensor::ToPositionsOp positions,
                              const Count &index, SparsityAnalysis &analysis) {
  RankedTensorType type = positions.getTensor().getType();
  std::optional<Format> format = getFormat(type);
  std::optional<RowLayout> layout = format ? format->asRows() : std::nullopt;
  if (!layout || !type.hasStaticShape() || !index.isNumber())
    return Count::unknown("it is not known where a sparse tensor has entries");
  SparsityRef sparsity = analysis.getSparsity(positions.getTensor());
  if (!sparsity)
    sparsity = uniformSparsity(type.getShape(), kAssumedDensity);
  unsigned rowDim = layout->rowDim;
  Grain block(2), row(sparsity->getShape());
  block[rowDim] = row[rowDim] = layout->blockRows;
  block[1 - rowDim] = layout->blockColumns;
  double rows = layout->compressedRows
                    ? std::round(sparsity->nonzeroBlocks(row))
                    : double(sparsity->getShape()[rowDim]) / layout->blockRows;
  double step = positions.getLevel() == 0
                    ? rows
                    : sparsity->nonzeroBlocks(block) / std::max(rows, 1.0);
  return Count::fromReal(std::round(*index * step));
}

std::optional<Count> Addresses::derive(OpResult integer) {
  Operation *op = integer.getOwner();
  if (std::optional<MemoryOp> load = MemoryOp::get(op)) {
    View view = locate(*load);
    auto positions = view.storage.getDefiningOp<sparse_tensor::ToPositionsOp>();
    return positions && sparsity
               ? estimatePosition(positions, view.offset, *sparsity)
               : readElement(view.storage, view.offset);
  }
  if (auto extract = dyn_cast<vector::ExtractOp>(op);
      extract && extract.getNumIndices() == 1)
    return readElement(extract.getSource(),
                       sizes.integer(extract.getMixedPosition()[0]));
  if (auto metadata = dyn_cast<memref::ExtractStridedMetadataOp>(op)) {
    // The results are the base, the offset, the sizes and the strides.
    int64_t axis = integer.getResultNumber() - int64_t(2),
            rank = metadata.getSizes().size();
    if (axis >= 0 && axis < rank)
      return sizes.size(metadata.getSource(), axis);
    View view = locate(metadata.getSource());
    return axis < 0 ? view.offset : view.strides[axis - rank];
  }
  if (!integer.getType().isInteger(1))
    return std::nullopt;
  if (isa<arith::AndIOp>(op))
    return sizes.integer(op->getOperand(0)) * sizes.integer(op->getOperand(1));
  return Count::unknown("a condition is known only at run time");
}
