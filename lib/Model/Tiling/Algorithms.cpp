// The table of algorithms, and the row of the plainest one.

#include "ridge/Model/Tiling/Algorithms.h"

#include "CodedAlgorithms.h"
#include "PairsAlgorithm.h"

#include "ridge/Model/Tiling/Candidates.h"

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
  static const AlgorithmModel *const table[] = {&kDirect, &kWiden, &kBlocks,
                                                &kPairs};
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
