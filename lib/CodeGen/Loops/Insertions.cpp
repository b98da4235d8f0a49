// Turns the program's own insertions into loops over small copies.
//
// Upstream's vectorizer makes one vector of whatever a tensor.insert_slice of
// static shape inserts, however large. It also writes that vector along the
// last axes with a stride of 1, whatever the op says.

#include "LoopEmitter.h"

#include "TileBuilder.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using namespace ridge::tiling::loops;

/// Whether `insert` only puts back a slice that a linalg op has updated, as
/// those of the emitted loops do.
static bool putsBackTile(tensor::InsertSliceOp insert) {
  auto op = insert.getSource().getDefiningOp<linalg::LinalgOp>();
  auto slice =
      op ? op.getDpsInits().front().getDefiningOp<tensor::ExtractSliceOp>()
         : nullptr;
  return slice && slice.getSource() == insert.getDest();
}

static void tileInsertion(tensor::InsertSliceOp insert,
                          const Machine &machine) {
  TileBuilder b(insert.getLoc(), insert);
  // Each axis has a loop, and a second one that just stands at its offset.
  int64_t rank = insert.getType().getRank();
  Tile first = b.getFirstTile(rank);
  first.position.append(insert.getMixedOffsets());
  first.sizes.resize(2 * rank, 1);
  Array from{insert.getSource()}, to;
  SmallVector<Span> ranges;
  llvm::SmallBitVector dropped = insert.getDroppedDims();
  for (auto [axis, size] : llvm::enumerate(insert.getMixedSizes())) {
    if (!dropped[axis])
      from.subscript.emplace_back().coefficients[axis] = 1;
    LinearIndex &index = to.subscript.emplace_back();
    index.coefficients[axis] = insert.getStaticStrides()[axis];
    index.coefficients[rank + axis] = 1;
    ranges.push_back(b.getRange(size));
  }
  SmallVector<int64_t> sizes(rank, 1);
  Type element = insert.getType().getElementType();
  if (insert.getStaticStrides().back() == 1 && getElementBytes(element) &&
      !element.isInteger(1))
    sizes.back() = machine.getLanes(8 * getElementBytes(element));

  auto copy = [&](const Tile &tile, Values carried) -> Values {
    to.buffer = carried.front();
    GenericBuilder op(b, b.getDestination(to, tile));
    return {b.write(op.finish(op.read(b.read(from, tile))).front(), to, tile)};
  };
  insert.replaceAllUsesWith(
      b.forEachTile(first, llvm::to_vector(llvm::seq(rank)), ranges, sizes,
                    {insert.getDest()}, copy)
          .front());
  insert.erase();
}

void tiling::tileInsertions(Operation *root, const Machine &machine) {
  root->walk([&](tensor::InsertSliceOp insert) {
    RankedTensorType source = insert.getSourceType();
    if (source.hasStaticShape() && source.getNumElements() > 1 &&
        !source.getEncoding() && !insert.getType().getEncoding() &&
        2 * insert.getType().getRank() <= kMaxLoops &&
        *llvm::min_element(insert.getStaticStrides()) > 0 &&
        !putsBackTile(insert))
      tileInsertion(insert, machine);
  });
}
