// The time that the core spends on register tiles, were all data in L1.

#include "ridge/Model/Tiling/RegisterCost.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

using namespace ridge;
using namespace ridge::tiling;

// Schedulers are not perfect: this share of the less busy unit's time shows.
static constexpr double kUnhiddenShare = 0.08;
// Of vectors with no known alignment, about this share is misaligned.
static constexpr double kStraddlingShare = 0.75;
// The share of a set's ways that the other operands leave to in-place rows.
static constexpr double kFreeWays = 0.7;
// A conflict miss is not prefetched, and takes as long as this many lines that
// are.
static constexpr double kConflictLines = 2;

CoreRates::CoreRates(const Target &target) {
  double vectorBytes = target.vectorBits / 8.0;
  slot = 2 * (vectorBytes / sizeof(float)) / target.peak(ElementKind::F32);
  vectorLoad =
      vectorBytes / target.caches.front().bandwidth.oneCoreBytesPerSecond;
  // A load port is at least 32 bytes wide, or as wide as a narrower vector.
  scalarLoad = vectorLoad * std::min(1.0, 32 / vectorBytes);
  // Cores have half as many store ports as load ports.
  vectorStore = 2 * vectorLoad;
  scalarStore = 2 * scalarLoad;
  // About as long as the FMA pipeline takes to fill.
  loopEntry = target.fmasInFlight * slot;
}

namespace {
/// Busy seconds of the arithmetic units and of the load and store ports.
struct Pressure {
  double arithmetic = 0, memory = 0;

  double getSeconds() const {
    return std::max(arithmetic, memory) +
           kUnhiddenShare * std::min(arithmetic, memory);
  }
};

/// Prices a whole register tile or one of its remainders.
class TilePricer {
public:
  TilePricer(const LoopNest &nest, const Schedule &schedule,
             const Target &target)
      : nest(nest), schedule(schedule), target(target), rates(target),
        lanes(schedule.getLanes(nest, target)),
        reductionLoops(nest.getReductionLoops()),
        window(findSlidingWindow(nest, schedule)),
        spilled(
            std::max<int64_t>(0, countLiveRegisters(nest, schedule, target) -
                                     target.vectorRegisters)) {}

  /// Adds the tiles of every shape that the loops from `loop` on give rise to.
  void addShapes(unsigned loop, double tiles, double steps);

  RegisterCost cost;

private:
  double countInstances(LoopMask loops) const;
  double getConflictSeconds(const Access &access, VectorAccess how) const;
  void addAccess(unsigned position, Pressure &pressure) const;
  void addShape(double tiles, double steps);

  const LoopNest &nest;
  const Schedule &schedule;
  const Target &target;
  CoreRates rates;
  int64_t lanes;
  LoopMask reductionLoops;
  std::optional<SlidingWindow> window;
  int64_t spilled;
  /// Unrolled copies along each loop; vectors along the vector loop.
  std::array<double, kMaxLoops> copies;
};
} // namespace

double TilePricer::countInstances(LoopMask loops) const {
  double count = 1;
  for (; loops; loops &= loops - 1)
    count *= copies[llvm::countr_zero(loops)];
  return count;
}

/// Rows that the reduction reads a little of in each step must stay in the
/// first cache from step to step. If more of them share a set than it has ways
/// to spare, each load fetches its line again.
double TilePricer::getConflictSeconds(const Access &access,
                                      VectorAccess how) const {
  const Cache &first = target.caches.front();
  int64_t wayBytes = std::max<int64_t>(1, first.capacityBytes / first.ways);
  if (access.role != Access::Role::Stream ||
      how.kind == VectorAccess::Contiguous)
    return 0;
  double rowsPerSet = 1, loadsPerCopy = 1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d) {
    if (nest.loops[d].isReduction || access.strides[d] == 0)
      continue;
    double rows = copies[d] * (d == schedule.vectorLoop ? lanes : 1);
    int64_t sets =
        wayBytes / std::gcd(wayBytes, access.strides[d] * access.elementBytes);
    rowsPerSet *= std::max(1.0, rows / sets);
    if (d == schedule.vectorLoop)
      loadsPerCopy = how.kind == VectorAccess::Transposed
                         ? lanes / copies[how.rowLoop]
                         : lanes;
  }
  double missRate =
      std::clamp((rowsPerSet / first.ways - kFreeWays) / kFreeWays, 0.0, 1.0);
  return loadsPerCopy * missRate * kConflictLines * first.lineBytes /
         target.levelBandwidth(1).oneCoreBytesPerSecond;
}

