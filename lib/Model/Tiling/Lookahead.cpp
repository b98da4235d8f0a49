// How a kernel fetches its weights from memory.
//
// Weights that do not stay in a cache should arrive at an even rate. If a block
// of them is used by 8 register tiles in turn, each of those 8 passes
// prefetches an eighth of the next block. If they are used only once, they are
// cut into several streams, which one core reads faster than a single one. The
// model and the code generator both take these decisions from here.

#include "ridge/Model/Tiling/Lookahead.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace ridge;
using namespace ridge::tiling;

bool tiling::isColdConstant(const Access &access, const Machine &machine) {
  return access.isConstant &&
         access.reuseDistanceBytes >= machine.secondCache().capacityBytes;
}

std::optional<Lookahead> tiling::getLookahead(const Access &access,
                                              const LoopNest &nest,
                                              const Schedule &schedule) {
  // The sizes that are covered at each level, from one thread's share inwards.
  llvm::SmallVector<llvm::SmallVector<int64_t>> sizes(1);
  for (auto [loop, threads] : llvm::zip(nest.loops, schedule.threads))
    sizes[0].push_back(llvm::divideCeil(loop.extent, threads));
  for (const auto &level : schedule.tiles) {
    sizes.push_back(llvm::to_vector(sizes.back()));
    for (auto [size, tile] : llvm::zip(sizes.back(), level))
      size = tile ? std::min(size, tile) : size;
  }
  llvm::SmallVector<int64_t> covered = sizes.back();
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isReduction)
      covered[d] = schedule.registers[d];

  Lookahead result;
  for (const auto &level : llvm::reverse(sizes))
    for (int d : llvm::reverse(schedule.order)) {
      int64_t trips = llvm::divideCeil(level[d], covered[d]);
      if (trips <= 1)
        continue;
      if (!access.strides[d]) {
        result.reuses.push_back({d, covered[d], trips});
        result.passes *= trips;
      } else if (result.passes > 1) {
        result.loop = d;
        result.distance = covered[d];
        return result;
      }
      covered[d] = level[d];
    }
  return std::nullopt;
}

bool tiling::fitsSharedPacking(const Access &access, int64_t width) {
  // Only the plain micro-kernel reads several panels side by side.
  const std::optional<Packing> &shared = access.sharedPacking;
  return !shared || width == shared->width ||
         (shared->algorithm == Algorithm::Direct && width % shared->width == 0);
}

int64_t tiling::getPanelWidth(const Access &access, const LoopNest &nest,
                              const Schedule &schedule,
                              const Machine &machine) {
  int panel = getPanelLoop(access, nest, schedule);
  int64_t width = schedule.registers[panel];
  if (const std::optional<Packing> &shared = access.sharedPacking;
      shared && fitsSharedPacking(access, width) &&
      panel == schedule.vectorLoop &&
      shared->width % schedule.getLanes(nest, machine) == 0)
    return shared->width;
  if (nest.backEnd == BackEnd::Loops || !isColdConstant(access, machine) ||
      panel != schedule.vectorLoop)
    return width;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!access.strides[d] && loop.extent > schedule.registers[d])
      return width;
  int64_t vectors = width / schedule.getLanes(nest, machine),
          streams = Machine::kMemoryStreams;
  while (vectors % streams)
    --streams;
  return width / streams;
}

llvm::SmallVector<int64_t> tiling::getPanelAxes(const Access &access,
                                                const LoopNest &nest,
                                                const Schedule &schedule) {
  int panel = getPanelLoop(access, nest, schedule);
  auto layout = llvm::filter_to_vector(
      schedule.order, [&](int64_t d) { return access.strides[d] != 0; });
  llvm::stable_sort(layout, [&](int64_t x, int64_t y) {
    return std::pair(nest.loops[x].isReduction, x == panel) <
           std::pair(nest.loops[y].isReduction, y == panel);
  });
  return layout;
}

std::optional<Packing> tiling::getPacking(unsigned position,
                                          const LoopNest &nest,
                                          const Schedule &schedule,
                                          const Machine &machine) {
  const Access &access = nest.accesses[position];
  int panel = getPanelLoop(access, nest, schedule);
  if (panel < 0 || !schedule.isPacked(position))
    return std::nullopt;
  Packing packing{schedule.algorithm,
                  getPanelWidth(access, nest, schedule, machine)};
  for (int64_t d : getPanelAxes(access, nest, schedule))
    if (!nest.loops[d].isUnit())
      packing.axes.emplace_back(nest.loops[d].extent,
                                (d == panel ? -1 : 1) * access.strides[d]);
  return packing;
}
