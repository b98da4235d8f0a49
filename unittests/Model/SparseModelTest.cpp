// Tests estimates of sparsity, level features, the search and the fit.

#include "ridge/Model/Sparse/CostFit.h"
#include "ridge/Model/Sparse/FormatSearch.h"
#include "ridge/Model/Sparse/LoopOrder.h"

#include "llvm/ADT/STLExtras.h"
#include "gtest/gtest.h"

#include <cmath>

using namespace ridge;

static constexpr int64_t kSize = 1000;
static const Format kCsr = Format::fromRows({0}), kCsc = Format::fromRows({1});
static const Support kFirst = Support::ofOperand(0),
                     kSecond = Support::ofOperand(1);

static NestOperand operand(llvm::SmallVector<int, 4> loops, double density = 1,
                           const Format &format = {}) {
  llvm::SmallVector<int64_t, 4> shape(loops.size(), kSize);
  return {{uniformSparsity(shape, density), loops}, shape, 4, format};
}

static SparseNest matvec(double density, const Format &format) {
  return {{kSize, kSize},
          {operand({0, 1}, density, format), operand({1}), operand({0})},
          kFirst & kSecond};
}

static SparseNest sum(const Format &first, const Format &second,
                      const Format &result) {
  return {{kSize, kSize},
          {operand({0, 1}, 0.001, first), operand({0, 1}, 0.001, second),
           operand({0, 1}, 0.002, result)},
          kFirst | kSecond};
}

namespace {
class SparseModel : public testing::Test {
protected:
  NestCost scalarCost(const SparseNest &nest) {
    for (const NestCost &cost : priceKernels(nest, machine))
      if (cost.kernel.kind == KernelKind::Scalar)
        return cost;
    ADD_FAILURE() << "no scalar kernel";
    return {};
  }
  double count(const SparseNest &nest, unsigned operand, LevelKind kind,
               Feature feature) {
    double total = 0;
    for (const LevelTerm &term : scalarCost(nest).terms)
      if (term.operand == operand && term.kind == kind)
        total += term.features[feature];
    return std::round(total);
  }

  Target target = llvm::cantFail(loadTarget("avx2-server"));
  SparseMachine machine{target, 1};
};
} // namespace

TEST(SparsityEstimate, ProductsIntersectSumsUniteAndReductionsProject) {
  IndexedSparsity a = operand({0, 1}, 0.1), b = operand({0, 1}, 0.2);
  Grain loops{kSize, kSize};
  EXPECT_NEAR(
      estimateSparsity(loops, {a, b}, kFirst & kSecond, {0, 1})->density(),
      0.02, 1e-9);
  EXPECT_NEAR(
      estimateSparsity(loops, {a, b}, kFirst | kSecond, {0, 1})->density(),
      0.28, 1e-9);
  EXPECT_NEAR(estimateSparsity(loops, {a}, kFirst & kFirst, {1, 0})->density(),
              0.1, 1e-9);
  EXPECT_EQ(estimateSparsity(loops, {a}, kFirst, {0}), nullptr);
  SparsityRef product = estimateSparsity(
      {kSize, kSize, kSize}, {operand({0, 2}, 0.01), operand({2, 1}, 0.01)},
      kFirst & kSecond, {0, 1});
  EXPECT_NEAR(product->density(), 1 - std::pow(1 - 1e-4, kSize), 1e-9);
}

TEST(LevelModel, PassesPositionsDown) {
  Format format = kCsr;
  format.positionBits = 32;
  format.coordinateBits = 16;
  auto storage = describeStorage(format, *uniformSparsity({100, 50}, 0.1), 4);
  ASSERT_EQ(storage.size(), 3u);
  EXPECT_EQ(storage[0][Feature::Entries], 100);
  EXPECT_EQ(storage[1][Feature::Positions], 100);
  EXPECT_EQ(storage[1][Feature::PositionBytes], 404);
  EXPECT_NEAR(storage[1][Feature::CoordinateBytes], 1000, 1e-6);
  EXPECT_NEAR(storage[2][Feature::ValueBytes], 2000, 1e-6);
}

TEST(Candidates, CoverEveryLevelKindWithSafeWidths) {
  std::vector<Format> formats =
      listFormats({uniformSparsity({256, 257, 4}, 0.001)});
  for (LevelKind kind :
       {LevelKind::Dense, LevelKind::Batch, LevelKind::Compressed,
        LevelKind::LooseCompressed, LevelKind::Singleton})
    EXPECT_TRUE(
        llvm::any_of(formats, [&](auto &format) { return format.has(kind); }));
  for (const Format &format :
       listFormats({uniformSparsity({256, 257}, 0.001)})) {
    if (format.levels == kCsr.levels)
      EXPECT_EQ(format, (Format{kCsr.levels, 32, 16}));
    else if (format.levels == kCsc.levels)
      EXPECT_EQ(format, (Format{kCsc.levels, 32, 8}));
  }
}

