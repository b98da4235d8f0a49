// The cache-aware roofline: an op takes as long as its slowest resource.

#include "ridge/Model/Cost/Roofline.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;

// Reuse is the lever once at least half of the traffic is repeated: removing
// that gains more than halving the size of the elements would.
static constexpr double kRepeatedTrafficRatio = 2;

std::optional<unsigned> RooflineTime::bindingLevel() const {
  // On a tie the outer level is the one to name.
  auto slowest = std::max_element(levelSeconds.rbegin(), levelSeconds.rend());
  if (computeSeconds >= *slowest)
    return std::nullopt;
  return levelSeconds.rend() - slowest - 1;
}

void RooflineTime::add(const RooflineTime &other, double times) {
  seconds += other.seconds * times;
  computeSeconds += other.computeSeconds * times;
  for (size_t level = 0; level < levelBytes.size(); ++level) {
    levelBytes[level] += other.levelBytes[level] * times;
    levelSeconds[level] += other.levelSeconds[level] * times;
  }
}

llvm::StringRef Lever::name() const {
  return kind == FewerBytes    ? "fewer bytes"
         : kind == BetterReuse ? "better reuse"
                               : "more compute";
}

RooflineModel::RooflineModel(const Target &target, unsigned threads)
    : machine(target),
      numThreads(std::min(target.resolveThreads(threads), target.cores)) {}

double RooflineModel::capacityBytes(unsigned level) const {
  const Cache &cache = machine.caches[level];
  return double(cache.capacityBytes) *
         llvm::divideCeil(numThreads, cache.sharedByCores);
}

double RooflineModel::computeSeconds(const ScalarMix &mix) const {
  // Operations at one rate are summed before they are divided, so that an op
  // on the ridge point stays exactly on it.
  std::array<double, kNumElementKinds> operations = {};
  for (const ScalarMix::Entry &entry : mix.entries) {
    double cost = 1;
    if (entry.scalarClass == ScalarClass::Division)
      cost = machine.divisionCost;
    else if (entry.scalarClass == ScalarClass::Transcendental)
      cost = machine.transcendentalCost;
    else if (entry.scalarClass == ScalarClass::Move)
      cost = machine.hasOnlyRates() || !entry.count.isNumber() ? 0 : 1;
    const auto &peaks = machine.peakOpsPerSecond;
    operations[llvm::find(peaks, machine.peak(entry.kind)) - peaks.begin()] +=
        cost * *entry.count;
  }
  double seconds = 0;
  for (auto [kind, count] : llvm::enumerate(operations))
    seconds += count / opsPerSecond(ElementKind(kind));
  return seconds;
}

RooflineTime RooflineModel::predict(const ScalarMix &mix,
                                    const RooflineOp &op) const {
  RooflineTime time;
  time.seconds = time.computeSeconds = computeSeconds(mix);
  for (unsigned level = 0; level < machine.numLevels(); ++level) {
    double inner = level ? capacityBytes(level - 1) : 0;
    double &bytes = time.levelBytes[level];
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
    time.levelSeconds[level] = bytes / bytesPerSecond(level);
    time.seconds = std::max(time.seconds, time.levelSeconds[level]);
  }
  return time;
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
