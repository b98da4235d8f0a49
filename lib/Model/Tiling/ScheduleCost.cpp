// The predicted time of a loop nest under a schedule.
//
// The loops are walked from the inside out. A loop reuses what its iterations
// share if one iteration's working set fits a cache; otherwise each iteration
// fetches it again.

#include "ridge/Model/Tiling/ScheduleCost.h"

#include "ridge/Support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

// Half of the reuse is lost when a working set reaches this share of a cache.
static constexpr double kUsableShare = 0.7;
// Addresses choose a cache set only within a page; pages land at random.
static constexpr int64_t kPageBytes = 4096;
// At a new run of addresses the core stalls until the hardware prefetcher has
// caught on, for as long as this many bytes take: from the second cache, and
// from further out.
static constexpr double kNearRestartBytes = 48, kFarRestartBytes = 512;
// The share of that stall that is left with software prefetch, and for a store.
static constexpr double kPrefetchedShare = 0.5, kStoreShare = 0.25;
// Rows evict each other's prefetched lines once they overfill their sets of the
// first cache by this much.
static constexpr double kAliasingSlack = 1.5;
// The pages that a second-level TLB holds with room to spare, and a walk of the
// page table as so many bytes from memory.
static constexpr double kMappedPages = 768, kPageWalkBytes = 256;
// A line that is written is first read, and later written back.
static constexpr double kWriteWeight = 1.5;

/// The core and the levels work side by side, but none hides all of another.
static double overlap(double core,
                      const std::array<double, kMaxCaches> &levels) {
  double cubes = core * core * core;
  for (double seconds : levels)
    cubes += seconds * seconds * seconds;
  return std::cbrt(cubes);
}

void ScheduleCost::repeat(double times) {
  for (double *part : {&seconds, &coreSeconds, &packSeconds})
    *part *= times;
  for (Level &level : levels)
    level = {level.bytes * times, level.seconds * times};
}

std::string ScheduleCost::describe() const {
  std::string text =
      formatSeconds(seconds) + " (core " + formatSeconds(coreSeconds);
  if (packSeconds > 0)
    text += ", packing " + formatSeconds(packSeconds);
  for (auto [position, level] : llvm::enumerate(levels))
    text += (&level == &levels.back() ? ", memory"
                                      : ", L" + std::to_string(position + 2)) +
            " " + formatSeconds(level.seconds);
  return text + ")";
}

void TileCostModel::addStream(Stream::Kind kind, const Access &access) {
  Stream &stream = streams.emplace_back();
  stream.kind = kind;
  stream.access = &access;
  stream.loops = access.getLoops();
  stream.elementBytes =
      kind == Stream::Panels ? access.widenedBytes : access.elementBytes;
  for (unsigned d : loops)
    if (has(stream.loops, d))
      stream.strides.emplace_back(d, std::abs(access.strides[d]) *
                                         access.elementBytes);
  llvm::sort(stream.strides, [](auto a, auto b) {
    return std::tie(a.second, a.first) < std::tie(b.second, b.first);
  });
}

TileCostModel::TileCostModel(const LoopNest &nest, const Schedule &schedule,
                             const Target &target)
    : nest(nest), target(target), rates(target),
      registerCost(getRegisterCost(nest, schedule, target)),
      threads(schedule.getThreadCount()) {
  double share = 1;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    int64_t size = schedule.registers[d];
    int64_t units = llvm::divideCeil(loop.extent, size);
    extents[d] = std::min<int64_t>(
        loop.extent, llvm::divideCeil(units, schedule.threads[d]) * size);
    registers[d] = std::min<double>(size, extents[d]);
    share *= extents[d] / loop.extent;
  }
  registerCost.reductionSeconds *= share;
  registerCost.edgeSeconds *= share;
  registerCost.resumeSeconds *= share;

  for (int64_t d : llvm::reverse(schedule.order))
    if (nest.loops[d].extent > 1)
      loops.push_back(d);
  for (auto [position, access] : llvm::enumerate(nest.accesses)) {
    if (!schedule.isPacked(position)) {
      addStream(Stream::InPlace, access);
      streams.back().isVectorRows =
          access.role == Access::Role::Stream &&
          !has(nest.getReductionLoops(), schedule.vectorLoop) &&
          classify(access, schedule).kind == VectorAccess::Contiguous;
      bool isOutput = access.role == Access::Role::Output;
      if (bypassesCaches(access, nest, schedule, target))
        streams.back().restartShare = 0;
      else if (isOutput)
        streams.back().restartShare = kStoreShare;
      else if (isPrefetched(access, nest, schedule, target))
        streams.back().restartShare = kPrefetchedShare;
      if (isOutput && streams.back().restartShare > 0)
        streams.back().weight = kWriteWeight;
    } else if (access.isConstant) {
      addStream(Stream::PackedConstant, access);
    } else {
      addStream(Stream::Panels, access);
      addStream(Stream::PanelSource, access);
      streams.back().packSecondsPerElement =
          getPackSecondsPerElement(access, nest, schedule, target);
    }
  }
}