void TilePricer::addAccess(unsigned position, Pressure &pressure) const {
  const Access &access = nest.accesses[position];
  double count = countInstances(access.getLoops());
  if (window && window->access == position) {
    double rows = copies[window->rowLoop], steps = copies[window->stepLoop];
    count *=
        std::min(1.0, ((rows - 1) * window->stride + steps) / (rows * steps));
  }
  bool isStore = access.role == Access::Role::Output;
  double scalar = isStore ? rates.scalarStore : rates.scalarLoad;
  double share = 8.0 * lanes * access.elementBytes / target.vectorBits;
  double vector = std::max(
      scalar, share * (isStore ? rates.vectorStore : rates.vectorLoad));
  VectorAccess how = classify(access, schedule);
  if (!schedule.isPacked(position))
    pressure.memory += count * getConflictSeconds(access, how);
  if (how.kind == VectorAccess::Scalar) {
    pressure.memory += count * scalar;
    return;
  }
  if (schedule.isPacked(position)) {
    pressure.memory += count * vector;
    return;
  }
  // A vector that straddles two cache lines takes two accesses.
  if (!hasAlignedVectors(access, schedule, lanes))
    vector *= 1 + kStraddlingShare * lanes * access.elementBytes /
                      target.caches.front().lineBytes;
  if (isPrefetched(access, nest, schedule, target))
    vector += rates.scalarLoad;
  if (how.kind == VectorAccess::Contiguous) {
    pressure.memory += count * vector;
  } else if (how.kind == VectorAccess::Strided) {
    int64_t stride = access.strides[schedule.vectorLoop];
    pressure.memory += count * stride * vector;
    pressure.arithmetic += count * stride * rates.slot;
  } else if (how.kind == VectorAccess::Transposed) {
    double rows = std::min<double>(copies[how.rowLoop], lanes);
    double padded = llvm::PowerOf2Ceil(rows), blocks = count / rows;
    pressure.memory +=
        blocks * lanes * std::max(scalar, vector * padded / lanes);
    pressure.arithmetic +=
        blocks * (padded * std::log2(padded) + lanes - padded) * rates.slot;
  } else {
    pressure.memory += count * lanes * scalar;
    pressure.arithmetic += count * lanes * rates.slot;
  }
}

void TilePricer::addShape(double tiles, double steps) {
  Pressure step, edge, store;
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    addAccess(position, access.role == Access::Role::Stream ? step : edge);
    if (access.role == Access::Role::Output)
      addAccess(position, store);
  }
  for (const Work &work : nest.work) {
    if (work.widensAccess >= 0 && schedule.isPacked(work.widensAccess) &&
        !nest.accesses[work.widensAccess].isConstant)
      continue;
    LoopMask loops =
        work.isInReduction ? work.loops : work.loops & ~reductionLoops;
    double slots = work.slots;
    // A scalar computed in the reduction must also be spread across the lanes.
    if (work.isInReduction && lanes > 1 && !has(loops, schedule.vectorLoop))
      slots += 1;
    (work.isInReduction ? step : edge).arithmetic +=
        countInstances(loops) * slots * rates.slot;
  }

  double entry = 0;
  if (nest.accumulators) {
    step.memory += spilled * (rates.vectorLoad + rates.vectorStore);
    // Each update of an accumulator waits for the one before it.
    LoopMask serial = reductionLoops;
    if (has(serial, schedule.vectorLoop)) {
      serial &= ~bit(schedule.vectorLoop);
      // Adding up the lanes takes a shuffle and an add for each halving.
      entry += countInstances(~reductionLoops & (bit(nest.loops.size()) - 1)) *
               (2 * std::log2(lanes) + copies[schedule.vectorLoop]) *
               rates.slot;
    }
    double latency = countInstances(serial) * target.fmasInFlight * rates.slot;
    // The loop's own counter and branch take about half a slot.
    cost.reductionSeconds +=
        tiles * steps * (std::max(step.getSeconds(), latency) + rates.slot / 2);
    entry += rates.loopEntry;
  }
  cost.edgeSeconds += tiles * (edge.getSeconds() + entry + rates.slot / 2);
  cost.resumeSeconds += tiles * (2 * store.getSeconds() + entry);
}

