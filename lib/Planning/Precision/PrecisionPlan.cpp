// Prices and measures each candidate, and chooses among them.
//
// Every format is first tried on a few channels. Whichever wins is then
// measured on all, and the choice is made again until it stands. Say that
// int4-g32 wins with an error of 4.9% on 64 channels, but has 5.2% on all
// 4,096, which is over the limit. The next round then chooses int6-g32, and
// measures that.

#include "ridge/Planning/Precision/PrecisionPlan.h"

#include "CandidateTimes.h"
#include "Sites.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Model/Sparse/FormatSearch.h"

#include "mlir/IR/TypeUtilities.h"

#include <random>

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// So many weights give the error to about a percent, unless a few dominate it.
static constexpr int64_t kScreenedWeights = 1 << 16;
static constexpr int64_t kMinScreenedChannels = 64;

// Of rounding activations to 13 bits and to 8, with one scale for a whole sum.
// They hold while the largest of those that share it is within 14 times their
// RMS, and grow in proportion beyond.
static constexpr double kWordRoundingError = 1e-3, kByteRoundingError = 0.032;

// Of a product whose weights and activations both have 8 bits.
static constexpr double kUsualByteError = 0.01;

// A `sparse<...>` constant with more elements than this is not made dense just
// to compare formats.
static constexpr int64_t kMaxExpandedWeights = 1 << 25;

static bool isTooLargeToExpand(const WeightMatrix &matrix) {
  return isa_and_nonnull<SparseElementsAttr>(matrix.storage) &&
         matrix.storage.getNumElements() > kMaxExpandedWeights;
}

/// The weights that errors are measured on. Zeros stay exact, so for a constant
/// that stays sparse its stored values stand for all.
static WeightMatrix getMeasuredWeights(const Decision &decision) {
  const WeightMatrix &matrix = decision.sites[0].use.matrix;
  if (!isTooLargeToExpand(matrix) || !decision.candidates[0].isSparse)
    return matrix;
  DenseElementsAttr values =
      cast<SparseElementsAttr>(matrix.storage).getValues();
  return {values, 0, {}, {{values.getNumElements(), 1}}};
}

std::string Candidate::name() const {
  std::string text = format ? format->name.str() : "original";
  if (roundsActivations)
    return text + (format->layout.isWords() ? "+a16" : "+a8");
  return isSparse ? text + "+sparse" : text;
}

Tradeoff Decision::tradeoff(size_t index) const {
  const Candidate &candidate = candidates[index];
  Tradeoff total{*llvm::max_element(candidate.errors), 0,
                 candidate.roundsActivations};
  for (auto [site, time] : llvm::zip(sites, candidate.times))
    total.seconds += site.executions * time.seconds;
  return total;
}

/// By depth.
using NominalWeights = std::map<int64_t, WeightMatrix>;

/// Seeded, nearly normal weights that stand in for missing ones.
static WeightMatrix makeNominalWeights(MLIRContext *context, int64_t depth) {
  depth = std::min(depth, kScreenedWeights);
  int64_t channels = kScreenedWeights / depth;
  std::vector<float> values(channels * depth);
  std::mt19937 random;
  // The standard's normal distribution differs between libraries.
  for (float &value : values)
    for (int term = 0; term < 12; ++term)
      value += float(random()) * 0x1p-32F - 0.5F;
  auto type =
      RankedTensorType::get({channels, depth}, Float32Type::get(context));
  return {DenseElementsAttr::get(type, ArrayRef(values)),
          0,
          {{channels, depth}},
          {{depth, 1}}};
}

/// Ops share a decision if they read one matrix, and are limited alike. A
/// lookup costs little, so it follows the product that its table is tied to.
static std::vector<Decision> group(ArrayRef<Site> sites) {
  std::vector<Decision> decisions;
  for (bool isProduct : {true, false})
    for (const Site &site : sites) {
      if (site.use.product.has_value() != isProduct)
        continue;
      auto shared = llvm::find_if(decisions, [&](const Decision &decision) {
        const Site &first = decision.sites[0];
        if (!site.use.matrix.storage || !(first.use.matrix == site.use.matrix))
          return false;
        if (!isProduct && first.use.product && site.pin.empty())
          return true;
        return first.pin == site.pin &&
               (first.bound == site.bound || !site.pin.empty());
      });
      (shared == decisions.end() ? decisions.emplace_back() : *shared)
          .sites.push_back(site);
    }
  return decisions;
}