double TileCostModel::getLeastSeconds() const {
  return registerCost.getLeastSeconds();
}

/// The state of one walk from the register tile out to the whole nest.
class TileCostModel::Walk {
public:
  Walk(const TileCostModel &model, const RealTiles &tiles, unsigned sharpness,
       bool wholeTrips);

  /// Adds the loop that grows the covered part of loop `d` to `extent`.
  void grow(unsigned d, double extent, bool isOutermostLevel);
  /// Marks the point at which the outermost tile is complete.
  void startPacking();
  ScheduleCost finish();

private:
  struct State {
    /// Bytes of the lines touched, and the cache space that they need.
    double footprint = 0, occupancy = 0;
    /// Length of a contiguous run of addresses.
    double run = 0;
    /// How often the hardware prefetcher must start again, for each byte.
    double restarts = 0;
    /// The share of runs that it has kept track of, so that a loop that extends
    /// them spares it a new start.
    double followed = 1;
    /// Pages touched, and how often one is not in the TLB.
    double pages = 0, pageWalks = 0;
    /// Elements copied into panels, and whether an outer loop repeats that.
    double copied = 0;
    bool isRepacked = false;
    /// Bytes that miss each cache.
    std::array<double, kMaxCaches> misses = {};
    /// The share of the kernel's time in which those misses happen.
    std::array<double, kMaxCaches> spread;
    /// Passes over a block of weights that can fetch the next; see Lookahead.
    double passes = 1;
    bool hasLookedAhead = false;
  };

  void measure(const Stream &stream, State &state) const;
  std::array<double, kMaxCaches> getHitRates(double bytes) const;
  void spreadMisses(State &state, bool varies, double trips,
                    const std::array<double, kMaxCaches> &hits) const;
  double getWorkingSet() const;
  /// Falls from 1 to 0 as `load` passes 1: a sigmoid of its logarithm.
  double fits(double load) const {
    double power = 1;
    for (unsigned i = 0; i < sharpness; ++i)
      power *= load;
    return 1 / (1 + power);
  }

  const TileCostModel &model;
  unsigned sharpness, caches;
  bool wholeTrips;
  std::array<double, kMaxCaches> capacities;
  std::array<double, kMaxLoops> covered;
  llvm::SmallVector<State, 8> states;
  double reductionTiles = 1, loopEntries = 0, scratchBytes = 0;
  bool isPacking = false;
};

TileCostModel::Walk::Walk(const TileCostModel &model, const RealTiles &tiles,
                          unsigned sharpness, bool wholeTrips)
    : model(model), sharpness(sharpness),
      caches(std::min<size_t>(model.target.caches.size(), kMaxCaches)),
      wholeTrips(wholeTrips), covered(model.registers),
      states(model.streams.size()) {
  for (unsigned c = 0; c < caches; ++c) {
    const Cache &cache = model.target.caches[c];
    capacities[c] = kUsableShare * cache.capacityBytes /
                    std::min(model.threads, cache.sharedByCores);
  }
  for (unsigned d : model.loops)
    if (model.nest.loops[d].isReduction)
      covered[d] = tiles.empty() ? model.extents[d] : tiles.back()[d];
  for (auto [stream, state] : llvm::zip(model.streams, states)) {
    state.spread.fill(1);
    if (stream.kind == Stream::PanelSource)
      continue;
    measure(stream, state);
    state.misses.fill(state.footprint);
    state.restarts = 1 / state.run;
    state.pageWalks = state.pages;
  }
}

