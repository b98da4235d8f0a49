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

namespace {
/// Keeps the grid with the least squared error of those it is shown.
class GridSearch {
public:
  GridSearch(ArrayRef<float> weights, const WeightLayout &layout)
      : weights(weights), layout(layout) {}

  void consider(float scale, int zero) {
    scale = storable(scale, layout);
    float inverse = 1 / scale, low = -zero,
          high = (1 << layout.bits) - 1 - zero;
    float squares[kParts] = {};
    for (const float *at = weights.begin(); at != weights.end(); at += kParts)
      for (size_t i = 0; i < kParts; ++i) {
        float steps = at[i] * inverse;
        float clipped = steps < low ? low : steps;
        float miss = steps - roundSmall(clipped > high ? high : clipped);
        squares[i] += miss * miss;
      }
    double error = double(sum_of(squares, 0.0F)) * scale * scale;
    if (error < leastError) {
      leastError = error;
      best = {scale, zero};
    }
  }

  Grid best;

private:
  ArrayRef<float> weights;
  const WeightLayout &layout;
  double leastError = HUGE_VAL;
};

/// Puts the largest magnitude on the largest code. Over a whole channel and
/// with 8 bits, a search would gain little.
struct AbsMaxFormat : WeightFormat {
  using WeightFormat::WeightFormat;

  Grid fit(ArrayRef<float> weights) const override {
    auto [low, high] = getRange(weights);
    int middle = layout.middleCode();
    if (low == high)
      return {0, middle};
    return {storable(std::max(-low, high) / float(middle - 1), layout), middle};
  }
};

/// Codes reach one step further below zero than above, so the scale's sign
/// turns the largest magnitude that way. The search is over where it lands.
struct SymmetricFormat : WeightFormat {
  using WeightFormat::WeightFormat;

  Grid fit(ArrayRef<float> weights) const override {
    auto [low, high] = getRange(weights);
    int middle = layout.middleCode();
    if (low == high)
      return {0, middle};
    float extreme = -low > high ? low : high;
    GridSearch search(weights, layout);
    // With 8 bits, scales differ only in how the weights happen to round.
    static constexpr float coarse[] = {0, 0.25, -0.25, 0.5, -0.5, 0.8, -1},
                           fine[] = {0, -1, -2};
    for (float beyond : layout.bits < 8 ? ArrayRef(coarse) : ArrayRef(fine))
      search.consider(-extreme / (float(middle) + beyond), middle);
    return search.best;
  }
};

/// Spreads the codes over the group's range. The search is over how many steps
/// that range takes.
struct ZeroPointFormat : WeightFormat {
  using WeightFormat::WeightFormat;

  Grid fit(ArrayRef<float> weights) const override {
    auto [low, high] = getRange(weights);
    if (low == high)
      return {};
    float last = (1 << layout.bits) - 1;
    GridSearch search(weights, layout);
    for (float beyond : {0.0F, 0.3F, -0.3F, 0.6F, -0.6F, 1.0F, 1.5F}) {
      float scale =
          storable(high / (last + beyond) - low / (last + beyond), layout);
      float zero = roundSmall(-low / scale - beyond / 2);
      search.consider(scale, int(std::clamp(zero, 0.0F, last)));
    }
    return search.best;
  }
};
} // namespace

ArrayRef<const WeightFormat *> ridge::quantization::allFormats() {
  constexpr auto integer = WeightLayout::Integer;
  static const WeightFormat f16("f16", "f16", {WeightLayout::Half, 16});
  static const WeightFormat bf16("bf16", "bf16", {WeightLayout::BFloat, 16});
  static const SymmetricFormat int8G32("int8-g32", "int8", {integer, 8, 32});
  static const AbsMaxFormat int8("int8-channel", "int8", {integer, 8});
  static const SymmetricFormat int6("int6-g32", "int6", {integer, 6, 32});
  static const ZeroPointFormat int4G32Zp("int4-g32-zp", "int4",
                                         {integer, 4, 32, true});
  static const SymmetricFormat int4G32("int4-g32", "int4", {integer, 4, 32});
  static const ZeroPointFormat int4G128Zp("int4-g128-zp", "int4",
                                          {integer, 4, 128, true});
  static const WeightFormat *const formats[] = {
      &f16, &bf16, &int8G32, &int8, &int6, &int4G32Zp, &int4G32, &int4G128Zp};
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
