// The matrix-matrix kernel that keeps a tile of the output in registers.
//
// A tile is one row of blocks by `columns` columns. Each entry of the matrix is
// broadcast, and multiplies a row of the dense operand:
//
//   for each thread, and each tile of columns
//     for each panel of the dense operand's rows
//       for each row i of the matrix
//         for each entry (i, k):  sums[0:columns] += A[i, k] * B[k, 0:columns]
//
// Threads share the rows, or with `by_columns` the tiles.
//
// That needs rows of both the dense operand and the output to be contiguous.
// In a linear layer, `x * transpose(W)`, neither is. A panel of `x` is then
// transposed on its way in, and the tile's sums on their way out.

#include "ProductBuilder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {

/// A row-major matrix inside a flat memref.
struct Matrix {
  Value memref;
  Index offset, stride;
};

class TileEmitter {
public:
  explicit TileEmitter(ProductBuilder &k)
      : k(k), b(k.b), product(k.product), kernel(product.kernel),
        panel(kernel.panel ? kernel.panel : product.depth()) {}

  void emit();

private:
  Index at(const Matrix &matrix, Index row, Index column) {
    return b.add(b.add(matrix.offset, b.mul(row, matrix.stride)), column);
  }
  /// Calls `visit` with the start and the lanes of each vector of a tile's row.
  void forEachVector(function_ref<void(int64_t, int64_t)> visit) const {
    for (int64_t start = 0; start < width; start += kernel.lanes)
      visit(start, std::min<int64_t>(kernel.lanes, width - start));
  }
  void transpose(const Matrix &from, const Matrix &to, Index length,
                 bool isInward, ProductBuilder::RowsBody after = nullptr);
  Matrix getPanel(Index thread, Index column, Index first);
  SmallVector<Value> multiplyBlock(const Matrix &dense, Index block,
                                   SmallVector<Value> sums);
  void emitRow(const Matrix &dense, Index column, Index starts, Index stored,
               Index lastBlock);
  void multiplyTile(Index column, Index thread, Index begin, Index end);
  void emitTransposedTile(Index column);
  void forEachTile(Index first, Index last, function_ref<void(Index)> visit);
  void shareTiles();

  ProductBuilder &k;
  KernelBuilder &b;
  const SparseProduct &product;
  const SparseKernel &kernel;
  int64_t panel;
  /// Columns of the tile that is being emitted.
  int64_t width = 0;
  /// Where a row's sums are stored; nowhere if they are finished in registers.
  Matrix output;
  /// Whether they start from what is there, and not from zeros.
  bool adds = false;
  /// Scratch for each thread's panel, and for the sums of a transposed tile.
  Value packed, transposed;
};

} // namespace

/// Transposes `width` rows of `length` elements into a tile's layout, if it
/// `isInward`, and else back. A few long rows are done at a time, front to
/// back, and then given to `after`.
void TileEmitter::transpose(const Matrix &from, const Matrix &to, Index length,
                            bool isInward, ProductBuilder::RowsBody after) {
  // Loop 0 runs along the rows of `from`, and loop 1 along those of `to`.
  int64_t side =
      llvm::bit_floor(std::min(kernel.lanes, Machine::kTransposeSide));
  Schedule squares = Schedule::getTrivial(2);
  squares.registers = {side, side};
  squares.vectorLoop = 1;
  View source{from.memref, from.offset, {1, from.stride}};
  View target{to.memref, to.offset, {to.stride, 1}};
  source.access.strides = target.access.strides = {1, 1};
  source.access.dynamicStrides = bit(1);

  int64_t across = isInward, along = 1 - across;
  LoopRange ranges[2];
  ranges[across] = {0, width, width};
  ranges[along] = {0, length, length};
  auto copySquare = [&](const Frame &frame, ValueRange) {
    TileMemory memory(b, frame, k.machine);
    memory.store(
        target, [&](const Point &point) { return memory.load(source, point); });
    return SmallVector<Value>();
  };
  emitFrameLoops(b, Frame(squares, side), across, ranges, {},
                 [&](const Frame &frame, ValueRange) {
                   emitFrameLoops(b, frame, along, ranges, {}, copySquare);
                   if (Index first = frame.position[across]; after)
                     after(first, b.add(first, frame.copies[across]));
                   return SmallVector<Value>();
                 });
}

