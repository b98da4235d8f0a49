// Tests the formats, their rounding and the measure of their error.

#include "ridge/Data/Quantization/NarrowFloats.h"
#include "ridge/Data/Quantization/Quality.h"
#include "ridge/Data/Quantization/QuantizedMatrix.h"

#include "llvm/ADT/APFloat.h"
#include "gtest/gtest.h"

#include <random>

using namespace llvm;
using namespace ridge::quant;

namespace {
std::vector<float> normal(size_t count, unsigned seed, float deviation = 1) {
  std::mt19937 random(seed);
  std::normal_distribution<float> distribution(0, deviation);
  std::vector<float> values(count);
  for (float &value : values)
    value = distribution(random);
  return values;
}

std::vector<float> restore(const WeightFormat &format,
                           std::vector<float> weights) {
  QuantizedMatrix matrix(format, 1, weights.size());
  weights.resize(format.layout.paddedDepth(weights.size()));
  std::vector<float> restored(weights.size());
  matrix.setChannel(0, weights, restored);
  return restored;
}

double errorOf(const WeightFormat &format, const std::vector<float> &weights) {
  ErrorSums sums;
  sums.addChannel(weights, restore(format, weights), nullptr);
  return sums.error(false);
}

TEST(NarrowFloats, RoundAsLlvmDoes) {
  auto reference = [](float value, const fltSemantics &semantics) {
    APFloat number(value);
    bool inexact = false;
    number.convert(semantics, APFloat::rmNearestTiesToEven, &inexact);
    return number;
  };
  // Every tie of f16, and the numbers on both sides of it.
  for (uint32_t tie = 0x32000000; tie < 0x48000000; tie += 0x1000)
    for (uint32_t bits : {tie - 1, tie, tie + 1, tie | 0x80000000}) {
      auto value = bit_cast<float>(bits);
      APFloat half = reference(value, APFloat::IEEEhalf());
      ASSERT_EQ(toHalf(value), half.bitcastToAPInt().getZExtValue()) << value;
      ASSERT_EQ(fromHalf(toHalf(value)), half.convertToFloat()) << value;
      ASSERT_EQ(fromBFloat(toBFloat(value)),
                reference(value, APFloat::BFloat()).convertToFloat());
    }
}

TEST(Formats, HaveTheirUsualErrorAtAnyMagnitude) {
  const std::pair<const char *, double> usual[] = {
      {"bf16", 0.0017},       {"int8-g32", 0.0049}, {"int6-g32", 0.020},
      {"int4-g32-zp", 0.077}, {"int4-g32", 0.082},  {"int4-g128-zp", 0.095}};
  for (auto [name, error] : usual)
    for (float deviation : {1e-30F, 1e-6F, 1.0F, 54800.0F, 1e37F})
      EXPECT_NEAR(errorOf(*findFormat(name), normal(8192, 1, deviation)), error,
                  0.06 * error)
          << name << " at " << deviation;
}

TEST(Formats, KeepZerosExact) {
  for (const WeightFormat *format : allFormats()) {
    for (float value : restore(*format, {0, 0, 0}))
      EXPECT_EQ(value, 0);
    EXPECT_EQ(restore(*format, {1, 0, -0.3F})[1], 0);
    EXPECT_EQ(restore(*format, {5, 0, 4})[1], 0);
    EXPECT_TRUE(std::isfinite(restore(*format, {1e-44F})[0]));
  }
}

TEST(Formats, KeepALastPartialGroup) {
  for (const WeightFormat *format : allFormats())
    EXPECT_NEAR(sum_of(restore(*format, std::vector<float>(133, 1)), 0.0F), 133,
                0.6);
}

TEST(Formats, SearchBeatsTheLargestMagnitude) {
  std::vector<float> weights = normal(8192, 2), plain = normal(8192, 2);
  for (size_t at = 0; at < plain.size(); at += 32) {
    auto group = MutableArrayRef(plain).slice(at, 32);
    float scale = *max_element(group, [](float a, float b) {
      return std::fabs(a) < std::fabs(b);
    }) / -8;
    for (float &value : group)
      value = std::min(std::round(value / scale), 7.0F) * scale;
  }
  ErrorSums sums;
  sums.addChannel(weights, plain, nullptr);
  EXPECT_LT(errorOf(*findFormat("int4-g32"), weights),
            0.97 * sums.error(false));
}

TEST(Formats, ZeroPointsHelpLopsidedWeights) {
  std::vector<float> weights = normal(1024, 3);
  for (float &value : weights)
    value = std::fabs(value);
  EXPECT_LT(errorOf(*findFormat("int4-g32-zp"), weights),
            0.6 * errorOf(*findFormat("int4-g32"), weights));
}

TEST(Quality, ClosedFormMatchesNormalSamples) {
  Samples samples(normal(64 * 256, 4), 256);
  ErrorSums closed, sampled;
  for (unsigned channel = 0; channel < 64; ++channel) {
    std::vector<float> weights = normal(256, 10 + channel);
    std::vector<float> restored = restore(*findFormat("int8-g32"), weights);
    closed.addChannel(weights, restored, nullptr);
    sampled.addChannel(weights, restored, &samples);
  }
  for (bool rounds : {false, true})
    EXPECT_NEAR(sampled.error(rounds) / closed.error(rounds), 1, 0.05);
  EXPECT_GT(closed.error(true), 1.3 * closed.error(false));
}
} // namespace
