#include "ridge/Model/Cost/Count.h"

#include "gtest/gtest.h"

using namespace ridge;

TEST(Count, NeverWraps) {
  Count large = int64_t(1) << 62;
  EXPECT_TRUE((large + (large - 1)).is(INT64_MAX));
  EXPECT_EQ((large + large).reason(), "the count does not fit 63 bits");
  EXPECT_TRUE((large * 4 - large * 4).isUnknown());
  EXPECT_TRUE((Count::symbol("n") * large * 2).isUnknown());
  EXPECT_TRUE((large * 4 * 0).is(0));
}

TEST(Count, SimplifiesFormulas) {
  Count n = Count::symbol("n"), m = Count::symbol("m");
  EXPECT_EQ(((n + 2) * (m - 1)).str(), "m*n + 2*m - n - 2");
  EXPECT_TRUE((n * m - m * n + 3).is(3));
  EXPECT_EQ(Count::ceilDiv(n * 8 + 1, 4).str(), "2*n + 1");
  EXPECT_EQ(Count::floorDiv(n, 4).str(), "floordiv(n, 4)");
  EXPECT_EQ(Count::min(n + 1, n).str(), "n");
}