/// Whether narrow arithmetic with whole sums is on offer. Where bytes are twice
/// as fast, words are only for the ops that cannot afford their error.
static bool offersWholeSums(const WeightLayout &layout,
                            const QualityPolicy &policy,
                            const Machine &machine) {
  return policy.narrowCompute &&
         (!layout.isWords() || machine.findDotUnit(8) == DotUnit::None ||
          policy.errorBudget || policy.maxError < kUsualByteError);
}

static void addCandidates(Decision &decision, CandidateTimes &times,
                          const PrecisionOptions &options) {
  const Site &first = decision.sites[0];
  int64_t depth = first.use.matrix.depth();
  auto add = [&](const WeightFormat *format, bool rounds, double bits,
                 bool isSparse = false) {
    Candidate &candidate = decision.candidates.emplace_back();
    candidate = {format, rounds, bits, isSparse};
    candidate.errors.resize(decision.sites.size());
    for (const Site &site : decision.sites)
      candidate.times.push_back(times.price(site, candidate));
  };
  int bits = getElementTypeOrSelf(first.use.weights()).getIntOrFloatBitWidth();
  auto allHave = [&](std::optional<double> Site::*seconds) {
    return llvm::all_of(decision.sites, [&](const Site &site) {
      return (site.*seconds).has_value();
    });
  };
  // What every format has to beat is the fastest code that loses nothing.
  add(nullptr, false, bits, allHave(&Site::sparseSeconds));
  for (const WeightFormat *format :
       decision.isPinned() ? first.pin : options.formats) {
    if (format->layout.bits >= bits && !decision.isPinned())
      continue;
    bool maySkipZeros =
        !format->layout.isInteger() && allHave(&Site::narrowSparseSeconds);
    size_t sparse = decision.candidates.size(), dense = sparse + 1;
    if (maySkipZeros)
      add(format, false, format->layout.bits, true);
    if (isTooLargeToExpand(first.use.matrix) && decision.candidates[0].isSparse)
      continue;
    double stored = 8.0 * format->layout.channelBytes(depth) / depth;
    bool canRound = options.activations != Activations::Keep &&
                    times.canRound(first, *format);
    // As mere storages, these are no better than other formats of their width.
    if (format->layout.sumsWhole && !decision.isPinned()) {
      if (canRound &&
          offersWholeSums(format->layout, options.policy, times.getMachine()))
        add(format, true, stored);
      continue;
    }
    if (!canRound || options.activations != Activations::Int8)
      add(format, false, stored);
    if (canRound)
      add(format, true, stored);
    // The encodings are chosen again once the weights are narrow, and then have
    // the narrow dense kernel to beat.
    if (maySkipZeros &&
        decision.tradeoff(sparse).seconds * kRequiredSparseGain >=
            decision.tradeoff(dense).seconds)
      decision.candidates.erase(decision.candidates.begin() + sparse);
  }
}

/// Quantizes `count` channels, and gives the errors to the format's candidates.
static Trial measure(Decision &decision, const WeightReader &reader,
                     const WeightFormat &format, int64_t count,
                     Candidate::Basis basis) {
  auto samples = llvm::map_to_vector(decision.sites, [&](const Site &site) {
    return basis == Candidate::Nominal ? nullptr : site.samples.get();
  });
  Trial trial = reader.quantize(format, count, samples);
  // Weights are read as f32, which may already have rounded those of f64.
  double unseen = getElementTypeOrSelf(decision.sites[0].use.weights()).isF64()
                      ? 0x1p-24
                      : 0;
  for (Candidate &candidate : decision.candidates) {
    if (candidate.format != &format)
      continue;
    candidate.basis = basis;
    for (auto [error, sums, site] :
         llvm::zip(candidate.errors, trial.errors, decision.sites)) {
      bool rounds = candidate.roundsActivations && site.use.product;
      error = rounds && format.layout.sumsWhole
                  ? std::hypot(sums.error(false), format.layout.isWords()
                                                      ? kWordRoundingError
                                                      : kByteRoundingError)
                  : std::hypot(sums.error(rounds), unseen);
    }
  }
  return trial;
}

