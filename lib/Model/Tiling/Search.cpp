// Finds the algorithm and the schedule with the least predicted time.
//
// For each algorithm that can run a nest:
// 1. List the discrete candidates, and screen each at a few tile sizes.
// 2. For the best, descend on the tile sizes. A candidate whose core alone is
//    slower than the best so far is passed over, as in branch and bound.
// 3. Repeat for the two best ways to split the loops among threads.

#include "ridge/Model/Tiling/Search.h"

#include "ridge/Model/Sparse/NestCost.h"
#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Model/Tiling/Candidates.h"
#include "ridge/Model/Tiling/Lookahead.h"
#include "ridge/Model/Tiling/TileSpace.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

// Where descents start: the fraction of the way from 1 to the whole extent, for
// the parallel loops and for the reduction.
using Start = std::pair<double, double>;
static constexpr Start kStarts[] = {{1, 1}, {0.7, 0.8}, {0.4, 0.6}, {1, 0.25}};
// Candidates get a descent in the order of their cost at the starts. The first
// few get one from every start, and the rest from their best.
static constexpr size_t kThoroughCandidates = 2, kDescendedCandidates = 10;
// Tiles break the long runs that prefetchers like. Without a reduction they
// must be predicted to gain this much, which is about the error of the model.
static constexpr double kLeastStreamingGain = 1.05;

namespace {
struct Entry {
  const TileSpace *space;
  TileSpace::Result result;
  Start bestStart;
};
} // namespace

static void rank(std::vector<Entry> &entries) {
  llvm::stable_sort(entries, [](const Entry &a, const Entry &b) {
    return a.result.seconds < b.result.seconds;
  });
}

static Entry screen(const TileSpace &space) {
  Entry entry{&space, {{}, INFINITY}, kStarts[0]};
  for (Start start : kStarts) {
    TileSpace::Result result =
        space.round(space.getPoint(start.first, start.second));
    if (start == kStarts[0] || result.seconds < entry.result.seconds)
      entry = {&space, result, start};
  }
  return entry;
}

/// Improves `entry`, and returns the steps that this took.
static int64_t refine(Entry &entry, SearchKind kind, bool isThorough) {
  const TileSpace &space = *entry.space;
  int64_t steps = 0;
  auto consider = [&](const TileSpace::Result &result) {
    steps += result.steps;
    if (result.seconds < entry.result.seconds)
      entry.result = result;
  };
  if (kind == SearchKind::Exhaustive)
    consider(space.searchExhaustively());
  else
    for (Start start : kStarts)
      if (isThorough || start == entry.bestStart)
        consider(space.descend(space.getPoint(start.first, start.second)));
  entry.result = space.polish(entry.result);
  return steps;
}

/// `nest` is restated already, so its schedules are priced as direct ones.
static Choice searchTiles(const LoopNest &nest, const Machine &machine,
                          llvm::ArrayRef<Schedule> candidates,
                          SearchKind kind) {
  std::vector<TileSpace> spaces;
  spaces.reserve(candidates.size());
  std::vector<Entry> entries;
  double best = INFINITY;
  std::vector<std::pair<double, size_t>> bounds;
  for (const Schedule &candidate : candidates)
    bounds.emplace_back(
        spaces.emplace_back(nest, candidate, machine).getLeastSeconds(),
        bounds.size());
  // The most promising go first, so that the fewest need screening.
  llvm::sort(bounds);
  for (auto [least, position] : bounds) {
    // Keep a near miss, so that there is a runner-up to tell of.
    if (least > (entries.size() < 2 ? 2 : 1) * best)
      break;
    entries.push_back(screen(spaces[position]));
    best = std::min(best, entries.back().result.seconds);
  }
  // Of two that tie, the earlier candidate wins.
  llvm::sort(entries,
             [](const Entry &a, const Entry &b) { return a.space < b.space; });
  rank(entries);

  Choice found;
  size_t refined = 0;
  for (Entry &entry : entries) {
    if (entry.space->getLeastSeconds() > best ||
        (kind == SearchKind::Gradient && refined == kDescendedCandidates))
      continue;
    found.steps += refine(entry, kind, refined++ < kThoroughCandidates);
    if (!nest.accumulators) {
      TileSpace::Result whole = entry.space->round(entry.space->getPoint(1, 1));
      if (whole.seconds < kLeastStreamingGain * entry.result.seconds)
        entry.result = whole;
    }
    best = std::min(best, entry.result.seconds);
  }
  rank(entries);

  found.schedule = entries[0].space->getSchedule(entries[0].result.sizes);
  found.cost = getCost(nest, found.schedule, machine);
  if (entries.size() > 1) {
    found.runnerUp = entries[1].space->getSchedule(entries[1].result.sizes);
    found.runnerUpSeconds = getCost(nest, *found.runnerUp, machine).seconds;
  }
  return found;
}

