// The cache tiles of one candidate schedule, as a space to be searched.

#include "ridge/Model/Tiling/TileSpace.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace ridge;
using namespace ridge::tiling;

// Only the longest parallel loops get an outer tile, and an inner one.
static constexpr size_t kOuterLoops = 4, kInnerLoops = 2;
// Far from a cache's size the real cost is flat, so the descent first follows
// blurred forms of it.
static constexpr unsigned kSharpnesses[] = {1, 3,
                                            TileCostModel::kRealSharpness};
static constexpr int kMaxStepsPerStage = 12;
// Step lengths in log size: from a factor of e down to the grain of rounding.
static constexpr double kFirstStep = 1, kLeastStep = 0.1;
static constexpr double kDifferenceStep = 0.05;
// Shares of the cost: one too small to follow, and one too small to measure.
static constexpr double kNegligible = 1e-4, kTie = 1e-3;
// Neighbours on the exhaustive grid differ by this factor.
static constexpr double kGridRatio = 1.4;

/// The smallest size that cuts `limit` into no more tiles than `size` does.
static int64_t balance(int64_t size, int64_t limit) {
  return llvm::divideCeil(limit,
                          llvm::divideCeil(limit, std::max<int64_t>(size, 1)));
}

TileSpace::TileSpace(const LoopNest &nest, Schedule schedule,
                     const Target &target)
    : nest(nest), candidate(std::move(schedule)),
      model(nest, candidate, target),
      // Panels beyond the private caches would only be fetched again.
      scratchLimitBytes(2.0 *
                        target.caches[target.caches.size() > 1].capacityBytes) {
  llvm::SmallVector<Variable, 8> parallel, reductions;
  for (auto [d, loop] : llvm::enumerate(nest.loops)) {
    int64_t units = llvm::divideCeil(static_cast<int64_t>(model.getExtent(d)),
                                     candidate.registers[d]);
    if (units > 1 || loop.isDynamic)
      (loop.isReduction ? reductions : parallel)
          .push_back({static_cast<unsigned>(d), units});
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
      variables.push_back({parallel[i].loop, parallel[i].units, int(i)});

  if (!nest.canSplitReduction || reductions.empty())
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
    tiles[1][d] =
        std::min(tiles[0][d], getUnits(position) * candidate.registers[d]);
    if (variable.outer < 0)
      tiles[0][d] = tiles[1][d];
  }
  return tiles;
}

double TileSpace::getSeconds(const Sizes &sizes) const {
  ScheduleCost cost =
      model.getCost(getTiles([&](size_t i) { return double(sizes[i]); }));
  return cost.seconds * std::max(1.0, cost.scratchBytes / scratchLimitBytes);
}

double TileSpace::getLogSeconds(const Point &point, unsigned sharpness) const {
  return std::log(model.getSmoothSeconds(
      getTiles([&](size_t i) { return std::exp(point[i]); }), sharpness));
}

TileSpace::Point TileSpace::getDiagonalPoint(double fraction) const {
  Point point;
  for (const Variable &variable : variables)
    point.push_back(fraction * std::log(variable.units));
  return point;
}

void TileSpace::project(Point &point) const {
  for (auto [x, variable] : llvm::zip(point, variables))
    x = std::clamp(x, 0.0, std::log(variable.units));
}

TileSpace::Result TileSpace::round(const Point &point) const {
  Result result;
  for (auto [position, x] : llvm::enumerate(point)) {
    int64_t limit = getLimit(result.sizes, position);
    int64_t tiles = std::max(1L, std::lround(limit / std::exp(x)));
    result.sizes.push_back(llvm::divideCeil(limit, tiles));
  }
  result.seconds = getSeconds(result.sizes);
  return result;
}

TileSpace::Result TileSpace::descend(Point point) const {
  int64_t steps = 0;
  for (unsigned sharpness : kSharpnesses) {
    double cost = getLogSeconds(point, sharpness), step = kFirstStep;
    for (int i = 0; i < kMaxStepsPerStage && step >= kLeastStep; ++i) {
      Point gradient(point.size(), 0);
      double steepest = 0;
      for (auto [position, variable] : llvm::enumerate(variables)) {
        double x = point[position], top = std::log(variable.units);
        double delta =
            x + kDifferenceStep > top ? -kDifferenceStep : kDifferenceStep;
        Point moved = point;
        moved[position] = std::max(0.0, x + delta);
        double slope = (getLogSeconds(moved, sharpness) - cost) / delta;
        // A variable at a bound cannot follow a slope that leads outside.
        if ((slope < 0 && x < top) || (slope > 0 && x > 0))
          gradient[position] = slope;
        steepest = std::max(steepest, std::abs(gradient[position]));
      }
      if (steepest < kNegligible)
        break;
      // The slope gives the direction only; the step halves until it gains.
      for (; step >= kLeastStep; step /= 2) {
        Point next = point;
        for (auto [x, slope] : llvm::zip(next, gradient))
          x -= step * slope / steepest;
        project(next);
        double nextCost = getLogSeconds(next, sharpness);
        if (nextCost < cost) {
          point = next;
          cost = nextCost;
          step = std::min(kFirstStep, 2 * step);
          ++steps;
          break;
        }
      }
    }
  }
  Result result = round(point);
  result.steps = steps;
  return result;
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
    tryMove(best, i, getLimit(best.sizes, i), 1 + kTie);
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
      schedule.tiles[variable.outer >= 0][d] =
          sizes[position] * candidate.registers[d];
  }
  // Panels hold the outermost tile, so with them that level stays, even whole.
  auto isWhole = [](auto &level) { return llvm::sum_of(level) == 0; };
  if (isWhole(schedule.tiles[1]))
    schedule.tiles.pop_back();
  if (isWhole(schedule.tiles[0]) && (!bounded || schedule.tiles.size() == 1))
    schedule.tiles.erase(schedule.tiles.begin());
  return schedule;
}