/// Gives every candidate a first error. False if the weights are not finite.
static bool screen(Decision &decision, NominalWeights &nominalWeights) {
  const WeightUse &use = decision.sites[0].use;
  WeightMatrix matrix = getMeasuredWeights(decision);
  if (!(matrix == use.matrix))
    for (Site &site : decision.sites)
      site.samples = nullptr;
  if (matrix.depth() == 0)
    return true;
  if (decision.isAdvice()) {
    WeightMatrix &nominal = nominalWeights[matrix.depth()];
    if (!nominal.storage)
      nominal = makeNominalWeights(use.weights().getContext(), matrix.depth());
    matrix = nominal;
  }
  WeightReader reader(matrix);
  if (!reader.isFinite())
    return false;
  int64_t count =
      std::min(matrix.channels(), std::max(kMinScreenedChannels,
                                           kScreenedWeights / matrix.depth()));
  Candidate::Basis basis = decision.isAdvice()         ? Candidate::Nominal
                           : count < matrix.channels() ? Candidate::Estimated
                                                       : Candidate::Measured;
  const WeightFormat *previous = nullptr;
  bool isUnsafe = false;
  for (Candidate &candidate : decision.candidates) {
    if (std::exchange(previous, candidate.format) != candidate.format) {
      measure(decision, reader, *candidate.format, count, basis);
      isUnsafe = use.product && reader.drownsSteadyInput(*candidate.format);
    }
    candidate.isUnsafe = isUnsafe;
  }
  return true;
}

static std::vector<size_t> getRanking(const Decision &decision,
                                      QualityPolicy policy) {
  std::vector<Tradeoff> tradeoffs;
  for (size_t i = 0; i < decision.candidates.size(); ++i)
    tradeoffs.push_back(decision.tradeoff(i));
  if (!decision.isPinned()) {
    std::vector<size_t> order =
        rank(decision.sites[0].bound, policy, tradeoffs);
    llvm::erase_if(order,
                   [&](size_t i) { return decision.candidates[i].isUnsafe; });
    return order;
  }

  // A pin is obeyed: the limit and the original give way to its worst format.
  for (const Tradeoff &tradeoff : ArrayRef(tradeoffs).drop_front()) {
    if (std::isfinite(tradeoff.error))
      policy.maxError = std::max(policy.maxError, tradeoff.error);
    tradeoffs[0].seconds = std::max(tradeoffs[0].seconds,
                                    std::nextafter(tradeoff.seconds, HUGE_VAL));
  }
  std::vector<size_t> order = rank(Bound::Memory, policy, tradeoffs);
  if (order.size() > 1)
    llvm::erase(order, 0);
  return order;
}

/// A budget would be spent to its end, even on gains that are far below the
/// model's accuracy. So each step up in error must save a share of the time.
static void dropSmallGains(std::vector<size_t> &order,
                           const Decision &decision) {
  constexpr double kLeastGain = 0.05;
  std::vector<size_t> byError = order;
  llvm::stable_sort(byError, [&](size_t x, size_t y) {
    return decision.tradeoff(x).error < decision.tradeoff(y).error;
  });
  double fastest = HUGE_VAL;
  for (size_t index : byError) {
    double seconds = decision.tradeoff(index).seconds;
    if (seconds < fastest * (1 - kLeastGain))
      fastest = seconds;
    else
      llvm::erase(order, index);
  }
}

