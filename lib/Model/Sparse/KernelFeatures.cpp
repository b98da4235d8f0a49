// Effects of caches, branches and latency that every sparse kernel meets.
//
// Each is a smooth estimate from the statistics of the nonzeros. For example,
// when the coordinates of a matrix pick from a vector of 4 MB and the cache has
// 1 MB, three of four reads fetch a line. But if the matrix is banded, a few
// rows pick from the same lines, and each is fetched about once.

#include "KernelFeatures.h"

#include "llvm/ADT/STLExtras.h"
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

LevelTerm ridge::countFetches(const ScatteredReads &reads, double walks,
                              unsigned operand, const Machine &machine) {
  LevelTerm term{operand};
  for (auto [level, cache] : llvm::enumerate(machine.caches))
    term.sources[level + 1] = missedBytes(reads, cache);
  double bytes = llvm::sum_of(term.sources);
  for (double &share : term.sources)
    share /= std::max(bytes, 1.0);
  term.features[Feature::FetchedBytes] = walks * bytes;
  return term;
}

double ridge::mispredictedExits(double loops, double irregularity) {
  double irregular = loops * std::clamp(irregularity, 0.0, 1.0);
  return irregular * irregular / (irregular + Machine::kRememberedExits);
}

double ridge::chainedAdds(double adds, double length) {
  return adds * length / (length + Machine::kOverlappedSteps);
}

double ridge::longestRowShare(const Sparsity &sparsity, unsigned dim) {
  return std::min(1.0, sparsity.rowLengths(dim).longest /
                           std::max(sparsity.nonzeros(), 1.0));
}