/// All the loops that can be collapsed, and that `algorithm` does not need.
static LoopMask getCollapsed(const LoopNest &written,
                             const AlgorithmModel &algorithm) {
  LoopMask collapsed = written.collapsible;
  if (!algorithm.needsWindows || !written.factors)
    return collapsed;
  for (unsigned d = 0; d < written.loops.size(); ++d)
    if (has(collapsed, d) && (written.factors->getWindowLoops() &
                              (bit(d) | bit(written.getNextLoop(d)))))
      collapsed &= ~bit(d);
  return collapsed;
}

/// Whether `candidate` reads the weights that are packed already as they are,
/// and packs the others so that their other readers can.
static bool sharesWeights(const LoopNest &restated, const Schedule &candidate,
                          Algorithm algorithm, const Machine &machine) {
  for (auto [position, access] : llvm::enumerate(restated.accesses)) {
    if (access.isSharedWithFewRows &&
        (candidate.vectorLoop < 0 ||
         getPanelLoop(access, restated, candidate) != candidate.vectorLoop))
      return false;
    const std::optional<Packing> &shared = access.sharedPacking;
    if (!shared)
      continue;
    std::optional<Packing> own =
        getPacking(position, restated, candidate, machine);
    if (!own || algorithm != shared->algorithm || own->width != shared->width ||
        own->axes != shared->axes)
      return false;
  }
  return true;
}

static std::optional<Choice> searchAlgorithm(const AlgorithmModel &algorithm,
                                             const LoopNest &written,
                                             const Machine &machine,
                                             int64_t threads, SearchKind kind) {
  LoopMask collapsed = getCollapsed(written, algorithm);
  LoopNest nest = written.collapse(collapsed);
  if (!algorithm.canRun(nest))
    return std::nullopt;
  nest = algorithm.restate(std::move(nest), machine);
  std::vector<Schedule> candidates = algorithm.getCandidates(nest, machine);
  llvm::erase_if(candidates, [&](const Schedule &candidate) {
    return !sharesWeights(nest, candidate, algorithm.algorithm, machine);
  });
  if (candidates.empty())
    return std::nullopt;
  Choice best = searchTiles(nest, machine, candidates, kind);

  // Rank the splits under the best serial schedule, then search the best anew.
  if (!nest.isSerial && best.cost.seconds > machine.forkJoinSeconds) {
    std::vector<std::pair<double, llvm::SmallVector<int64_t>>> splits;
    for (auto &split : getThreadSplits(nest, threads)) {
      Schedule shared = best.schedule;
      shared.threads = split;
      splits.emplace_back(getCost(nest, shared, machine).seconds, split);
    }
    llvm::stable_sort(splits, llvm::less_first());
    for (const auto &[seconds, split] : llvm::ArrayRef(splits).take_front(2)) {
      for (Schedule &candidate : candidates)
        candidate.threads = split;
      Choice shared = searchTiles(nest, machine, candidates, kind);
      shared.steps = best.steps += shared.steps;
      if (shared.cost.seconds < best.cost.seconds)
        best = shared;
    }
  }
  best.schedule.algorithm = algorithm.algorithm;
  best.schedule.collapsed = collapsed;
  if (best.runnerUp)
    best.runnerUp->algorithm = algorithm.algorithm;
  return best;
}

