#include "ridge/Model/Tiling/Search.h"
#include "ridge/Model/Tiling/Candidates.h"
#include "ridge/Model/Tiling/TileSpace.h"

#include "gtest/gtest.h"

using namespace ridge;
using namespace ridge::tiling;

namespace {

Target server() { return llvm::cantFail(loadTarget("avx2-server")); }

/// C[m][n] = A[m][k] * B[k][n], with rows of A that are `rowOfA` apart.
LoopNest matmul(int64_t m, int64_t n, int64_t k, int64_t rowOfA = 0) {
  LoopNest nest;
  nest.loops = {{m}, {n}, {k, true}};
  nest.accesses = {{Access::Role::Stream, {rowOfA ? rowOfA : k, 0, 1}},
                   {Access::Role::Stream, {0, 1, n}},
                   {Access::Role::Output, {n, 1, 0}}};
  nest.work = {{0b111, 1, true}};
  nest.accumulators = 1;
  nest.canReorder = nest.canSplitReduction = true;
  return nest;
}

Schedule blocked(int64_t rows, int64_t columns) {
  Schedule schedule = Schedule::getTrivial(3);
  schedule.registers = {rows, columns, 1};
  schedule.vectorLoop = 1;
  return schedule;
}

double seconds(const LoopNest &nest, const Schedule &schedule) {
  return getCost(nest, schedule, server()).seconds;
}

TEST(TileCost, FewAccumulatorsWaitAndManySpill) {
  LoopNest nest = matmul(96, 96, 32);
  EXPECT_GT(seconds(nest, blocked(1, 8)), 4 * seconds(nest, blocked(6, 16)));
  EXPECT_GT(seconds(nest, blocked(12, 24)),
            1.3 * seconds(nest, blocked(6, 16)));
}

TEST(TileCost, ARemainderCostsAWholeVector) {
  EXPECT_GT(seconds(matmul(96, 17, 32), blocked(6, 16)),
            1.4 * seconds(matmul(96, 16, 32), blocked(6, 16)));
}

TEST(TileCost, RowsAPowerOfTwoApartConflict) {
  EXPECT_GT(seconds(matmul(96, 64, 256, 1024), blocked(12, 8)),
            1.5 * seconds(matmul(96, 64, 256, 1040), blocked(12, 8)));
}

TEST(TileCost, TilesCutTheTrafficFromMemory) {
  LoopNest nest = matmul(4000, 4000, 4000);
  Schedule whole = blocked(6, 16), tiled = whole;
  tiled.tiles = {{0, 256, 256}};
  tiled.packed = {1};
  ScheduleCost cost = getCost(nest, tiled, server());
  EXPECT_LT(10 * cost.levels.back().bytes,
            getCost(nest, whole, server()).levels.back().bytes);
  EXPECT_GE(cost.levels.back().bytes, 3 * 4000.0 * 4000 * 4);
  EXPECT_EQ(cost.scratchBytes, 256 * 256 * 4);
  EXPECT_GT(cost.packSeconds, 0);
}

TEST(TileCost, TheBusiestThreadSetsTheTime) {
  Schedule shared = blocked(6, 16);
  shared.threads = {2, 1, 1};
  // Three register tiles on two threads take as long as four.
  EXPECT_NEAR(seconds(matmul(18, 64, 2000), shared) /
                  seconds(matmul(24, 64, 2000), shared),
              1, 0.02);
}

TEST(TileSearch, GradientMatchesExhaustiveEvenFromBadStarts) {
  Target target = server();
  for (const LoopNest &nest :
       {matmul(1000, 1000, 1000), matmul(2048, 2048, 2048),
        matmul(12, 4096, 1024), matmul(509, 67, 3001)}) {
    SearchResult best = findSchedule(nest, target, 1, SearchKind::Exhaustive);
    SearchResult found = findSchedule(nest, target, 1);
    EXPECT_LE(found.cost.seconds, 1.02 * best.cost.seconds);
    EXPECT_FALSE(llvm::errorToBool(verify(found.schedule, nest, target)));

    TileSpace space(nest, best.schedule, target);
    for (double start : {0, 1})
      EXPECT_LE(space.descend(space.getPoint(start, start)).seconds,
                1.15 * best.cost.seconds);
  }
}

TEST(TileSearch, TheDescentMoves) {
  Target target = server();
  LoopNest nest = matmul(2048, 2048, 2048);
  TileSpace space(nest, findSchedule(nest, target, 1).schedule, target);
  for (double start : {0, 1}) {
    TileSpace::Result end = space.descend(space.getPoint(start, start));
    EXPECT_GT(end.steps, 0);
    EXPECT_LT(end.seconds,
              0.9 * space.round(space.getPoint(start, start)).seconds);
  }
}

TEST(TileSearch, ScratchDoesNotGrowWithTheProblem) {
  Target target = server();
  for (int64_t size : {4096, 65536})
    EXPECT_LE(
        findSchedule(matmul(size, size, size), target, 1).cost.scratchBytes,
        4 * target.caches[1].capacityBytes);
}

TEST(TileSearch, OnlyLargeOpsGetThreads) {
  EXPECT_EQ(
      findSchedule(matmul(8, 8, 8), server(), 8).schedule.getThreadCount(), 1);
  EXPECT_EQ(findSchedule(matmul(999, 999, 999), server(), 8)
                .schedule.getThreadCount(),
            8);
}

TEST(TileSearch, EveryCandidateKeepsAnOrderThatMatters) {
  LoopNest nest = matmul(40, 1, 300);
  nest.canReorder = false;
  for (const Schedule &candidate : getCandidates(nest, server()))
    EXPECT_TRUE(keepsReductionOrder(candidate, nest)) << candidate.describe();
}

} // namespace
