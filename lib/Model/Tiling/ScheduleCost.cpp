// The demand of a loop nest under a schedule, and so its predicted time.
//
// The core's part is counted in RegisterCost.cpp. This file counts the bytes
// that miss each cache, by a working-set model. It walks the loops from the
// register tile outwards, and tracks each array's footprint and misses so far.
// A loop reuses what its iterations share if one iteration's working set fits a
// cache; otherwise each iteration fetches it again.
//
// Take a matmul whose inner loops touch 24 kB of B, and a loop of 100 rows
// around them. With a 48 kB cache, B's misses stay at 24 kB. With a 16 kB cache
// they grow to 2.4 MB. In between, the share that is reused falls as a sigmoid,
// so that the cost is smooth in the tile sizes and a descent can follow it.

#include "ridge/Model/Tiling/ScheduleCost.h"

#include "GatherCost.h"

#include "ridge/Model/Tiling/Algorithms.h"
#include "ridge/Support/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

void ScheduleCost::repeat(double times) {
  for (double *part : {&seconds, &coreSeconds, &packSeconds})
    *part *= times;
  for (Level &level : levels)
    level = {level.bytes * times, level.seconds * times};
  loopDemand.repeat(times);
  packDemand.repeat(times);
}

void ScheduleCost::predict(const Machine &machine) {
  RooflineTime loops = ridge::predict(loopDemand, machine), packing;
  if (packDemand.slots.elapsed)
    packing = ridge::predict(packDemand, machine);
  seconds = loops.seconds + packing.seconds;
  coreSeconds = loops.computeSeconds;
  packSeconds = packing.seconds;
  for (auto [c, level] : llvm::enumerate(levels))
    level.seconds = loops.levelSeconds[c + 1] + packing.levelSeconds[c + 1];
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
      kind == Stream::Panels
          ? access.widenedBytes
          : access.storage.getBytesPerElement(access.elementBytes);
  for (unsigned d : loops)
    if (has(stream.loops, d))
      stream.strides.emplace_back(d, std::abs(access.strides[d]) *
                                         access.elementBytes);
  llvm::sort(stream.strides, [](auto a, auto b) {
    return std::tie(a.second, a.first) < std::tie(b.second, b.first);
  });
}

/// See Stream::exposedStallShare. The access is not packed.
static double getExposedStallShare(const Access &access, const LoopNest &nest,
                                   const Schedule &schedule,
                                   const Machine &machine) {
  if (bypassesCaches(access, nest, schedule, machine))
    return 0;
  // A few lines are all asked for at once, while earlier code still runs.
  if (access.getSpanBytes(nest.loops) <=
      Machine::kMissesInFlight * machine.getLineBytes())
    return 1 / Machine::kMissesInFlight;
  if (access.role == Access::Role::Output)
    return Machine::kStoreStallShare;
  // Lookups do not wait for each other, nor do the rows of a transposition, so
  // their misses overlap. And the pieces of a row are fetched together.
  if (access.storage.kind == Storage::Gathered ||
      (!nest.accumulators &&
       classify(access, schedule).kind == VectorAccess::Transposed) ||
      llvm::product_of(access.shares, 1.0) < 1)
    return 1 / Machine::kMissesInFlight;
  return isPrefetched(access, nest, schedule, machine)
             ? Machine::kPrefetchedStallShare
             : 1;
}

/// Whether a register tile sums several long rows from memory that share no
/// input, and does more than add them.
static bool streamsBusyRows(const LoopNest &nest, const Schedule &schedule,
                            const Machine &machine) {
  int along = schedule.vectorLoop;
  if (along < 0 || !nest.loops[along].isReduction ||
      llvm::sum_of(llvm::map_range(
          nest.work,
          [](const Work &work) {
            return work.isInReduction ? work.slots : 0;
          })) <= 1)
    return false;
  return llvm::any_of(llvm::seq<int>(nest.loops.size()), [&](int rows) {
    return !nest.loops[rows].isReduction && schedule.registers[rows] > 1 &&
           llvm::all_of(nest.accesses, [&](const Access &access) {
             return access.role != Access::Role::Stream ||
                    (access.strides[rows] &&
                     nest.loops[along].extent * access.elementBytes >=
                         Machine::kPageBytes &&
                     access.getSpanBytes(nest.loops) >
                         machine.caches.back().capacityBytes);
           });
  });
}

