// The constant behind an operand, seen through the ops that only move data.

#include "ridge/Analysis/ConstantView.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"

#include <cstring>

using namespace mlir;
using namespace ridge;

SmallVector<int64_t> ridge::getRowMajorStrides(ArrayRef<int64_t> shape) {
  SmallVector<int64_t> strides(shape.size(), 1);
  for (size_t axis = shape.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
  return strides;
}

static ElementsAttr getStorage(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    return dyn_cast<ElementsAttr>(constant.getValue());
  if (!isa<ml_program::GlobalLoadConstOp, ml_program::GlobalLoadOp>(op))
    return {};
  auto global = SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(
      op, op->getAttrOfType<SymbolRefAttr>("global"));
  if (!global || global.getIsMutable())
    return {};
  return dyn_cast_or_null<ElementsAttr>(global.getValueAttr());
}

/// The input whose elements `op` merely rearranges, if there is one.
static OpOperand *getCopiedInput(linalg::LinalgOp op) {
  if (op->getNumResults() != 1 || op.getNumReductionLoops())
    return nullptr;
  auto yielded =
      dyn_cast<BlockArgument>(op.getBlock()->getTerminator()->getOperand(0));
  if (!yielded || yielded.getOwner() != op.getBlock() || !isPure(op))
    return nullptr;
  OpOperand *input = op.getMatchingOpOperand(yielded);
  bool simple = op.isDpsInput(input) &&
                op.getMatchingIndexingMap(input).isProjectedPermutation(true) &&
                op.getIndexingMapsArray().back().isPermutation();
  return simple ? input : nullptr;
}

/// Gives `view` a new shape, unless that would need a copy.
static bool reshape(ConstantView &view, ArrayRef<int64_t> shape) {
  SmallVector<int64_t> strides(shape.size(), 0);
  // `run` elements, `step` apart, remain of the contiguous run being divided.
  int64_t run = 1, step = 0;
  size_t old = view.shape.size();
  for (size_t axis = shape.size(); axis-- > 0;) {
    while (run % shape[axis] != 0) {
      if (old-- == 0)
        return false;
      if (view.shape[old] == 1)
        continue;
      if (run == 1)
        step = view.strides[old];
      else if (view.strides[old] != step * run)
        return false;
      run *= view.shape[old];
    }
    strides[axis] = step;
    step *= shape[axis];
    run /= shape[axis];
  }
  view.strides = strides;
  return true;
}

static bool slice(ConstantView &view, tensor::ExtractSliceOp op) {
  if (!op.getOffsets().empty() || !op.getStrides().empty())
    return false;
  llvm::SmallBitVector dropped = op.getDroppedDims();
  SmallVector<int64_t> strides;
  for (auto [axis, stride] : llvm::enumerate(view.strides)) {
    view.offset += op.getStaticOffsets()[axis] * stride;
    if (!dropped[axis])
      strides.push_back(op.getStaticStrides()[axis] * stride);
  }
  view.strides = strides;
  return true;
}

static void rearrange(ConstantView &view, linalg::LinalgOp op) {
  AffineMap inputMap = op.getMatchingIndexingMap(getCopiedInput(op));
  AffineMap outputMap = op.getIndexingMapsArray().back();
  SmallVector<int64_t> strides;
  for (AffineExpr loop : outputMap.getResults()) {
    std::optional<unsigned> axis = inputMap.getResultPosition(loop);
    strides.push_back(axis ? view.strides[*axis] : 0);
  }
  view.strides = strides;
}

static Value getViewedValue(Operation *op) {
  if (isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp, tensor::ReshapeOp,
          tensor::CastOp, tensor::ExtractSliceOp>(op))
    return op->getOperand(0);
  if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op))
    if (OpOperand *input = getCopiedInput(linalgOp))
      return input->get();
  return {};
}

std::optional<ConstantView> ConstantView::get(Value value) {
  ConstantView view;
  SmallVector<Operation *> chain;
  while (!view.storage) {
    auto type =
        dyn_cast_or_null<RankedTensorType>(value ? value.getType() : Type());
    if (!type || !type.hasStaticShape() || type.getEncoding() ||
        type.getNumElements() == 0 || !value.getDefiningOp())
      return std::nullopt;
    view.source = value;
    view.storage = getStorage(value.getDefiningOp());
    if (!view.storage) {
      chain.push_back(value.getDefiningOp());
      value = getViewedValue(chain.back());
    }
  }

  view.shape = llvm::to_vector(view.storage.getShapedType().getShape());
  view.strides = getRowMajorStrides(view.shape);
  for (Operation *op : llvm::reverse(chain)) {
    auto shape = cast<ShapedType>(op->getResult(0).getType()).getShape();
    if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op)) {
      rearrange(view, linalgOp);
    } else if (auto sliceOp = dyn_cast<tensor::ExtractSliceOp>(op)) {
      if (!slice(view, sliceOp))
        return std::nullopt;
    } else if (!reshape(view, shape)) {
      return std::nullopt;
    }
    view.shape = llvm::to_vector(shape);
  }
  return view;
}

int64_t ridge::getElementBytes(Type elementType) {
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return 2 * getElementBytes(complex.getElementType());
  if (elementType.isIndex())
    return 8;
  if (!elementType.isIntOrFloat())
    return 0;
  unsigned bits = elementType.getIntOrFloatBitWidth();
  if (bits == 1)
    return 1;
  return bits >= 8 && llvm::isPowerOf2_32(bits) ? bits / 8 : 0;
}

bool ridge::hasData(ElementsAttr elements) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (!resource)
    return isa<DenseIntOrFPElementsAttr, SparseElementsAttr>(elements);
  const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  return blob && static_cast<int64_t>(blob->getData().size()) ==
                     elements.getNumElements() *
                         getElementBytes(elements.getElementType());
}

ArrayRef<char> ridge::getDenseBytes(ElementsAttr elements,
                                    std::vector<char> &scratch) {
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements))
    return resource.getRawHandle().getBlob()->getData();

  size_t width = getElementBytes(elements.getElementType());
  size_t count = elements.getNumElements();
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements)) {
    std::vector<char> valueScratch;
    ArrayRef<char> values = getDenseBytes(sparse.getValues(), valueScratch);
    SmallVector<int64_t> strides =
        getRowMajorStrides(sparse.getType().getShape());
    auto coordinate = sparse.getIndices().value_begin<uint64_t>();
    std::vector<size_t> positions(values.size() / width);
    for (size_t &position : positions)
      for (int64_t stride : strides)
        position += stride * *coordinate++;
    scratch.assign(count * width, 0);
    // Backwards, because the first of two entries for one position counts.
    for (size_t i = positions.size(); i-- > 0;)
      std::memcpy(&scratch[positions[i] * width], &values[i * width], width);
    return scratch;
  }

  auto dense = cast<DenseElementsAttr>(elements);
  if (dense.getElementType().isInteger(1)) {
    scratch.assign(dense.value_begin<bool>(), dense.value_end<bool>());
    return scratch;
  }
  if (!dense.isSplat())
    return dense.getRawData();
  scratch.resize(count * width);
  for (size_t i = 0; i < count; ++i)
    std::memcpy(&scratch[i * width], dense.getRawData().data(), width);
  return scratch;
}