void TileCostModel::Walk::measure(const Stream &stream, State &state) const {
  if (stream.kind == Stream::PackedConstant || stream.kind == Stream::Panels) {
    double bytes = stream.elementBytes;
    for (auto [d, stride] : stream.strides)
      bytes *= covered[d];
    state.footprint = state.occupancy = state.run = bytes;
    return;
  }
  // Starting from a whole line charges each run for its misalignment. `reach`
  // is the range of addresses within which a further stride overlaps.
  const Cache &first = model.target.caches.front();
  double bytes = first.lineBytes, reach = bytes, run = bytes;
  uint64_t alignment = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(first.capacityBytes / first.ways, 1, kPageBytes));
  for (auto [d, stride] : stream.strides) {
    double more = covered[d] - 1;
    if (more <= 0)
      continue;
    bool extendsRun = stride <= run && bytes == run;
    bytes *= 1 + more * std::min(1.0, stride / reach);
    reach = std::max(reach + more * stride, covered[d] * stride);
    if (extendsRun)
      run = bytes;
    else
      alignment = llvm::MinAlign(alignment, stride);
  }
  state.footprint = bytes;
  state.run = run;
  // Beside a reduction's arithmetic, page walks do not show.
  if (!model.nest.accumulators)
    state.pages =
        std::min(reach / kPageBytes + 1, bytes / run * (run / kPageBytes + 1));
  // Runs that are a large power of two apart crowd into the same few sets.
  state.occupancy = run + (bytes - run) * std::max(1.0, alignment / run);
}

double TileCostModel::Walk::getWorkingSet() const {
  double bytes = 0;
  for (const State &state : states)
    bytes += state.occupancy;
  return bytes;
}

std::array<double, kMaxCaches>
TileCostModel::Walk::getHitRates(double bytes) const {
  std::array<double, kMaxCaches> hits = {};
  for (unsigned c = 0; c < caches; ++c)
    hits[c] = fits(bytes / capacities[c]);
  return hits;
}

void TileCostModel::Walk::startPacking() {
  isPacking = true;
  for (auto [stream, state] : llvm::zip(model.streams, states)) {
    if (stream.kind == Stream::Panels)
      scratchBytes += state.footprint;
    if (stream.kind != Stream::PanelSource)
      continue;
    measure(stream, state);
    state.misses.fill(state.footprint);
    state.restarts = 1 / state.run;
    state.copied = 1;
    for (auto [d, stride] : stream.strides)
      state.copied *= covered[d];
  }
}

/// Weights miss in the first of the passes over them, and for every block but
/// the first, lookahead spreads that over all the passes again.
void TileCostModel::Walk::spreadMisses(
    State &state, bool varies, double trips,
    const std::array<double, kMaxCaches> &hits) const {
  if (!varies) {
    state.passes *= trips;
    for (unsigned c = 0; c < caches; ++c)
      state.spread[c] *= hits[c] / trips + 1 - hits[c];
  } else if (state.passes > 1 && !std::exchange(state.hasLookedAhead, true)) {
    for (double &share : state.spread)
      share = 1 / (1 + (1 / share - 1) / trips);
  }
}

void TileCostModel::Walk::grow(unsigned d, double extent,
                               bool isOutermostLevel) {
  double ratio = extent / covered[d];
  if (ratio <= 1)
    return;
  double trips = wholeTrips ? std::ceil(ratio - 1e-9) : ratio;
  covered[d] = extent;
  loopEntries = loopEntries * trips + std::min(1.0, ratio - 1);
  if (model.nest.loops[d].isReduction)
    reductionTiles *= trips;

  auto hits = getHitRates(getWorkingSet());
  double pages = 0;
  for (const State &state : states)
    pages += state.pages;
  double mapped = fits(pages / kMappedPages);
  for (auto [stream, state] : llvm::zip(model.streams, states)) {
    bool varies = has(stream.loops, d);
    // The last tile of a loop is shorter only in what varies with the loop.
    double repeats = varies ? ratio : trips, growth = 1,
           pagesBefore = state.pages;
    if (stream.kind == Stream::PanelSource) {
      state.isRepacked |= isOutermostLevel && varies;
      if (!state.isRepacked)
        continue;
      state.copied *= repeats;
    }
    // The outermost tiles take turns in the same panels.
    if (varies && !(stream.kind == Stream::Panels && isPacking)) {
      double before = state.footprint, runs = before / state.run / kTrackedRuns;
      // Sets overflow more suddenly than the prefetcher loses track.
      double crowding =
          state.occupancy /
          (kAliasingSlack * model.target.caches.front().capacityBytes);
      if (stream.isVectorRows)
        runs = std::max(runs, crowding * crowding);
      measure(stream, state);
      growth = state.footprint / before;
      state.followed *= fits(runs);
      state.restarts += state.followed * (1 / state.run - state.restarts);
    }
    for (unsigned c = 0; c < caches; ++c)
      state.misses[c] *= hits[c] * growth + (1 - hits[c]) * repeats;
    if (pagesBefore)
      state.pageWalks *=
          mapped * state.pages / pagesBefore + (1 - mapped) * repeats;
    if (stream.kind == Stream::PackedConstant)
      spreadMisses(state, varies, repeats, hits);
  }
}