Choice tiling::findSchedule(const LoopNest &written, const Machine &machine,
                            int64_t threads, SearchKind kind) {
  assert(machine.describesCore() && "only a described core has schedules");
  std::vector<Choice> choices;
  auto consider = [&](const AlgorithmModel &algorithm) {
    if (std::optional<Choice> choice =
            searchAlgorithm(algorithm, written, machine,
                            std::min<int64_t>(threads, machine.cores), kind))
      choices.push_back(std::move(*choice));
  };
  // Activations are to be rounded only where that was found worth its error,
  // and then they are.
  if (int coded = findCodedAccess(written);
      coded >= 0 && written.accesses[coded].storage.dot != DotUnit::None)
    consider(
        getModel(getRoundingAlgorithm(written.accesses[coded].storage.layout)));
  if (choices.empty())
    for (const AlgorithmModel *algorithm : getAlgorithms())
      consider(*algorithm);
  if (choices.empty() && llvm::any_of(written.accesses, [](const Access &each) {
        return each.sharedPacking || each.isSharedWithFewRows;
      })) {
    LoopNest unshared = written;
    for (Access &access : unshared.accesses) {
      access.sharedPacking.reset();
      access.isSharedWithFewRows = false;
    }
    return findSchedule(unshared, machine, threads, kind);
  }
  assert(!choices.empty() && "some algorithm can run any nest");
  llvm::stable_sort(choices, [](const Choice &a, const Choice &b) {
    return a.cost.seconds < b.cost.seconds;
  });
  Choice &best = choices.front();
  if (choices.size() > 1) {
    best.runnerUp = choices[1].schedule;
    best.runnerUpSeconds = choices[1].cost.seconds;
  }
  return best;
}

std::string Choice::describe() const {
  return sparse ? sparse->kernel.describe() : schedule.describe();
}

Storage Choice::getStorage(const LoopNest &nest, unsigned position) const {
  const Storage &written = nest.accesses[position].storage;
  return written.kind == Storage::Dense && schedule.isPacked(position)
             ? Storage{Storage::Packed}
             : written;
}

RooflineTime Choice::getRooflineTime(const LoopNest &nest,
                                     const Machine &machine,
                                     unsigned threads) const {
  RooflineTime time;
  time.seconds = cost.seconds;
  for (auto [index, level] : llvm::enumerate(cost.levels)) {
    time.levelBytes[index + 1] = level.bytes;
    time.levelSeconds[index + 1] = level.seconds;
  }
  // The outer levels take turns, so they bind together, as the slowest of them.
  double outerSeconds = llvm::sum_of(time.levelSeconds);
  *llvm::max_element(time.levelSeconds) = outerSeconds;

  if (sparse) {
    time.levelBytes[0] = llvm::sum_of(cost.loopDemand.bytes);
    time.computeSeconds = cost.coreSeconds;
    return time;
  }

  // The core's time goes to the first cache or to computing: to whichever would
  // take longer if every load and every operation were of a full vector.
  Demand ideal{threads};
  ideal.bytes[0] = time.levelBytes[0] =
      std::max(nest.getCompulsoryBytes(), time.levelBytes[1]);
  LoopNest run = getModel(schedule.algorithm).restate(nest, machine);
  for (const Work &work : run.work) {
    LoopMask loops =
        work.isInReduction ? work.loops : work.loops & ~run.getReductionLoops();
    ideal.slots.elapsed += work.slots * run.countIterations(loops) /
                           machine.getLanes(run.laneBits) / threads;
  }
  RooflineTime alone = predict(ideal, machine);
  time.levelSeconds[0] = alone.levelSeconds[0];
  time.computeSeconds = alone.computeSeconds;
  double core = cost.coreSeconds;
  if (schedule.algorithm != Algorithm::Direct)
    core += predict(cost.packDemand, machine).computeSeconds;
  (alone.bindingLevel() ? time.levelSeconds[0] : time.computeSeconds) = core;
  return time;
}
