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
  int64_t chains = elements == 1 ? 4 : elements <= product.kernel.lanes ? 2 : 1;
  if (matrix.layout.compressedRows)
    k.initialize(k.output, product.rows(), k.init);

  auto step = [&](Index block, ValueRange sums) -> SmallVector<Value> {
    Value values = k.widenMatrix(
        k.loadVector(matrix.values(k), k.mul(block, elements), elements));
    Value operands = k.widenDense(
        k.loadVector(k.dense, matrix.firstColumn(k, block), columns));
    operands = k.shuffle(operands, operands, elements,
                         [&](int64_t lane) { return lane % columns; });
    return {k.multiplyAdd(values, operands, sums[0])};
  };
  matrix.forEachThread(k, [&](Index, Index begin, Index end) {
    k.loop(begin, end, 1, [&](Index stored) {
      Index first = matrix.firstBlock(k, 0, stored);
      Index last = matrix.firstBlock(k, 0, k.add(stored, 1));
      Value block =
          k.accumulate(first, last, chains, k.zeros(elements), step)[0];
      Value sums = sumRows(k, block, rows, columns);
      Index row = matrix.firstRow(k, stored);
      if (k.init)
        sums = k.sum(k.loadVector(k.init, row, rows), sums);
      k.storeVector(sums, k.output, row);
    });
  });
  return k.call(b, library);
}
