// Effects of caches, branches and latency that every sparse kernel meets.

#include "KernelFeatures.h"

#include "llvm/ADT/bit.h"

#include <cmath>

using namespace ridge;

/// The lines that `reads` miss in `cache`, beyond the first use of each.
static double missedBytes(const ScatteredReads &reads, const Cache &cache) {
  const Sparsity &sparsity = reads.sparsity;
  llvm::ArrayRef<int64_t> shape = sparsity.getShape();
  double fetchBytes =
      std::max<double>(reads.bytesPerCoordinate, cache.lineBytes);
  double span = reads.panel ? reads.panel : shape[reads.pickingDim];
  double footprint =
      std::min(span * reads.bytesPerCoordinate,
               sparsity.nonemptyRows(reads.pickingDim) * fetchBytes);
  if (footprint <= cache.capacityBytes)
    return 0;
  double misses = sparsity.nonzeros() * (1 - cache.capacityBytes / footprint);

  // Within a band of rows that cannot overflow the cache, a line is fetched
  // once. That is what makes banded matrices cheap.
  double rowBytes = sparsity.nonzeros() / shape[reads.outerDim] * fetchBytes;
  double bandRows = std::clamp<double>(cache.capacityBytes / rowBytes, 1,
                                       shape[reads.outerDim]);
  Grain band(shape.size(), 1);
  band[reads.outerDim] = llvm::bit_floor(static_cast<uint64_t>(bandRows));
  band[reads.pickingDim] = fetchBytes / reads.bytesPerCoordinate;
  return fetchBytes * std::min(misses, sparsity.nonzeroBlocks(band));
}

double ridge::fetchSeconds(const ScatteredReads &reads, const Target &target) {
  double seconds = 0;
  for (size_t level = 0; level < target.caches.size(); ++level) {
    const Bandwidth &below = level + 1 < target.caches.size()
                                 ? target.caches[level + 1].bandwidth
                                 : target.memory;
    seconds +=
        missedBytes(reads, target.caches[level]) / below.bytesPerSecond(1);
  }
  return seconds;
}

double ridge::mispredictedExits(double loops, double irregularity) {
  // A branch predictor learns about this many exits when a call is repeated.
  constexpr double kRememberedExits = 4096;
  double irregular = loops * std::clamp(irregularity, 0.0, 1.0);
  return irregular * irregular / (irregular + kRememberedExits);
}

double ridge::chainedAdds(double adds, double length) {
  // The scheduler looks this many steps ahead, into the next chain.
  constexpr double kOverlappedSteps = 24;
  return adds * length / (length + kOverlappedSteps);
}

double ridge::longestRowShare(const Sparsity &sparsity, unsigned dim) {
  return std::min(1.0, sparsity.rowLengths(dim).longest /
                           std::max(sparsity.nonzeros(), 1.0));
}
