// The ways in which a kernel can do the work of its loop nest.
//
// Every algorithm runs in the same frame of threads, cache tiles, register
// tiles and epilogue, and is priced and searched by the same code. To that end
// it only has to restate the written nest as the one that it really runs. For
// instance, the algorithm for blocks of quantized weights says that a step of
// its reduction is 32 written steps, with the loads and arithmetic of as many.

#ifndef RIDGE_MODEL_TILING_ALGORITHMS_H
#define RIDGE_MODEL_TILING_ALGORITHMS_H

#include "ridge/Model/Tiling/Schedule.h"

#include <vector>

namespace ridge::tiling {

/// A row of the table of algorithms. Every nest here is collapsed already.
struct AlgorithmModel {
  Algorithm algorithm;
  /// As `ridge.schedule` spells it.
  llvm::StringLiteral name;
  /// Whether it can run the `written` nest.
  bool (*canRun)(const LoopNest &written);
  /// The nest that it runs instead, with the same loops and accesses.
  LoopNest (*restate)(LoopNest written, const Machine &machine);
  /// Why it cannot run the `restated` nest under `schedule`; null if it can.
  const char *(*findObstacle)(const Schedule &schedule,
                              const LoopNest &restated, const Machine &machine);
  /// The schedules, without threads or cache tiles, that are worth a search.
  std::vector<Schedule> (*getCandidates)(const LoopNest &restated,
                                         const Machine &machine);
  /// Whether the loops of a convolution's windows must not be collapsed.
  bool needsWindows = false;
  /// Whether it may beat the peak of the operations that its op counts, since
  /// it does fewer of them, or several in one.
  bool savesArithmetic = false;
  /// Whether `strict-fp` overrules a recorded schedule that names it.
  bool isLenient = false;
  /// The FLOPs that it executes for the `written` nest. Null if they are the
  /// written ones.
  double (*countFlops)(const LoopNest &written) = nullptr;
};

/// In the order of the enumeration.
llvm::ArrayRef<const AlgorithmModel *> getAlgorithms();
const AlgorithmModel &getModel(Algorithm algorithm);

/// The nest that a legal `schedule` runs in place of the `written` one, which
/// is not yet collapsed.
LoopNest restate(const LoopNest &written, const Schedule &schedule,
                 const Machine &machine);

/// For the algorithm `pairs`: the reduction loop whose steps are taken two at a
/// time, since they are neighbours in the activations. -1 if it cannot run.
int findPairedLoop(const LoopNest &nest);

/// What each loop of a product is for.
struct ProductLoops {
  /// `nest` must have factors.
  explicit ProductLoops(const LoopNest &nest);

  /// The parallel loops that only the activations vary with, that only the
  /// weights do, and that both do.
  LoopMask rows = 0, columns = 0, groups = 0;
  /// The longest of the columns, and the longest reduction that both factors
  /// vary with and that is in no window. -1 if there is none.
  int channels = -1, depth = -1;
};

/// What multiplies weights of `layout` by activations that are rounded.
inline Algorithm
getRoundingAlgorithm(const quantization::WeightLayout &layout) {
  return !layout.sumsWhole  ? Algorithm::Blocks
         : layout.isWords() ? Algorithm::Words
                            : Algorithm::Bytes;
}

/// For the algorithms `staged`, `words` and `bytes`: the steps that share a
/// 32-bit lane.
inline int64_t getStepsPerLane(Algorithm algorithm) {
  return algorithm == Algorithm::Bytes   ? 4
         : algorithm == Algorithm::Words ? 2
                                         : 1;
}

/// For the algorithm `nonzeros`: the loop along the rows of the image, which
/// fills the vector lanes.
int getPixelLoop(const LoopNest &nest);

/// The position of the access whose storage is coded, or -1.
int findCodedAccess(const LoopNest &nest);
/// The loop along which the channels of a coded access are neighbours. They are
/// stored in panels along it, one vector of channels wide.
int getChannelLoop(const Access &coded, const LoopNest &nest);
/// Whether each block of steps reads a contiguous run of the `activations`.
bool hasContiguousBlocks(const Access &activations, const Access &coded,
                         const LoopNest &nest);

} // namespace ridge::tiling

#endif // RIDGE_MODEL_TILING_ALGORITHMS_H
