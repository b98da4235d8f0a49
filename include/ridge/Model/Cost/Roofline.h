// The cache-aware roofline: the demand of an op whose code is not known, from
// its counts alone. It computes at the peak and moves no byte that it need not.

#ifndef RIDGE_MODEL_COST_ROOFLINE_H
#define RIDGE_MODEL_COST_ROOFLINE_H

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Cost/OpCounts.h"

namespace ridge {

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

  const Target &target() const { return described; }
  const Machine &getMachine() const { return machine; }
  unsigned threads() const { return numThreads; }
  double opsPerSecond(ElementKind kind) const {
    return machine.peak(kind) * numThreads;
  }
  double bytesPerSecond(unsigned level) const {
    return machine.levelBandwidth(level).bytesPerSecond(numThreads);
  }

  /// The counts in `mix` must be numbers, moves aside.
  double computeSeconds(const ScalarMix &mix) const;
  Demand getDemand(const ScalarMix &mix, const RooflineOp &op) const;
  RooflineTime predict(const ScalarMix &mix, const RooflineOp &op) const {
    return ridge::predict(getDemand(mix, op), machine);
  }

  /// `compulsoryBytes` is what the op would move if it moved nothing twice.
  Lever lever(const RooflineTime &time, double compulsoryBytes) const;

private:
  double capacityBytes(unsigned level) const;

  const Target &described;
  Machine machine;
  unsigned numThreads;
};

} // namespace ridge

#endif // RIDGE_MODEL_COST_ROOFLINE_H
