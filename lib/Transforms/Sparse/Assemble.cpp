// Builds the constants that hold a sparse tensor.

#include "Assemble.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Transforms/Kernel/Constants.h"
#include "ridge/Transforms/Sparse/Encodings.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace mlir;
using namespace ridge;

Value ridge::createArray(OpBuilder &b, Location loc, Type elementType,
                         ArrayRef<char> bytes) {
  int64_t count = bytes.size() / getElementBytes(elementType);
  auto type = RankedTensorType::get({std::max<int64_t>(count, 1)}, elementType);
  return arith::ConstantOp::create(
      b, loc, createElements(type, "sparse_values", [&](auto data) {
        llvm::copy(bytes, data.begin());
      }));
}

/// A constant with one column for each of `lists`.
static Value createIndexTable(OpBuilder &b, Location loc, Type elementType,
                              ArrayRef<ArrayRef<uint32_t>> lists) {
  SmallVector<int64_t> shape = {std::max<int64_t>(lists[0].size(), 1)};
  if (lists.size() > 1)
    shape.push_back(lists.size());
  ScalarType scalar{ScalarType::Unsigned,
                    static_cast<unsigned>(8 * getElementBytes(elementType))};
  auto write = [&](MutableArrayRef<char> data) {
    char *next = data.data();
    for (size_t row = 0; row < lists[0].size(); ++row)
      for (ArrayRef<uint32_t> list : lists)
        next +=
            scalar.store(Number::fromInteger(list[row]), next) * scalar.bytes();
  };
  return arith::ConstantOp::create(
      b, loc,
      createElements(RankedTensorType::get(shape, elementType),
                     "sparse_indices", write));
}

Value ridge::createIndexArray(OpBuilder &b, Location loc,
                              ArrayRef<uint32_t> numbers) {
  uint32_t largest = numbers.empty() ? 0 : *llvm::max_element(numbers);
  return createIndexTable(b, loc, b.getIntegerType(narrowestBits(largest)),
                          {numbers});
}

Value ridge::createAssembled(OpBuilder &b, Location loc, RankedTensorType type,
                             const LevelStorage &storage) {
  sparse_tensor::SparseTensorType sparse(type);
  SmallVector<Value> arrays;
  for (size_t level = 0; level < storage.levels.size(); ++level) {
    if (sparse.isWithPos(level))
      arrays.push_back(createIndexTable(b, loc, sparse.getPosType(),
                                        {storage.levels[level].positions}));
    if (!sparse.isWithCrd(level))
      continue;
    // The levels of COO share one array, with a column for each.
    SmallVector<ArrayRef<uint32_t>> lists = {storage.levels[level].coordinates};
    if (level == sparse.getAoSCOOStart())
      while (level + 1 < storage.levels.size())
        lists.push_back(storage.levels[++level].coordinates);
    arrays.push_back(createIndexTable(b, loc, sparse.getCrdType(), lists));
  }
  Value values = createArray(b, loc, type.getElementType(), storage.values);
  return sparse_tensor::AssembleOp::create(b, loc, type, arrays, values);
}

void ridge::eraseUnused(ArrayRef<Value> values) {
  llvm::SetVector<Operation *> pending;
  auto add = [&](Value value) {
    if (Operation *op = value.getDefiningOp())
      pending.insert(op);
  };
  llvm::for_each(values, add);
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!isOpTriviallyDead(op))
      continue;
    llvm::for_each(op->getOperands(), add);
    op->erase();
  }
}

/// Whether `op` is a conversion that copies its source.
static bool changesEncoding(Operation *op) {
  auto conversion = dyn_cast<sparse_tensor::ConvertOp>(op);
  return conversion && conversion.getType().getEncoding() !=
                           conversion.getSource().getType().getEncoding();
}

/// Whether no op writes, frees or returns `tensor`, except for deallocations
/// that are in plain sight.
static bool isOnlyRead(Value tensor, SparsityAnalysis &analysis) {
  llvm::SetVector<Value> aliases;
  aliases.insert(tensor);
  for (size_t next = 0; next < aliases.size(); ++next) {
    for (OpOperand &use : aliases[next].getUses()) {
      Operation *user = use.getOwner();
      auto reader = dyn_cast<linalg::LinalgOp>(user);
      if (FunctionOpInterface callee = analysis.getCallee(user))
        aliases.insert(callee.getArgument(use.getOperandNumber()));
      else if (!(reader && reader.isDpsInput(&use)) &&
               !isa<tensor::DimOp>(user) && !changesEncoding(user) &&
               !(next == 0 && isa<bufferization::DeallocTensorOp>(user)))
        return false;
    }
  }
  return true;
}

/// Assembles those of `conversions` that convert a constant and are only read.
static void assembleAll(ModuleOp module,
                        ArrayRef<sparse_tensor::ConvertOp> conversions) {
  SparsityAnalysis analysis(module);
  for (sparse_tensor::ConvertOp conversion : conversions) {
    RankedTensorType type = conversion.getType();
    std::optional<Format> format = getFormat(type);
    std::optional<ConstantView> view =
        ConstantView::get(conversion.getSource());
    if (!view || !format || !format->isEncoded() || !type.hasStaticShape() ||
        type.getElementType() != view->getElementType() ||
        !isOnlyRead(conversion, analysis))
      continue;
    std::optional<SparseEntries> entries = readEntries(view->storage);
    if (entries && view->source != conversion.getSource())
      entries = viewEntries(*entries, *view);
    std::optional<LevelStorage> storage;
    if (entries)
      storage = assembleLevels(*entries, *format);
    if (!storage)
      continue;

    for (Operation *user : llvm::make_early_inc_range(conversion->getUsers()))
      if (isa<bufferization::DeallocTensorOp>(user))
        user->erase();
    OpBuilder b(conversion);
    conversion.replaceAllUsesWith(
        createAssembled(b, conversion.getLoc(), type, *storage));
    eraseUnused({conversion.getResult()});
  }
}

/// The same elements in a tensor with no encoding. Null for an unknown kind.
static TypedAttr dropEncoding(TypedAttr elements) {
  RankedTensorType type =
      cast<RankedTensorType>(elements.getType()).dropEncoding();
  if (auto dense = dyn_cast<DenseElementsAttr>(elements))
    return dense.reshape(type);
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements))
    return SparseElementsAttr::get(type, sparse.getIndices(),
                                   sparse.getValues());
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(elements))
    return DenseResourceElementsAttr::get(type, resource.getRawHandle());
  return {};
}

void ridge::lowerEncodedConstants(ModuleOp module) {
  SmallVector<sparse_tensor::ConvertOp> conversions;
  module.walk([&](arith::ConstantOp constant) {
    TypedAttr elements = isEncoded(constant.getType())
                             ? dropEncoding(constant.getValue())
                             : TypedAttr();
    if (!elements)
      return;
    ImplicitLocOpBuilder b(constant.getLoc(), constant);
    conversions.push_back(sparse_tensor::ConvertOp::create(
        b, constant.getType(), arith::ConstantOp::create(b, elements)));
    constant.replaceAllUsesWith(conversions.back().getResult());
    constant.erase();
  });
  assembleAll(module, conversions);
}

void ridge::assembleConvertedConstants(ModuleOp module) {
  lowerEncodedConstants(module);
  SmallVector<sparse_tensor::ConvertOp> conversions;
  module.walk([&](sparse_tensor::ConvertOp op) {
    if (isEncoded(op.getType()) && !isEncoded(op.getSource().getType()))
      conversions.push_back(op);
  });
  assembleAll(module, conversions);
}
