// Finds the schedule with the least predicted time.

#include "ridge/Model/Tiling/Search.h"

#include "ridge/Model/Tiling/Candidates.h"
#include "ridge/Model/Tiling/TileSpace.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <deque>

using namespace ridge;
using namespace ridge::tiling;

// Where descents start: the fraction of the way from 1 to the whole extent, for
// the parallel loops and for the reduction.
using Start = std::pair<double, double>;
static constexpr Start kStarts[] = {{1, 1}, {0.7, 0.8}, {0.4, 0.6}, {1, 0.25}};
// Candidates get a descent in the order of their cost at the starts. The first
// few get one from every start, and the rest from their best.
static constexpr size_t kThoroughCandidates = 2, kDescendedCandidates = 10;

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

static SearchResult searchTiles(const LoopNest &nest, const Target &target,
                                llvm::ArrayRef<Schedule> candidates,
                                SearchKind kind) {
  std::deque<TileSpace> spaces;
  std::vector<Entry> entries;
  double best = INFINITY;
  for (const Schedule &candidate : candidates) {
    const TileSpace &space = spaces.emplace_back(nest, candidate, target);
    // Keep near misses, so that there is a runner-up to tell of.
    if (space.getLeastSeconds() > 2 * best)
      continue;
    entries.push_back(screen(space));
    best = std::min(best, entries.back().result.seconds);
  }
  rank(entries);

  SearchResult found;
  size_t refined = 0;
  for (Entry &entry : entries) {
    if (entry.space->getLeastSeconds() > best ||
        (kind == SearchKind::Gradient && refined == kDescendedCandidates))
      continue;
    found.steps += refine(entry, kind, refined++ < kThoroughCandidates);
    best = std::min(best, entry.result.seconds);
  }
  rank(entries);

  found.schedule = entries[0].space->getSchedule(entries[0].result.sizes);
  found.cost = getCost(nest, found.schedule, target);
  if (entries.size() > 1) {
    found.runnerUp = entries[1].space->getSchedule(entries[1].result.sizes);
    found.runnerUpSeconds = getCost(nest, *found.runnerUp, target).seconds;
  }
  return found;
}

SearchResult tiling::findSchedule(const LoopNest &written, const Target &target,
                                  int64_t threads, SearchKind kind) {
  LoopNest nest = written.collapse(written.collapsible);
  std::vector<Schedule> candidates = getCandidates(nest, target);
  SearchResult best = searchTiles(nest, target, candidates, kind);

  // Rank the splits under the best serial schedule, then search the best anew.
  if (!nest.isSerial && best.cost.seconds > target.forkJoinSeconds) {
    std::vector<std::pair<double, llvm::SmallVector<int64_t>>> splits;
    for (auto &split : getThreadSplits(nest, threads)) {
      Schedule shared = best.schedule;
      shared.threads = split;
      splits.emplace_back(getCost(nest, shared, target).seconds, split);
    }
    llvm::stable_sort(splits, llvm::less_first());
    for (const auto &[seconds, split] : llvm::ArrayRef(splits).take_front(2)) {
      for (Schedule &candidate : candidates)
        candidate.threads = split;
      SearchResult shared = searchTiles(nest, target, candidates, kind);
      shared.steps = best.steps += shared.steps;
      if (shared.cost.seconds < best.cost.seconds)
        best = shared;
    }
  }
  best.schedule.collapsed = written.collapsible;
  return best;
}
