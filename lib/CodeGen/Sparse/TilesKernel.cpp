// The matrix-matrix kernel that keeps a tile of the output in registers.

#include "BlockRows.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace ridge;

namespace {

/// A row-major matrix inside a flat memref.
struct View {
  Value memref;
  Index offset, stride;
};

class TileEmitter {
public:
  TileEmitter(ProductBuilder &k, const BlockRows &matrix)
      : k(k), matrix(matrix), product(k.product), kernel(product.kernel),
        panel(kernel.panel ? kernel.panel : product.depth()),
        packs(kernel.pack || product.roles.denseIsTransposed),
        adds(kernel.panel || (k.init && !product.roles.outputIsTransposed)) {}

  void emit();

private:
  Index at(const View &view, Index row, Index column) {
    return k.add(k.add(view.offset, k.mul(row, view.stride)), column);
  }
  /// Calls `visit` with the start and the lanes of each vector of a tile's row.
  void forEachVector(function_ref<void(int64_t, int64_t)> visit) const {
    for (int64_t start = 0; start < width; start += kernel.lanes)
      visit(start, std::min<int64_t>(kernel.lanes, width - start));
  }
  void transpose(const View &from, const View &to, Index rows, Index columns,
                 Value addend);
  View getPanel(Index thread, Index column, Index first);
  void emitRow(const View &dense, const View &output, Index panelIndex,
               Index stored, Index lastBlock);
  void emitTile(Index column);

  ProductBuilder &k;
  const BlockRows &matrix;
  const SparseProduct &product;
  const SparseKernel &kernel;
  int64_t panel;
  bool packs;
  /// Whether a tile starts from what the output holds, and not from zeros.
  bool adds;
  /// Columns of the tile that is being emitted.
  int64_t width = 0;
  Value packed, transposedOutput;
};

} // namespace

/// Sets `to[c][r]` to `from[r][c]`, plus the element of `addend` in that place.
void TileEmitter::transpose(const View &from, const View &to, Index rows,
                            Index columns, Value addend) {
  // Squares of eight fit the registers of every vector unit.
  int64_t side = llvm::bit_floor(std::min(kernel.lanes, 8u));
  Index fullRows = k.mul(k.div(rows, side), side);
  Index fullColumns = k.mul(k.div(columns, side), side);
  auto copySquare = [&](Index row, Index column, int64_t size) {
    SmallVector<Value> vectors;
    for (int64_t line = 0; line < size; ++line)
      vectors.push_back(
          k.loadVector(from.memref, at(from, k.add(row, line), column), size));
    // Interleaving the halves, once for each bit of the size, transposes.
    for (int64_t round = 1; round < size; round *= 2) {
      SmallVector<Value> next;
      for (int64_t line = 0; line < size; ++line)
        next.push_back(
            k.shuffle(vectors[line / 2], vectors[line / 2 + size / 2], size,
                      [&](int64_t lane) {
                        return lane % 2 * size + line % 2 * size / 2 + lane / 2;
                      }));
      vectors = next;
    }
    for (auto [line, vector] : llvm::enumerate(vectors)) {
      Index place = at(to, k.add(column, line), row);
      k.storeVector(addend ? k.sum(k.loadVector(addend, place, size), vector)
                           : vector,
                    to.memref, place);
    }
  };
  auto copy = [&](Index firstRow, Index endRow, Index firstColumn,
                  Index endColumn, int64_t size) {
    // The outer loop runs along the tile, so that long rows are walked in
    // order.
    bool tileIsRows = rows.is(width);
    k.loop(tileIsRows ? firstRow : firstColumn, tileIsRows ? endRow : endColumn,
           size, [&](Index outer) {
             k.loop(tileIsRows ? firstColumn : firstRow,
                    tileIsRows ? endColumn : endRow, size, [&](Index inner) {
                      copySquare(tileIsRows ? outer : inner,
                                 tileIsRows ? inner : outer, size);
                    });
           });
  };
  copy(0, fullRows, 0, fullColumns, side);
  copy(0, fullRows, fullColumns, columns, 1);
  copy(fullRows, rows, 0, columns, 1);
}

/// The rows of the dense operand from `first` on, within the tile at `column`.
View TileEmitter::getPanel(Index thread, Index column, Index first) {
  View source{k.dense, k.add(k.mul(first, k.columns), column), k.columns};
  if (!packs)
    return source;
  int64_t stride = llvm::alignTo(kernel.columns, kernel.lanes);
  View copy{packed, k.mul(thread, panel * stride), stride};
  Index count = product.depth() % panel
                    ? k.min(panel, k.sub(product.depth(), first))
                    : panel;
  if (product.roles.denseIsTransposed) {
    transpose({k.dense, k.add(k.mul(column, product.depth()), first),
               product.depth()},
              copy, width, count, nullptr);
    return copy;
  }
  k.loop(0, count, 1, [&](Index row) {
    forEachVector([&](int64_t start, int64_t lanes) {
      k.storeVector(k.loadVector(k.dense, at(source, row, start), lanes),
                    packed, at(copy, row, start));
    });
  });
  return copy;
}

