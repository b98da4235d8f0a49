// The formats that weights can be stored in, and how each fits its scales.
//
// An integer format stores a weight as a code on a *grid*, which a group of
// weights shares: weight = scale * (code - zero). With 4 bits, a zero of 8 and
// a scale of 0.1, the grid runs from -0.8 to 0.7. Clipping the largest weight a
// little often brings all others closer to the grid, so most formats try a few
// scales and keep the one with the least squared error.

#include "ridge/Data/Quantization/Formats.h"

#include "ridge/Data/Quantization/NarrowFloats.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

#include <cfloat>

using namespace llvm;
using namespace ridge::quantization;

// Sums are kept in this many independent parts, so that they vectorize.
static constexpr size_t kParts = 8;

/// The least and the greatest of `weights` and 0, which must stay exact.
static std::pair<float, float> getRange(ArrayRef<float> weights) {
  assert(weights.size() % kParts == 0 && "groups are padded to whole blocks");
  float low[kParts] = {}, high[kParts] = {};
  for (const float *at = weights.begin(); at != weights.end(); at += kParts)
    for (size_t i = 0; i < kParts; ++i) {
      low[i] = at[i] < low[i] ? at[i] : low[i];
      high[i] = at[i] > high[i] ? at[i] : high[i];
    }
  return {*min_element(low), *max_element(high)};
}

/// The nearest scale that `layout` stores and whose inverse is finite.
static float storable(float scale, const WeightLayout &layout) {
  scale = std::copysign(std::max(std::fabs(scale), FLT_MIN), scale);
  return layout.groupSize ? fromBFloat(toBFloat(scale)) : scale;
}

float Grid::round(float weight, int bits) const {
  float steps = scale ? weight / scale : 0;
  return scale *
         roundSmall(std::clamp<float>(steps, -zero, (1 << bits) - 1 - zero));
}

/// The sum of the squared errors of `weights` on `grid`, each times what
/// `getImportance` gives for its position.
template <typename Importance>
static double getError(ArrayRef<float> weights, Grid grid, int bits,
                       Importance getImportance) {
  float inverse = 1 / grid.scale, low = -grid.zero,
        high = (1 << bits) - 1 - grid.zero;
  float squares[kParts] = {};
  for (const float *at = weights.begin(); at != weights.end(); at += kParts)
    for (size_t i = 0; i < kParts; ++i) {
      float steps = at[i] * inverse;
      float clipped = steps < low ? low : steps;
      float miss = steps - roundSmall(clipped > high ? high : clipped);
      squares[i] += miss * miss * getImportance(at - weights.begin() + i);
    }
  return double(sum_of(squares, 0.0F)) * grid.scale * grid.scale;
}

/// A grid for weights from `low` to `high`, which puts the ends of that range
/// some steps `beyond` the last codes.
using GridRule = Grid(float low, float high, float beyond,
                      const WeightLayout &layout);

/// Puts the largest magnitude on the largest code.
static Grid absMax(float low, float high, float, const WeightLayout &layout) {
  int middle = layout.middleCode();
  return {storable(std::max(-low, high) / float(middle - 1), layout), middle};
}

/// Codes reach one step further below zero than above, so the scale's sign
/// turns the largest magnitude that way.
static Grid symmetric(float low, float high, float beyond,
                      const WeightLayout &layout) {
  int middle = layout.middleCode();
  float extreme = -low > high ? low : high;
  return {storable(-extreme / (float(middle) + beyond), layout), middle};
}

/// Spreads the codes over the range.
static Grid zeroPoint(float low, float high, float beyond,
                      const WeightLayout &layout) {
  float last = (1 << layout.bits) - 1;
  float scale =
      storable(high / (last + beyond) - low / (last + beyond), layout);
  float zero = roundSmall(-low / scale - beyond / 2);
  return {scale, int(std::clamp(zero, 0.0F, last))};
}

// The steps beyond the last codes that are tried. With 8 bits, scales differ
// only in how the weights happen to round, and over a whole channel a search
// would gain little.
static constexpr float kCoarse[] = {0, 0.25, -0.25, 0.5, -0.5, 0.8, -1},
                       kSpread[] = {0, 0.3, -0.3, 0.6, -0.6, 1, 1.5},
                       kFine[] = {0, -1, -2}, kExact[] = {0};

