// The predicted time of a loop nest under a schedule.

#ifndef RIDGE_MODEL_TILING_SCHEDULECOST_H
#define RIDGE_MODEL_TILING_SCHEDULECOST_H

#include "ridge/Model/Tiling/RegisterCost.h"

#include <array>

namespace ridge::tiling {

struct ScheduleCost {
  struct Level {
    /// Bytes that this level sends towards the core, on all threads.
    double bytes = 0;
    /// Time to send those of them that it holds itself.
    double seconds = 0;
  };

  /// The parts below overlap, so this is less than their sum.
  double seconds = 0;
  /// Arithmetic, and loads and stores as if they all hit the first cache.
  double coreSeconds = 0;
  /// Copying into panels at run time, cache misses included.
  double packSeconds = 0;
  /// The target's caches from the second on, and then memory.
  llvm::SmallVector<Level, 4> levels;
  /// Panels of one thread.
  double scratchBytes = 0;
  /// What the times follow from. Packing and the loops take turns.
  Demand loopDemand, packDemand;

  /// Sets the times from the demands.
  void predict(const Machine &machine);
  /// Becomes the cost of running the nest so many times.
  void repeat(double times);
  /// "1.20 ms (core 1.15 ms, packing 20.0 us, L2 310 us, memory 0 ns)".
  std::string describe() const;
};

/// Cache tile sizes as real numbers, outermost level first.
using RealTiles = llvm::SmallVector<std::array<double, kMaxLoops>, 2>;

/// The cost as a function of the cache tiles, with the rest of a schedule
/// fixed.
class TileCostModel {
public:
  static constexpr unsigned kRealSharpness = Machine::kOverflowSharpness;

  /// `nest` is restated already, and must outlive the model.
  TileCostModel(const LoopNest &nest, const Schedule &schedule,
                const Machine &machine);

  /// The exact cost, with whole numbers of tiles.
  ScheduleCost getCost(const RealTiles &tiles) const {
    return evaluate(tiles, kRealSharpness, /*wholeTrips=*/true);
  }
  /// A form that is smooth in the tile sizes. At a low `sharpness`, a cache is
  /// felt by working sets that are far from its size.
  ScheduleCost getSmoothCost(const RealTiles &tiles, unsigned sharpness) const {
    return evaluate(tiles, sharpness, /*wholeTrips=*/false);
  }
  /// No tiles give less.
  double getLeastSeconds() const;
  /// Iterations of `loop` on the busiest thread.
  double getExtent(unsigned loop) const { return extents[loop]; }

private:
  /// An array as the caches see it. One that is packed at run time is two.
  struct Stream {
    enum Kind { InPlace, PackedConstant, Panels, PanelSource } kind;
    const Access *access;
    LoopMask loops;
    double elementBytes;
    /// Loops and their strides in bytes, smallest stride first.
    llvm::SmallVector<std::pair<unsigned, int64_t>, 6> strides;
    double packSlotsPerElement = 0;
    /// Whether it is written through the caches, which fetch it first.
    bool isWritten = false;
    /// A hardware prefetcher needs a few misses before it follows a new
    /// contiguous run, so each row of a tile starts with a stall. This is the
    /// share of that stall which other work does not hide: 1 for plain loads,
    /// less for stores and for rows that the kernel prefetches itself.
    double exposedStallShare = 1;
    /// Whether each step of the reduction reads vectors from a new row.
    bool isVectorRows = false;
  };
  class Walk;

  void addStreams(unsigned position, const Schedule &schedule);
  void addStream(Stream::Kind kind, const Access &access);
  ScheduleCost evaluate(const RealTiles &tiles, unsigned sharpness,
                        bool wholeTrips) const;

  const LoopNest &nest;
  Machine machine;
  RegisterSlots registerSlots;
  int64_t threads;
  /// Whether the prefetcher falls behind the rows of a register tile.
  bool hasBusyRows;
  std::array<double, kMaxLoops> extents, registers;
  /// The loops that have more than one iteration, innermost first.
  llvm::SmallVector<unsigned, 8> loops;
  llvm::SmallVector<Stream, 4> streams;
};

/// The exact cost of a legal `schedule` for `nest`, which is not yet collapsed.
ScheduleCost getCost(const LoopNest &nest, const Schedule &schedule,
                     const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_SCHEDULECOST_H
