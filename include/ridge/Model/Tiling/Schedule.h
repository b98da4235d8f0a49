// How a loop nest is to be run, and what follows from that for each access.

#ifndef RIDGE_MODEL_TILING_SCHEDULE_H
#define RIDGE_MODEL_TILING_SCHEDULE_H

#include "ridge/Model/Tiling/LoopNest.h"

#include <optional>

namespace ridge::tiling {

constexpr unsigned kMaxTileLevels = 4;
/// More than any machine has.
constexpr int64_t kMaxThreads = 4096;
/// Deprecated: use the machine's.
constexpr double kTrackedRuns = Machine::kPrefetcherRuns;

/// How the reduction is done; see Algorithms.h.
enum class Algorithm {
  /// The body as it is written.
  Direct,
  /// The same, on quantized weights that are decoded a cache tile at a time.
  Widen,
  /// A product with quantized weights that are decoded in registers.
  Blocks,
  /// A product of bf16 that takes two steps in one instruction.
  Pairs,
  /// A product of integers that takes two steps of 16 bits, or four of 8, in
  /// each lane.
  Words,
  Bytes,
  /// A convolution with 3 taps along each axis, in tiles of so many outputs.
  Winograd4,
  Winograd2x2,
  Winograd4x2,
  Winograd4x4,
  /// A convolution that visits only the weights that are not zero.
  Nonzeros,
  /// A convolution of 16-bit floats, whose image is widened a cache tile at a
  /// time.
  Staged
};

/// From the outside in, a schedule runs: threads; for each level of `tiles`,
/// the loops over its tiles; the parallel loops over register tiles; and the
/// reduction, with one register tile of outputs held in registers.
///
/// Lists have one entry for each loop of the nest.
struct Schedule {
  /// The loops that are folded into the next; see LoopNest::collapse.
  LoopMask collapsed = 0;
  /// How many threads share each loop.
  llvm::SmallVector<int64_t> threads;
  /// Cache tiles, outermost level first; 0 leaves a loop whole at that level.
  llvm::SmallVector<llvm::SmallVector<int64_t>, 2> tiles;
  /// Iterations that are unrolled, or for the vector loop, put in vectors.
  llvm::SmallVector<int64_t> registers;
  /// The order of the loops at every level, outermost first.
  llvm::SmallVector<int64_t> order;
  /// The loop whose iterations fill the vector lanes; -1 for scalar code.
  int vectorLoop = -1;
  /// The accesses that are copied into panels: constants at compile time, the
  /// others one outermost tile at a time.
  llvm::SmallVector<int64_t, 2> packed;
  /// The order in which the output's axes are stored; empty if as written. The
  /// strides of a nest already reflect it.
  llvm::SmallVector<int64_t, 0> layout;
  Algorithm algorithm = Algorithm::Direct;

  /// One thread, no tiles, no vectors, loops in their written order.
  static Schedule getTrivial(unsigned numLoops);

  int64_t getThreadCount() const;
  bool isPacked(unsigned access) const;
  /// Whether any level cuts `loop` into several tiles.
  bool isTiled(const LoopNest &nest, unsigned loop) const;
  bool splitsReduction(const LoopNest &nest) const;
  /// Elements in one vector.
  int64_t getLanes(const LoopNest &nest, const Machine &machine) const;
  /// "registers 6x64x1, tiles -x256x512, 2 threads".
  std::string describe() const;
};

/// Says why `schedule` cannot run `nest`, which is not yet collapsed.
llvm::Error verify(const Schedule &schedule, const LoopNest &nest,
                   const Machine &machine);

/// Whether `schedule` keeps the steps of the collapsed `nest`'s reduction in
/// their written order.
bool keepsReductionOrder(const Schedule &schedule, const LoopNest &nest);

/// The loop whose register tile is the width of `access`'s panels, or -1 if
/// the access cannot be packed.
int getPanelLoop(const Access &access, const LoopNest &nest,
                 const Schedule &schedule);

/// How the vectors of an unpacked access move between memory and registers.
struct VectorAccess {
  enum Kind {
    /// The same element in every lane.
    Scalar,
    Contiguous,
    /// A few contiguous vectors, from which one shuffle picks the lanes.
    Strided,
    /// Rows that are contiguous along `rowLoop`, transposed in registers.
    Transposed,
    /// Lane by lane.
    Gathered,
    /// At indices that the body computes for each lane.
    LookedUp,
    /// The same, where the indices mostly lie within one vector. That is loaded
    /// and permuted.
    Permuted
  } kind;
  int rowLoop = -1;
};

VectorAccess classify(const Access &access, const Schedule &schedule);

/// Whether the transposed rows of an output follow each other with no gap, so
/// that they are stored as one run.
bool isInterleaved(const Access &access, const Schedule &schedule);

/// An unpacked input that unrolled steps of a reduction and unrolled rows of
/// the output read in common: step s of row r reads element `r * stride + s`.
struct SlidingWindow {
  unsigned access;
  int stepLoop, rowLoop;
  int64_t stride;
};
std::optional<SlidingWindow> findSlidingWindow(const LoopNest &nest,
                                               const Schedule &schedule);

/// Whether every vector of an unpacked access lies within one cache line.
bool hasAlignedVectors(const Access &access, const Schedule &schedule,
                       int64_t lanes);

/// An unpacked input of which a register tile sums several short rows, that lie
/// end to end. Cached keys are such. It reads one run of addresses out of
/// order.
struct ShortRows {
  int alongLoop, acrossLoop;
};
std::optional<ShortRows> findShortRows(const Access &access,
                                       const LoopNest &nest,
                                       const Schedule &schedule);

/// Whether the code prefetches an unpacked access. That pays for a large array
/// whose register tile is many short rows, which hardware cannot follow.
bool isPrefetched(const Access &access, const LoopNest &nest,
                  const Schedule &schedule, const Machine &machine);

/// Whether an output is written around the caches, because it is too large to
/// stay in them and every line of it is written whole and once.
bool bypassesCaches(const Access &access, const LoopNest &nest,
                    const Schedule &schedule, const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_SCHEDULE_H
