// Measures what narrow weights and activations do to an op's result.
//
// The error is relative RMS: the norm of the change in the results over the
// norm of the results. With samples of the input, it is measured on them.
// Without, inputs are taken to be independent and standard normal, and then the
// error is that of the weights themselves: storing (3, 4) as (3, 4.05) gives
// 1%.

#include "ridge/Data/Quantization/Quality.h"

#include "Square.h"

#include "ridge/Data/Quantization/NarrowFloats.h"
#include "ridge/Model/Quantization/WeightLayout.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace ridge::quantization;

// Each row costs three products with the weights, and more change little.
static constexpr size_t kMaxSampleRows = 64;
// Rounding adds noise of a twelfth of a squared step, and the largest square of
// 32 standard normal values is 5.7 on average.
static constexpr double kRoundingVariance = 5.7 / (127 * 127) / 12;

// Weights whose mean is this many deviations are alike by design, not by
// chance, if there are enough channels to tell.
static constexpr double kSteadyDeviations = 10;
static constexpr size_t kMinSteadyChannels = 32;
// Their differences are drowned once the noise is this share of their
// deviation.
static constexpr double kDrowningNoise = 0.2;

Samples::Samples(ArrayRef<float> values, int64_t depth) {
  size_t rows = values.size() / depth, kept = std::min(rows, kMaxSampleRows);
  for (size_t i = 0; i < kept; ++i) {
    std::vector<float> row = values.slice(i * rows / kept * depth, depth);
    row.resize(alignTo(depth, kBlockDepth));
    exact.push_back(row);
    for (size_t at = 0; at < row.size(); at += kBlockDepth) {
      auto block = MutableArrayRef(row).slice(at, kBlockDepth);
      float step = 0;
      for (float value : block)
        step = std::max(step, std::fabs(value) / 127);
      for (float &value : block)
        value = step ? roundSmall(value / step) * step : 0;
    }
    rounded.push_back(std::move(row));
  }
}

/// The sum of `term(i)` below `count`, in independent parts that vectorize.
template <typename Term>
static double sumOver(size_t count, Term term) {
  assert(count % 4 == 0 && "rows are padded to whole blocks");
  double parts[4] = {};
  for (size_t i = 0; i < count; i += 4) {
    parts[0] += term(i);
    parts[1] += term(i + 1);
    parts[2] += term(i + 2);
    parts[3] += term(i + 3);
  }
  return sum_of(parts, 0.0);
}

static double dot(ArrayRef<float> a, ArrayRef<float> b) {
  return sumOver(a.size(), [&](size_t i) { return double(a[i]) * b[i]; });
}

void ErrorSums::addChannel(ArrayRef<float> weights, ArrayRef<float> restored,
                           const Samples *samples) {
  if (!samples) {
    double energy = dot(weights, weights);
    double lost = sumOver(weights.size(), [&](size_t i) {
      return square(weights[i] - restored[i]);
    });
    signal += energy;
    noise += lost;
    noiseIfRounded += lost + kRoundingVariance * energy;
    return;
  }
  for (auto [exact, rounded] : zip(samples->exact, samples->rounded)) {
    double reference = dot(exact, weights);
    signal += square(reference);
    noise += square(dot(exact, restored) - reference);
    noiseIfRounded += square(dot(rounded, restored) - reference);
  }
}

void ErrorSums::add(const ErrorSums &other) {
  signal += other.signal;
  noise += other.noise;
  noiseIfRounded += other.noiseIfRounded;
}

double ErrorSums::error(bool roundsActivations) const {
  double lost = roundsActivations ? noiseIfRounded : noise;
  if (std::isnan(lost))
    return HUGE_VAL;
  return lost ? std::sqrt(lost / signal) : 0;
}

bool ridge::quantization::drownsSteadyInput(ArrayRef<float> weights,
                                            ArrayRef<float> restored,
                                            size_t depth) {
  size_t channels = weights.size() / depth;
  if (channels < kMinSteadyChannels)
    return false;
  // Offsets from the first channel are exactly 0 where all channels agree.
  std::vector<double> offsets(depth), squares(depth), noise(depth);
  for (size_t first = 0; first < weights.size(); first += depth)
    for (size_t i = 0; i < depth; ++i) {
      double offset = double(weights[first + i]) - weights[i];
      offsets[i] += offset;
      squares[i] += square(offset);
      noise[i] += square(weights[first + i] - restored[first + i]);
    }
  return any_of(seq(depth), [&](size_t i) {
    double offset = offsets[i] / channels;
    double variance = squares[i] / channels - square(offset);
    return variance > 0 &&
           square(weights[i] + offset) > square(kSteadyDeviations) * variance &&
           noise[i] / channels > square(kDrowningNoise) * variance;
  });
}
