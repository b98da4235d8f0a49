// Prices and measures each candidate, and chooses among them.
//
// Every format is first tried on a few channels. Whichever wins is then
// measured on all, and the choice is made again until it stands. Say that
// int4-g32 wins with an error of 4.9% on 64 channels, but has 5.2% on all
// 4,096, which is over the limit. The next round then chooses int6-g32, and
// measures that.

#include "ridge/Planning/Precision/PrecisionPlan.h"

#include "CandidateTimes.h"
#include "Errors.h"
#include "Sharing.h"
#include "Sites.h"

#include "ridge/Analysis/Cost/SizeLookup.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Model/Sparse/FormatSearch.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// Of a product whose weights and activations both have 8 bits.
static constexpr double kUsualByteError = 0.01;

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
    total.seconds += site.influence * site.executions * time.seconds;
  return total;
}

/// Whether narrow arithmetic with whole sums is on offer. Where bytes are twice
/// as fast, words are only for the ops that cannot afford their error.
static bool offersWholeSums(const WeightLayout &layout,
                            const QualityPolicy &policy,
                            const Machine &machine) {
  return policy.narrowCompute &&
         (!layout.isWords() || machine.findDotUnit(8) == DotUnit::None ||
          policy.errorBudget || policy.maxModelError ||
          policy.maxError < kUsualByteError);
}

static void addCandidates(Decision &decision, CandidateTimes &times,
                          const PrecisionOptions &options) {
  const Site &first = decision.sites[0];
  int64_t depth = first.use.matrix.depth();
  auto add = [&](const WeightFormat *format, bool rounds, double bits,
                 bool isSparse = false) {
    // Each price is a search, and mere advice lists no candidates that lose.
    if (format && !options.readsWeights && !decision.isPinned() &&
        getBound(decision) == Bound::Compute &&
        !(rounds && options.policy.narrowCompute))
      return;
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

static std::vector<size_t> getRanking(const Decision &decision,
                                      QualityPolicy policy) {
  std::vector<Tradeoff> tradeoffs;
  for (size_t i = 0; i < decision.candidates.size(); ++i)
    tradeoffs.push_back(decision.tradeoff(i));
  if (!decision.isPinned()) {
    std::vector<size_t> order = rank(getBound(decision), policy, tradeoffs);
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

/// Every op of a function that reads the weights adds its error. A call runs
/// one of the functions that share them, so the worst of those counts.
static double sumErrors(const Candidate &candidate, const Decision &decision) {
  llvm::SmallDenseMap<Operation *, double> squares;
  for (auto [site, error] : llvm::zip(decision.sites, candidate.errors))
    squares[site.function] += error * error;
  return std::sqrt(*llvm::max_element(llvm::make_second_range(squares)));
}

static void choose(MutableArrayRef<Decision> decisions,
                   const QualityPolicy &policy) {
  bool hasBudget = policy.errorBudget || policy.maxModelError;
  double squaredBudget =
      std::pow(policy.maxModelError.value_or(policy.errorBudget), 2);
  std::vector<std::vector<size_t>> rankings;
  std::vector<std::vector<Tradeoff>> menus;
  for (Decision &decision : decisions) {
    std::vector<size_t> &order =
        rankings.emplace_back(getRanking(decision, policy));
    decision.choice = order[0];
    auto cost = [&](size_t index) {
      Tradeoff tradeoff = decision.tradeoff(index);
      const Candidate &candidate = decision.candidates[index];
      tradeoff.error = policy.maxModelError ? candidate.modelError
                                            : sumErrors(candidate, decision);
      return tradeoff;
    };
    std::vector<Tradeoff> &menu = menus.emplace_back(1, cost(0));
    if (decision.isAdvice())
      continue;
    if (decision.isPinned()) {
      squaredBudget -= std::pow(cost(order[0]).error, 2);
      continue;
    }
    if (hasBudget)
      dropSmallGains(order, decision);
    for (size_t index : order)
      menu.push_back(cost(index));
  }
  std::vector<size_t> picks;
  if (hasBudget)
    picks = spendBudget(menus, squaredBudget);
  for (auto [i, decision] : llvm::enumerate(decisions)) {
    if (hasBudget && menus[i].size() > 1)
      decision.choice = picks[i] ? rankings[i][picks[i] - 1] : 0;
    llvm::erase(rankings[i], decision.choice);
    decision.runnerUp =
        rankings[i].empty() ? std::nullopt : std::optional(rankings[i][0]);
  }
}

/// Decides for ops that share one error budget.
static void decide(MutableArrayRef<Decision> decisions, ErrorMeter &meter,
                   const PrecisionOptions &options) {
  for (bool changed = true; changed;) {
    choose(decisions, options.policy);
    changed = llvm::count_if(decisions, [&](Decision &decision) {
      return meter.materialize(decision);
    });
  }
  for (Decision &decision : decisions) {
    size_t wanted = options.review ? options.review(decision) : decision.choice;
    if (wanted == decision.choice || wanted >= decision.candidates.size() ||
        !std::isfinite(decision.tradeoff(wanted).error))
      continue;
    decision.runnerUp = std::exchange(decision.choice, wanted);
    meter.materialize(decision);
  }
}

/// Statistics that no decision could use were given by mistake.
static LogicalResult checkStatistics(ModuleOp module, const PrecisionPlan &plan,
                                     const PrecisionOptions &options) {
  bool hasWeights = false, isSeen = false, isMeasured = false;
  for (const Decision &decision : plan.decisions) {
    const std::optional<WeightStatistics> &known = decision.statistics;
    hasWeights |=
        !decision.isAdvice() &&
        decision.sites[0].use.op->getParentOp() == decision.sites[0].function;
    isSeen |= known.has_value();
    isMeasured |=
        known && (known->productSensitivity || known->lookupSensitivity);
  }
  if (!hasWeights || isMeasured || (isSeen && !options.policy.maxModelError))
    return success();
  return emitError(module.getLoc(), "bad statistics: '")
         << options.statisticsFile
         << (isSeen ? "' has no sensitivities, which max-model-error needs"
                    : "' has none of this module's weights; calibrate the same "
                      "module, and run ridge-clean-up before ridge-quantize");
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
  std::optional<Statistics> statistics;
  if (!options.statisticsFile.empty())
    if (llvm::Error error =
            Statistics::read(options.statisticsFile).moveInto(statistics))
      return emitError(module.getLoc(), "bad statistics: ")
             << toString(std::move(error));
  PrecisionPlan plan;
  FailureOr<std::vector<Site>> sites =
      findSites(module, target, options, kernels, plan);
  if (failed(sites))
    return failure();
  CandidateTimes times(target, kernels);
  for (Site &site : *sites)
    times.priceOriginal(site);
  ErrorMeter meter(statistics ? &*statistics : nullptr);
  for (std::vector<Decision> &sharing : groupSites(*sites, options)) {
    size_t first = plan.decisions.size();
    for (Decision &decision : sharing) {
      addCandidates(decision, times, options);
      if (meter.screen(decision))
        plan.decisions.push_back(std::move(decision));
      else
        for (const Site &site : decision.sites)
          plan.declined.emplace_back(
              site.use.op, "its weights hold NaN or Inf, or do not fit in f32");
    }
    decide(MutableArrayRef(plan.decisions).drop_front(first), meter, options);
  }
  if (statistics && failed(checkStatistics(module, plan, options)))
    return failure();
  return plan;
}
