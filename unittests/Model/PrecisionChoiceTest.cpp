// Tests the quality policy, the choice under it, and the price of candidates.

#include "ridge/Model/Quantization/Choice.h"
#include "ridge/Model/Quantization/ProductCost.h"

#include "gtest/gtest.h"

#include <cmath>

using namespace ridge;
using namespace ridge::quant;

namespace {
enum { Original, F16, Int8, Int4 };

std::vector<Tradeoff> usual() {
  return {{0, 1}, {0.0002, 0.5}, {0.006, 0.35, true}, {0.10, 0.2}};
}

TEST(QualityPolicy, ScoresQualityAgainstSpeed) {
  QualityPolicy policy{0.15, 0.6};
  const double expected[] = {0.6, 0.80, 0.84, 0.52};
  for (int i : {Original, F16, Int8, Int4})
    EXPECT_NEAR(policy.score(usual()[i], usual()[0]), expected[i], 0.005);
}

TEST(QualityPolicy, RejectsValuesOutOfRange) {
  EXPECT_FALSE(llvm::errorToBool(QualityPolicy{0, 1}.verify()));
  for (QualityPolicy policy :
       {QualityPolicy{-1}, {NAN}, {0.1, 1.1}, {0.1, NAN}, {0.1, 0.5, -1}})
    EXPECT_TRUE(llvm::errorToBool(policy.verify()));
}

TEST(PrecisionChoice, MemoryBoundTakesTheBalanceOrTheFastest) {
  EXPECT_EQ(rank(Bound::Memory, {0.15, 0.6}, usual()),
            (std::vector<size_t>{Int8, F16, Original, Int4}));
  EXPECT_EQ(rank(Bound::Memory, {0.15, 0}, usual())[0], Int4);
  EXPECT_EQ(rank(Bound::Memory, {0.05, 0}, usual())[0], Int8);
  EXPECT_EQ(rank(Bound::Memory, {0.15, 1}, usual())[0], Original);
}

TEST(PrecisionChoice, OtherwiseKeepsTheOriginal) {
  const std::vector<size_t> kept = {Original};
  EXPECT_EQ(rank(Bound::Compute, {0.15, 0}, usual()), kept);
  EXPECT_EQ(rank(Bound::Unknown, {0.15, 0, 0, true}, usual()), kept);
  EXPECT_EQ(rank(Bound::Memory, {1e-5, 0}, usual()), kept);
  EXPECT_EQ(rank(Bound::Memory, {0.15, 0}, {{0, 1}, {0, 1}, {0, 2}}), kept);
  EXPECT_EQ(rank(Bound::Memory, {0.15, 0}, {{0, 1}, {NAN, 0.1}}), kept);
}

TEST(PrecisionChoice, ALimitOfZeroAdmitsExactFormats) {
  EXPECT_EQ(rank(Bound::Memory, {0, 0.6}, {{0, 1}, {0, 0.5}, {1e-9, 0.1}})[0],
            1U);
}

TEST(PrecisionChoice, NarrowComputeAdmitsOnlyNarrowArithmetic) {
  EXPECT_EQ(rank(Bound::Compute, {0.15, 0, 0, true}, usual()),
            (std::vector<size_t>{Int8, Original}));
}

TEST(ErrorBudget, BuysTheMostTime) {
  // The first has the best rate, but leaves no room for the two others.
  std::vector<std::vector<Tradeoff>> menus = {
      {{0, 10}, {3, 4}}, {{0, 10}, {2.7, 6}}, {{0, 10}, {2.7, 6}}};
  EXPECT_EQ(spendBudget(menus, 15), (std::vector<size_t>{0, 1, 1}));
  EXPECT_EQ(spendBudget(menus, 10), (std::vector<size_t>{1, 0, 0}));
  EXPECT_EQ(spendBudget(menus, 99), (std::vector<size_t>{1, 1, 1}));
  EXPECT_EQ(spendBudget(menus, -1), (std::vector<size_t>{0, 0, 0}));
}

TEST(ProductCost, UnpackingCanFlipTheBound) {
  Target target = llvm::cantFail(loadTarget("avx2-server"));
  ProductShape shape{1, 1, 4096, 4096};
  double bytes = 4.0 * 4096 * 4096;
  double seconds = bytes / target.memory.oneCoreBytesPerSecond;
  auto price = [&](WeightLayout layout, bool rounds) {
    return priceProduct(shape, layout,
                        scheduleProduct(shape, layout, rounds, target, 1),
                        {seconds, seconds, bytes, bytes}, target);
  };
  CandidateTime half = price({WeightLayout::Half, 16}, false);
  EXPECT_DOUBLE_EQ(half.memorySeconds, seconds / 2);
  EXPECT_LT(half.computeSeconds, half.memorySeconds);

  WeightLayout int4{WeightLayout::Integer, 4, 32};
  CandidateTime floats = price(int4, false), rounded = price(int4, true);
  EXPECT_DOUBLE_EQ(floats.memorySeconds, seconds * 4.5 / 32);
  EXPECT_GT(floats.computeSeconds, floats.memorySeconds);
  EXPECT_LT(rounded.seconds, floats.seconds);
}
} // namespace
