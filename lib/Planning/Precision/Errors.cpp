// Measures the errors of a decision's candidates, and makes the chosen weights.
//
// An op's error is the relative RMS change of its result. It is measured on the
// best inputs that are known: the statistics of a calibration, samples, or else
// standard normal ones. With a sensitivity, it also predicts the error of the
// function's results: weights that a probe found to pass on a quarter of their
// noise, and that a format gives 2% of noise, add 0.5%.

#include "Errors.h"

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

// A `sparse<...>` constant with more elements than this is not made dense just
// to compare formats.
static constexpr int64_t kMaxExpandedWeights = 1 << 25;

bool quantization::isTooLargeToExpand(const WeightMatrix &matrix) {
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

void ErrorMeter::findStatistics(Decision &decision) const {
  const WeightMatrix &matrix = decision.sites[0].use.matrix;
  if (!statistics || decision.isAdvice() || isTooLargeToExpand(matrix))
    return;
  auto found = statistics->weights.find(matrix.getFingerprint());
  if (found != statistics->weights.end() &&
      llvm::all_of(found->second.inputs, [&](uint64_t input) {
        return statistics->inputs[input].depth() == matrix.depth();
      }))
    decision.statistics = found->second;
}

const Compensation &ErrorMeter::getCompensation(const Decision &decision) {
  const std::vector<uint64_t> &inputs = decision.statistics->inputs;
  auto moments = llvm::map_to_vector(
      inputs, [&](uint64_t input) { return &statistics->inputs[input]; });
  int64_t depth = decision.sites[0].use.matrix.depth();
  return compensations.try_emplace({inputs, depth}, moments, depth)
      .first->second;
}

static void setCalibratedErrors(Candidate &candidate, const Decision &decision,
                                const CalibratedSums &sums) {
  auto getRatio = [](double noise, double signal) {
    return std::isnan(noise) ? HUGE_VAL : noise ? std::sqrt(noise / signal) : 0;
  };
  // A sensitivity is for all products of the weights at once, or all lookups.
  double ofProducts = 0, ofLookups = 0;
  for (auto [error, site] : llvm::zip(candidate.errors, decision.sites)) {
    double noise =
        sums.noise + (candidate.roundsAt(site) ? sums.activationNoise : 0);
    error = site.use.product ? getRatio(noise, sums.signal)
                             : getRatio(sums.weightNoise, sums.weights);
    const WeightStatistics &known = *decision.statistics;
    std::optional<double> sensitivity =
        site.use.product ? known.productSensitivity : known.lookupSensitivity;
    double own =
        site.use.product ? getRatio(noise, sums.uncorrelatedSignal) : error;
    double &part = site.use.product ? ofProducts : ofLookups;
    part = std::max(part, sensitivity && std::isfinite(own) ? *sensitivity * own
                                                            : HUGE_VAL);
  }
  candidate.modelError = std::hypot(ofProducts, ofLookups);
}

/// Quantizes `count` channels, and gives the errors to the format's candidates.
Trial ErrorMeter::measure(Decision &decision, const WeightReader &reader,
                          const WeightFormat &format, int64_t count,
                          Candidate::Basis basis) {
  if (decision.statistics) {
    Trial trial = reader.compensate(format, count, getCompensation(decision));
    for (Candidate &candidate : decision.candidates)
      if (candidate.format == &format) {
        candidate.basis = basis;
        setCalibratedErrors(candidate, decision, trial.calibrated);
      }
    return trial;
  }
  Trial trial;
  if (basis == Candidate::Nominal) {
    auto [known, isNew] = nominalErrors.try_emplace(
        {decision.sites[0].use.matrix.depth(), &format});
    if (isNew)
      known->second = reader.quantize(format, count, {nullptr}).errors[0];
    trial.errors.assign(decision.sites.size(), known->second);
  } else {
    trial = reader.quantize(
        format, count,
        llvm::map_to_vector(decision.sites, [](const Site &site) {
          return site.samples.get();
        }));
  }
  // Weights are read as f32, which may already have rounded those of f64.
  double unseen = getElementTypeOrSelf(decision.sites[0].use.weights()).isF64()
                      ? 0x1p-24
                      : 0;
  for (Candidate &candidate : decision.candidates) {
    if (candidate.format != &format)
      continue;
    candidate.basis = basis;
    candidate.modelError = HUGE_VAL;
    for (auto [error, sums, site] :
         llvm::zip(candidate.errors, trial.errors, decision.sites)) {
      bool rounds = candidate.roundsAt(site);
      error = rounds && format.layout.sumsWhole
                  ? std::hypot(sums.error(false), format.layout.isWords()
                                                      ? kWordRoundingError
                                                      : kByteRoundingError)
                  : std::hypot(sums.error(rounds), unseen);
    }
  }
  return trial;
}

bool ErrorMeter::screen(Decision &decision) {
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
  if (!decision.isAdvice() && !reader.isFinite())
    return false;
  findStatistics(decision);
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
      isUnsafe = use.product && !decision.statistics && !decision.isAdvice() &&
                 reader.drownsSteadyInput(*candidate.format);
    }
    candidate.isUnsafe = isUnsafe;
  }
  return true;
}

bool ErrorMeter::materialize(Decision &decision) {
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