ScheduleCost TileCostModel::Walk::finish() {
  ScheduleCost cost;
  cost.levels.resize(caches);
  cost.scratchBytes = scratchBytes;
  std::array<double, kMaxCaches> secondsPerByte;
  for (unsigned c = 0; c < caches; ++c) {
    const Bandwidth &source = c + 1 < caches
                                  ? model.target.caches[c + 1].bandwidth
                                  : model.target.memory;
    secondsPerByte[c] = model.threads / source.bytesPerSecond(model.threads);
  }

  cost.coreSeconds = model.registerCost.getLeastSeconds() +
                     (reductionTiles - 1) * model.registerCost.resumeSeconds +
                     loopEntries * model.rates.loopEntry;
  // What a level adds to a stretch of the core's work.
  auto exposed = [](double core, double level) {
    return overlap(core, {level}) - core;
  };

  double workingSet = getWorkingSet();
  std::array<double, kMaxCaches> memorySeconds = {};
  for (auto [stream, state] : llvm::zip(model.streams, states)) {
    // What the previous call or kernel left in a cache needs no first fetch.
    double elsewhere =
        stream.kind == Stream::Panels ? 0 : stream.access->reuseDistanceBytes;
    auto hits = getHitRates(std::max(workingSet, elsewhere / model.threads));
    bool isPack = stream.kind == Stream::PanelSource;
    std::array<double, kMaxCaches> packSeconds = {};
    double beyond = 0;
    for (unsigned c = caches; c-- > 0;) {
      double bytes =
          std::max(beyond, stream.weight *
                               (state.misses[c] - hits[c] * state.footprint));
      double served = (bytes - beyond) * secondsPerByte[c];
      double stall = served * state.restarts * stream.restartShare *
                     (c > 0 ? kFarRestartBytes : kNearRestartBytes);
      if (c > 0 && state.spread[c] < 1)
        stall += exposed(cost.coreSeconds * state.spread[c], served) -
                 exposed(cost.coreSeconds, served);
      cost.levels[c].bytes += bytes * model.threads;
      cost.levels[c].seconds += served + stall;
      (isPack ? packSeconds : memorySeconds)[c] += served;
      (isPack ? cost.packSeconds : cost.seconds) += stall;
      beyond = bytes;
    }
    // The first walk for each page is part of the measured bandwidth.
    cost.seconds += std::max(0.0, state.pageWalks - state.pages) *
                    kPageWalkBytes * secondsPerByte[caches - 1];
    if (isPack)
      cost.packSeconds +=
          overlap(state.copied * stream.packSecondsPerElement, packSeconds);
  }

  cost.seconds += overlap(cost.coreSeconds, memorySeconds) + cost.packSeconds;
  if (model.threads > 1)
    cost.seconds += model.target.forkJoinSeconds;
  return cost;
}

ScheduleCost TileCostModel::evaluate(const RealTiles &tiles, unsigned sharpness,
                                     bool wholeTrips) const {
  Walk walk(*this, tiles, sharpness, wholeTrips);
  for (const auto &level : llvm::reverse(tiles))
    for (unsigned d : loops)
      walk.grow(d, level[d], /*isOutermostLevel=*/false);
  if (tiles.empty())
    for (unsigned d : loops)
      walk.grow(d, extents[d], /*isOutermostLevel=*/false);
  walk.startPacking();
  for (unsigned d : loops)
    walk.grow(d, extents[d], /*isOutermostLevel=*/true);
  return walk.finish();
}

ScheduleCost tiling::getCost(const LoopNest &written, const Schedule &schedule,
                             const Target &target) {
  LoopNest nest = written.collapse(schedule.collapsed);
  TileCostModel model(nest, schedule, target);
  RealTiles tiles(schedule.tiles.size());
  for (unsigned d = 0; d < nest.loops.size(); ++d) {
    double size = model.getExtent(d);
    for (auto [level, real] : llvm::zip(schedule.tiles, tiles))
      real[d] = size = level[d] ? std::min<double>(size, level[d]) : size;
  }
  return model.getCost(tiles);
}
