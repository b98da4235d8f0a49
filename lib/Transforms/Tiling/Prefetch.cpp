// Asks early for the lines that hardware prefetchers would fetch too late.

#include "Prefetch.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static int knob(const char *name, int usual) {
  const char *text = getenv(name);
  return text ? atoi(text) : usual;
}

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
  int v = frame.getVectorLoop();
  for (const View &view : context.views) {
    const Access &access = view.access;
    if (access.role != Access::Role::Stream || v < 0)
      continue;
    if (view.panelLoop >= 0 && access.isConstant) {
      if (int d = knob("PF_CONST", 0))
        forEachLine(context, frame, view, [&](const Point &point) {
          memory.prefetch(view, point, d / access.elementBytes, false,
                          knob("PF_LOC", 3));
        });
    } else if (view.panelLoop < 0 && access.hasUnitStride(v) &&
               !context.nest.loops[v].isReduction) {
      if (int d = knob("PF_NEXT", 0))
        forEachLine(context, frame, view, [&](const Point &point) {
          memory.prefetch(view, point, d * context.schedule.registers[v], false,
                          knob("PF_LOC", 3));
        });
    }
  }
}

void tiling::prefetchEdges(const KernelContext &context, const Frame &frame) {
  TileMemory memory(context.b, frame, context.target);
  if (!knob("PF_EDGE", 0))
    return;
  for (const View &view : context.views)
    if (view.access.role == Access::Role::Output &&
        classify(view.access, context.schedule).kind ==
            VectorAccess::Contiguous)
      forEachLine(context, frame, view, [&](const Point &point) {
        memory.prefetch(view, point,
                        knob("PF_EDGE", 0) == 2
                            ? context.schedule.registers[frame.getVectorLoop()]
                            : 0,
                        true, 3);
      });
}
