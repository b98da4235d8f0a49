// Asks early for the lines that hardware prefetchers would fetch too late.
//
// Hardware follows a few long runs of addresses, and stops at each page. So
// kernels prefetch many short rows, the next page of a long stream, and the
// next block of weights. If 8 register tiles in turn reuse a block of weights,
// only the first would wait for memory; instead each asks for an eighth of the
// next block. The model decides which case applies; see
// Model/Tiling/Lookahead.h.
//
// Nor can hardware guess the rows that a kernel looks up. For those, a kernel
// computes the indices of a later tile too.

#include "RegisterTile.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// LLVM's localities of a prefetch.
static constexpr unsigned kFirstCache = 3, kSecondCache = 2;

/// Asks for what lies `ahead` of each cache line of `view` that `frame`
/// touches.
static void prefetchLines(const KernelContext &context, const Frame &frame,
                          const View &view, TileMemory &memory, int64_t ahead) {
  bool isWrite = view.access.role == Access::Role::Output;
  int64_t line = context.machine.getLineBytes();
  llvm::SmallDenseSet<int64_t> seen;
  frame.forEachPoint(view.access.getLoops(), [&](const Point &point) {
    int64_t elements = 0;
    for (auto [d, copy] : llvm::enumerate(point))
      elements += copy * frame.getStep(d) * view.access.strides[d];
    if (seen.insert(elements * view.access.elementBytes / line).second)
      memory.prefetch(view, point, ahead, isWrite,
                      view.access.role == Access::Role::Stream || ahead
                          ? kSecondCache
                          : kFirstCache);
  });
}

/// How many steps of the reduction precede `frame` in its contiguous run of a
/// panel, and how many that run has.
static std::pair<Index, int64_t> locateInRun(const KernelContext &context,
                                             const Frame &frame,
                                             const View &view) {
  KernelBuilder &b = context.b;
  Index before = 0;
  int64_t steps = 1;
  for (int64_t d : llvm::reverse(context.schedule.order)) {
    if (!context.nest.loops[d].isReduction || !view.access.strides[d])
      continue;
    Index position = frame.position[d];
    int64_t extent = context.nest.loops[d].extent, size = extent;
    for (const auto &level : context.schedule.tiles)
      size = level[d] ? std::min(size, level[d]) : size;
    if (size < extent)
      position = b.sub(position, b.mul(b.div(position, size), size));
    before = b.add(before, b.mul(position, steps));
    steps *= size;
    if (size < extent)
      break;
  }
  return {before, steps};
}

Index tiling::getPass(KernelBuilder &b, const Frame &frame,
                      const Lookahead &lookahead) {
  Index pass = 0;
  for (auto [loop, step, trips] : llvm::reverse(lookahead.reuses)) {
    Index trip = b.div(frame.position[loop], step);
    pass = b.add(b.mul(b.sub(pass, b.div(trip, trips)), trips), trip);
  }
  return pass;
}

/// As a pass moves through a panel, it moves more slowly through its own part
/// of the next block's. So the requests of all passes form one run of
/// addresses, which the hardware prefetcher can get ahead of. On Zen 3, passes
/// that take turns at the lines draw only half as much from memory.
static void prefetchNextBlock(const KernelContext &context, const Frame &frame,
                              const View &view, const Lookahead &lookahead,
                              TileMemory &memory) {
  KernelBuilder &b = context.b;
  int64_t width = context.schedule.registers[view.panelLoop];
  int64_t pace = llvm::divideCeil(
      width, std::min(lookahead.passes, Machine::kMaxPrefetchPasses));
  Index pass =
      b.min(getPass(b, frame, lookahead), llvm::divideCeil(width, pace) - 1);
  Index distance =
      lookahead.loop == view.panelLoop
          ? b.mul(view.panelStride, lookahead.distance / width)
          : b.mul(view.strides[lookahead.loop], lookahead.distance);
  auto [before, steps] = locateInRun(context, frame, view);
  Index ahead = b.add(b.add(distance, b.mul(pass, steps * pace)),
                      b.mul(before, pace - width));
  int64_t line = std::max<int64_t>(1, context.machine.getLineBytes() /
                                          view.access.elementBytes);
  int64_t elements =
      pace * frame.countPoints(view.access.getLoops() & ~bit(view.panelLoop));
  for (int64_t offset = 0; offset < elements; offset += line)
    memory.prefetch(view, Point(frame.copies.size()), b.add(ahead, offset),
                    /*isWrite=*/false, kSecondCache);
}

/// For a register tile of several panels, each a stream of its own.
static void prefetchPanels(const KernelContext &context, const Frame &frame,
                           const View &view, TileMemory &memory) {
  int64_t bytes = view.access.elementBytes,
          line = context.machine.getLineBytes();
  int64_t step = view.panelWidth * frame.countPoints(view.access.getLoops() &
                                                     ~bit(view.panelLoop));
  Point point(frame.copies.size());
  for (int64_t &copy = point[view.panelLoop];
       copy < frame.copies[view.panelLoop];
       copy += view.panelWidth / frame.lanes)
    for (int64_t offset = 0; offset < step * bytes; offset += line)
      memory.prefetch(view, point, (Machine::kPanelAheadBytes + offset) / bytes,
                      /*isWrite=*/false, kFirstCache);
}

