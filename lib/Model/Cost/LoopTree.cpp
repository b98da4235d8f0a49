// The traffic of code that is already lowered, by a working-set model.
//
// The rule is that of Tiling/ScheduleCost.cpp: a loop reuses what its trips
// share if all that one trip touches fits a cache, and otherwise each trip
// fetches it again. Here it is applied to a tree, from the leaves up.
//
// Unrolled accesses that move together are first joined into a stream. The six
// loads of A in a 6x16 matmul tile become one element in each of six rows. The
// reduction loop then grows that to six whole rows, and the loop over the
// columns of B reuses those if they and a panel of B fit.

#include "LoopTree.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <map>

using namespace ridge;

namespace {
/// An access as it grows, loop by loop.
struct Stream : LoopTree::Access {
  /// Sets the sizes from the axes, for caches with lines of `lineBytes`.
  void measure(double lineBytes);

  /// The lines touched, the cache space that they need, and the length of a
  /// contiguous run of them.
  double footprint = 0, occupancy = 0, run = 0;
  /// The longest run that a hardware prefetcher keeps track of.
  double followedRun = 0;
  /// The separate runs that one step of its loop touches.
  double runsPerStep = 1;
  /// False once there were more runs at a time than a prefetcher follows.
  bool isFollowed = true;
  /// Whether it walks rows of uneven length, which lie end to end.
  bool isRagged = false;
  /// How often data has chosen a place, and how often the code runs at all.
  double draws = 1, likelihood = 1;
  /// The footprint of one such choice.
  double drawBytes = 0;
  /// Its share of the footprint that it has in common with other streams.
  double share = 1;
  std::array<double, kMaxCaches> misses = {};
};
} // namespace

void Stream::measure(double lineBytes) {
  auto all = axes;
  all.emplace_back(std::min(draws, scatter.places), scatter.pitch);
  llvm::sort(all, llvm::less_second());
  double reach = footprint = run = std::max(bytes, lineBytes);
  uint64_t alignment = Machine::kPageBytes;
  for (auto [count, stride] : all) {
    if (count <= 1 || !stride)
      continue;
    bool extendsRun = stride <= run && footprint == run;
    footprint *= 1 + (count - 1) * std::min(1.0, stride / reach);
    reach = std::max(reach + (count - 1) * stride, count * stride);
    if (extendsRun)
      run = footprint;
    else
      alignment = llvm::MinAlign(alignment, std::llround(stride));
  }
  // Runs that are a large power of two apart crowd into the same few sets.
  occupancy = run + (footprint - run) * std::max(1.0, alignment / run);
}

/// The streams of each loop's own body.
static std::vector<std::vector<Stream>>
joinAccesses(const LoopTree &tree,
             llvm::function_ref<bool(const LoopTree::Access &)> isWanted) {
  std::vector<LoopTree::Access> accesses;
  llvm::copy_if(tree.accesses, std::back_inserter(accesses), isWanted);
  auto key = [](const LoopTree::Access &a) {
    return std::tie(a.loop, a.buffer, a.strides, a.axes, a.scatterLoop);
  };
  llvm::sort(accesses, [&](const auto &a, const auto &b) {
    return key(a) == key(b) ? a.address < b.address : key(a) < key(b);
  });
  std::vector<std::vector<Stream>> streams(tree.loops.size());
  for (size_t first = 0, next = 0; first < accesses.size(); first = next) {
    Stream stream{accesses[first]};
    double runs = 0, bytes = 0, start = 0, end = -HUGE_VAL, starts = 0;
    for (; next < accesses.size() && key(accesses[next]) == key(stream);
         ++next) {
      const LoopTree::Access &access = accesses[next];
      stream.isWrite |= access.isWrite;
      starts += access.address == stream.address;
      if (access.address > end)
        ++runs, end = start = access.address;
      bytes += std::max(0.0, access.address + access.bytes - end);
      end = std::max(end, access.address + access.bytes);
    }
    stream.bytes = bytes / runs;
    stream.runsPerStep = runs;
    if (runs > 1)
      stream.axes.emplace_back(runs, (start - stream.address) / (runs - 1));
    // Accesses that data places look alike, but each is somewhere else.
    stream.draws = stream.scatterLoop < 0 ? 1 : starts;
    streams[stream.loop].push_back(stream);
  }
  return streams;
}

