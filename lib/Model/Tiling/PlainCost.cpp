// The demand of loops that run as they are written: an op that no kernel took,
// or a copy.
//
// LLVM hoists each operation out of the loops that it does not vary with, and
// may vectorize the innermost loop. It neither tiles nor reorders. So each part
// of `out[i][j] = table[index[i]][j]` runs for each i, or for each i and j.
//
// Operands with strides miss the caches as in any nest; see ScheduleCost.cpp.
// For a gathered one, like the table above, see GatherCost.cpp.

#include "PlainCost.h"

#include "GatherCost.h"

#include "llvm/ADT/STLExtras.h"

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
  double arithmetic = 0, loads = 0, stores = 0,
         instructions = steps * Machine::kLoopStepSlots;
  for (const Work &work : nest.work) {
    arithmetic += countRuns(work.loops) * work.slots;
    instructions += work.slots ? countRuns(work.loops) : 0;
  }
  for (const Access &access : nest.accesses) {
    // For all that LLVM knows, any store may change what any load reads.
    bool isStore = access.role == Access::Role::Output;
    double runs = lanes > 1 ? countRuns(access.getLoops()) : steps;
    (isStore ? stores : loads) += runs * (lanes == 1 ? machine.scalarLoadSlots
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
  return Slots::issue(arithmetic, overlap({loads, stores}),
                      std::max(chain, instructions * Machine::kDecodeSlots)) +
         Slots::wait(entries * machine.getLatencySlots());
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