/// Each step of the reduction reads a piece of every row of a register tile. It
/// asks for as many bytes of later rows, but in the order of their addresses.
static void prefetchShortRows(const KernelContext &context, const Frame &frame,
                              const View &view, ShortRows loops,
                              TileMemory &memory) {
  KernelBuilder &b = context.b;
  auto getSize = [&](int d) { return frame.copies[d] * frame.getStep(d); };
  int64_t bytes = view.access.elementBytes, rows = getSize(loops.acrossLoop);
  Index ahead = b.add(b.mul(frame.position[loops.alongLoop], rows - 1),
                      2 * Machine::kStreamAheadBytes / bytes);
  for (int64_t offset = 0; offset < rows * getSize(loops.alongLoop) * bytes;
       offset += context.machine.getLineBytes())
    memory.prefetch(view, Point(frame.copies.size()),
                    b.add(ahead, offset / bytes), /*isWrite=*/false,
                    kSecondCache);
}

void tiling::prefetchStreams(const KernelContext &context, const Frame &frame,
                             TileMemory &memory) {
  for (auto [view, written] : llvm::zip(context.views, context.nest.accesses)) {
    const Access &access = view.access;
    if (access.role != Access::Role::Stream)
      continue;
    bool isPacked = view.panelLoop >= 0;
    // Hardware stops at each page, which slows a single long run of weights.
    if (isPacked ? !isColdConstant(access, context.machine)
                 : !isPrefetched(access, context.nest, context.schedule,
                                 context.machine))
      continue;
    if (auto rows = findShortRows(access, context.nest, context.schedule);
        rows && !isPacked)
      prefetchShortRows(context, frame, view, *rows, memory);
    else if (!isPacked)
      prefetchLines(
          context, frame, view, memory,
          std::max(Machine::kRowAheadBytes / access.elementBytes,
                   context.schedule.registers[frame.getVectorLoop()]));
    else if (auto next = getLookahead(written, context.nest, context.schedule))
      prefetchNextBlock(context, frame, view, *next, memory);
    else if (view.panelWidth < context.schedule.registers[view.panelLoop])
      prefetchPanels(context, frame, view, memory);
    else
      prefetchLines(context, frame, view, memory,
                    Machine::kStreamAheadBytes / access.elementBytes);
  }
}

/// Whether the first `count` nodes can be emitted with no sums at hand.
static bool needsNoSum(const Kernel &kernel, int count) {
  return llvm::none_of(ArrayRef(kernel.nodes).take_front(count),
                       [&](const Node &node) {
                         return llvm::any_of(node.inputs, [&](int input) {
                           return kernel.nodes[input].kind == Node::Partial ||
                                  kernel.nodes[input].kind == Node::Total;
                         });
                       });
}

void tiling::prefetchLookups(const KernelContext &context, const Frame &frame,
                             ArrayRef<LoopRange> ranges) {
  const Kernel &kernel = context.kernel;
  KernelBuilder &b = context.b;
  for (size_t position : llvm::seq(kernel.nodes.size())) {
    const Node &load = kernel.nodes[position];
    if (load.kind != Node::Load || load.inputs.empty() ||
        !kernel.guards.empty() ||
        load.isInReduction == kernel.accumulators.empty() ||
        !needsNoSum(kernel, position + 1))
      continue;
    const Access &table = context.views[load.ref].access;
    LoopMask choosing = 0;
    for (int index : load.inputs)
      choosing |= kernel.nodes[index].loops;
    int ahead = -1;
    double steps = 1;
    for (int64_t d : context.schedule.order)
      if (has(choosing, d) && context.nest.loops[d].isReduction)
        steps *= context.nest.loops[d].extent;
      else if (has(choosing, d))
        ahead = d;
    if (ahead < 0 ||
        table.storage.tableBytes <=
            context.machine.secondCache().capacityBytes ||
        classify(table, context.schedule).kind != VectorAccess::Contiguous)
      continue;

    Frame later = frame;
    int64_t copies = frame.copies[ahead],
            rows = std::max<int64_t>(
                copies, std::ceil(Machine::kMissesInFlight / steps));
    later.position[ahead] = b.min(b.add(frame.position[ahead], rows),
                                  b.sub(ranges[ahead].extent, copies));
    BodyEmitter body(context, later);
    int v = frame.getVectorLoop();
    int64_t vectorsPerLine = std::max<int64_t>(
        1, context.machine.getLineBytes() / (frame.lanes * table.elementBytes));
    later.forEachPoint(load.loops, [&](const Point &point) {
      if (point[v] % vectorsPerLine == 0)
        body.memory.prefetch(body.getRow(load, point), point, 0,
                             /*isWrite=*/false, kSecondCache);
    });
  }
}

void tiling::prefetchTile(const KernelContext &context, const Frame &frame) {
  TileMemory memory(context.b, frame, context.machine);
  bool reduces = !context.kernel.accumulators.empty();
  for (const View &view : context.views) {
    const Access &access = view.access;
    if (reduces && access.role != Access::Role::Stream &&
        isPrefetched(access, context.nest, context.schedule, context.machine))
      prefetchLines(context, frame, view, memory, 0);
    if (reduces || access.role != Access::Role::Edge || !access.isRegular() ||
        access.getSpanBytes(context.nest.loops) <=
            context.machine.caches.back().capacityBytes ||
        classify(access, context.schedule).kind != VectorAccess::Contiguous)
      continue;
    int64_t rows =
        frame.countPoints(access.getLoops() & ~bit(frame.getVectorLoop()));
    int64_t ahead =
        std::max(Machine::kRowAheadBytes, Machine::kStreamAheadBytes / rows);
    prefetchLines(context, frame, view, memory, ahead / access.elementBytes);
  }
}
