#include "ridge/Model/Cost/Roofline.h"

#include "gtest/gtest.h"

using namespace ridge;

TEST(Roofline, ASmallCacheMakesAContractionRereadItsInputs) {
  Target target;
  target.peakOpsPerSecond.fill(1e11);
  target.caches = {{1024, 64, 8, 1, {1e11, 1e11}}};
  target.memory = {1e9, 1e9};
  RooflineModel model(target, 1);
  ScalarMix mix;
  mix.add(ScalarClass::Plain, ElementKind::F32, 2000000000);
  RooflineTime time = model.predict(mix, {{{12e6, 12e6}}, 1e9, 4});
  EXPECT_DOUBLE_EQ(time.levelBytes[1], 2 * 1e9 * 4 / 16);
  EXPECT_EQ(time.bindingLevel(), 1u);
  Lever lever = model.lever(time, 12e6);
  EXPECT_EQ(lever.kind, Lever::BetterReuse);
  EXPECT_DOUBLE_EQ(lever.floorSeconds, 0.02);
}
