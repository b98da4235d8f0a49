// The table of algorithms, and the row of the plainest one.

#include "ridge/Model/Tiling/Algorithms.h"

#include "CodedAlgorithms.h"
#include "LaneAlgorithms.h"
#include "NonzerosAlgorithm.h"
#include "PairsAlgorithm.h"

#include "ridge/Model/Tiling/Candidates.h"
#include "ridge/Model/Tiling/Winograd.h"

using namespace ridge;
using namespace ridge::tiling;

static constexpr AlgorithmModel kDirect = {
    Algorithm::Direct,
    "direct",
    [](const LoopNest &nest) { return findCodedAccess(nest) < 0; },
    [](LoopNest nest, const Machine &) { return nest; },
    [](const Schedule &, const LoopNest &, const Machine &) -> const char * {
      return nullptr;
    },
    getCandidates};

llvm::ArrayRef<const AlgorithmModel *> tiling::getAlgorithms() {
  static const AlgorithmModel *const table[] = {
      &kDirect,      &kWiden,       &kBlocks,    &kPairs,
      &kWords,       &kBytes,       &kWinograd4, &kWinograd2x2,
      &kWinograd4x2, &kWinograd4x4, &kNonzeros,  &kStaged};
  return table;
}

const AlgorithmModel &tiling::getModel(Algorithm algorithm) {
  const AlgorithmModel &row = *getAlgorithms()[static_cast<size_t>(algorithm)];
  assert(row.algorithm == algorithm && "the table follows the enumeration");
  return row;
}

LoopNest tiling::restate(const LoopNest &written, const Schedule &schedule,
                         const Machine &machine) {
  return getModel(schedule.algorithm)
      .restate(written.collapse(schedule.collapsed), machine);
}

ProductLoops::ProductLoops(const LoopNest &nest) {
  assert(nest.factors && "only a product has these loops");
  LoopMask left = nest.accesses[nest.factors->activations].getLoops(),
           right = nest.accesses[nest.factors->weights].getLoops(),
           parallel = ~nest.getReductionLoops();
  rows = parallel & left & ~right;
  columns = parallel & right & ~left;
  groups = parallel & left & right;
  auto findLongest = [&](LoopMask some) {
    int found = -1;
    for (auto [d, loop] : llvm::enumerate(nest.loops))
      if (has(some, d) &&
          (found < 0 || loop.extent >= nest.loops[found].extent))
        found = d;
    return found;
  };
  channels = findLongest(columns);
  depth =
      findLongest(~parallel & left & right & ~nest.factors->getWindowLoops());
}
