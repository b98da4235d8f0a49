// The matrix-vector kernel that keeps a whole block in vectors.

#include "BlockRows.h"

using namespace mlir;
using namespace ridge;

/// Sums each row of a block that is laid out row by row in one vector.
static Value sumRows(ProductBuilder &k, Value block, int64_t rows,
                     int64_t columns) {
  while (columns > 1) {
    int64_t parts = columns % 2 ? columns : 2;
    columns /= parts;
    Value total;
    for (int64_t part = 0; part < parts; ++part) {
      Value lanes = k.shuffle(block, block, rows * columns, [&](int64_t lane) {
        return lane * parts + part;
      });
      total = total ? k.sum(total, lanes) : lanes;
    }
    block = total;
  }
  return block;
}

Value ridge::emitBlocks(OpBuilder &b, const SparseProduct &product,
                        KernelLibrary &library) {
  BlockRows matrix(b, product);
  ProductBuilder k(product, matrix.getArrays());
  int64_t rows = matrix.layout.blockRows, columns = matrix.layout.blockColumns;
  int64_t elements = rows * columns;
  // The smaller a block, the more of them it takes to cover a sum's latency.
  int64_t lanes = product.kernel.lanes;
  int64_t chains = elements == 1 ? 4 : elements <= lanes ? 2 : 1;
  // A block is cut into pieces of whole rows that each fit one vector.
  int64_t pieceRows = matrix.layout.rowsInVector(lanes);
  auto rowsFrom = [&](int64_t row) { return std::min(pieceRows, rows - row); };
  SmallVector<Value> zeros;
  for (int64_t row = 0; row < rows; row += pieceRows)
    zeros.push_back(k.zeros(rowsFrom(row) * columns));
  if (matrix.layout.compressedRows)
    k.initialize(k.output, product.rows(), k.init);

  auto step = [&](Index block, ValueRange sums) {
    Value operands = k.widenDense(
        k.loadVector(k.dense, matrix.firstColumn(k, block), columns));
    Index first = k.mul(block, elements);
    SmallVector<Value> next;
    for (int64_t row = 0; row < rows; row += pieceRows) {
      int64_t count = rowsFrom(row) * columns;
      Value values = k.widenMatrix(
          k.loadVector(matrix.values(k), k.add(first, row * columns), count));
      Value repeated = k.shuffle(operands, operands, count,
                                 [&](int64_t lane) { return lane % columns; });
      next.push_back(k.multiplyAdd(values, repeated, sums[next.size()]));
    }
    return next;
  };
  matrix.forEachThread(k, [&](Index, Index begin, Index end) {
    k.loop(begin, end, 1, [&](Index stored) {
      Index first = matrix.firstBlock(k, 0, stored);
      Index last = matrix.firstBlock(k, 0, k.add(stored, 1));
      SmallVector<Value> pieces =
          k.accumulate(first, last, chains, zeros, step);
      Index firstRow = matrix.firstRow(k, stored);
      for (int64_t row = 0; row < rows; row += pieceRows) {
        Value sums =
            sumRows(k, pieces[row / pieceRows], rowsFrom(row), columns);
        Index place = k.add(firstRow, row);
        if (k.init)
          sums = k.sum(k.loadVector(k.init, place, rowsFrom(row)), sums);
        k.storeVector(sums, k.output, place);
      }
    });
  });
  return k.call(b, library);
}