/// The rows of the dense operand from `first` on, within the tile at `column`.
Matrix TileEmitter::getPanel(Index thread, Index column, Index first) {
  Value dense = product.arrays[DenseOperand];
  Matrix source{dense, b.add(b.mul(first, k.columns), column), k.columns};
  if (!packed)
    return source;
  int64_t stride = llvm::alignTo(kernel.columns, kernel.lanes);
  int64_t depth = product.depth();
  Matrix copy{packed, b.mul(thread, panel * stride), stride};
  Index count = depth % panel ? b.min(panel, b.sub(depth, first)) : panel;
  if (product.roles.denseIsTransposed)
    transpose({dense, b.add(b.mul(column, depth), first), depth}, copy, count,
              /*isInward=*/true);
  else
    b.loop(0, count, 1, [&](Index row) {
      forEachVector([&](int64_t start, int64_t lanes) {
        k.store(k.load(dense, at(source, row, start), lanes), packed,
                at(copy, row, start));
      });
    });
  return copy;
}

/// Adds one block's products to `sums`, which hold the tile row by row.
SmallVector<Value> TileEmitter::multiplyBlock(const Matrix &dense, Index block,
                                              SmallVector<Value> sums) {
  const RowLayout &layout = k.layout;
  Index firstColumn = k.getFirstColumn(block);
  Index firstValue = b.mul(block, layout.blockElements());
  for (int64_t column = 0; column < layout.blockColumns; ++column) {
    SmallVector<Value> operands;
    Index place = at(dense, b.add(firstColumn, column), 0);
    forEachVector([&](int64_t start, int64_t lanes) {
      operands.push_back(
          k.widen(k.load(dense.memref, b.add(place, start), lanes),
                  product.roles.denseOperand));
    });
    Value *sum = sums.begin();
    for (int64_t row = 0; row < layout.blockRows; ++row) {
      Value factor =
          k.loadValues(b.add(firstValue, row * layout.blockColumns + column));
      for (Value operand : operands) {
        Value spread = vector::BroadcastOp::create(b, sum->getType(), factor);
        *sum = k.multiplyAdd(spread, operand, *sum);
        ++sum;
      }
    }
  }
  return sums;
}

/// `starts` is where the positions of this panel's rows begin.
void TileEmitter::emitRow(const Matrix &dense, Index column, Index starts,
                          Index stored, Index lastBlock) {
  Index firstRow = k.getFirstRow(stored);
  SmallVector<std::pair<Index, int64_t>> places;
  SmallVector<Value> sums;
  for (int64_t inBlock = 0; inBlock < k.layout.blockRows; ++inBlock)
    forEachVector([&](int64_t start, int64_t lanes) {
      Index row = places.emplace_back(b.add(firstRow, inBlock), start).first;
      sums.push_back(adds ? k.load(output.memref, at(output, row, start), lanes)
                          : k.zeros(lanes));
    });

  auto step = [&](Index block, ValueRange carried) {
    if (kernel.prefetch) {
      Index later = b.min(b.add(block, Machine::kPrefetchBlocks), lastBlock);
      Index place = at(dense, k.getFirstColumn(later), 0);
      forEachVector([&](int64_t start, int64_t) {
        memref::PrefetchOp::create(b, dense.memref,
                                   b.value(b.add(place, start)),
                                   /*isWrite=*/false, /*localityHint=*/3,
                                   /*isDataCache=*/true);
      });
    }
    return multiplyBlock(dense, block, carried);
  };
  Index position = b.add(starts, stored), begin = k.loadIndex(Starts, position);
  sums = k.accumulate(
      begin, k.loadIndex(Starts, b.add(position, 1)),
      std::max<int64_t>(1, Machine::kIndependentSums / sums.size()), sums,
      step);
  for (auto [sum, place] : llvm::zip_equal(sums, places)) {
    auto [row, start] = place;
    if (output.memref)
      k.store(sum, output.memref, at(output, row, start));
    else
      k.finishVector(sum, row, b.add(column, start));
  }
}

