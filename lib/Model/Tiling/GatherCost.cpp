// The traffic of reading a table at places that data decides.
//
// The lookups are a number of contiguous runs at random places. A cache holds
// the share of them that fits in it, and so does the TLB. Take two million
// lookups of one float in a table of 4 MB. They touch all of its 62,500 lines,
// and a cache of 1 MB misses three in four of the lookups that come after.

#include "GatherCost.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

/// How many of `places` are hit by so many random choices.
static double countTouched(double choices, double places) {
  return -places * std::expm1(-choices / places);
}

namespace {
struct Runs {
  Runs(const Access &access, const LoopNest &nest, const Machine &machine);

  /// The runs that miss the cache `level`. The first use of a place finds what
  /// was there `distanceBytes` ago, and later ones what these lookups left.
  double countMisses(unsigned level, double distanceBytes) const;
  double countPageWalks() const {
    return tables * count * std::max(0.0, 1 - 2 * Machine::kTlbPages / pages);
  }
  /// Charges each level for the misses that it serves. Returns memory's.
  double addTraffic(double distanceBytes, ScheduleCost &cost) const;

  const Machine &machine;
  /// Loops that step over all that a lookup can reach move on to another table,
  /// as the rows do in `x[i][index[j]]`. The other members describe one table.
  double tables = 1;
  /// The runs, and the whole lines of each.
  double count, bytes;
  /// What all of them touch together.
  double touchedBytes, pages;
};
} // namespace

Runs::Runs(const Access &access, const LoopNest &nest, const Machine &machine)
    : machine(machine) {
  const Storage &storage = access.storage;
  Access run = access;
  for (auto [d, stride] : llvm::enumerate(run.strides))
    stride = has(storage.scatteredLoops, d) ? 0 : stride;
  double tableBytes = storage.tableBytes,
         reach = tableBytes - run.getSpanBytes(nest.loops);
  for (auto [stride, loop] : llvm::zip(run.strides, nest.loops)) {
    double step = std::abs(stride) * access.elementBytes;
    if (step <= reach || step < machine.getLineBytes())
      continue;
    tables *= loop.extent;
    tableBytes = std::max(step, tableBytes - step * (loop.extent - 1));
    stride = 0;
  }
  count = nest.countIterations(storage.scatteredLoops);
  bytes = llvm::alignTo(run.getSpanBytes(nest.loops), machine.getLineBytes());
  touchedBytes = bytes * countTouched(count, tableBytes / bytes);
  pages = countTouched(count, tableBytes / Machine::kPageBytes);
}

double Runs::countMisses(unsigned level, double distanceBytes) const {
  auto getMissRate = [&](double workingSet) {
    return std::max(0.0, 1 - machine.getUsableBytes(level, 1) / workingSet);
  };
  double first = std::min(count, touchedBytes / bytes);
  return tables * (first * getMissRate(distanceBytes) +
                   (count - first) * getMissRate(touchedBytes));
}

double Runs::addTraffic(double distanceBytes, ScheduleCost &cost) const {
  double beyond = 0;
  for (unsigned c = machine.caches.size(); c-- > 0;) {
    double missed = std::max(beyond, countMisses(c, distanceBytes));
    cost.loopDemand.bytes[c + 1] += (missed - beyond) * bytes;
    cost.levels[c].bytes += missed * bytes;
    beyond = missed;
  }
  return countMisses(machine.caches.size() - 1, distanceBytes);
}

void tiling::addGather(const Access &access, const LoopNest &nest,
                       const Machine &machine, ScheduleCost &cost) {
  Runs runs(access, nest, machine);
  double fromMemory = runs.addTraffic(
      std::max(runs.tables * runs.touchedBytes, access.reuseDistanceBytes),
      cost);
  // The longer a run, the less of the next one's wait it leaves room to hide.
  double exposure = std::clamp(nest.countIterations(access.getLoops()) /
                                   Machine::kMissesInFlight,
                               1.0, Machine::kMissesInFlight);
  cost.loopDemand.stallBytes[machine.caches.size()] +=
      exposure * (runs.countPageWalks() * Machine::kPageWalkBytes +
                  fromMemory * Machine::kRandomAccessBytes);
}

void tiling::addRandomMisses(const Access &access, const LoopNest &nest,
                             const Machine &machine, ScheduleCost &cost) {
  Runs runs(access, nest, machine);
  // At the distance of one run, no first use misses.
  runs.addTraffic(machine.getLineBytes(), cost);
  cost.loopDemand.stallBytes[machine.caches.size()] +=
      runs.countPageWalks() * Machine::kOverlappedWalkBytes;
}
