// The geometry of Winograd's convolution, which the model and the emitter
// share.

#ifndef RIDGE_MODEL_TILING_WINOGRAD_H
#define RIDGE_MODEL_TILING_WINOGRAD_H

#include "ridge/Model/Tiling/Algorithms.h"

#include <array>

namespace ridge::tiling {

constexpr bool isWinograd(Algorithm algorithm) {
  return algorithm >= Algorithm::Winograd4 &&
         algorithm <= Algorithm::Winograd4x4;
}

/// F(4,3) evaluates its polynomials at 0, infinity and plus and minus these.
/// They give less than half the rounding error of the textbook's 1 and 2.
constexpr double kWinogradNear = 0.625, kWinogradFar = 1.5;

/// One axis of a convolution, cut into tiles of 2 or 4 outputs.
struct WinogradAxis {
  int outputLoop, tapLoop;
  int64_t outputs;

  /// The inputs that a tile reads, and the products that it takes.
  int64_t getPoints() const { return outputs + 2; }
  /// The weight at `point`, as a factor for each of the three taps.
  std::array<double, 3> getTapFactors(int64_t point) const;
};

struct WinogradShape : ProductLoops {
  /// `algorithm` must be able to run the `written` nest.
  WinogradShape(const LoopNest &written, Algorithm algorithm);

  /// In the restated nest: the loop over the tiles of all rows, and the one
  /// over the points of a tile.
  int getTileLoop() const { return axes.back().outputLoop; }
  int getPointLoop() const { return axes.front().tapLoop; }
  /// Of one tile.
  int64_t countPoints() const;
  int64_t countOutputs() const;
  /// The outputs of a tile along `loop`; 1 if it is no axis.
  int64_t getOutputs(int loop) const;

  /// One or two, outermost first.
  llvm::SmallVector<WinogradAxis, 2> axes;
};

extern const AlgorithmModel kWinograd4, kWinograd2x2, kWinograd4x2,
    kWinograd4x4;

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_WINOGRAD_H
