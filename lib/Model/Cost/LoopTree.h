// Code that is already lowered, as the model sees it: loops and addresses.

#ifndef RIDGE_LIB_MODEL_COST_LOOPTREE_H
#define RIDGE_LIB_MODEL_COST_LOOPTREE_H

#include "ridge/Model/Cost/Demand.h"

#include <vector>

namespace ridge {

/// Unlike a LoopNest, it may have loops side by side, and it is unrolled.
struct LoopTree {
  /// A loop. One side of a branch is a loop of at most one trip, on average.
  struct Loop {
    /// Comes before its children. The first loop is the root, and runs once.
    int parent = -1;
    double trips = 1, threads = 1;
    /// Whether data decides its bounds, as in a row of a sparse matrix.
    bool isRagged = false;
  };
  /// So many places, so many bytes apart.
  using Axis = std::pair<double, double>;
  /// How data chooses among so many places, so many bytes apart.
  struct Scatter {
    double places = 1, pitch = 0;
    /// The distinct places among 1, 2, 4, ... choices in a row, where those in
    /// one cache line count as one. Empty if the choices are random.
    llvm::SmallVector<double, 0> distinct;
  };
  /// One load or store. It touches `bytes` at each point of `axes`.
  struct Access {
    /// Code that never runs may have no buffer.
    int loop, buffer = -1;
    bool isWrite = false, bypassesCaches = false;
    double address = 0, bytes = 0;
    llvm::SmallVector<Axis, 1> axes;
    /// The bytes that it moves on in one trip of `loop`, its parent, and so on.
    llvm::SmallVector<double, 8> strides;
    /// If data decides the address: how, and the innermost loop in each trip of
    /// which it chooses anew.
    Scatter scatter;
    int scatterLoop = -1;
  };
  struct Buffer {
    double bytes;
    bool isPrefetched = false;
    /// Which of the reuse distances is its own; -1 for scratch.
    int use = -1;
  };

  /// The distinct bytes that all threads read from a buffer, or write to it.
  double countBytes(int buffer, bool isWrite) const;
  /// `demand`, with the traffic between the caches.
  Demand getDemand(const Machine &machine,
                   llvm::ArrayRef<double> reuseDistanceBytes) const;

  std::vector<Loop> loops;
  std::vector<Access> accesses;
  std::vector<Buffer> buffers;
  /// What the core is asked for.
  Demand demand;
};

} // namespace ridge

#endif // RIDGE_LIB_MODEL_COST_LOOPTREE_H
