#include "ridge/Target/TargetFile.h"

#include "gtest/gtest.h"

using namespace ridge;

/// A target with one cache, after it was written and read again.
static Target writeAndRead(const std::string &cacheMembers,
                           const std::string &members) {
  std::string text = R"({"peak_gflops": 8, "bandwidth_gbs": 2, "caches": [)"
                     R"({"size_bytes": 4096, "bandwidth_gbs": 9)" +
                     cacheMembers + "}]" + members + "}";
  std::string written;
  llvm::raw_string_ostream os(written);
  printTargetFile(cantFail(parseTargetFile(text, "my.json")), os);
  return cantFail(parseTargetFile(written, "written.json"));
}

TEST(OptionalFields, HaveTheDefaultsOfTheManual) {
  Target target = writeAndRead("", "");
  EXPECT_EQ(target.caches[0].writeCost, 1);
  EXPECT_EQ(target.additionLatency, 0.75);
}

TEST(OptionalFields, SurviveWriting) {
  Target target =
      writeAndRead(R"(, "write_cost": 2.5)",
                   R"(, "addition_latency": 0.5, "fresh_memory_gbs": 3)");
  EXPECT_EQ(target.caches[0].writeCost, 2.5);
  EXPECT_EQ(target.additionLatency, 0.5);
  EXPECT_EQ(target.freshMemory.oneCoreBytesPerSecond, 3e9);
}