namespace {
/// Keeps the grid with the least squared error of those that a rule gives.
struct IntegerFormat : WeightFormat {
  IntegerFormat(StringRef name, int bits, int64_t groupSize, GridRule *rule,
                ArrayRef<float> trials, bool sumsWhole = false)
      : WeightFormat(name, name.split('-').first,
                     {WeightLayout::Integer, bits, groupSize, rule == zeroPoint,
                      sumsWhole}),
        rule(rule), trials(trials) {}

  Grid fit(ArrayRef<float> weights) const override {
    return search(weights, [](size_t) { return 1.0F; });
  }
  Grid fitWeighted(ArrayRef<float> weights,
                   ArrayRef<float> importance) const override {
    return search(weights, [&](size_t i) { return importance.data()[i]; });
  }

  template <typename Importance>
  Grid search(ArrayRef<float> weights, Importance getImportance) const {
    auto [low, high] = getRange(weights);
    if (low == high)
      return {0, layout.hasZeroPoints ? 0 : layout.middleCode()};
    Grid best;
    double leastError = HUGE_VAL;
    for (float beyond : trials) {
      Grid grid = rule(low, high, beyond, layout);
      double error = trials.size() > 1
                         ? getError(weights, grid, layout.bits, getImportance)
                         : 0;
      if (error < leastError)
        std::tie(leastError, best) = std::pair(error, grid);
    }
    return best;
  }

  GridRule *rule;
  ArrayRef<float> trials;
};

/// Has the finest grid on which no sum of products with rounded activations can
/// leave 32 bits. That leaves about 11 bits at a depth of 400, and 8 at 4,000.
struct WordFormat : WeightFormat {
  WordFormat()
      : WeightFormat("int16-channel", "int16",
                     {WeightLayout::Integer, 16, 0, false, true}) {}

  Grid fit(ArrayRef<float> weights) const override {
    auto [low, high] = getRange(weights);
    if (low == high)
      return {0, layout.middleCode()};
    double magnitudes = 0;
    for (float weight : weights)
      magnitudes += std::fabs(weight);
    // Rounding adds at most a half to each code, and at most doubles it.
    double most = double(INT32_MAX) / (kLargestWordActivation + 1);
    most -= std::min<double>(weights.size(), most) / 2;
    float scale = std::max<double>(std::max(-low, high) / float(INT16_MAX),
                                   magnitudes / most);
    return {storable(scale, layout), layout.middleCode()};
  }
};
} // namespace

ArrayRef<const WeightFormat *> ridge::quantization::allFormats() {
  static const WeightFormat floats[] = {
      {"f16", "f16", {WeightLayout::Half, 16}},
      {"bf16", "bf16", {WeightLayout::BFloat, 16}}};
  static const WordFormat words;
  static const IntegerFormat integers[] = {
      {"int8-g32", 8, 32, symmetric, kFine},
      {"int8-channel", 8, 0, absMax, kExact},
      {"byte-channel", 8, 0, absMax, kExact, /*sumsWhole=*/true},
      {"int6-g32", 6, 32, symmetric, kCoarse},
      {"int5-g32-zp", 5, 32, zeroPoint, kSpread},
      {"int5-g32", 5, 32, symmetric, kCoarse},
      {"int4-g32-zp", 4, 32, zeroPoint, kSpread},
      {"int4-g32", 4, 32, symmetric, kCoarse},
      {"int4-g128-zp", 4, 128, zeroPoint, kSpread}};
  static const auto formats = [] {
    SmallVector<const WeightFormat *> all(make_pointer_range(floats));
    all.push_back(&words);
    append_range(all, make_pointer_range(integers));
    return all;
  }();
  return formats;
}

const WeightFormat *ridge::quantization::findFormat(StringRef name) {
  for (const WeightFormat *format : allFormats())
    if (format->name == name)
      return format;
  return nullptr;
}

Expected<SmallVector<const WeightFormat *>>
ridge::quantization::selectFormats(ArrayRef<std::string> names) {
  SetVector<StringRef> known;
  for (const WeightFormat *format : allFormats()) {
    known.insert(format->family);
    known.insert(format->name);
  }
  for (const std::string &name : names)
    if (!known.contains(name) && name != "all")
      return createStringError("unknown format '" + name + "'; use " +
                               join(known, ", "));
  SmallVector<const WeightFormat *> selected;
  for (const WeightFormat *format : allFormats())
    if (names.empty() || is_contained(names, "all") ||
        is_contained(names, format->name) ||
        is_contained(names, format->family))
      selected.push_back(format);
  return selected;
}
