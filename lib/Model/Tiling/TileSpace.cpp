// The cache tiles of one candidate schedule, as a space to be searched.
//
// The variables are the logarithms of up to seven tile sizes, and the objective
// is the logarithm of the predicted time. The method is resilient gradient
// descent (Rprop) with graduated smoothing: each variable follows the sign of
// its finite-difference slope, on a cost whose cache sizes are first blurred
// and then sharpened. The result is rounded so that a loop's tiles are nearly
// equal, say 334, 333 and 333 for a size of 380 in a loop of 1,000, and then
// polished by local search on the exact cost.

#include "ridge/Model/Tiling/TileSpace.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <numeric>

using namespace ridge;
using namespace ridge::tiling;

// Only the longest parallel loops get an outer tile, and an inner one.
static constexpr size_t kOuterLoops = 4, kInnerLoops = 2;
// Far from a cache's size the real cost is flat, so the descent first follows
// blurred forms of it.
static constexpr unsigned kSharpnesses[] = {1, 3,
                                            TileCostModel::kRealSharpness};
static constexpr int kMaxStepsPerStage = 10;
// Step lengths in log size: from a factor of e down to the grain of rounding.
static constexpr double kLongestStep = 1, kLeastStep = 0.1;
static constexpr double kDifferenceStep = 0.05;
// Shares of the cost: one too small to follow, and one too small to measure.
static constexpr double kNegligible = 1e-4, kTie = 1e-3;
// Tiles of a reduction break the streams of its operands, which the model does
// not fully see. So they must gain this share.
static constexpr double kLeastSplitGain = 0.01;
// Neighbours on the exhaustive grid differ by this factor.
static constexpr double kGridRatio = 1.4;

/// The smallest size that cuts `limit` into no more tiles than `size` does.
static int64_t balance(int64_t size, int64_t limit) {
  return llvm::divideCeil(limit,
                          llvm::divideCeil(limit, std::max<int64_t>(size, 1)));
}

/// The unit of a tile is the register tile. An operand whose long rows are
/// packed at run time is also cut only between cache lines, so that the vectors
/// which transpose it are whole and aligned.
static int64_t getGrain(const LoopNest &nest, const Schedule &schedule,
                        unsigned loop, const Machine &machine) {
  int64_t grain = schedule.registers[loop];
  for (int64_t position : schedule.packed)
    if (const Access &access = nest.accesses[position];
        nest.loops[loop].isReduction && !access.isConstant &&
        access.hasUnitStride(loop) &&
        nest.loops[loop].extent * access.elementBytes >= Machine::kPageBytes)
      grain = std::lcm(grain, std::max<int64_t>(1, machine.getLineBytes() /
                                                       access.elementBytes));
  return grain;
}

TileSpace::TileSpace(const LoopNest &nest, Schedule schedule,
                     const Machine &machine)
    : nest(nest), candidate(std::move(schedule)),
      model(nest, candidate, machine),
      // Panels may outgrow the private caches, but others need the last one
      // too.
      scratchLimitBytes(std::max(
          2.0 * machine.secondCache().capacityBytes,
          machine.getUsableTileBytes(machine.caches.size() - 1, machine.cores) /
              2)) {
  llvm::SmallVector<Variable, 8> parallel, reductions;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    int64_t grain = getGrain(nest, candidate, d, machine);
    int64_t units =
        llvm::divideCeil(static_cast<int64_t>(model.getExtent(d)), grain);
    if ((units > 1 || loop.isDynamic) && !has(nest.wholeLoops, d))
      (loop.isReduction ? reductions : parallel)
          .push_back({static_cast<unsigned>(d), grain, units});
  }
  auto isLonger = [&](const Variable &a, const Variable &b) {
    return model.getExtent(a.loop) > model.getExtent(b.loop);
  };
  llvm::stable_sort(parallel, isLonger);
  llvm::append_range(variables,
                     llvm::ArrayRef(parallel).take_front(kOuterLoops));
  // Without panels or a reduction to hold in place, one level does it all.
  if (nest.accumulators)
    for (size_t i = 0; i < std::min(kInnerLoops, parallel.size()); ++i)
      variables.push_back(
          {parallel[i].loop, parallel[i].grain, parallel[i].units, int(i)});

  // Partial sums would be transposed twice for each tile, in pieces of lines.
  if (!nest.canSplitReduction || reductions.empty() ||
      classify(nest.accesses.back(), candidate).kind ==
          VectorAccess::Transposed)
    return;
  llvm::stable_sort(reductions, isLonger);
  Schedule split = candidate;
  split.tiles.emplace_back(nest.loops.size(), 0)[reductions[0].loop] = 1;
  if (nest.canReorder || keepsReductionOrder(split, nest))
    variables.push_back(reductions[0]);
}

