// Turns the features of a sparse kernel's levels into a demand, and so seconds.
//
// Each level of each operand is a term. Its counts, times the coefficients of
// its predictor, are cycles of the core; its bytes come from the levels of
// memory that its reuse distance picks. The sums are a Demand, which `predict`
// prices as it does that of a dense kernel.
//
// For example, the compressed level of CSR with 1,000 rows and 10,000 nonzeros
// enters 1,000 loops at 4 cycles and loads 10,000 coordinates at half a cycle.
// That is 9,000 cycles, or 18,000 slots, and 22 kB from the cache that holds
// it.

#include "ridge/Model/Sparse/NestCost.h"

#include "KernelFeatures.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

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
    : target(target), predictors(target.sparseCoefficients),
      hardware(std::make_shared<Machine>(target)) {
  this->threads = hardware->limitThreads(threads);
  bool isUsual = target.vectorBits == 0;
  vectorBytes = (isUsual ? Machine::kUsualVectorBits : target.vectorBits) / 8;
  vectorRegisters =
      isUsual ? Machine::kUsualVectorRegisters : target.vectorRegisters;
  cycleSeconds = hardware->getCycleSlots() * hardware->slotSeconds;
}

double SparseMachine::slots(double bytes) const {
  // Two FMAs on one slot's floats each make as many flops as it has bytes.
  double slotBytes = target.peak(ElementKind::F32) * cycleSeconds;
  return std::max(std::ceil(bytes / vectorBytes), bytes / slotBytes);
}

/// The cycles and the bytes of `term`.
static std::pair<double, double> weigh(const LevelTerm &term, KernelKind kernel,
                                       const LevelPredictors &predictors) {
  const Features &costs = predictors.get(kernel, term.kind);
  double cycles = 0, bytes = 0;
  for (unsigned feature = 0; feature < kNumFeatures; ++feature)
    (static_cast<Feature>(feature) < Feature::PositionBytes ? cycles : bytes) +=
        costs.values[feature] * term.features.values[feature];
  return {cycles, bytes};
}

static void addScaled(PerLevel &sums, const PerLevel &shares, double factor) {
  for (auto [sum, share] : llvm::zip_equal(sums, shares))
    sum += share * factor;
}

Demand NestCost::getDemand(const LevelPredictors &predictors) const {
  assert(hardware && "only priceKernels knows where the bytes come from");
  Demand demand = rest;
  demand.fixedSeconds = fixedSeconds;
  for (const LevelTerm &term : terms) {
    auto [cycles, bytes] = weigh(term, kernel.kind, predictors);
    demand.slots.elapsed += cycles * cycleSeconds / hardware->slotSeconds;
    addScaled(demand.bytes, term.sources, bytes);
  }
  // Whatever the coefficients say, no kernel computes faster than the peak.
  demand.slots.elapsed =
      std::max(demand.slots.elapsed, demand.slots.arithmetic);
  return demand;
}

/// The time of the core alone and of the transfers alone, for some `terms`.
static std::array<double, 2> timeApart(const NestCost &cost,
                                       llvm::ArrayRef<LevelTerm> terms,
                                       const LevelPredictors &predictors) {
  std::array<double, 2> seconds = {};
  for (const LevelTerm &term : terms) {
    auto [cycles, bytes] = weigh(term, cost.kernel.kind, predictors);
    seconds[0] += cycles * cost.cycleSeconds;
    seconds[1] += bytes * cost.byteSeconds;
  }
  return seconds;
}

double NestCost::predict(const LevelPredictors &predictors) const {
  // A cost that a caller has filled in names no machine, only its two rates.
  return hardware ? ridge::predict(getDemand(predictors), *hardware).seconds
                  : fixedSeconds + overlap(timeApart(*this, terms, predictors));
}

bool NestCost::isBoundByTransfers(const LevelPredictors &predictors) const {
  auto [core, transfers] = timeApart(*this, terms, predictors);
  return transfers > core;
}

llvm::SmallVector<double>
NestCost::split(const LevelPredictors &predictors) const {
  double total = llvm::sum_of(timeApart(*this, terms, predictors));
  return llvm::map_to_vector(terms, [&](const LevelTerm &term) {
    double own = llvm::sum_of(timeApart(*this, term, predictors));
    return total > 0 ? seconds * own / total : 0;
  });
}

