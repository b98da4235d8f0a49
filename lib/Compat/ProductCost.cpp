// The deprecated closed-form prices of products with quantized weights.

#include "ridge/Model/Quantization/ProductCost.h"

#include "ridge/Model/Storage.h"

using namespace ridge;
using namespace ridge::quantization;
using llvm::divideCeil;

DotUnit quantization::findDotUnit(const Target &target,
                                  const WeightLayout &layout) {
  return layout.isInteger() ? Machine(target).findDotUnit(layout.bits)
                            : DotUnit::None;
}

ProductSchedule quantization::scheduleProduct(const ProductShape &shape,
                                              const WeightLayout &layout,
                                              bool roundsActivations,
                                              const Target &target,
                                              unsigned threads) {
  int64_t lanes = Machine(target).getLanes(32);
  int64_t sums = std::max(target.vectorRegisters / 2, 2U);
  int64_t rows = std::min<int64_t>({shape.rows, sums / 2, 8});
  int64_t all = divideCeil(shape.columns, lanes);
  int64_t panels = std::min({all, sums / rows, Machine::kMemoryStreams});
  return {lanes, rows, panels,
          std::min<int64_t>(target.resolveThreads(threads),
                            shape.batches * divideCeil(all, panels)),
          roundsActivations ? findDotUnit(target, layout) : DotUnit::None};
}

double quantization::packedBytes(const ProductShape &shape,
                                 const WeightLayout &layout,
                                 const ProductSchedule &schedule) {
  return double(shape.batches) * llvm::alignTo(shape.columns, schedule.lanes) *
         layout.channelBytes(shape.depth);
}

/// The narrow weights come from as far away as the original ones.
static CandidateTime combine(double compute, double weightBytes,
                             const Baseline &baseline) {
  double memory = baseline.memorySeconds *
                  (baseline.bytes - baseline.weightBytes + weightBytes) /
                  baseline.bytes;
  return {overlap({compute, memory}), compute, memory};
}

CandidateTime quantization::priceProduct(const ProductShape &shape,
                                         const WeightLayout &layout,
                                         const ProductSchedule &schedule,
                                         const Baseline &baseline,
                                         const Target &target) {
  Storage codes{layout.isInteger() ? Storage::Coded : Storage::Dense, layout,
                shape.depth, schedule.dot};
  double ops = shape.rows * codes.countMultiplyOps() +
               divideCeil(shape.rows, schedule.rows) *
                   (codes.countUnpackOps() + codes.countConvertOps());
  return combine(2 * ops * shape.batches * shape.columns * shape.depth /
                     (target.peak(ElementKind::F32) * schedule.threads),
                 packedBytes(shape, layout, schedule), baseline);
}

CandidateTime quantization::priceGather(double elements, int64_t depth,
                                        bool copiesRows,
                                        const WeightLayout &layout,
                                        const Baseline &baseline,
                                        const Target &target) {
  // Only a loop that reads one scale and whole bytes becomes vector code.
  double lanes =
      copiesRows && !layout.groupSize ? 1 : Machine(target).getLanes(32);
  return combine(4 * lanes * elements / target.peak(ElementKind::F32),
                 elements * layout.channelBytes(depth) / depth, baseline);
}