void TileEmitter::emitRow(const View &dense, const View &output,
                          Index panelIndex, Index stored, Index lastBlock) {
  // Enough blocks ahead to cover a miss, few enough to fit the miss queue.
  constexpr int64_t kPrefetchBlocks = 8;
  // Four independent sums cover the latency of one.
  constexpr int64_t kMinSums = 4;
  const RowLayout &layout = matrix.layout;
  Index firstRow = matrix.firstRow(k, stored);
  SmallVector<Index> places;
  SmallVector<Value> sums;
  for (int64_t row = 0; row < layout.blockRows; ++row) {
    Index rowStart = at(output, k.add(firstRow, row), 0);
    forEachVector([&](int64_t start, int64_t lanes) {
      places.push_back(k.add(rowStart, start));
      sums.push_back(adds ? k.loadVector(output.memref, places.back(), lanes)
                          : k.zeros(lanes));
    });
  }
  size_t vectors = sums.size() / layout.blockRows;

  auto step = [&](Index block, ValueRange carried) {
    if (kernel.prefetch) {
      Index later = k.min(k.add(block, kPrefetchBlocks), lastBlock);
      Index place = at(dense, matrix.firstColumn(k, later), 0);
      forEachVector([&](int64_t start, int64_t) {
        memref::PrefetchOp::create(k, dense.memref,
                                   k.value(k.add(place, start)),
                                   /*isWrite=*/false, /*localityHint=*/3,
                                   /*isDataCache=*/true);
      });
    }
    SmallVector<Value> next = carried;
    Index firstColumn = matrix.firstColumn(k, block);
    Index firstValue = k.mul(block, layout.blockElements());
    for (int64_t column = 0; column < layout.blockColumns; ++column) {
      SmallVector<Value> operands;
      Index place = at(dense, k.add(firstColumn, column), 0);
      forEachVector([&](int64_t start, int64_t lanes) {
        operands.push_back(k.widenDense(
            k.loadVector(dense.memref, k.add(place, start), lanes)));
      });
      for (int64_t row = 0; row < layout.blockRows; ++row) {
        Value factor = k.widenMatrix(k.loadScalar(
            matrix.values(k),
            k.add(firstValue, row * layout.blockColumns + column)));
        for (auto [vector, operand] : llvm::enumerate(operands)) {
          Value &sum = next[row * vectors + vector];
          int64_t lanes = cast<VectorType>(sum.getType()).getNumElements();
          sum = k.multiplyAdd(k.broadcast(factor, lanes), operand, sum);
        }
      }
    }
    return next;
  };
  Index begin = matrix.firstBlock(k, panelIndex, stored);
  Index end = matrix.firstBlock(k, panelIndex, k.add(stored, 1));
  sums = k.accumulate(begin, end, std::max<int64_t>(1, kMinSums / sums.size()),
                      sums, step);
  for (auto [sum, place] : llvm::zip_equal(sums, places))
    k.storeVector(sum, output.memref, place);
}

void TileEmitter::emitTile(Index column) {
  View output{k.output, column, k.columns};
  if (transposedOutput) {
    output = {transposedOutput, 0, width};
    if (adds || matrix.layout.compressedRows)
      k.initialize(transposedOutput, product.rows() * width, nullptr);
  }
  int64_t panels = llvm::divideCeil(product.depth(), panel);
  matrix.forEachThread(k, [&](Index thread, Index begin, Index end) {
    k.loop(0, panels, 1, [&](Index panelIndex) {
      View dense = getPanel(thread, column, k.mul(panelIndex, panel));
      Index lastBlock = k.add(matrix.firstBlock(k, panelIndex, end), -1);
      k.loop(begin, end, 1, [&](Index stored) {
        emitRow(dense, output, panelIndex, stored, lastBlock);
      });
    });
  });
  if (transposedOutput)
    transpose(output, {k.output, k.mul(column, product.rows()), product.rows()},
              product.rows(), width, k.init);
}

void TileEmitter::emit() {
  if (packs)
    packed = k.allocateScratch(getElementTypeOrSelf(k.dense),
                               kernel.threads * panel *
                                   llvm::alignTo(kernel.columns, kernel.lanes));
  if (product.roles.outputIsTransposed)
    transposedOutput =
        k.allocateScratch(k.outputType, product.rows() * kernel.columns);
  else if (adds || matrix.layout.compressedRows)
    k.initialize(k.output, k.mul(k.columns, product.rows()), k.init);

  // What full tiles leave is one tile if it is known, and else narrower ones.
  SmallVector<int64_t, 3> widths = {kernel.columns};
  if (k.columns.isConstant())
    widths.push_back(k.columns.offset % kernel.columns);
  else
    widths.append({std::min<int64_t>(kernel.lanes, kernel.columns), 1});
  Index done = 0;
  for (int64_t tileWidth : widths) {
    if (tileWidth == 0)
      continue;
    width = tileWidth;
    Index end = k.add(done, k.mul(k.div(k.sub(k.columns, done), width), width));
    k.loop(done, end, width, [&](Index column) { emitTile(column); });
    done = end;
  }
  for (Value scratch : {packed, transposedOutput})
    if (scratch)
      k.freeScratch(scratch);
}

Value ridge::emitTiles(OpBuilder &b, const SparseProduct &product,
                       KernelLibrary &library) {
  BlockRows matrix(b, product);
  ProductBuilder k(product, matrix.getArrays());
  TileEmitter(k, matrix).emit();
  return k.call(b, library);
}