void TilePricer::addShapes(unsigned loop, double tiles, double steps) {
  if (loop == nest.loops.size())
    return addShape(tiles, steps);
  int64_t extent = nest.loops[loop].extent, size = schedule.registers[loop];
  int64_t unit = static_cast<int>(loop) == schedule.vectorLoop ? lanes : 1;
  int64_t perTile = size / unit;
  int64_t whole = extent / size, rest = llvm::divideCeil(extent % size, unit);
  if (nest.loops[loop].isReduction) {
    copies[loop] = whole ? perTile : rest;
    return addShapes(loop + 1, tiles,
                     steps * (whole * perTile + rest) / copies[loop]);
  }
  if (whole) {
    copies[loop] = perTile;
    addShapes(loop + 1, tiles * whole, steps);
  }
  if (rest) {
    // The remainder of a dynamic loop runs one copy at a time.
    copies[loop] = nest.loops[loop].isDynamic ? 1 : rest;
    addShapes(loop + 1, tiles * rest / copies[loop], steps);
  }
}

RegisterCost tiling::getRegisterCost(const LoopNest &nest,
                                     const Schedule &schedule,
                                     const Target &target) {
  TilePricer pricer(nest, schedule, target);
  pricer.addShapes(0, 1, 1);
  return pricer.cost;
}

int64_t tiling::countLiveRegisters(const LoopNest &nest,
                                   const Schedule &schedule,
                                   const Target &target) {
  int64_t vectors = 1, rows = 1, longest = 1;
  for (int d = 0, e = nest.loops.size(); d < e; ++d) {
    if (d == schedule.vectorLoop)
      vectors = schedule.registers[d] / schedule.getLanes(nest, target);
    else if (!nest.loops[d].isReduction)
      rows *= schedule.registers[d];
    if (d != schedule.vectorLoop && !nest.loops[d].isReduction)
      longest = std::max(longest, schedule.registers[d]);
  }
  // The weights of every unrolled step stay live while the window slides by.
  if (std::optional<SlidingWindow> window = findSlidingWindow(nest, schedule)) {
    bool areVectors = llvm::any_of(nest.accesses, [&](const Access &access) {
      return access.role == Access::Role::Stream &&
             !access.strides[window->rowLoop] &&
             has(access.getLoops(), schedule.vectorLoop);
    });
    return nest.accumulators * vectors * rows +
           schedule.registers[window->stepLoop] * (areVectors ? vectors : 1) +
           1;
  }
  // Operands along the shorter side stay live while the other side passes by.
  return nest.accumulators * vectors * rows +
         std::min(vectors * rows / longest, longest) + 1;
}

double tiling::getPackSecondsPerElement(const Access &access,
                                        const LoopNest &nest,
                                        const Schedule &schedule,
                                        const Target &target) {
  CoreRates rates(target);
  int panel = getPanelLoop(access, nest, schedule);
  double width = schedule.registers[panel];
  double native = target.vectorBits / (8.0 * access.widenedBytes);
  double lanes = width / std::ceil(width / native);
  // The load is unaligned.
  double copy = 2 * rates.vectorLoad + rates.vectorStore;
  if (access.hasUnitStride(panel))
    return copy / lanes;
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (loop.isReduction && access.hasUnitStride(d))
      return (copy + std::log2(native) * rates.slot) / lanes /
             std::min(1.0, loop.extent / native);
  return rates.scalarLoad + rates.slot;
}
