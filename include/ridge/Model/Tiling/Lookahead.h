// How a kernel fetches its weights from memory.

#ifndef RIDGE_MODEL_TILING_LOOKAHEAD_H
#define RIDGE_MODEL_TILING_LOOKAHEAD_H

#include "ridge/Model/Tiling/Schedule.h"

#include <optional>

namespace ridge::tiling {

/// A block of weights is used for several passes, of which only the first would
/// wait for memory. Each pass therefore fetches a share of the next block.
struct Lookahead {
  struct Reuse {
    int loop;
    int64_t step, trips;
  };

  /// The loops that make the passes, innermost first.
  llvm::SmallVector<Reuse, 2> reuses;
  int64_t passes = 1;
  /// The next block lies this many iterations further along this loop.
  int loop = -1;
  int64_t distance = 0;
};

/// Whether `access` is packed at compile time, and leaves the second cache
/// between calls.
bool isColdConstant(const Access &access, const Machine &machine);

/// Deprecated: use the machine's.
constexpr int64_t kMemoryStreams = Machine::kMemoryStreams;

/// Whether a register tile of this `width` can read the panels that `access`
/// shares with another function, if it does.
bool fitsSharedPacking(const Access &access, int64_t width);

/// The width of the panels of a packed access. Cold weights that are read only
/// once have several narrow panels in a register tile, each a stream of its
/// own.
int64_t getPanelWidth(const Access &access, const LoopNest &nest,
                      const Schedule &schedule, const Machine &machine);

/// The loops that `access` varies with, in the order of the packed layout.
llvm::SmallVector<int64_t> getPanelAxes(const Access &access,
                                        const LoopNest &nest,
                                        const Schedule &schedule);

/// How `schedule` packs the access at `position` of the nest that it runs,
/// which is restated already. Nothing if it does not.
std::optional<Packing> getPacking(unsigned position, const LoopNest &nest,
                                  const Schedule &schedule,
                                  const Machine &machine);

/// Nothing if no block is reused before another is read.
std::optional<Lookahead> getLookahead(const Access &access,
                                      const LoopNest &nest,
                                      const Schedule &schedule);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_LOOKAHEAD_H
