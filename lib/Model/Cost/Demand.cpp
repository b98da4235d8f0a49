// Turns a demand into seconds. No other code predicts a time.
//
//   seconds = overlap(core, L2, L3 + memory) + stalls + page faults + fixed
//
// The levels beyond L2 take turns, since one queue holds all of its misses.
//
// A target that does not describe its core says nothing of how code runs there.
// Its time is the classic roofline's: that of the slowest resource alone. Only
// a sparse kernel is counted in slots even there, for a usual core.

#include "ridge/Model/Cost/Demand.h"

#include "ridge/Support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace ridge;

double ridge::overlap(llvm::ArrayRef<double> times) {
  double cubes = 0;
  for (double time : times)
    cubes += time * time * time;
  return std::cbrt(cubes);
}

RooflineTime ridge::predict(const Demand &demand, const Machine &machine) {
  assert(demand.threads >= 1 && "some thread must run the code");
  unsigned cores = std::min<int64_t>(demand.threads, machine.cores);
  double turns = llvm::divideCeil(demand.threads, cores);

  RooflineTime time;
  time.computeSeconds = turns * demand.slots.elapsed * machine.slotSeconds;
  for (auto [operations, peak] :
       llvm::zip_equal(demand.operations, machine.peakOpsPerSecond))
    if (operations)
      time.computeSeconds += operations / (peak * cores);

  // Clearing a fresh page leaves it in the last cache, so writing it waits for
  // that cache and not for memory.
  PerLevel bytes = demand.bytes, stallBytes = demand.stallBytes;
  if (unsigned memory = machine.caches.size()) {
    double cleared = std::min(demand.freshBytes, demand.writtenMemoryBytes);
    bytes[memory] -= cleared * machine.getWriteCost(memory);
    stallBytes[memory - 1] += cleared * machine.getWriteCost(memory - 1);
  }

  PerLevel streaming = {};
  double stalls = 0;
  for (unsigned level = 0; level < machine.numLevels(); ++level) {
    double rate = machine.levelBandwidth(level).bytesPerSecond(cores);
    double stall = stallBytes[level] / rate;
    streaming[level] = bytes[level] / rate;
    stalls += stall;
    time.levelSeconds[level] = streaming[level] + stall;
  }
  time.levelBytes = demand.bytes;
  double faults = demand.freshBytes / machine.freshMemory.bytesPerSecond(cores);
  time.levelSeconds[machine.caches.size()] += faults;

  // The first cache is as fast as the load ports, so it is part of the core.
  // With no caches, the first level is memory, and the core takes the next
  // place.
  double &core = streaming[machine.hasOnlyRates()];
  core = std::max(core, time.computeSeconds);
  bool overlaps = machine.describesCore() || demand.slots.elapsed > 0;
  for (unsigned level = 3; overlaps && level < machine.numLevels(); ++level)
    streaming[2] += std::exchange(streaming[level], 0);
  time.seconds =
      (overlaps ? overlap(streaming) : *llvm::max_element(streaming)) + stalls +
      faults + demand.fixedSeconds;
  return time;
}

void Demand::repeat(double times) {
  slots = slots * times;
  fixedSeconds *= times;
  freshBytes *= times;
  writtenMemoryBytes *= times;
  for (double &amount : llvm::concat<double>(operations, bytes, stallBytes))
    amount *= times;
}

std::string Demand::describe() const {
  auto list = [](const PerLevel &levels) {
    return llvm::join(llvm::map_range(levels, formatBytes), " ");
  };
  return llvm::formatv(
      "{0} thread(s); slots: {1} arithmetic, {2} memory, {3} elapsed; {4} "
      "operations at the peak; by level, streamed: {5}, stalled for: {6}; "
      "fresh memory: {7}; fixed: {8}",
      threads, formatCount(slots.arithmetic), formatCount(slots.memory),
      formatCount(slots.elapsed), formatCount(llvm::sum_of(operations)),
      list(bytes), list(stallBytes), formatBytes(freshBytes),
      formatSeconds(fixedSeconds));
}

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
