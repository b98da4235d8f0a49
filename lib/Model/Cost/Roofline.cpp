// The cache-aware roofline: the demand of an op whose code is not known.
//
// Each level of the hierarchy must deliver the data that was last used too long
// ago for the level inside it. A 1 MB array that was written just before, on a
// machine with 32 kB and 2 MB of cache, is charged to both caches and not to
// memory.

#include "ridge/Model/Cost/Roofline.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;

// Reuse is the lever once at least half of the traffic is repeated: removing
// that gains more than halving the size of the elements would.
static constexpr double kRepeatedTrafficRatio = 2;

llvm::StringRef Lever::name() const {
  return kind == FewerBytes    ? "fewer bytes"
         : kind == BetterReuse ? "better reuse"
                               : "more compute";
}

RooflineModel::RooflineModel(const Target &target, unsigned threads)
    : described(target), machine(target),
      numThreads(machine.limitThreads(threads)) {}

double RooflineModel::capacityBytes(unsigned level) const {
  const Cache &cache = machine.caches[level];
  return double(cache.capacityBytes) *
         llvm::divideCeil(numThreads, cache.sharedByCores);
}

double RooflineModel::computeSeconds(const ScalarMix &mix) const {
  return predict(mix, {}).computeSeconds;
}

Demand RooflineModel::getDemand(const ScalarMix &mix,
                                const RooflineOp &op) const {
  Demand demand;
  demand.threads = numThreads;
  // Operations at one rate are summed before they are divided, so that an op
  // on the ridge point stays exactly on it.
  for (const ScalarMix::Entry &entry : mix.entries) {
    double cost = 1;
    if (entry.scalarClass == ScalarClass::Division)
      cost = machine.divisionCost;
    else if (entry.scalarClass == ScalarClass::Transcendental)
      cost = machine.transcendentalCost;
    else if (entry.scalarClass == ScalarClass::Move)
      cost = machine.hasOnlyRates() || !entry.count.isNumber() ? 0 : 1;
    const auto &peaks = machine.peakOpsPerSecond;
    demand.operations[llvm::find(peaks, machine.peak(entry.kind)) -
                      peaks.begin()] += cost * *entry.count;
  }

  for (unsigned level = 0; level < machine.numLevels(); ++level) {
    double inner = level ? capacityBytes(level - 1) : 0;
    double &bytes = demand.bytes[level];
    double footprint = 0;
    for (const DataUse &use : op.uses) {
      footprint += use.bytes;
      if (use.reuseDistanceBytes > inner)
        bytes += use.bytes;
    }
    // However it is tiled, a contraction that overflows a cache of S elements
    // moves about 2 / sqrt(S) elements for each multiply-add.
    if (level && op.contractionSteps && footprint > inner)
      bytes = std::max(bytes, 2 * op.contractionSteps * op.elementBytes /
                                  std::sqrt(inner / op.elementBytes));
  }
  return demand;
}

Lever RooflineModel::lever(const RooflineTime &time,
                           double compulsoryBytes) const {
  std::optional<unsigned> binding = time.bindingLevel();
  if (!binding)
    return {Lever::MoreCompute, *llvm::max_element(time.levelSeconds)};
  if (time.levelBytes[*binding] < kRepeatedTrafficRatio * compulsoryBytes)
    return {Lever::FewerBytes, time.computeSeconds};
  double floor = time.computeSeconds;
  for (unsigned level = 0; level < machine.numLevels(); ++level)
    floor = std::max(floor, std::min(time.levelBytes[level], compulsoryBytes) /
                                bytesPerSecond(level));
  return {Lever::BetterReuse, floor};
}
