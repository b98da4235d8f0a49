// Loop nests, schedules, their prices and their search.

#include "Check.h"

#include "ridge/Model/Tiling/Candidates.h"
#include "ridge/Model/Tiling/Lookahead.h"
#include "ridge/Model/Tiling/LoopNest.h"
#include "ridge/Model/Tiling/RegisterCost.h"
#include "ridge/Model/Tiling/Schedule.h"
#include "ridge/Model/Tiling/ScheduleCost.h"
#include "ridge/Model/Tiling/Search.h"
#include "ridge/Model/Tiling/TileSpace.h"
#include "ridge/Target/TargetFile.h"

namespace pin {
using Role = tiling::Access::Role;

static tiling::LoopNest matmulNest(int64_t size) {
  tiling::LoopNest nest;
  nest.loops = {{size}, {size}, {size, /*isReduction=*/true}};
  nest.accesses = {{Role::Stream, {size, 0, 1}},
                   {Role::Stream, {0, 1, size}},
                   {Role::Output, {size, 1, 0}}};
  for (tiling::Access &access : nest.accesses)
    access.isAligned = true;
  tiling::Work &fma = nest.work.emplace_back();
  fma.loops = 7;
  fma.isInReduction = true;
  nest.accumulators = 1;
  nest.canReorder = nest.canSplitReduction = true;
  return nest;
}

/// Four rows of two vectors.
static tiling::Schedule registerTile() {
  tiling::Schedule schedule = tiling::Schedule::getTrivial(3);
  schedule.registers = {4, 16, 1};
  schedule.vectorLoop = 1;
  return schedule;
}

TEST(LoopNests) {
  static_assert(tiling::kMaxLoops >= 16 &&
                tiling::bit(2) == tiling::LoopMask(4));
  CHECK(tiling::has(4, 2) && !tiling::has(4, 1) && !tiling::has(4, -1));
  tiling::LoopNest nest = matmulNest(64);
  const tiling::Loop &depth = nest.loops[2];
  CHECK(depth.extent == 64 && depth.isReduction && !depth.isDynamic &&
        !depth.isUnit());
  const tiling::Access &left = nest.accesses[0];
  CHECK(left.role == Role::Stream && left.strides[0] == 64 &&
        !left.dynamicStrides);
  CHECK(left.elementBytes == 4 && left.widenedBytes == 4 &&
        left.isVectorizable);
  CHECK(left.getLoops() == 5 && left.getSpanBytes(nest.loops) == 4 * 64 * 64);
  CHECK(left.hasUnitStride(2) && !left.hasUnitStride(0));
  CHECK(nest.work[0].slots == 1 && nest.work[0].widensAccess == -1);
  CHECK(nest.laneBits == 32 && !nest.isSerial && nest.getReductionLoops() == 4);
  CHECK(nest.getNextLoop(0) == 1 && nest.getNextLoop(1) == -1);
  CHECK(nest.getKey() == matmulNest(64).getKey() &&
        nest.getKey() != matmulNest(32).getKey());

  tiling::LoopNest copy;
  copy.loops = {{3}, {5}};
  copy.accesses = {{Role::Edge, {5, 1}}, {Role::Output, {5, 1}}};
  copy.collapsible = 1;
  copy = copy.collapse(1);
  CHECK(copy.loops[0].isUnit() && copy.loops[1].extent == 15);
}

TEST(Schedules) {
  static_assert(tiling::kMaxTileLevels >= 4 && tiling::kMaxThreads >= 4096);
  static_assert(tiling::kTrackedRuns > 0 && tiling::kMemoryStreams > 0);
  Target target = take(parseTargetFile(kMachine, ""));
  tiling::LoopNest nest = matmulNest(256);
  tiling::Schedule trivial = tiling::Schedule::getTrivial(3),
                   schedule = registerTile();
  CHECK(same(trivial.order, {0, 1, 2}) && trivial.vectorLoop == -1 &&
        trivial.tiles.empty());
  CHECK(!trivial.collapsed && trivial.layout.empty() &&
        trivial.getThreadCount() == 1);
  schedule.threads = {2, 1, 1};
  schedule.tiles = {{0, 64, 32}};
  schedule.packed = {1};
  CHECK(works(tiling::verify(schedule, nest, target)));
  CHECK(schedule.getThreadCount() == 2 && schedule.isPacked(1) &&
        !schedule.isPacked(0));
  CHECK(schedule.isTiled(nest, 1) && !schedule.isTiled(nest, 0) &&
        schedule.splitsReduction(nest));
  CHECK(schedule.getLanes(nest, target) == 8 &&
        holds(schedule.describe(), "4x16x1"));
  CHECK(tiling::keepsReductionOrder(schedule, nest));
  trivial.order = {0, 0, 2};
  CHECK(fails(tiling::verify(trivial, nest, target), "order"));

  tiling::Access &left = nest.accesses[0], &right = nest.accesses[1];
  using Vectors = tiling::VectorAccess;
  CHECK(tiling::getPanelLoop(right, nest, schedule) == 1);
  CHECK(tiling::classify(left, schedule).kind == Vectors::Scalar);
  CHECK(tiling::classify(right, schedule).kind == Vectors::Contiguous);
  CHECK(tiling::classify({Role::Edge, {512, 2, 0}}, schedule).kind ==
        Vectors::Strided);
  CHECK(tiling::classify({Role::Edge, {999, 256, 0}}, schedule).kind ==
        Vectors::Gathered);
  Vectors transposed = tiling::classify({Role::Edge, {1, 256, 0}}, schedule);
  CHECK(transposed.kind == Vectors::Transposed && transposed.rowLoop == 0);
  CHECK(tiling::hasAlignedVectors(right, schedule, 8));
  CHECK(!tiling::isPrefetched(left, nest, schedule, target));
  CHECK(!tiling::bypassesCaches(nest.accesses[2], nest, schedule, target));

  CHECK(!tiling::isColdConstant(right, target));
  CHECK(tiling::getPanelWidth(right, nest, schedule, target) == 16);
  right.isConstant = true;
  right.reuseDistanceBytes = 1e9;
  CHECK(tiling::isColdConstant(right, target));
  // With the columns outermost, all 64 tiles of rows reuse a panel of weights.
  schedule = registerTile();
  schedule.order = {1, 0, 2};
  std::optional<tiling::Lookahead> ahead =
      tiling::getLookahead(right, nest, schedule);
  REQUIRE(ahead && ahead->reuses.size() == 1);
  CHECK(ahead->passes == 64 && ahead->loop == 1 && ahead->distance == 16);
  const tiling::Lookahead::Reuse &reuse = ahead->reuses[0];
  CHECK(reuse.loop == 0 && reuse.step == 4 && reuse.trips == 64);

  CHECK(!tiling::findSlidingWindow(nest, schedule));
  left.strides = {1, 0, 1};
  schedule.registers[2] = 4;
  std::optional<tiling::SlidingWindow> window =
      tiling::findSlidingWindow(nest, schedule);
  CHECK(window && window->access == 0 && window->stepLoop == 2 &&
        window->rowLoop == 0 && window->stride == 1);
}

TEST(SchedulePrices) {
  Target target = take(parseTargetFile(kMachine, ""));
  tiling::LoopNest nest = matmulNest(256);
  tiling::Schedule schedule = registerTile();
  tiling::CoreRates rates(target);
  for (double seconds : {rates.slot, rates.vectorLoad, rates.scalarLoad,
                         rates.vectorStore, rates.scalarStore, rates.loopEntry})
    CHECK(isTime(seconds));
  tiling::RegisterCost core = tiling::getRegisterCost(nest, schedule, target);
  CHECK(isTime(core.reductionSeconds) && isTime(core.edgeSeconds) &&
        isTimeOrZero(core.resumeSeconds));
  CHECK(core.getLeastSeconds() > core.reductionSeconds);
  CHECK(tiling::countLiveRegisters(nest, schedule, target) >= 8);
  CHECK(isTime(tiling::getPackSecondsPerElement(nest.accesses[1], nest,
                                                schedule, target)));

  tiling::ScheduleCost cost = tiling::getCost(nest, schedule, target),
                       twice = cost;
  CHECK(isTime(cost.seconds) && isTime(cost.coreSeconds) &&
        !cost.describe().empty());
  CHECK(cost.packSeconds == 0 && cost.scratchBytes == 0 &&
        cost.levels.size() == 3);
  for (const tiling::ScheduleCost::Level &level : cost.levels)
    CHECK(level.bytes >= 0 && isTimeOrZero(level.seconds));
  CHECK(cost.seconds <
        tiling::getCost(nest, tiling::Schedule::getTrivial(3), target).seconds);
  twice.repeat(2);
  CHECK(near(twice.seconds, 2 * cost.seconds));

  tiling::TileCostModel model(nest, schedule, target);
  tiling::RealTiles tiles(1);
  tiles[0].fill(64);
  CHECK(model.getExtent(0) == 256 && isTime(model.getLeastSeconds()));
  CHECK(model.getCost(tiles).seconds >= model.getLeastSeconds());
  CHECK(isTime(model.getSmoothCost(tiles, tiling::TileCostModel::kRealSharpness)
                   .seconds));
}

TEST(TileSearch) {
  Target target = take(parseTargetFile(kMachine, ""));
  tiling::LoopNest nest = matmulNest(128);
  std::vector<tiling::Schedule> candidates =
      tiling::getCandidates(nest, target);
  CHECK(!candidates.empty() && llvm::all_of(candidates, [&](auto &each) {
    return works(tiling::verify(each, nest, target)) &&
           each.getThreadCount() == 1;
  }));
  auto splits = tiling::getThreadSplits(nest, 4);
  CHECK(!splits.empty() && llvm::all_of(splits, [](auto &each) {
    return each[0] * each[1] >= 2 && each[0] * each[1] <= 4 && each[2] == 1;
  }));

  tiling::TileSpace space(nest, registerTile(), target);
  tiling::TileSpace::Point start = space.getPoint(0.5, 0.5);
  tiling::TileSpace::Result rounded = space.round(start),
                            polished = space.polish(rounded);
  CHECK(polished.seconds <= rounded.seconds);
  for (const auto &result :
       {rounded, polished, space.descend(start), space.searchExhaustively()}) {
    const tiling::TileSpace::Sizes &sizes = result.sizes;
    CHECK(isTime(result.seconds) && result.seconds >= space.getLeastSeconds() &&
          result.steps >= 0);
    CHECK(works(tiling::verify(space.getSchedule(sizes), nest, target)));
  }

  double scalar =
      tiling::getCost(nest, tiling::Schedule::getTrivial(3), target).seconds;
  for (auto kind :
       {tiling::SearchKind::Gradient, tiling::SearchKind::Exhaustive}) {
    tiling::SearchResult found = tiling::findSchedule(nest, target, 2, kind);
    CHECK(works(tiling::verify(found.schedule, nest, target)) &&
          found.schedule.getThreadCount() <= 2);
    CHECK(isTime(found.cost.seconds) && found.cost.seconds < scalar &&
          found.steps >= 0);
    CHECK(found.runnerUp && isTime(found.runnerUpSeconds));
  }
}
} // namespace pin