int64_t TileSpace::getLimit(const Sizes &sizes, size_t variable) const {
  int outer = variables[variable].outer;
  return outer < 0 ? variables[variable].units : sizes[outer];
}

template <typename Fn>
RealTiles TileSpace::getTiles(Fn getUnits) const {
  RealTiles tiles(2);
  for (unsigned d = 0; d < nest.loops.size(); ++d)
    tiles[0][d] = tiles[1][d] = model.getExtent(d);
  for (auto [position, variable] : llvm::enumerate(variables)) {
    unsigned d = variable.loop;
    tiles[1][d] = std::min(tiles[0][d], getUnits(position) * variable.grain);
    if (variable.outer < 0)
      tiles[0][d] = tiles[1][d];
  }
  return tiles;
}

double TileSpace::penalize(const ScheduleCost &cost) const {
  return cost.seconds * std::max(1.0, cost.scratchBytes / scratchLimitBytes);
}

double TileSpace::getSeconds(const Sizes &sizes) const {
  return penalize(
      model.getCost(getTiles([&](size_t i) { return double(sizes[i]); })));
}

double TileSpace::getLogSeconds(const Point &point, unsigned sharpness) const {
  return std::log(penalize(model.getSmoothCost(
      getTiles([&](size_t i) { return std::exp(point[i]); }), sharpness)));
}

TileSpace::Point TileSpace::getPoint(double parallel, double reduction) const {
  Point point;
  for (const Variable &variable : variables)
    point.push_back(
        (nest.loops[variable.loop].isReduction ? reduction : parallel) *
        std::log(variable.units));
  return point;
}

void TileSpace::move(Point &point, size_t variable, double distance) const {
  int outer = variables[variable].outer;
  double old = point[variable];
  double top = outer < 0 ? std::log(variables[variable].units) : point[outer];
  point[variable] = std::clamp(old + distance, 0.0, top);
  // An inner tile that fills its outer one goes on filling it.
  for (auto [inner, other] : llvm::zip(point, variables))
    if (other.outer == static_cast<int>(variable) &&
        inner >= std::min(old, point[variable]))
      inner = point[variable];
}

TileSpace::Sizes TileSpace::getNearestSizes(const Point &point) const {
  Sizes sizes;
  for (auto [position, x] : llvm::enumerate(point)) {
    int64_t limit = getLimit(sizes, position);
    int64_t tiles = std::max(1L, std::lround(limit / std::exp(x)));
    sizes.push_back(llvm::divideCeil(limit, tiles));
  }
  return sizes;
}

TileSpace::Result TileSpace::round(const Point &point) const {
  Result result;
  result.sizes = getNearestSizes(point);
  result.seconds = getSeconds(result.sizes);
  return result;
}

TileSpace::Point TileSpace::getGradient(const Point &point, double cost,
                                        unsigned sharpness) const {
  Point gradient;
  for (auto [position, variable] : llvm::enumerate(variables)) {
    double delta =
        point[position] < kDifferenceStep ? kDifferenceStep : -kDifferenceStep;
    Point moved = point;
    move(moved, position, delta);
    gradient.push_back(
        moved == point ? 0 : (getLogSeconds(moved, sharpness) - cost) / delta);
  }
  return gradient;
}

