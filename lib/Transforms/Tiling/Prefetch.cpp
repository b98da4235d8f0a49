// Asks early for the lines that hardware prefetchers would fetch too late.

#include "Prefetch.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// How far ahead to ask: enough to cover the latency of memory at its bandwidth.
static constexpr int64_t kStreamAheadBytes = 4096;
// For short rows: how far ahead in the same row, which later tiles will read.
static constexpr int64_t kRowAheadBytes = 256;
// LLVM's localities: the first cache, and the second.
static constexpr unsigned kNear = 3, kFar = 2;

/// Visits one point for each cache line of `view` that `frame` touches.
static void forEachLine(const KernelContext &context, const Frame &frame,
                        const View &view,
                        function_ref<void(const Point &)> visit) {
  int64_t line = context.target.caches.front().lineBytes;
  llvm::SmallDenseSet<int64_t> seen;
  frame.forEachPoint(view.access.getLoops(), [&](const Point &point) {
    int64_t elements = 0;
    for (auto [d, copy] : llvm::enumerate(point))
      elements += copy * frame.getStep(d) * view.access.strides[d];
    if (seen.insert(elements * view.access.elementBytes / line).second)
      visit(point);
  });
}

void tiling::prefetchStreams(const KernelContext &context, const Frame &frame,
                             TileMemory &memory) {
  const Cache &second = context.target.caches[context.target.caches.size() > 1];
  for (const View &view : context.views) {
    const Access &access = view.access;
    if (access.role != Access::Role::Stream)
      continue;
    bool isPacked = view.panelLoop >= 0;
    // Hardware stops at each page, which slows a single long run of weights.
    if (isPacked ? !access.isConstant ||
                       access.reuseDistanceBytes < second.capacityBytes
                 : !isPrefetched(access, context.nest, context.schedule,
                                 context.target))
      continue;
    int64_t ahead = kStreamAheadBytes / access.elementBytes;
    if (!isPacked)
      ahead = std::max(kRowAheadBytes / access.elementBytes,
                       context.schedule.registers[frame.getVectorLoop()]);
    forEachLine(context, frame, view, [&](const Point &point) {
      memory.prefetch(view, point, ahead, /*isWrite=*/false, kFar);
    });
  }
}

void tiling::prefetchInputs(const KernelContext &context, const Frame &frame) {
  TileMemory memory(context.b, frame, context.target);
  for (const View &view : context.views) {
    const Access &access = view.access;
    if (access.role != Access::Role::Edge ||
        access.getSpanBytes(context.nest.loops) <=
            context.target.caches.back().capacityBytes ||
        classify(access, context.schedule).kind != VectorAccess::Contiguous)
      continue;
    int64_t rows =
        frame.countPoints(access.getLoops() & ~bit(frame.getVectorLoop()));
    int64_t ahead = std::max(kRowAheadBytes, kStreamAheadBytes / rows);
    forEachLine(context, frame, view, [&](const Point &point) {
      memory.prefetch(view, point, ahead / access.elementBytes,
                      /*isWrite=*/false, kFar);
    });
  }
}

void tiling::prefetchEdges(const KernelContext &context, const Frame &frame) {
  TileMemory memory(context.b, frame, context.target);
  for (const View &view : context.views)
    if (view.access.role == Access::Role::Output &&
        isPrefetched(view.access, context.nest, context.schedule,
                     context.target))
      forEachLine(context, frame, view, [&](const Point &point) {
        memory.prefetch(view, point, 0, /*isWrite=*/true, kNear);
      });
}
