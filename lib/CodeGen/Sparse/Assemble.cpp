// Builds the constants that hold a sparse tensor.

#include "Assemble.h"

#include "Analysis/Sparse/PatternRules.h"

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/CodeGen/Builder/Constants.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensorType.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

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

Value ridge::createAssembled(OpBuilder &b, Location loc, RankedTensorType type,
                             const SparseEntries &entries) {
  std::optional<Format> format = getFormat(type);
  auto storage = format ? assembleLevels(entries, *format) : std::nullopt;
  return storage ? createAssembled(b, loc, type, *storage) : Value();
}

Value ridge::createZeros(OpBuilder &b, Location loc, RankedTensorType type,
                         ValueRange sizes) {
  Value empty = tensor::EmptyOp::create(b, loc, type, sizes);
  // An encoded tensor that has not been written to is all zeros.
  if (isEncoded(type))
    return empty;
  // Unlike arith's, this dialect's constants may be complex.
  Dialect *dialect = empty.getDefiningOp()->getDialect();
  Type element = type.getElementType();
  Operation *zero =
      dialect->materializeConstant(b, getZero(element), element, loc);
  return linalg::FillOp::create(b, loc, zero->getResult(0), empty).getResult(0);
}

void ridge::eraseUnused(ArrayRef<Value> values,
                        const DenseSet<Operation *> &kept) {
  llvm::SetVector<Operation *> pending;
  auto add = [&](Value value) {
    if (Operation *op = value.getDefiningOp())
      pending.insert(op);
  };
  llvm::for_each(values, add);
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    if (!isOpTriviallyDead(op) || kept.contains(op))
      continue;
    llvm::for_each(op->getOperands(), add);
    op->erase();
  }
}
