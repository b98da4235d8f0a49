// The demand of loops that run as they are written: an op that no kernel took,
// or a copy.
//
// LLVM hoists each operation out of the loops that it does not vary with, and
// may vectorize the innermost loop. It neither tiles nor reorders. So each part
// of `out[i][j] = table[index[i]][j]` runs for each i, or for each i and j.
//
// Operands with strides miss the caches as in any nest; see ScheduleCost.cpp.
// A gathered one, like the table above, is a number of contiguous runs at
// random places. A cache holds the share of them that fits in it, and each
// other run starts with a stall.

#include "PlainCost.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

int tiling::getInnermostLoop(const LoopNest &nest) {
  int inner = nest.loops.size();
  while (inner-- > 0 && nest.loops[inner].isUnit())
    ;
  return inner;
}

static Slots countSlots(const LoopNest &nest, int64_t lanes,
                        const Machine &machine) {
  int inner = getInnermostLoop(nest);
  // How often something runs that varies with `loops`.
  auto countRuns = [&](LoopMask loops) {
    if (!has(loops, inner))
      return nest.countIterations(llvm::NextPowerOf2(loops) - 1);
    // The remainder of a vector loop runs an element at a time.
    int64_t extent = nest.loops[inner].extent;
    int64_t trips = extent / lanes + extent % lanes;
    return nest.countIterations(bit(inner) - 1) * trips;
  };
  double steps = inner < 0 ? 1 : countRuns(bit(inner));
  double arithmetic = 0, memory = 0,
         instructions = steps * Machine::kLoopStepSlots;
  for (const Work &work : nest.work) {
    arithmetic += countRuns(work.loops) * work.slots;
    instructions += work.slots ? countRuns(work.loops) : 0;
  }
  for (const Access &access : nest.accesses) {
    // For all that LLVM knows, any store may change what any load reads.
    bool isStore = access.role == Access::Role::Output;
    double runs = lanes > 1 ? countRuns(access.getLoops()) : steps;
    memory += runs * (lanes == 1 ? machine.scalarLoadSlots
                      : isStore  ? machine.vectorStoreSlots
                                 : machine.vectorLoadSlots);
    instructions += runs;
  }
  double entries = inner < 0 ? 0 : nest.countIterations(bit(inner) - 1);
  // Each step of a reduction waits for the one before.
  double chain = inner >= 0 && nest.loops[inner].isReduction && lanes == 1
                     ? (steps - entries * Machine::kOverlappedSteps) *
                           nest.chainedOps * machine.getLatencySlots()
                     : 0;
  return Slots::issue(arithmetic, memory,
                      std::max(chain, instructions * Machine::kDecodeSlots)) +
         Slots::wait(entries * machine.getLatencySlots());
}

/// How many of `places` are hit by so many random choices.
static double countTouched(double choices, double places) {
  return -places * std::expm1(-choices / places);
}

/// What one lookup reads, with the loops that are not scattered.
static double getRunBytes(Access access, const LoopNest &nest) {
  for (auto [d, stride] : llvm::enumerate(access.strides))
    stride = has(access.storage.scatteredLoops, d) ? 0 : stride;
  return access.getSpanBytes(nest.loops);
}

static void addGather(const Access &access, const LoopNest &nest,
                      const Machine &machine, ScheduleCost &cost) {
  const Storage &storage = access.storage;
  double runs = nest.countIterations(storage.scatteredLoops),
         runBytes =
             llvm::alignTo(getRunBytes(access, nest), machine.getLineBytes());
  double touched = runBytes * countTouched(runs, storage.tableBytes / runBytes);
  double distance = std::max(touched, access.reuseDistanceBytes);
  // The longer a run, the less of the next one's wait it leaves room to hide.
  double exposure = std::clamp(nest.countIterations(access.getLoops()) /
                                   Machine::kMissesInFlight,
                               1.0, Machine::kMissesInFlight);
  double pages = countTouched(runs, storage.tableBytes / Machine::kPageBytes);
  double &stall = cost.loopDemand.stallBytes[machine.caches.size()];
  stall += runs * exposure * Machine::kPageWalkBytes *
           std::max(0.0, 1 - 2 * Machine::kTlbPages / pages);
  double beyond = 0;
  for (unsigned c = machine.caches.size(); c-- > 0;) {
    // The first use of a run finds what the last call left, and later ones what
    // this call did.
    auto missRate = [&](double bytes) {
      return std::max(0.0, 1 - machine.getUsableBytes(c, 1) / bytes);
    };
    double first = std::min(runs, touched / runBytes);
    double missed = std::max(beyond, first * missRate(distance) +
                                         (runs - first) * missRate(touched));
    cost.loopDemand.bytes[c + 1] += (missed - beyond) * runBytes;
    if (c + 1 == machine.caches.size())
      stall += missed * exposure * Machine::kRandomAccessBytes;
    cost.levels[c].bytes += missed * runBytes;
    beyond = missed;
  }
}

ScheduleCost tiling::getPlainCost(const LoopNest &nest, int64_t lanes,
                                  const Machine &machine) {
  auto isGathered = [](const Access &access) {
    return access.storage.kind == Storage::Gathered;
  };
  // A kernel's reduction runs innermost. Here it runs where it stands, like a
  // loop that the output happens not to vary with.
  LoopNest strided = nest;
  llvm::erase_if(strided.accesses, isGathered);
  for (Loop &loop : strided.loops)
    loop.isReduction = false;
  ScheduleCost cost =
      getCost(strided, Schedule::getTrivial(nest.loops.size()), machine);
  cost.loopDemand.slots = countSlots(nest, lanes, machine);
  for (double &bytes : cost.loopDemand.stallBytes)
    bytes *= Machine::kPlainStallShare;
  for (const Access &access :
       llvm::make_filter_range(nest.accesses, isGathered))
    addGather(access, nest, machine, cost);
  cost.predict(machine);
  return cost;
}
