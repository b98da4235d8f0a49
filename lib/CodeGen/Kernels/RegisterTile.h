// Emits the work on one register tile of outputs: start, reduce, finish, store.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_REGISTERTILE_H
#define RIDGE_LIB_CODEGEN_KERNELS_REGISTERTILE_H

#include "BodyEmitter.h"
#include "Seams.h"

#include "ridge/Model/Tiling/Lookahead.h"

namespace ridge::tiling {

class RegisterTileEmitter {
public:
  /// Reserves its stack space here, so make it outside every loop.
  explicit RegisterTileEmitter(const KernelContext &context);

  /// Emits the loops over the register tiles of one innermost cache tile.
  void emit(llvm::ArrayRef<LoopRange> ranges);

private:
  /// One value for each accumulator and point, the accumulator running fastest.
  using Values = llvm::SmallVector<mlir::Value>;

  Values start(const Frame &frame);
  Values reduce(const Frame &frame, const Values &initial);
  Values reduceAcrossLanes(const Frame &frame, const Values &initial);
  Values step(const Frame &frame, mlir::ValueRange partials, const Frame &shape,
              LoopMask held);
  void finish(const Frame &frame, const Values &totals);
  void finishRowByRow(const Frame &frame, const Values &totals);

  const KernelContext &context;
  KernelBuilder &b;
  const Kernel &kernel;
  const Schedule &schedule;
  llvm::SmallVector<int64_t> parallelLoops, reductionLoops;
  LoopMask parallel = 0;
  /// The loop along which a long epilogue is rolled up again, or -1, and the
  /// stack space through which the accumulators reach it.
  int rowLoop = -1;
  mlir::Value spill;

  Seams seams;
  llvm::SmallVector<LoopRange> ranges;
  /// If the reduction is tiled, whether this tile is its first, and its last.
  mlir::Value isFirst, isLast;
};

/// Emits the epilogue of one register tile, and stores its results.
void storeOutputs(const KernelContext &context, const Frame &frame,
                  BodyEmitter::AccumulatorSource totals);

/// How many passes over the current block of weights precede that of `frame`.
Index getPass(KernelBuilder &b, const Frame &frame, const Lookahead &lookahead);

/// Prefetches for one step of the reduction.
void prefetchStreams(const KernelContext &context, const Frame &frame,
                     TileMemory &memory);

/// Prefetches the rows of large tables that a later tile will look up, at the
/// step of the reduction that `frame` is at, if there is one.
void prefetchLookups(const KernelContext &context, const Frame &frame,
                     llvm::ArrayRef<LoopRange> ranges);

/// Prefetches for a whole tile. Before a reduction, those are the operands that
/// its end will touch. With none they are the inputs, since arithmetic would
/// keep the core from running ahead to their loads.
void prefetchTile(const KernelContext &context, const Frame &frame);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_REGISTERTILE_H
