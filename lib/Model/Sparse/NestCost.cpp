// Turns the features of a sparse kernel's levels into seconds.

#include "ridge/Model/Sparse/NestCost.h"

#include "KernelFeatures.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace ridge;

std::string LevelPredictors::name(KernelKind kernel, LevelKind level) {
  // Leaves out the sizes of a structured level.
  return kernelName(kernel).str() + "." +
         getLevelModel(level).name().split('[').first.str();
}

LevelPredictors::LevelPredictors(const SparseCoefficients &fitted) {
  for (unsigned kernel = 0; kernel < kNumKernelKinds; ++kernel) {
    for (unsigned level = 0; level < kNumLevelKinds; ++level) {
      auto kind = static_cast<LevelKind>(level);
      costs[kernel][level] = getLevelModel(kind).defaultCosts();
      auto found = fitted.find(name(static_cast<KernelKind>(kernel), kind));
      if (found != fitted.end() && found->second.size() == kNumFeatures)
        llvm::copy(found->second, costs[kernel][level].values.begin());
    }
  }
}

static unsigned predictorOf(LevelKind level) {
  return static_cast<unsigned>(
      getLevelModel(level).sharesCostsWith().value_or(level));
}

Features &LevelPredictors::get(KernelKind kernel, LevelKind level) {
  return costs[static_cast<unsigned>(kernel)][predictorOf(level)];
}

const Features &LevelPredictors::get(KernelKind kernel, LevelKind level) const {
  return costs[static_cast<unsigned>(kernel)][predictorOf(level)];
}

SparseMachine::SparseMachine(const Target &target, unsigned threads)
    : target(target), threads(target.resolveThreads(threads)),
      predictors(target.sparseCoefficients) {
  // A target that gives only rates is taken for a core like those with AVX2.
  bool usual = target.vectorBits == 0;
  vectorBytes = usual ? 32 : target.vectorBits / 8;
  vectorRegisters = usual ? 16 : target.vectorRegisters;
  // The FMAs in flight finish in one latency, which is four cycles everywhere.
  constexpr double kFmaCycles = 4;
  double flopsInFlight =
      2.0 * target.fmasInFlight * vectorBytes / sizeof(float);
  cycleSeconds = flopsInFlight / target.peak(ElementKind::F32) / kFmaCycles;
}

double SparseMachine::slots(double bytes) const {
  // Two FMAs on one slot's floats each make as many flops as it has bytes.
  double slotBytes = target.peak(ElementKind::F32) * cycleSeconds;
  return std::max(std::ceil(bytes / vectorBytes), bytes / slotBytes);
}

namespace {
/// Time in the core and time in transfers.
struct Busy {
  double core = 0;
  double transfers = 0;

  /// The two overlap, but not perfectly when they are alike.
  double together() const {
    return std::sqrt(core * core + transfers * transfers);
  }
};
} // namespace

static void addTerm(Busy &busy, const NestCost &cost, const LevelTerm &term,
                    const LevelPredictors &predictors) {
  const Features &costs = predictors.get(cost.kernel.kind, term.kind);
  for (unsigned feature = 0; feature < kNumFeatures; ++feature) {
    double amount = costs.values[feature] * term.features.values[feature];
    if (static_cast<Feature>(feature) < Feature::PositionBytes)
      busy.core += amount * cost.cycleSeconds;
    else
      busy.transfers += amount * cost.byteSeconds;
  }
}

static Busy sumTerms(const NestCost &cost, const LevelPredictors &predictors) {
  Busy busy;
  for (const LevelTerm &term : cost.terms)
    addTerm(busy, cost, term, predictors);
  return busy;
}

double NestCost::predict(const LevelPredictors &predictors) const {
  return fixedSeconds + sumTerms(*this, predictors).together();
}

bool NestCost::isBoundByTransfers(const LevelPredictors &predictors) const {
  Busy busy = sumTerms(*this, predictors);
  return busy.transfers > busy.core;
}

llvm::SmallVector<double>
NestCost::split(const LevelPredictors &predictors) const {
  llvm::SmallVector<double> shares;
  for (const LevelTerm &term : terms) {
    Busy busy;
    addTerm(busy, *this, term, predictors);
    shares.push_back(busy.core + busy.transfers);
  }
  double total = llvm::sum_of(shares);
  for (double &share : shares)
    share *= total > 0 ? seconds / total : 0;
  return shares;
}

double ridge::streamSeconds(const Target &target, double footprintBytes,
                            unsigned threads) {
  double seconds = 0, remaining = 1;
  for (const Cache &cache : target.caches) {
    double instances = std::ceil(double(threads) / cache.sharedByCores);
    double load = footprintBytes / (cache.capacityBytes * instances);
    // Other cores and programs hold about a third of a shared cache.
    if (cache.sharedByCores > 1)
      load *= 1.5;
    // Sets fill unevenly: misses start at half the capacity, and are total at
    // one and a half times it.
    double hits = remaining * std::clamp(1.5 - load, 0.0, 1.0);
    seconds += hits / cache.bandwidth.bytesPerSecond(threads);
    remaining -= hits;
  }
  return seconds + remaining / target.memory.bytesPerSecond(threads);
}

static NestCost price(const KernelFeatures &features, const SparseNest &nest,
                      const SparseMachine &machine, unsigned threads) {
  NestCost cost;
  cost.kernel = features.kernel;
  cost.kernel.threads = threads;
  cost.terms = features.terms;
  cost.convertsOperand = features.convertsOperand;
  unsigned cores = std::min(threads, machine.target.cores);
  double share = std::max(1.0 / cores, features.indivisibleShare);
  cost.cycleSeconds = share * machine.cycleSeconds;
  cost.byteSeconds = streamSeconds(
      machine.target, features.footprintBytes + nest.otherBytes, cores);
  cost.fixedSeconds = threads > 1 ? machine.target.forkJoinSeconds : 0;
  for (auto [operand, seconds] : features.fetchSeconds)
    cost.terms.push_back(
        {operand,
         0,
         LevelKind::Operand,
         {{Feature::FetchedBytes, share * seconds / cost.byteSeconds}}});
  cost.seconds = cost.predict(machine.predictors);
  return cost;
}

std::vector<NestCost> ridge::priceKernels(const SparseNest &nest,
                                          const SparseMachine &machine) {
  std::vector<KernelFeatures> kernels;
  countUpstreamKernels(nest, machine, kernels);
  countDirectKernels(nest, machine, kernels);
  std::vector<NestCost> costs;
  for (const KernelFeatures &features : kernels) {
    costs.push_back(price(features, nest, machine, 1));
    if (machine.threads > 1 && features.indivisibleShare < 1)
      costs.push_back(price(features, nest, machine, machine.threads));
  }
  llvm::stable_sort(costs, [](const NestCost &first, const NestCost &second) {
    return first.seconds < second.seconds;
  });
  return costs;
}