TEST_F(SparseModel, CountsSequentialAndScatteredAccesses) {
  constexpr auto kDense = LevelKind::Operand;
  SparseNest rows = matvec(0.01, kCsr), columns = matvec(0.01, kCsc);
  EXPECT_EQ(count(rows, 0, LevelKind::Compressed, Feature::SequentialReads),
            10'000);
  EXPECT_EQ(count(rows, 1, kDense, Feature::ScatteredReads), 10'000);
  EXPECT_EQ(count(rows, 2, kDense, Feature::ScatteredWrites), 0);
  EXPECT_EQ(count(columns, 1, kDense, Feature::SequentialReads), kSize);
  EXPECT_EQ(count(columns, 2, kDense, Feature::ScatteredWrites), 10'000);
}

TEST_F(SparseModel, PricesAWorkspaceForScatteredWrites) {
  SparseNest product{{kSize, kSize, kSize},
                     {operand({0, 2}, 0.001, kCsr),
                      operand({2, 1}, 0.001, kCsr),
                      operand({0, 1}, 0.001, kCsr)},
                     kFirst & kSecond};
  EXPECT_EQ(orderSparseLoops(product)->loops,
            (llvm::SmallVector<int>{0, 2, 1}));
  EXPECT_GT(count(product, 2, LevelKind::Compressed, Feature::ScatteredWrites),
            0);
  SparseNest appended = sum(kCsr, kCsr, kCsr);
  EXPECT_EQ(count(appended, 2, LevelKind::Compressed, Feature::ScatteredWrites),
            0);
  EXPECT_EQ(
      count(appended, 2, LevelKind::Compressed, Feature::SequentialWrites),
      2000);
}

TEST_F(SparseModel, PricesAHiddenConversion) {
  NestCost alike = scalarCost(sum(kCsr, kCsr, kCsr));
  NestCost opposite = scalarCost(sum(kCsr, kCsc, kCsr));
  EXPECT_FALSE(alike.convertsOperand);
  EXPECT_TRUE(opposite.convertsOperand);
  EXPECT_GT(opposite.seconds, 1.5 * alike.seconds);
}

TEST_F(SparseModel, UsesThreadsOnlyForLargeOpsWithAParallelOuterLoop) {
  SparseMachine four(target, 4);
  auto threads = [&](const SparseNest &nest) {
    return priceKernels(nest, four).front().kernel.threads;
  };
  EXPECT_EQ(threads(matvec(0.1, kCsr)), 4u);
  EXPECT_EQ(threads(matvec(0.1, kCsc)), 1u);
  EXPECT_EQ(threads(matvec(0.00001, Format::fromRows({0, true}))), 1u);
}

TEST_F(SparseModel, FollowsAFixedOperandAndKnowsWhenToStayDense) {
  SparseNest nest = sum({}, {}, {});
  FormatProblem problem;
  problem.tensors = {{{nest.operands[0].sparsity}, kCsc},
                     {{nest.operands[1].sparsity}}};
  problem.ops = {{nest, {0, 1, -1}, 1}};
  Format chosen = searchFormats(problem, machine).formatOf(1);
  ASSERT_TRUE(chosen.isEncoded());
  EXPECT_EQ(chosen.levels[0].dim, 1u);

  problem.tensors[0].fixed.reset();
  problem.ops[0].denseSeconds = 1e-6;
  FormatSolution solution = searchFormats(problem, machine);
  EXPECT_FALSE(solution.formatOf(0).isEncoded() || solution.kernels[0]);
}

TEST_F(SparseModel, FitLearnsASlowerMachine) {
  LevelPredictors truth;
  truth.get(KernelKind::Scalar, LevelKind::Operand)[Feature::ScatteredWrites] *=
      6;
  std::vector<TimedKernel> samples;
  for (double density : {0.001, 0.01, 0.1}) {
    for (const Format &format : {kCsr, kCsc}) {
      NestCost cost = scalarCost(matvec(density, format));
      samples.push_back({cost, cost.predict(truth)});
    }
  }
  SparseNest unseen = matvec(0.04, kCsc);
  double measured = scalarCost(unseen).predict(truth);
  EXPECT_LT(scalarCost(unseen).seconds, 0.6 * measured);
  machine.predictors = LevelPredictors(fitPredictors(samples));
  EXPECT_NEAR(scalarCost(unseen).seconds / measured, 1, 0.1);
}