/// Multiplies the stored rows from `begin` to `end`, in the tile at `column`.
void TileEmitter::multiplyTile(Index column, Index thread, Index begin,
                               Index end) {
  if (!transposed)
    output.offset = column;
  b.loop(0, llvm::divideCeil(product.depth(), panel), 1, [&](Index number) {
    Matrix dense = getPanel(thread, column, b.mul(number, panel));
    Index starts = b.mul(number, product.rows() / k.layout.blockRows);
    Index lastBlock = b.add(k.loadIndex(Starts, b.add(starts, end)), -1);
    b.loop(begin, end, 1, [&](Index stored) {
      emitRow(dense, column, starts, stored, lastBlock);
    });
  });
}

/// The threads share one buffer of sums, so they join after each such tile.
void TileEmitter::emitTransposedTile(Index column) {
  int64_t rows = product.rows();
  output = {transposed, 0, width};
  if (adds || k.layout.compressedRows)
    k.clear(transposed, rows * width);
  auto multiply = [&](Index thread, Index begin, Index end) {
    multiplyTile(column, thread, begin, end);
  };
  auto transposeBack = [&](Index first, Index end) {
    auto finish = [&](Index firstColumn, Index endColumn) {
      b.loop(firstColumn, endColumn, 1, [&](Index inTile) {
        k.finishRows(first, end, b.add(column, inTile));
      });
    };
    transpose({transposed, b.mul(first, width), width},
              {k.getSums(), b.add(b.mul(column, rows), first), rows},
              b.sub(end, first), /*isInward=*/false,
              k.needsFinish() ? finish : ProductBuilder::RowsBody());
  };
  k.forEachThread(multiply, transposeBack);
}

/// Visits the tiles from the column `first`, where one starts, to `last`.
void TileEmitter::forEachTile(Index first, Index last,
                              function_ref<void(Index)> visit) {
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
    Index end = b.add(done, b.mul(b.div(b.sub(k.columns, done), width), width));
    b.loop(b.max(done, first), b.min(end, last), width, visit);
    done = end;
  }
}

/// Gives each thread a range of tiles, with all of their rows.
void TileEmitter::shareTiles() {
  Index tiles = b.ceilDiv(k.columns, kernel.columns), rows = k.countGroups();
  auto getStart = [&](Index thread) {
    return b.mul(b.div(b.mul(thread, tiles), kernel.threads), kernel.columns);
  };
  b.parallel(kernel.threads, [&](Index thread) {
    Index first = getStart(thread);
    forEachTile(first, getStart(b.add(thread, 1)),
                [&](Index column) { multiplyTile(column, thread, 0, rows); });
  });
}

void TileEmitter::emit() {
  if (kernel.pack || product.roles.denseIsTransposed)
    packed = b.allocateScratch(
        getElementTypeOrSelf(product.arrays[DenseOperand]),
        kernel.threads * panel * llvm::alignTo(kernel.columns, kernel.lanes));
  adds = kernel.panel;
  if (product.roles.outputIsTransposed) {
    // The memory of the sums must exist before the loops that use it.
    k.getSums();
    transposed = b.allocateScratch(k.sumType, product.rows() * kernel.columns);
  } else if (adds || k.layout.compressedRows || !k.canFinishInRegisters()) {
    output = {k.getSums(), 0, k.columns};
    adds |= k.hasInitialValues;
    if (adds || k.layout.compressedRows)
      k.startSums();
  }
  bool finishesLast = output.memref && k.needsFinish();

  if (transposed)
    forEachTile(0, k.columns, [&](Index at) { emitTransposedTile(at); });
  else if (kernel.byColumns)
    shareTiles();
  else
    k.forEachThread([&](Index thread, Index begin, Index end) {
      forEachTile(0, k.columns, [&](Index column) {
        multiplyTile(column, thread, begin, end);
      });
    });
  if (finishesLast)
    k.shareRows([&](Index first, Index end) { k.finishRows(first, end); });
  for (Value scratch : {packed, transposed})
    if (scratch)
      b.freeScratch(scratch);
}

void tiling::emitTiles(ProductBuilder &k) { TileEmitter(k).emit(); }
