#include "ridge/Model/Tiling/ScheduleCost.h"

#include "gtest/gtest.h"

using namespace ridge;
using namespace ridge::tiling;

namespace {

Target server() { return llvm::cantFail(loadTarget("avx2-server")); }

TEST(Demand, LevelsBeyondTheSecondCacheTakeTurns) {
  Machine machine = server();
  auto getSeconds = [&](unsigned first, unsigned second) {
    Demand demand;
    for (unsigned level : {first, second})
      demand.bytes[level] = machine.levelBandwidth(level).bytesPerSecond(1);
    return predict(demand, machine).seconds;
  };
  EXPECT_NEAR(getSeconds(2, 3), 2, 1e-9);
  EXPECT_NEAR(getSeconds(1, 3), 1.26, 0.01);
}

TEST(Demand, MovesHideBehindProductsOnlyWithPipesOfTheirOwn) {
  Machine machine = server();
  machine.moveSlots = 1;
  EXPECT_EQ(machine.getExposedMoveSlots(2, 8), 2);
  machine.moveSlots = 0.5;
  EXPECT_EQ(machine.getExposedMoveSlots(2, 0), 2);
  EXPECT_LT(machine.getExposedMoveSlots(2, 8), 1);
}

/// Of out[i] = table[index[i]], for ten million i.
ScheduleCost priceLookups(double tableBytes, bool isRandom) {
  LoopNest nest;
  nest.loops = {{10000000}};
  nest.accesses = {{Access::Role::Edge, {1}}, {Access::Role::Output, {1}}};
  Storage &table = nest.accesses[0].storage;
  table.kind = Storage::Gathered;
  table.tableBytes = tableBytes;
  table.scatteredLoops = 1;
  table.isRandom = isRandom;
  return getCost(nest, Schedule::getTrivial(1), server());
}

TEST(Demand, RandomLookupsMissAgainInATableThatOutgrowsACache) {
  EXPECT_EQ(priceLookups(4e3, true).seconds, priceLookups(4e3, false).seconds);
  EXPECT_GT(priceLookups(4e7, true).seconds,
            3 * priceLookups(4e7, false).seconds);
}

/// The stall for memory in summing 64 long rows, so many at a time.
double getRowStallBytes(int64_t rows, double slots) {
  constexpr int64_t kLength = 1 << 20;
  LoopNest nest;
  nest.loops = {{64}, {kLength, true}};
  nest.accesses = {{Access::Role::Stream, {kLength, 1}},
                   {Access::Role::Output, {1, 0}}};
  nest.work = {{0b11, slots, true}};
  nest.accumulators = 1;
  nest.canReorder = true;
  Schedule schedule = Schedule::getTrivial(2);
  schedule.vectorLoop = 1;
  schedule.registers = {rows, 64 / rows};
  return getCost(nest, schedule, server()).loopDemand.stallBytes[3];
}

TEST(Demand, ABusyCoreWaitsForSeveralLongRows) {
  EXPECT_GT(getRowStallBytes(4, 6), 10 * getRowStallBytes(1, 6));
  EXPECT_GT(getRowStallBytes(4, 6), 10 * getRowStallBytes(4, 1));
}

} // namespace