TileSpace::Result TileSpace::descend(Point point) const {
  Result here = round(point), best = here;
  int64_t steps = 0;
  for (unsigned sharpness : kSharpnesses) {
    // Slopes differ by orders of magnitude, so each variable follows the sign
    // of its own, with a step that grows while the sign holds and halves at a
    // turn.
    Point lengths(point.size(), kLongestStep / 2), previous(point.size(), 0);
    for (int i = 0; i < kMaxStepsPerStage; ++i, ++steps) {
      Point gradient =
          getGradient(point, getLogSeconds(point, sharpness), sharpness);
      Point before = point;
      for (auto [position, slope] : llvm::enumerate(gradient)) {
        double &length = lengths[position], turn = slope * previous[position];
        length = std::min(kLongestStep, length * (turn < 0   ? 0.5
                                                  : turn > 0 ? 1.3
                                                             : 1));
        if (std::abs(slope) > kNegligible)
          move(point, position, slope > 0 ? -length : length);
      }
      previous = gradient;
      // Most short steps round to the sizes that were priced last.
      if (getNearestSizes(point) != here.sizes)
        here = round(point);
      if (here.seconds < best.seconds)
        best = here;
      if (llvm::all_of_zip(point, before, [](double x, double y) {
            return std::abs(x - y) < kLeastStep;
          }))
        break;
    }
  }
  best.steps = steps;
  return best;
}

bool TileSpace::tryMove(Result &best, size_t variable, int64_t size,
                        double costRatio) const {
  int64_t old = best.sizes[variable];
  if (size == old)
    return false;
  Sizes sizes = best.sizes;
  sizes[variable] = size;
  for (auto [inner, other] : llvm::zip(sizes, variables))
    if (other.outer == static_cast<int>(variable))
      inner = inner == old ? size : balance(inner, size);
  double seconds = getSeconds(sizes);
  if (seconds >= best.seconds * costRatio)
    return false;
  best = {sizes, seconds, best.steps};
  return true;
}

TileSpace::Result TileSpace::polish(Result best) const {
  for (bool moved = true; moved;) {
    moved = false;
    for (size_t i = 0; i < variables.size(); ++i) {
      int64_t limit = getLimit(best.sizes, i), size = best.sizes[i];
      int64_t tiles = llvm::divideCeil(limit, size);
      int64_t larger = llvm::divideCeil(limit, std::max<int64_t>(1, tiles - 1));
      for (int64_t next : {limit, larger, 2 * size, size - 1, size / 2, 1L}) {
        moved |= tryMove(best, i, balance(next, limit), 1 - kNegligible);
      }
    }
  }
  // A whole loop is simpler than tiles, so it wins a near tie.
  for (size_t i = variables.size(); i-- > 0;)
    tryMove(best, i, getLimit(best.sizes, i),
            1 + (nest.loops[variables[i].loop].isReduction ? kLeastSplitGain
                                                           : kTie));
  return best;
}

void TileSpace::searchGrid(Sizes &sizes, size_t variable, Result &best) const {
  if (variable == variables.size()) {
    ++best.steps;
    if (double seconds = getSeconds(sizes); seconds < best.seconds)
      best = {sizes, seconds, best.steps};
    return;
  }
  int64_t limit = getLimit(sizes, variable);
  for (int64_t size = limit; size > 0; size = size / kGridRatio) {
    size = sizes[variable] = balance(size, limit);
    searchGrid(sizes, variable + 1, best);
  }
}

TileSpace::Result TileSpace::searchExhaustively() const {
  Sizes sizes(variables.size());
  Result best = {sizes, INFINITY, 0};
  searchGrid(sizes, 0, best);
  return best;
}

Schedule TileSpace::getSchedule(const Sizes &sizes) const {
  Schedule schedule = candidate;
  schedule.tiles.assign(2, llvm::SmallVector<int64_t>(nest.loops.size(), 0));
  // Panels stay bounded even if a dynamic loop is longer than planned for.
  LoopMask bounded = 0;
  for (int64_t access : candidate.packed)
    if (!nest.accesses[access].isConstant)
      bounded |= nest.accesses[access].getLoops();
  for (auto [position, variable] : llvm::enumerate(variables)) {
    unsigned d = variable.loop;
    if (sizes[position] < getLimit(sizes, position) ||
        (variable.outer < 0 && nest.loops[d].isDynamic && has(bounded, d)))
      schedule.tiles[variable.outer >= 0][d] = sizes[position] * variable.grain;
  }
  // Panels hold the outermost tile, so with them that level stays, even whole.
  auto isWhole = [](auto &level) { return llvm::sum_of(level) == 0; };
  if (isWhole(schedule.tiles[1]))
    schedule.tiles.pop_back();
  if (isWhole(schedule.tiles[0]) && (!bounded || schedule.tiles.size() == 1))
    schedule.tiles.erase(schedule.tiles.begin());
  return schedule;
}
