#include "ridge/Support/Units.h"

#include "gtest/gtest.h"

using namespace ridge;

TEST(Units, KeepThreeSignificantDigits) {
  EXPECT_EQ(formatSeconds(2.097e-5), "21.0 us");
  EXPECT_EQ(formatSeconds(0.9996), "1.00 s");
  EXPECT_EQ(formatBytes(512), "512 B");
  EXPECT_EQ(formatBytes(4194304), "4.19 MB");
  EXPECT_EQ(formatCount(3628146688.0), "3.63 G");
  EXPECT_EQ(formatCount(0), "0");
}
