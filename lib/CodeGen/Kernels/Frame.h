// One register tile of a loop nest, and the loops that step through them.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_FRAME_H
#define RIDGE_LIB_CODEGEN_KERNELS_FRAME_H

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Model/Tiling/Schedule.h"
#include "ridge/Planning/Kernels/LinearIndex.h"

namespace ridge::tiling {

class Seams;

/// The iterations [begin, end) of a loop with `extent` of them. `begin`, and
/// `end` unless it is the extent, are multiples of the register tile.
struct LoopRange {
  Index begin, end, extent;
  /// Those of the kernel. Where they change, the loop is cut.
  const Seams *seams = nullptr;
};

/// One of a frame's unrolled copies along each loop.
using Point = llvm::SmallVector<int64_t, 8>;

struct Frame {
  Frame(const Schedule &schedule, int64_t lanes)
      : schedule(&schedule), lanes(lanes), position(schedule.order.size()),
        copies(schedule.order.size(), 1), lastLanes(lanes) {}

  int getVectorLoop() const { return schedule->vectorLoop; }
  /// Iterations from one copy to the next.
  int64_t getStep(int loop) const {
    return loop == getVectorLoop() ? lanes : 1;
  }
  /// The lanes of the vector at `point` that are inside the loop. If
  /// `dynamicMask` is set, it has the last word.
  int64_t getLiveLanes(const Point &point) const;
  /// A mask of those lanes, or null if all are.
  mlir::Value getMask(KernelBuilder &b, const Point &point) const;

  /// Visits every combination of copies along `loops`; the last runs fastest.
  void forEachPoint(llvm::ArrayRef<int64_t> loops,
                    llvm::function_ref<void(const Point &)> visit) const;
  /// The same for the loops in a mask, with the vector loop fastest.
  void forEachPoint(LoopMask loops,
                    llvm::function_ref<void(const Point &)> visit) const;
  /// The iterations that the vector at `point` may have, wherever the loops put
  /// this frame; or those of the whole frame, with no point.
  llvm::SmallVector<Interval> getIterations(const Point *point) const;

  /// Numbers the points that differ along `loops`.
  int64_t getNumber(const Point &point, LoopMask loops) const;
  int64_t countPoints(LoopMask loops) const;

  const Schedule *schedule;
  int64_t lanes;
  /// The first iteration of each loop.
  llvm::SmallVector<Index, 8> position;
  /// Unrolled copies along each loop; vectors along the vector loop.
  llvm::SmallVector<int64_t, 8> copies;
  int64_t lastLanes;
  mlir::Value dynamicMask;
  /// What is known of `position`. Empty unless the kernel has guards.
  llvm::SmallVector<Interval, 0> starts;
  /// Whether an outer loop is at a seam, so that inner ones are not cut.
  bool isAtSeam = false;
};

/// A constant mask of `lanes` lanes whose first `live` are set.
mlir::Value getPrefixMask(KernelBuilder &b, int64_t live, int64_t lanes);

using FrameBody = llvm::function_ref<llvm::SmallVector<mlir::Value>(
    const Frame &, mlir::ValueRange carried)>;

/// Emits nested `loops` over the register tiles of `ranges`, outermost first.
/// `body` is emitted once for whole tiles and once for each kind of remainder.
llvm::SmallVector<mlir::Value>
emitFrameLoops(KernelBuilder &b, const Frame &outer,
               llvm::ArrayRef<int64_t> loops, llvm::ArrayRef<LoopRange> ranges,
               mlir::ValueRange carried, FrameBody body);

/// The same for loops that carry no values.
void forEachFrame(KernelBuilder &b, const Frame &outer,
                  llvm::ArrayRef<int64_t> loops,
                  llvm::ArrayRef<LoopRange> ranges,
                  llvm::function_ref<void(const Frame &)> body);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_FRAME_H