static void choose(MutableArrayRef<Decision> decisions,
                   const QualityPolicy &policy) {
  double budget = policy.errorBudget, squaredBudget = budget * budget;
  std::vector<std::vector<size_t>> rankings;
  std::vector<std::vector<Tradeoff>> menus;
  for (Decision &decision : decisions) {
    std::vector<size_t> &order =
        rankings.emplace_back(getRanking(decision, policy));
    decision.choice = order[0];
    // Every op that reads the weights adds its error.
    auto cost = [&](size_t index) {
      Tradeoff tradeoff = decision.tradeoff(index);
      ArrayRef<double> errors = decision.candidates[index].errors;
      tradeoff.error = std::sqrt(std::inner_product(
          errors.begin(), errors.end(), errors.begin(), 0.0));
      return tradeoff;
    };
    std::vector<Tradeoff> &menu = menus.emplace_back(1, cost(0));
    if (decision.isAdvice())
      continue;
    if (decision.isPinned()) {
      squaredBudget -= std::pow(cost(order[0]).error, 2);
      continue;
    }
    if (budget)
      dropSmallGains(order, decision);
    for (size_t index : order)
      menu.push_back(cost(index));
  }
  std::vector<size_t> picks;
  if (budget)
    picks = spendBudget(menus, squaredBudget);
  for (auto [i, decision] : llvm::enumerate(decisions)) {
    if (budget && menus[i].size() > 1)
      decision.choice = picks[i] ? rankings[i][picks[i] - 1] : 0;
    llvm::erase(rankings[i], decision.choice);
    decision.runnerUp =
        rankings[i].empty() ? std::nullopt : std::optional(rankings[i][0]);
  }
}

/// Makes the weights that `decision` chose. Returns whether that was needed.
static bool materialize(Decision &decision) {
  const WeightFormat *format = decision.candidates[decision.choice].format;
  if (decision.isAdvice() ||
      (decision.weights && &decision.weights->format == format))
    return false;
  decision.weights = nullptr;
  WeightMatrix matrix = getMeasuredWeights(decision);
  if (!format || matrix.depth() == 0)
    return false;
  decision.weights = measure(decision, WeightReader(matrix), *format,
                             matrix.channels(), Candidate::Measured)
                         .weights;
  return true;
}

/// Decides for the ops of one function, which share its error budget.
static void decide(MutableArrayRef<Decision> decisions,
                   const PrecisionOptions &options) {
  for (bool changed = true; changed;) {
    choose(decisions, options.policy);
    changed = llvm::count_if(decisions, materialize);
  }
  for (Decision &decision : decisions) {
    size_t wanted = options.review ? options.review(decision) : decision.choice;
    if (wanted == decision.choice || wanted >= decision.candidates.size() ||
        !std::isfinite(decision.tradeoff(wanted).error))
      continue;
    decision.runnerUp = std::exchange(decision.choice, wanted);
    materialize(decision);
  }
}

FailureOr<PrecisionPlan>
quantization::planPrecision(ModuleOp module, const Target &target,
                            const PrecisionOptions &options) {
  tiling::PlanOptions kernels;
  kernels.threads = options.threads;
  kernels.getDynamicSize = makeSizeLookup(options.sizes);
  tiling::KernelPlanner planner(codegenTarget(module, target), kernels);
  return planPrecision(module, target, options, planner);
}

FailureOr<PrecisionPlan>
quantization::planPrecision(ModuleOp module, const Target &target,
                            const PrecisionOptions &options,
                            tiling::KernelPlanner &kernels) {
  PrecisionPlan plan;
  FailureOr<std::vector<Site>> sites =
      findSites(module, target, options, kernels, plan);
  if (failed(sites))
    return failure();
  CandidateTimes times(target, kernels);
  llvm::MapVector<Operation *, std::vector<Site>> byFunction;
  for (Site &site : *sites) {
    times.priceOriginal(site);
    byFunction[site.function].push_back(std::move(site));
  }
  NominalWeights nominalWeights;
  for (const auto &[function, here] : byFunction) {
    size_t first = plan.decisions.size();
    for (Decision &decision : group(here)) {
      addCandidates(decision, times, options);
      if (screen(decision, nominalWeights))
        plan.decisions.push_back(std::move(decision));
      else
        for (const Site &site : decision.sites)
          plan.declined.emplace_back(
              site.use.op, "its weights hold NaN or Inf, or do not fit in f32");
    }
    decide(MutableArrayRef(plan.decisions).drop_front(first), options);
  }
  return plan;
}
