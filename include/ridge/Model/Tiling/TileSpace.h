// The cache tiles of one candidate schedule, as a space to be searched.

#ifndef RIDGE_MODEL_TILING_TILESPACE_H
#define RIDGE_MODEL_TILING_TILESPACE_H

#include "ridge/Model/Tiling/ScheduleCost.h"

namespace ridge::tiling {

/// Each variable is the size of one loop's tile at the outer or inner level,
/// counted in register tiles.
class TileSpace {
public:
  /// The logarithms of the variables.
  using Point = llvm::SmallVector<double, 8>;
  /// Legal values of the variables.
  using Sizes = llvm::SmallVector<int64_t, 8>;

  struct Result {
    Sizes sizes;
    double seconds = 0;
    /// Steps of descent, or points of the grid.
    int64_t steps = 0;
  };

  /// `nest` is restated already, and must outlive the space.
  TileSpace(const LoopNest &nest, Schedule candidate, const Machine &machine);

  /// The point at which the parallel and the reduction loops are these
  /// fractions of the way from 1 to their whole extent.
  Point getPoint(double parallel, double reduction) const;
  /// The nearest sizes that cut each loop into near-equal tiles.
  Result round(const Point &point) const;

  /// Gradient descent on the smooth cost, and then rounding.
  Result descend(Point start) const;
  /// Moves to neighbouring sizes while the exact cost falls.
  Result polish(Result start) const;
  /// The best point of a fine grid under the exact cost.
  Result searchExhaustively() const;

  Schedule getSchedule(const Sizes &sizes) const;
  double getLeastSeconds() const { return model.getLeastSeconds(); }

private:
  struct Variable {
    unsigned loop;
    /// The iterations of one unit, and the units in the whole loop. A tile is a
    /// whole number of them.
    int64_t grain, units;
    /// For an inner tile, the variable of the tile around it; otherwise -1.
    int outer = -1;
  };

  int64_t getLimit(const Sizes &sizes, size_t variable) const;
  /// Moves one variable as far as its bounds allow.
  void move(Point &point, size_t variable, double distance) const;
  /// The seconds of `cost`, scaled up if its scratch memory is over the limit.
  double penalize(const ScheduleCost &cost) const;
  Sizes getNearestSizes(const Point &point) const;
  Point getGradient(const Point &point, double cost, unsigned sharpness) const;
  template <typename Fn>
  RealTiles getTiles(Fn getUnits) const;
  double getSeconds(const Sizes &sizes) const;
  double getLogSeconds(const Point &point, unsigned sharpness) const;
  /// Takes the new size if the cost is then below `costRatio` times the old.
  bool tryMove(Result &best, size_t variable, int64_t size,
               double costRatio) const;
  void searchGrid(Sizes &sizes, size_t variable, Result &best) const;

  const LoopNest &nest;
  Schedule candidate;
  TileCostModel model;
  double scratchLimitBytes;
  llvm::SmallVector<Variable, 8> variables;
};

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_TILESPACE_H