void TileCostModel::addStreams(unsigned position, const Schedule &schedule) {
  const Access &access = nest.accesses[position];
  bool isOutput = access.role == Access::Role::Output;
  if (schedule.isPacked(position) && access.isConstant)
    return addStream(Stream::PackedConstant, access);
  if (schedule.isPacked(position) || access.packSlots) {
    if (access.widenedBytes)
      addStream(Stream::Panels, access);
    addStream(Stream::PanelSource, access);
    Stream &source = streams.back();
    source.packSlotsPerElement = getPackSlots(access, nest, schedule, machine);
    source.isWritten = isOutput;
    // A transform asks for all the lines of its tile at once.
    if (!access.shares.empty())
      source.exposedStallShare = 1 / Machine::kMissesInFlight;
    return;
  }
  addStream(Stream::InPlace, access);
  Stream &stream = streams.back();
  stream.isVectorRows =
      access.role == Access::Role::Stream &&
      !has(nest.getReductionLoops(), schedule.vectorLoop) &&
      classify(access, schedule).kind == VectorAccess::Contiguous;
  stream.exposedStallShare =
      getExposedStallShare(access, nest, schedule, machine);
  stream.isWritten = isOutput && stream.exposedStallShare;
}

TileCostModel::TileCostModel(const LoopNest &nest, const Schedule &schedule,
                             const Machine &machine)
    : nest(nest), machine(machine),
      registerSlots(countRegisterSlots(nest, schedule, machine)),
      threads(schedule.getThreadCount()),
      hasBusyRows(streamsBusyRows(nest, schedule, machine)) {
  double share = 1;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    int64_t size = schedule.registers[d];
    int64_t units = llvm::divideCeil(loop.extent, size);
    extents[d] = std::min<int64_t>(
        loop.extent, llvm::divideCeil(units, schedule.threads[d]) * size);
    registers[d] = std::min<double>(size, extents[d]);
    share *= extents[d] / loop.extent;
  }
  for (Slots *part :
       {&registerSlots.reduction, &registerSlots.edge, &registerSlots.resume})
    *part = *part * share;
  for (int64_t d : llvm::reverse(schedule.order))
    if (nest.loops[d].extent > 1)
      loops.push_back(d);
  for (unsigned position = 0; position < nest.accesses.size(); ++position)
    addStreams(position, schedule);
}

double TileCostModel::getLeastSeconds() const {
  return predict({threads, registerSlots.getLeast()}, machine).seconds;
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
  ScheduleCost finish() const;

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
    /// Whether some loop so far passes over the same panels again.
    bool isReused = false;
    /// Bytes that miss each cache.
    std::array<double, kMaxCaches> misses = {};
    /// The share of the kernel's time in which those misses happen.
    std::array<double, kMaxCaches> spread;
    /// Passes over a block of weights that can fetch the next; see Lookahead.
    double passes = 1;
    bool hasLookedAhead = false;
  };

  double countPackedElements(const Stream &stream) const;
  void measure(const Stream &stream, State &state) const;
  using PerCache = std::array<double, kMaxCaches>;
  PerCache getHitRates(double bytes, const PerCache &capacities) const;
  void spreadMisses(State &state, bool varies, double trips,
                    const std::array<double, kMaxCaches> &hits) const;
  double getWorkingSet() const;
  void addTraffic(const Stream &stream, const State &state,
                  ScheduleCost &cost) const;
  /// Falls from 1 to 0 as `load` passes 1.
  double fits(double load) const {
    return Machine::getHitRate(load, sharpness);
  }

  const TileCostModel &model;
  unsigned sharpness, caches;
  bool wholeTrips;
  /// What each cache keeps of arrays that are streamed whole, and of a tile.
  PerCache streamCapacities, tileCapacities;
  std::array<double, kMaxLoops> covered;
  llvm::SmallVector<State, 8> states;
  double reductionTiles = 1, loopEntries = 0, scratchBytes = 0;
  bool isPacking = false;
};