static double timeBytes(const PerLevel &bytes, const Machine &machine,
                        int64_t threads) {
  Demand demand{threads};
  demand.bytes = bytes;
  return llvm::sum_of(predict(demand, machine).levelSeconds);
}

double ridge::streamSeconds(const Target &target, double footprintBytes,
                            unsigned threads) {
  Machine machine(target);
  return timeBytes(machine.getSources(footprintBytes, threads), machine,
                   threads);
}

double ridge::countPoints(const SparseNest &nest) {
  auto getStoredShare = [](const NestOperand &in) {
    if (!in.format.isEncoded())
      return 1.0;
    return describeStorage(in.format, *in.sparsity, 1)
               .back()[Feature::Entries] /
           in.elements();
  };
  return llvm::product_of(nest.loopSizes, 1.0) *
         nest.support.chance(
             llvm::map_to_vector(nest.inputs(), getStoredShare));
}

static NestCost price(const KernelFeatures &features, const SparseNest &nest,
                      const SparseMachine &machine, unsigned threads) {
  NestCost cost{features.kernel, features.terms};
  cost.kernel.threads = threads;
  cost.convertsOperand = features.convertsOperand;
  cost.hardware = machine.hardware;
  const Machine &hardware = *machine.hardware;
  if (features.indivisibleShare >= 1)
    threads = 1;
  double share = std::max(1.0 / threads, features.indivisibleShare);
  cost.cycleSeconds = share * machine.cycleSeconds;
  cost.fixedSeconds =
      threads > 1 ? features.forks * hardware.forkJoinSeconds : 0;

  // The first walk finds an operand where the rest of the function left it, and
  // later ones where the kernel did.
  double footprint = features.footprintBytes + nest.otherBytes;
  PerLevel near = hardware.getSources(footprint, threads);
  auto getFar = [&](const NestOperand &operand) {
    return hardware.getSources(std::max(footprint, operand.reuseDistanceBytes),
                               threads);
  };
  cost.byteSeconds = timeBytes(near, hardware, threads);
  for (LevelTerm &term : cost.terms) {
    if (term.sources != PerLevel())
      continue;
    double first = term.kind == LevelKind::Operand ? 1 : 1 / features.walks;
    addScaled(term.sources, getFar(nest.operands[term.operand]), first);
    addScaled(term.sources, near, 1 - first);
  }

  double epilogue = nest.epilogueSlots / threads;
  cost.rest = {
      threads,
      {share * countPoints(nest) * nest.pointSlots + epilogue, 0, epilogue}};
  addScaled(cost.rest.bytes, getFar(nest.output()), nest.epilogueBytes);
  cost.seconds = cost.predict(machine.predictors);
  return cost;
}

std::optional<NestCost> ridge::priceKernel(const SparseNest &nest,
                                           const SparseKernel &kernel,
                                           const SparseMachine &machine) {
  if (kernel.isDirect())
    return price(countDirectKernel(nest, machine, kernel), nest, machine,
                 kernel.threads);
  // Loops that upstream cannot vectorize stay scalar.
  std::vector<KernelFeatures> kernels = countUpstreamKernels(
      nest, machine, kernel.kind == KernelKind::Vector ? kernel.lanes : 1);
  if (kernels.empty())
    return std::nullopt;
  return price(kernels.back(), nest, machine, kernel.threads);
}

std::vector<NestCost> ridge::priceKernels(const SparseNest &nest,
                                          const SparseMachine &machine) {
  std::vector<KernelFeatures> kernels = countUpstreamKernels(
      nest, machine, machine.vectorBytes / nest.output().elementBytes);
  std::vector<NestCost> costs;
  for (const KernelFeatures &features : kernels) {
    costs.push_back(price(features, nest, machine, 1));
    if (machine.threads > 1 && features.indivisibleShare < 1)
      costs.push_back(price(features, nest, machine, machine.threads));
  }
  for (const SparseKernel &kernel : listDirectKernels(nest, machine))
    if (KernelFeatures features = countDirectKernel(nest, machine, kernel);
        kernel.threads == 1 || features.indivisibleShare < 1)
      costs.push_back(price(features, nest, machine, kernel.threads));
  llvm::stable_sort(costs, [](const NestCost &first, const NestCost &second) {
    return first.seconds < second.seconds;
  });
  return costs;
}