/// Sets the shares, and returns the cache space that `streams` need. Those that
/// start at one address overlap, and no buffer gives more than its size.
static double shareFootprints(const LoopTree &tree,
                              std::vector<Stream> &streams) {
  std::map<std::pair<int, double>, std::pair<double, double>> mostAndSum;
  for (const Stream &stream : streams) {
    auto &[most, sum] = mostAndSum[{stream.buffer, stream.address}];
    most = std::max(most, stream.footprint * stream.likelihood);
    sum += stream.footprint * stream.likelihood;
  }
  std::map<int, double> totals;
  for (auto [start, sizes] : mostAndSum)
    totals[start.first] += sizes.first;
  double space = 0;
  for (Stream &stream : streams) {
    auto [most, sum] = mostAndSum[{stream.buffer, stream.address}];
    stream.share = stream.likelihood * most / sum *
                   std::min(1.0, tree.buffers[stream.buffer].bytes /
                                     totals[stream.buffer]);
    space += stream.share * stream.occupancy;
  }
  return space;
}

/// The misses of a stream whose places data chooses, in a cache of `capacity`.
/// Take the longest run of choices that fits the cache. Once the cache is full,
/// choices miss at the rate at which that run meets new places.
static double countScatteredMisses(const Stream &stream, double capacity,
                                   double lineBytes) {
  const LoopTree::Scatter &scatter = stream.scatter;
  double held = capacity / stream.drawBytes;
  double all = scatter.places * std::min(1.0, scatter.pitch / lineBytes);
  double run = held, rate = std::max(0.0, 1 - held / all);
  for (size_t k = 1; k < scatter.distinct.size() && rate > 0; ++k)
    if (scatter.distinct[k] > held || k + 1 == scatter.distinct.size()) {
      run = std::exp2(k - 1);
      rate =
          std::min(rate, (scatter.distinct[k] - scatter.distinct[k - 1]) / run);
      break;
    }
  return rate * std::max(0.0, stream.draws - run) * stream.drawBytes;
}

/// Grows the streams through all loops. With `capacities`, they are those of
/// one thread, and have their misses.
static std::vector<Stream> grow(const LoopTree &tree,
                                std::vector<std::vector<Stream>> streams,
                                llvm::ArrayRef<double> capacities,
                                const Machine *machine) {
  assert((machine || capacities.empty()) && "caches are a machine's");
  double lineBytes = machine ? machine->getLineBytes() : 0;
  for (std::vector<Stream> &body : streams)
    for (Stream &stream : body) {
      stream.measure(lineBytes);
      stream.misses.fill(stream.footprint);
      stream.followedRun = stream.run;
    }
  for (int index = tree.loops.size(); index-- > 0;) {
    const LoopTree::Loop &loop = tree.loops[index];
    double trips = loop.trips / (capacities.empty() ? 1 : loop.threads);
    std::vector<Stream> &body = streams[index];
    if (trips == 0)
      body.clear();
    double workingSet = shareFootprints(tree, body);
    for (Stream &stream : body) {
      double stride = std::abs(stream.strides.front());
      stream.strides.erase(stream.strides.begin());
      // Threads may form a grid, which no one stride describes. Their parts lie
      // apart, as far as the buffer has room.
      if (double whole = tree.buffers[stream.buffer].bytes;
          stride && trips > 1 && trips == loop.threads &&
          std::isfinite(whole) && capacities.empty())
        stride = whole;
      if (index == stream.scatterLoop) {
        Stream one = stream;
        one.draws = 1;
        one.measure(lineBytes);
        stream.drawBytes = one.footprint;
      }
      stream.likelihood *= std::min(trips, 1.0);
      stream.axes.emplace_back(trips, stride);
      if (index <= stream.scatterLoop && !stride)
        stream.draws *= std::max(trips, 1.0);
      if (stride && trips > 1)
        stream.isFollowed &=
            stream.footprint <= stream.run * Machine::kPrefetcherRuns;
      // A prefetcher runs on over a gap that is shorter than the run.
      bool isBridged =
          stream.footprint == stream.run && stride > stream.run &&
          stride <= std::min<double>(2 * stream.run, Machine::kCrowdingBytes);
      stream.measure(lineBytes);
      if (stream.isFollowed)
        stream.followedRun = isBridged ? stream.footprint : stream.run;
      stream.isRagged |= loop.isRagged && stride;
    }
    shareFootprints(tree, body);
    for (Stream &stream : body) {
      bool drawsAnew = index <= stream.scatterLoop && trips > 1 &&
                       !stream.axes.back().second;
      for (auto [c, capacity] : llvm::enumerate(capacities)) {
        double &misses = stream.misses[c];
        double hits = Machine::getHitRate(workingSet / capacity,
                                          machine->getOverflowSharpness(c));
        double fetched = std::max(
            stream.footprint,
            drawsAnew ? countScatteredMisses(stream, capacity, lineBytes) : 0);
        misses = hits * stream.share * fetched + (1 - hits) * trips * misses;
      }
    }
    if (index)
      llvm::append_range(streams[loop.parent], body);
  }
  return std::move(streams.front());
}

