// The shape and the time of a kernel that reads quantized weights.

#include "ridge/Model/Quantization/ProductCost.h"

#include "llvm/ADT/StringExtras.h"

using namespace ridge;
using namespace ridge::quant;
using llvm::divideCeil;

// Four streams keep enough misses in flight, and four sums hide an FMA's
// latency behind the unpacking.
static constexpr int64_t kMaxPanels = 4;
// Threads pay once the work is this many times the cost of starting them.
static constexpr double kForkJoinsOfWork = 4;
// The kernel is a call with two allocations, and its epilogue is another.
static constexpr double kCallSeconds = 100e-9;
// Computing and loading never overlap fully: this share of the shorter shows.
static constexpr double kExposedShare = 0.2;
// Preparing an activation is a share of one or two reductions across lanes.
static constexpr double kPrepareOps = 8, kRoundOps = 24;

DotUnit quant::findDotUnit(const Target &target, const WeightLayout &layout) {
  auto has = [&](llvm::StringRef feature) {
    return llvm::is_contained(llvm::split(target.features, ','), feature);
  };
  if (!layout.isInteger())
    return DotUnit::None;
  unsigned bits = target.vectorBits;
  if (bits == 128 && has("+dotprod"))
    return DotUnit::Sdot;
  if ((bits == 512 && has("+avx512vnni")) ||
      (bits == 256 &&
       (has("+avxvnni") || (has("+avx512vnni") && has("+avx512vl")))))
    return DotUnit::Vnni;
  // Two products of 8-bit codes would saturate its 16-bit sums.
  if (layout.bits < 8 &&
      ((bits == 512 && has("+avx512bw")) || (bits == 256 && has("+avx2"))))
    return DotUnit::MultiplyAddPairs;
  return DotUnit::None;
}

/// Operations that make one code ready to be multiplied, casts aside.
static double unpackOps(const WeightLayout &layout, DotUnit dot) {
  if (!layout.isInteger())
    return 0;
  // Four codes are unpacked at once: a shift and a mask for each plane, and an
  // `or` to join two. A byte on its own is then only cast.
  double planes = layout.planeBits().size();
  double perQuad = layout.bits == 8 ? dot == DotUnit::Sdot : 3 * planes - 1.5;
  return perQuad / 4;
}

/// Seconds for so many operations, where an FMA is two and casts are priced as
/// everywhere else.
static double computeSeconds(double operations, double casts,
                             const Target &target, unsigned threads) {
  return (operations + (target.hasOnlyRates() ? 0 : casts)) /
         RooflineModel(target, threads).opsPerSecond(ElementKind::F32);
}

static double productSeconds(const ProductShape &shape,
                             const WeightLayout &layout,
                             const ProductSchedule &schedule,
                             const Target &target) {
  bool rounds = schedule.dot != DotUnit::None;
  double depth = layout.paddedDepth(shape.depth);
  double weights =
      shape.batches * depth *
      llvm::alignTo(shape.columns, schedule.lanes * schedule.panels);
  // One instruction does four steps, or two where pairs are added apart.
  double step = !rounds                                     ? 2
                : schedule.dot == DotUnit::MultiplyAddPairs ? 1
                                                            : 0.5;
  // Each block's sum is scaled; a rounded one is converted and scaled twice.
  if (layout.isInteger())
    step += (2.0 + 4 * rounds + 2 * layout.hasZeroPoints) / kBlockDepth;
  double unpacked = weights * divideCeil(shape.rows, schedule.rows);
  // A weight is widened and converted, in two instructions or in one slow one.
  double casts = rounds ? 0 : 2;
  double activations = shape.batches * depth * shape.rows;
  return computeSeconds(weights * shape.rows * step +
                            unpacked * unpackOps(layout, schedule.dot),
                        unpacked * casts, target, schedule.threads) +
         computeSeconds(0, activations * (rounds ? kRoundOps : kPrepareOps),
                        target, 1);
}

ProductSchedule quant::scheduleProduct(const ProductShape &shape,
                                       const WeightLayout &layout,
                                       bool roundsActivations,
                                       const Target &target, unsigned threads) {
  ProductSchedule schedule;
  schedule.lanes = std::max(target.vectorBits / 32, 1U);
  schedule.dot =
      roundsActivations ? findDotUnit(target, layout) : DotUnit::None;
  // Half of the registers hold sums, and the rest weights and masks.
  int64_t sums = std::max(target.vectorRegisters / 2, 2U);
  schedule.rows = divideCeil(
      shape.rows, divideCeil(shape.rows, std::min<int64_t>(sums / 2, 8)));
  int64_t panels = divideCeil(shape.columns, schedule.lanes);
  int64_t most = std::min(sums / schedule.rows, kMaxPanels);
  schedule.panels = divideCeil(panels, divideCeil(panels, most));
  schedule.threads = 1;
  if (productSeconds(shape, layout, schedule, target) >
      kForkJoinsOfWork * target.forkJoinSeconds)
    schedule.threads =
        std::min<int64_t>(target.resolveThreads(threads),
                          shape.batches * divideCeil(panels, schedule.panels));
  return schedule;
}

static CandidateTime combine(double compute, double weightBytes,
                             const Baseline &baseline, const Target &target) {
  double bytes = baseline.bytes - baseline.weightBytes + weightBytes;
  double memory = baseline.memorySeconds * bytes / baseline.bytes;
  double seconds = std::max(compute, memory);
  if (!target.hasOnlyRates())
    seconds += kExposedShare * std::min(compute, memory);
  return {seconds, compute, memory};
}

double quant::packedBytes(const ProductShape &shape, const WeightLayout &layout,
                          const ProductSchedule &schedule) {
  return double(shape.batches) * llvm::alignTo(shape.columns, schedule.lanes) *
         layout.channelBytes(shape.depth);
}

CandidateTime quant::priceProduct(const ProductShape &shape,
                                  const WeightLayout &layout,
                                  const ProductSchedule &schedule,
                                  const Baseline &baseline,
                                  const Target &target) {
  double bytes = packedBytes(shape, layout, schedule);
  CandidateTime time = combine(productSeconds(shape, layout, schedule, target),
                               bytes, baseline, target);
  if (!target.hasOnlyRates())
    time.seconds +=
        kCallSeconds + (schedule.threads > 1 ? target.forkJoinSeconds : 0);
  return time;
}

CandidateTime quant::priceGather(double elements, int64_t depth,
                                 bool copiesRows, const WeightLayout &layout,
                                 const Baseline &baseline,
                                 const Target &target) {
  // An integer is scaled; each narrow plane is indexed, shifted and masked.
  double operations = layout.isInteger() ? 2 : 0;
  if (layout.bits < 8)
    operations += 5.0 * layout.planeBits().size();
  // Only a loop that reads one scale and whole bytes becomes vector code.
  double slowdown = 1;
  if (!target.hasOnlyRates() && (layout.groupSize || !copiesRows))
    slowdown = 2 * std::max(target.vectorBits / 32, 1U);
  return combine(
      slowdown * computeSeconds(elements * operations, 2 * elements, target, 1),
      elements * layout.channelBytes(depth) / depth, baseline, target);
}
