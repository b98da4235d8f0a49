// Emits a kernel's threads and its loops over cache tiles.
//
// These are the outer loops of every kernel. A packed operand is copied in the
// outermost place where its tile is known, so that the tile loops which it does
// not vary with reuse the copy. For a matmul in the order n, k, m:
//
//   for this thread's share of n, in tiles:
//     for k, in tiles:
//       copy that tile of B into panels
//       for m, in tiles:
//         the register tiles; see RegisterTile.cpp

#include "AlgorithmEmitters.h"
#include "KernelEmitter.h"
#include "RegisterTile.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// The part of the nest that one thread runs.
class ThreadEmitter {
public:
  ThreadEmitter(KernelContext &context, ArrayRef<Index> extents, Stager stage);

  void emit(Index thread);

private:
  struct TileLoop {
    int64_t loop, size;
  };

  void emitFrom(size_t depth);
  void emitTileLoop(size_t depth);

  KernelContext &context;
  KernelBuilder &b;
  RegisterTileEmitter registerTiles;
  SmallVector<TileLoop> tileLoops;
  SmallVector<LoopRange> ranges;
  /// Each with the number of tile loops around the point where it is filled.
  SmallVector<std::pair<std::unique_ptr<Scratch>, size_t>, 2> panels;
};
} // namespace

ThreadEmitter::ThreadEmitter(KernelContext &context, ArrayRef<Index> extents,
                             Stager stage)
    : context(context), b(context.b), registerTiles(context) {
  const Schedule &schedule = context.schedule;
  SmallVector<Index> outerSizes(extents);
  size_t outerLoops = 0;
  for (auto [level, sizes] : llvm::enumerate(schedule.tiles))
    for (int64_t d : schedule.order) {
      if (!sizes[d] ||
          (extents[d].isConstant() && sizes[d] >= extents[d].offset))
        continue;
      tileLoops.push_back({d, sizes[d]});
      if (level == 0) {
        outerSizes[d] = b.min(extents[d], sizes[d]);
        ++outerLoops;
      }
    }
  for (Index extent : extents)
    ranges.push_back({0, extent, extent});

  for (unsigned operand = 0; operand < context.views.size(); ++operand) {
    std::unique_ptr<Scratch> scratch = stage(operand, outerSizes);
    if (!scratch)
      continue;
    size_t depth = outerLoops;
    while (depth > 0 && !has(scratch->getLoops(), tileLoops[depth - 1].loop))
      --depth;
    panels.emplace_back(std::move(scratch), depth);
  }
}

void ThreadEmitter::emitFrom(size_t depth) {
  for (auto &[scratch, fillDepth] : panels)
    if (fillDepth == depth)
      scratch->fill(ranges);
  if (depth == tileLoops.size())
    registerTiles.emit(ranges);
  else
    emitTileLoop(depth);
  for (auto &[scratch, fillDepth] : panels)
    if (fillDepth == depth)
      scratch->drain(ranges);
}

void ThreadEmitter::emitTileLoop(size_t depth) {
  TileLoop tile = tileLoops[depth];
  LoopRange outer = ranges[tile.loop];
  Index end = outer.end;
  // A reduction with no steps must still write its outputs.
  const Loop &loop = context.nest.loops[tile.loop];
  if (loop.isReduction && loop.isDynamic)
    end = arith::MaxSIOp::create(b, b.value(end), b.value(1)).getResult();
  Index length = b.sub(outer.end, outer.begin);
  bool divides = length.isConstant() && length.offset % tile.size == 0;
  b.loop(outer.begin, end, tile.size, [&](Index begin) {
    Index next = b.add(begin, tile.size);
    ranges[tile.loop] = {begin, divides ? next : b.min(next, outer.end),
                         outer.extent};
    emitFrom(depth + 1);
  });
  ranges[tile.loop] = outer;
}

void ThreadEmitter::emit(Index thread) {
  for (auto [d, count] : llvm::enumerate(context.schedule.threads)) {
    if (count == 1)
      continue;
    Index rest = b.div(thread, count);
    Index share = b.sub(thread, b.mul(rest, count));
    thread = rest;
    // Threads get whole register tiles, as equally as they can.
    int64_t size = context.schedule.registers[d], threads = count;
    Index extent = ranges[d].extent, units = b.ceilDiv(extent, size);
    auto getStart = [&](Index which) {
      return b.mul(b.div(b.mul(units, which), threads), size);
    };
    ranges[d].begin = getStart(share);
    ranges[d].end = b.min(getStart(b.add(share, 1)), extent);
  }
  emitFrom(0);
  for (auto &entry : panels)
    entry.first->release();
  // Stores around the caches are not ordered with those that publish the
  // result.
  if (llvm::any_of(context.views,
                   [](const View &view) { return view.bypassesCaches; }))
    LLVM::FenceOp::create(b, LLVM::AtomicOrdering::seq_cst);
}

void tiling::emitStagedLoops(KernelContext &context, ArrayRef<Index> extents,
                             Stager stage) {
  context.b.parallel(context.schedule.getThreadCount(), [&](Index thread) {
    ThreadEmitter(context, extents, stage).emit(thread);
  });
}

void tiling::emitCacheLoops(KernelContext &context, ArrayRef<Index> extents) {
  const AlgorithmEmitter &algorithm = getEmitter(context.schedule.algorithm);
  if (algorithm.drive)
    return algorithm.drive(context, extents);
  emitStagedLoops(
      context, extents, [&](unsigned operand, ArrayRef<Index> sizes) {
        ScratchFactory *stage = context.kernel.operands[operand].coded
                                    ? algorithm.stageCoded
                                    : algorithm.stagePlain;
        return stage && context.schedule.isPacked(operand) &&
                       context.views[operand].panelLoop < 0
                   ? stage(context, operand, sizes)
                   : nullptr;
      });
}
