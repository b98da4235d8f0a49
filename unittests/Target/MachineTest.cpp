#include "ridge/Target/Machine.h"
#include "ridge/Target/TargetFile.h"

#include "gtest/gtest.h"

using namespace ridge;

/// An AVX2 core with a peak of 100 for f32, and of `integerPeak` for i32.
static Machine makeCore(const std::string &integerPeak) {
  std::string text =
      R"({"vector": {"bits": 256, "registers": 16}, "bandwidth_gbs": 20,)"
      R"("caches": [{"size_bytes": 32768, "bandwidth_gbs": 200}],)"
      R"("peak_gflops": {"f32": 100, "i32": )" +
      integerPeak + "}}";
  return Machine(cantFail(parseTargetFile(text, "core.json")));
}

TEST(Machine, OneIntegerMultiplierGainsNothingFromPairs) {
  // A slot holds one FMA, so `steps` slots is the speed of f32.
  for (int64_t steps : {2, 4}) {
    EXPECT_EQ(makeCore("25").getDotSlots(DotUnit::MultiplyAddPairs, steps),
              steps);
    EXPECT_LT(makeCore("100").getDotSlots(DotUnit::MultiplyAddPairs, steps),
              0.7 * steps);
  }
}
