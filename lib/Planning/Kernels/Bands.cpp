// Decides which kernels run together as bands.
//
// In attention, one kernel writes all scores before the next reads any, so they
// travel through memory. A *band* runs consecutive kernels on one block of
// their shared outer loops at a time, say 16 rows of one head, and the scores
// stay in a cache. From each kernel, the search goes back as far as a band is
// legal, tries a few depths and block sizes, and keeps the one that saves the
// most time.

#include "Bands.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// Attention, the longest chain that frontends emit, has six kernels.
static constexpr size_t kMaxStages = 8;
// Batch, heads and rows.
static constexpr size_t kMaxDepth = 3;
// Blocks of up to these sizes are tried; between them the time is nearly flat.
static constexpr int64_t kBlockLimits[] = {1, 4, 16, 64};

std::string Band::describe() const {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleave(block, os << last - first + 1 << " kernels in blocks of ",
                   "x");
  if (threads > 1)
    os << ", " << threads << " threads";
  return text;
}

/// Why kernel `index` cannot be in a band that ends with kernel `last`.
const char *Bands::findObstacle(size_t index, size_t last, size_t depth) {
  if (const char *obstacle =
          findBandObstacle(plan.kernels, users, index, last, depth))
    return obstacle;
  const Kernel &kernel = plan.kernels[index].kernel;
  if (!effects)
    effects.emplace(kernel.root->getParentOfType<FunctionOpInterface>());
  for (const Operand &operand : kernel.operands)
    if (effects->mayChange(operand.value, kernel.last,
                           plan.kernels[last].kernel.last))
      return "what a stage reads may be written or freed before the band ends";
  return nullptr;
}

llvm::Error Bands::add(const Band &band) {
  for (size_t index = band.last + 1; index-- > band.first;)
    if (const char *obstacle =
            findObstacle(index, band.last, band.block.size()))
      return llvm::createStringError(obstacle);
  const Kernel &last = plan.kernels[band.last].kernel;
  SmallVector<unsigned, 3> loops = getOuterLoops(last, band.block.size());
  for (auto [d, size] : llvm::zip(loops, band.block))
    if (last.loops[d].isDynamic ? size != 1 : last.loops[d].extent % size)
      return llvm::createStringError("a block of " + Twine(size) +
                                     " does not divide loop " + Twine(d));
  size_t index = band.first;
  for (Stage &stage : makeStages(plan.kernels, band, planner.getMachine()))
    plan.kernels[index++].stage = std::move(stage);
  plan.bands.push_back(band);
  return llvm::Error::success();
}

std::vector<Band> Bands::listCandidates(size_t last, size_t depth,
                                        int64_t threads) {
  auto canJoin = [&](size_t index) {
    return plan.kernels[index].origin == PlannedKernel::Searched &&
           !findObstacle(index, last, depth);
  };
  Band band{last + 1, last};
  double largestBytes = 0;
  while (band.first > 0 && last + 1 - band.first < kMaxStages &&
         canJoin(band.first - 1)) {
    const PlannedKernel &planned = plan.kernels[--band.first];
    band.separateSeconds += planned.choice.cost.seconds;
    for (const Access &access : planned.nest.accesses)
      largestBytes =
          std::max(largestBytes, access.getSpanBytes(planned.nest.loops));
  }
  // Apart, the kernels lose nothing while their tensors stay in the second
  // cache.
  if (band.first >= last ||
      largestBytes < planner.getMachine().secondCache().capacityBytes / 2.0)
    return {};

  const Kernel &kernel = plan.kernels[last].kernel;
  const Loop &inner = kernel.loops[getOuterLoops(kernel, depth).back()];
  band.block.assign(depth, 1);
  band.threads = threads;
  std::vector<Band> candidates;
  for (int64_t size : kBlockLimits) {
    while (size > 1 &&
           (inner.isDynamic || inner.extent % size || size == inner.extent))
      --size;
    band.block.back() = size;
    if (candidates.empty() || candidates.back().block != band.block)
      candidates.push_back(band);
  }
  return candidates;
}

double Bands::price(const Band &band) {
  // Layers repeat, and their stages take longer to make than this key.
  std::string key = band.describe();
  for (size_t index = band.first; index <= band.last; ++index)
    key += plan.kernels[index].nest.getKey();
  auto [entry, isNew] = prices.try_emplace(key, 0);
  if (!isNew)
    return entry->second;
  const Machine &machine = planner.getMachine();
  for (const Stage &stage : makeStages(plan.kernels, band, machine))
    entry->second += planner.search(stage.nest).cost.seconds *
                     countBlocks(plan.kernels, band);
  return entry->second += band.threads > 1 ? machine.forkJoinSeconds : 0;
}

void Bands::choose(int64_t threads) {
  for (size_t last = plan.kernels.size(); last-- > 0;) {
    Band best;
    for (size_t depth = 1; depth <= kMaxDepth; ++depth)
      for (Band &band : listCandidates(last, depth, threads)) {
        band.seconds = price(band);
        if (band.separateSeconds - band.seconds >
            best.separateSeconds - best.seconds)
          best = band;
      }
    if (best.block.empty())
      continue;
    cantFail(add(best));
    for (size_t index = best.first; index <= last; ++index)
      plan.kernels[index].choice =
          planner.search(plan.kernels[index].stage->nest);
  }
}

void Bands::scaleCosts() {
  const Machine &machine = planner.getMachine();
  for (const Band &band : plan.bands) {
    double blocks = countBlocks(plan.kernels, band) *
                    llvm::divideCeil(band.threads, machine.cores);
    for (size_t index = band.first; index <= band.last; ++index) {
      Choice &choice = plan.kernels[index].choice;
      choice.runnerUpSeconds *= blocks;
      choice.cost.repeat(blocks);
      for (ScheduleCost::Level &level : choice.cost.levels)
        level.bytes *= band.threads;
    }
    if (band.threads > 1) {
      ScheduleCost &last = plan.kernels[band.last].choice.cost;
      last.loopDemand.fixedSeconds += machine.forkJoinSeconds;
      last.predict(machine);
    }
  }
}
