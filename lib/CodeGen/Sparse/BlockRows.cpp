// Walks a matrix that is stored as rows of blocks, inside a kernel.

#include "BlockRows.h"

#include "Assemble.h"

#include "ridge/Data/RowPacking.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"

using namespace mlir;
using namespace ridge;

/// `format`, below a first level that runs over panels of `panel` columns.
static Format withPanels(Format format, int64_t panel) {
  Level &columns = format.levels[1];
  columns.modulus = panel / columns.divisor;
  format.levels.insert(format.levels.begin(),
                       {LevelKind::Dense, columns.dim, panel});
  return format;
}

BlockRows::BlockRows(OpBuilder &b, const SparseProduct &product)
    : layout(*product.nestMatrix().format.asRows()) {
  Location loc = product.described.op->getLoc();
  const SparseOp::Operand &matrix = product.matrix();
  if (!matrix.constant) {
    for (unsigned level = !layout.compressedRows; level < 2; ++level)
      llvm::append_values(
          arrays,
          sparse_tensor::ToPositionsOp::create(b, loc, matrix.value, level),
          sparse_tensor::ToCoordinatesOp::create(b, loc, matrix.value, level));
    arrays.push_back(sparse_tensor::ToValuesOp::create(b, loc, matrix.value));
    return;
  }

  Format format = Format::fromRows(layout);
  const SparseEntries &entries = matrix.constant->getEntries();
  LevelStorage storage = *assembleLevels(entries, format);
  threadStarts =
      splitEvenly(storage.levels[1].positions, product.kernel.threads);
  if (product.kernel.panel)
    storage =
        *assembleLevels(entries, withPanels(format, product.kernel.panel));
  for (const LevelStorage::Arrays &level : storage.levels)
    if (!level.positions.empty())
      llvm::append_values(arrays, createIndexArray(b, loc, level.positions),
                          createIndexArray(b, loc, level.coordinates));
  arrays.push_back(
      createArray(b, loc, getElementTypeOrSelf(matrix.value), storage.values));
}

void BlockRows::forEachThread(
    ProductBuilder &k, function_ref<void(Index, Index, Index)> body) const {
  if (!threadStarts.empty())
    return k.forEachThread(threadStarts, body);
  Index count = layout.compressedRows ? k.loadIndex(k.array(0), 1)
                                      : k.product.rows() / layout.blockRows;
  int64_t threads = k.product.kernel.threads;
  k.parallel(threads, [&](Index thread) {
    Index begin = k.div(k.mul(thread, count), threads);
    body(thread, begin, k.div(k.mul(k.add(thread, 1), count), threads));
  });
}

Index BlockRows::firstRow(ProductBuilder &k, Index stored) const {
  return k.mul(layout.compressedRows ? k.loadIndex(k.array(1), stored) : stored,
               layout.blockRows);
}

Index BlockRows::firstBlock(ProductBuilder &k, Index panel,
                            Index stored) const {
  return k.loadIndex(
      k.array(arrays.size() - 3),
      k.add(k.mul(panel, k.product.rows() / layout.blockRows), stored));
}

Index BlockRows::firstColumn(ProductBuilder &k, Index block) const {
  return k.mul(k.loadIndex(k.array(arrays.size() - 2), block),
               layout.blockColumns);
}

Value BlockRows::values(ProductBuilder &k) const {
  return k.array(arrays.size() - 1);
}