TileCostModel::Walk::Walk(const TileCostModel &model, const RealTiles &tiles,
                          unsigned sharpness, bool wholeTrips)
    : model(model), sharpness(sharpness),
      caches(std::min<size_t>(model.machine.caches.size(), kMaxCaches)),
      wholeTrips(wholeTrips), covered(model.registers),
      states(model.streams.size()) {
  for (unsigned c = 0; c < caches; ++c) {
    streamCapacities[c] = model.machine.getUsableBytes(c, model.threads);
    tileCapacities[c] = model.machine.getUsableTileBytes(c, model.threads);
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

double TileCostModel::Walk::countPackedElements(const Stream &stream) const {
  double elements = 1;
  for (auto [d, stride] : stream.strides)
    elements *= covered[d];
  if (stream.access->keepsWindows)
    for (const Factors::Window &window : model.nest.factors->windows) {
      double outputs = covered[window.outputLoop],
             taps = covered[window.tapLoop];
      elements *= window.getSpan(outputs, taps) / (outputs * taps);
    }
  return elements;
}

void TileCostModel::Walk::measure(const Stream &stream, State &state) const {
  if (stream.kind == Stream::PackedConstant || stream.kind == Stream::Panels ||
      stream.access->storage.kind == Storage::Coded) {
    state.footprint = state.occupancy = state.run =
        stream.elementBytes * countPackedElements(stream);
    return;
  }
  // Starting from a whole line charges each run for its misalignment. `reach`
  // is the range of addresses within which a further stride overlaps.
  const Cache &first = model.machine.caches.front();
  double bytes = std::max<double>(first.lineBytes, stream.elementBytes),
         reach = bytes, run = bytes, visits = 1;
  uint64_t alignment = llvm::bit_floor<uint64_t>(std::clamp<int64_t>(
      first.capacityBytes / first.ways, 1, Machine::kPageBytes));
  for (auto [d, stride] : stream.strides) {
    double touched = covered[d] * stream.access->getShare(d),
           more = touched - 1;
    visits *= std::min(1.0, touched);
    if (more <= 0)
      continue;
    bool extendsRun = stride <= run && bytes == run;
    bytes *= 1 + more * std::min(1.0, stride / reach);
    reach = std::max(reach + more * stride, touched * stride);
    if (extendsRun)
      run = bytes;
    else
      alignment = llvm::MinAlign(alignment, stride);
  }
  if (double table = stream.access->storage.tableBytes)
    bytes = std::min(bytes, std::max(run, table));
  state.footprint = bytes * visits;
  state.run = run;
  // Beside a reduction's arithmetic, page walks do not show.
  if (!model.nest.accumulators)
    state.pages = std::min(reach / Machine::kPageBytes + 1,
                           bytes / run * (run / Machine::kPageBytes + 1));
  // Runs that are a large power of two apart crowd into the same few sets.
  if (stream.access->storage.kind == Storage::Gathered)
    alignment = 1;
  state.occupancy =
      visits * (run + (bytes - run) * std::max(1.0, alignment / run));
}

double TileCostModel::Walk::getWorkingSet() const {
  double bytes = 0;
  for (const State &state : states)
    bytes += state.occupancy;
  return bytes;
}

TileCostModel::Walk::PerCache
TileCostModel::Walk::getHitRates(double bytes,
                                 const PerCache &capacities) const {
  PerCache hits = {};
  for (unsigned c = 0; c < caches; ++c)
    hits[c] = Machine::getHitRate(
        bytes / capacities[c],
        std::min(sharpness, model.machine.getOverflowSharpness(c)));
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
    state.copied = countPackedElements(stream);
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
  } else if (state.passes > 1 && model.nest.backEnd == BackEnd::Kernels &&
             !std::exchange(state.hasLookedAhead, true)) {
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

  auto hits = getHitRates(getWorkingSet(), tileCapacities);
  double pages = 0;
  for (const State &state : states)
    pages += state.pages;
  double mapped = fits(pages / Machine::kTlbPages);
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
    // A pass that skips steps fetches only a part of the panels again.
    if (stream.kind == Stream::Panels && !varies &&
        !std::exchange(state.isReused, true))
      repeats = 1 + (repeats - 1) * std::min(1.0, stream.access->readsPerStep);
    // The outermost tiles take turns in the same panels.
    if (varies && !(stream.kind == Stream::Panels && isPacking)) {
      double before = state.footprint,
             runs = before / state.run / Machine::kPrefetcherRuns;
      // Sets overflow more suddenly than the prefetcher loses track.
      double crowding =
          state.occupancy / (Machine::kPrefetchCrowding *
                             model.machine.caches.front().capacityBytes);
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
    // No lookahead fetches panels that are packed at run time.
    if (stream.kind == Stream::PackedConstant ||
        (stream.kind == Stream::Panels && !varies))
      spreadMisses(state, varies, repeats, hits);
  }
}

/// Charges each level for the misses of the cache inside it that it can serve.
void TileCostModel::Walk::addTraffic(const Stream &stream, const State &state,
                                     ScheduleCost &cost) const {
  const Machine &machine = model.machine;
  // What the previous call or kernel left in a cache needs no first fetch.
  double elsewhere =
      stream.kind == Stream::Panels ? 0 : stream.access->reuseDistanceBytes;
  auto hits = getHitRates(std::max(getWorkingSet(), elsewhere / model.threads),
                          streamCapacities);
  Demand &demand =
      stream.kind == Stream::PanelSource ? cost.packDemand : cost.loopDemand;
  demand.slots =
      demand.slots + Slots::issue(0, state.copied * stream.packSlotsPerElement);

  double beyond = 0;
  for (unsigned c = caches; c-- > 0;) {
    double missed = std::max(
        beyond, model.threads * (state.misses[c] - hits[c] * state.footprint));
    bool isMemory = c + 1 == caches;
    double served = (missed - beyond) *
                    (stream.isWritten ? machine.getWriteCost(c + 1) : 1);
    double stall =
        served * state.restarts *
        machine.getExposedShare(c + 1, stream.exposedStallShare) *
        (c > 0 ? Machine::kFarRestartBytes : Machine::kNearRestartBytes);
    double core = demand.slots.elapsed * machine.slotSeconds *
                  machine.levelBandwidth(c + 1).bytesPerSecond(model.threads);
    // A busy core runs too little ahead to hide the misses of rows in place.
    if (c > 0 && stream.kind == Stream::InPlace && model.nest.accumulators)
      stall += model.hasBusyRows
                   ? Machine::kExposedLongRowShare * std::min(core, served)
                   : Machine::kExposedRowShare *
                         std::clamp(core - served, 0.0, served);
    if (c > 0 && state.spread[c] < 1 && served > 0) {
      // Misses that come in a burst have less of the core's work to hide
      // behind.
      double burst = core * state.spread[c];
      stall +=
          (overlap({burst, served}) - burst) - (overlap({core, served}) - core);
    }
    demand.bytes[c + 1] += served;
    if (stream.isWritten && isMemory)
      demand.writtenMemoryBytes += missed;
    demand.stallBytes[c + 1] += stall;
    cost.levels[c].bytes +=
        missed * (stream.isWritten ? Machine::kWriteTraffic : 1);
    beyond = missed;
  }
  // The first walk for each page is part of the measured bandwidth.
  demand.stallBytes[caches] += std::max(0.0, state.pageWalks - state.pages) *
                               Machine::kPageWalkBytes * model.threads;
}

ScheduleCost TileCostModel::Walk::finish() const {
  const Machine &machine = model.machine;
  ScheduleCost cost;
  cost.levels.resize(caches);
  cost.scratchBytes = scratchBytes;
  cost.loopDemand.threads = cost.packDemand.threads = model.threads;
  cost.loopDemand.slots = model.registerSlots.getLeast() +
                          model.registerSlots.resume * (reductionTiles - 1) +
                          Slots::wait(loopEntries * machine.getLatencySlots());
  if (model.threads > 1)
    cost.loopDemand.fixedSeconds = machine.forkJoinSeconds;
  for (auto [stream, state] : llvm::zip(model.streams, states))
    addTraffic(stream, state, cost);
  for (const Access &access : model.nest.accesses)
    if (access.storage.isRandom)
      addRandomMisses(access, model.nest, machine, cost);
  cost.predict(machine);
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
                             const Machine &machine) {
  LoopNest nest = restate(written, schedule, machine);
  TileCostModel model(nest, schedule, machine);
  RealTiles tiles(schedule.tiles.size());
  for (unsigned d = 0; d < nest.loops.size(); ++d) {
    double size = model.getExtent(d);
    for (auto [level, real] : llvm::zip(schedule.tiles, tiles))
      real[d] = size = level[d] ? std::min<double>(size, level[d]) : size;
  }
  return model.getCost(tiles);
}
