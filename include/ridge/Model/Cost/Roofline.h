// The cache-aware roofline: an op takes as long as its slowest resource.

#ifndef RIDGE_MODEL_COST_ROOFLINE_H
#define RIDGE_MODEL_COST_ROOFLINE_H

#include "ridge/Model/Cost/OpCounts.h"

namespace ridge {

/// One number for each level of a target, innermost first.
using PerLevel = std::array<double, kMaxCaches + 1>;

/// A predicted time, and the time that each resource would take alone.
struct RooflineTime {
  double seconds = 0;
  double computeSeconds = 0;
  /// Bytes that come from, or go to, each level or one beyond it.
  PerLevel levelBytes = {};
  PerLevel levelSeconds = {};

  /// The slowest level, or nothing if computing takes at least as long.
  std::optional<unsigned> bindingLevel() const;
  void add(const RooflineTime &other, double times);
};

/// What would make an op faster.
struct Lever {
  enum Kind { FewerBytes, BetterReuse, MoreCompute } kind;
  /// The time at which another resource would bind.
  double floorSeconds;

  llvm::StringRef name() const;
};

/// Data that an op reads or writes.
struct DataUse {
  double bytes;
  /// Distinct bytes touched since the data was last used, its own included.
  double reuseDistanceBytes;
};

/// An op as the roofline sees it.
struct RooflineOp {
  llvm::SmallVector<DataUse, 4> uses;
  /// For a contraction: its multiply-adds, and the size of an input element.
  double contractionSteps = 0;
  double elementBytes = 0;
};

/// A target, and how many of its cores work together.
class RooflineModel {
public:
  /// `threads` is 0 for all cores. More threads than cores add nothing.
  RooflineModel(const Target &target, unsigned threads);

  const Target &target() const { return machine; }
  unsigned threads() const { return numThreads; }
  double opsPerSecond(ElementKind kind) const {
    return machine.peak(kind) * numThreads;
  }
  double bytesPerSecond(unsigned level) const {
    return machine.levelBandwidth(level).bytesPerSecond(numThreads);
  }

  /// The counts in `mix` must be numbers, moves aside.
  double computeSeconds(const ScalarMix &mix) const;
  RooflineTime predict(const ScalarMix &mix, const RooflineOp &op) const;

  /// `compulsoryBytes` is what the op would move if it moved nothing twice.
  Lever lever(const RooflineTime &time, double compulsoryBytes) const;

private:
  double capacityBytes(unsigned level) const;

  const Target &machine;
  unsigned numThreads;
};

} // namespace ridge

#endif // RIDGE_MODEL_COST_ROOFLINE_H
