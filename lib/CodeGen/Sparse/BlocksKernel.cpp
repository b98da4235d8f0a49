// The matrix-vector kernel that keeps a whole block in vectors.
//
// For each row of blocks, it multiplies every block by the piece of the vector
// under it, lane by lane, and adds the lanes of each row up only at the end.
// With blocks of 2x4 and 8 lanes, one step is one FMA:
//
//   sums += [a00 a01 a02 a03 a10 a11 a12 a13] * [x0 x1 x2 x3 x0 x1 x2 x3]

#include "ProductBuilder.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Sums each row of a block that is laid out row by row in one vector.
static Value sumRows(ProductBuilder &k, Value block, int64_t rows,
                     int64_t columns) {
  while (columns > 1) {
    int64_t parts = columns % 2 ? columns : 2;
    columns /= parts;
    Value total;
    for (int64_t part = 0; part < parts; ++part) {
      Value lanes = shuffle(k.b, block, block, rows * columns,
                            [&](int64_t lane) { return lane * parts + part; });
      total = total ? k.sum(total, lanes) : lanes;
    }
    block = total;
  }
  return block;
}

void tiling::emitBlocks(ProductBuilder &k) {
  KernelBuilder &b = k.b;
  const SparseProduct &product = k.product;
  int64_t rows = k.layout.blockRows, columns = k.layout.blockColumns;
  int64_t elements = rows * columns;
  // The smaller a block, the more of them it takes to cover a sum's latency.
  int64_t lanes = product.kernel.lanes;
  int64_t chains = elements == 1       ? Machine::kIndependentSums
                   : elements <= lanes ? Machine::kIndependentSums / 2
                                       : 1;
  // A block is cut into pieces of whole rows that each fit one vector.
  int64_t pieceRows = k.layout.rowsInVector(lanes);
  auto rowsFrom = [&](int64_t row) { return std::min(pieceRows, rows - row); };
  SmallVector<Value> zeros;
  for (int64_t row = 0; row < rows; row += pieceRows)
    zeros.push_back(k.zeros(rowsFrom(row) * columns));
  Value output = k.getSums();
  if (k.layout.compressedRows)
    k.startSums();

  auto step = [&](Index block, ValueRange sums) {
    Value operands = k.widen(
        k.load(product.arrays[DenseOperand], k.getFirstColumn(block), columns),
        product.roles.denseOperand);
    Index first = b.mul(block, elements);
    SmallVector<Value> next;
    for (int64_t row = 0; row < rows; row += pieceRows) {
      int64_t count = rowsFrom(row) * columns;
      Value values = k.loadValues(b.add(first, row * columns), count);
      Value repeated = shuffle(b, operands, operands, count,
                               [&](int64_t lane) { return lane % columns; });
      next.push_back(k.multiplyAdd(values, repeated, sums[next.size()]));
    }
    return next;
  };
  k.sumAndFinish([&](Index, Index begin, Index end) {
    b.loop(begin, end, 1, [&](Index stored) {
      Index first = k.loadIndex(Starts, stored);
      Index last = k.loadIndex(Starts, b.add(stored, 1));
      SmallVector<Value> pieces =
          k.accumulate(first, last, chains, zeros, step);
      Index firstRow = k.getFirstRow(stored);
      for (int64_t row = 0; row < rows; row += pieceRows) {
        Value sums =
            sumRows(k, pieces[row / pieceRows], rowsFrom(row), columns);
        Index place = b.add(firstRow, row);
        if (k.layout.compressedRows && k.hasInitialValues)
          sums = k.sum(k.load(output, place, rowsFrom(row)), sums);
        k.store(sums, output, place);
      }
    });
  });
}