double LoopTree::countBytes(int buffer, bool isWrite) const {
  auto isWanted = [&](const Access &access) {
    return access.buffer == buffer && access.isWrite == isWrite;
  };
  double bytes = 0;
  for (const Stream &stream :
       grow(*this, joinAccesses(*this, isWanted), {}, nullptr))
    bytes += stream.share * stream.footprint;
  return bytes;
}

/// Whether a step reads several rows of `stream` and writes several, as in a
/// transposition. No sum then waits for the loads, so their misses overlap.
static bool movesRows(const Stream &stream, llvm::ArrayRef<Stream> all) {
  return stream.runsPerStep > 1 && llvm::any_of(all, [&](const Stream &other) {
           return other.isWrite && other.loop == stream.loop &&
                  other.runsPerStep > 1;
         });
}

Demand LoopTree::getDemand(const Machine &machine,
                           llvm::ArrayRef<double> reuseDistanceBytes) const {
  Demand result = demand;
  llvm::SmallVector<double> capacities;
  for (unsigned c = 0; c < machine.caches.size(); ++c)
    capacities.push_back(machine.getUsableBytes(c, demand.threads));
  std::vector<Stream> streams =
      grow(*this,
           joinAccesses(
               *this, [](const Access &access) { return access.buffer >= 0; }),
           capacities, &machine);
  double workingSet = shareFootprints(*this, streams);
  for (const Stream &stream : streams) {
    const Buffer &buffer = buffers[stream.buffer];
    double threads = 1;
    for (int loop = stream.loop; loop >= 0; loop = loops[loop].parent)
      threads *= loops[loop].threads;
    double exposed =
        stream.isRagged || stream.bypassesCaches ? 0
        : stream.isWrite                         ? Machine::kStoreStallShare
        : movesRows(stream, streams)             ? 1 / Machine::kMissesInFlight
        : buffer.isPrefetched ? Machine::kPrefetchedStallShare
        : stream.bytes < machine.getLineBytes() || stream.scatterLoop >= 0
            ? Machine::kPlainStallShare
            : 1;
    // What ran before has left some of the data in each cache.
    double distance = workingSet;
    if (size_t(buffer.use) < reuseDistanceBytes.size())
      distance =
          std::max(distance, reuseDistanceBytes[buffer.use] / demand.threads);
    double beyond = 0;
    for (unsigned c = capacities.size(); c-- > 0;) {
      double left = Machine::getHitRate(distance / capacities[c],
                                        machine.getOverflowSharpness(c)) *
                    stream.share * stream.footprint;
      double served =
          std::max(0.0, threads * (stream.misses[c] - left) - beyond);
      beyond += served;
      bool isMemory = c + 1 == capacities.size();
      if (stream.isWrite && !stream.bypassesCaches) {
        result.writtenMemoryBytes += isMemory ? served : 0;
        served *= machine.getWriteCost(c + 1);
      }
      result.bytes[c + 1] += served;
      result.stallBytes[c + 1] +=
          served / stream.followedRun *
          machine.getExposedShare(c + 1, exposed) *
          (c ? Machine::kFarRestartBytes : Machine::kNearRestartBytes);
    }
  }
  return result;
}
