#include "../../lib/Target/Host.h"

#include "gtest/gtest.h"

#include <filesystem>
#include <fstream>
#include <unistd.h>

namespace fs = std::filesystem;

namespace {
struct Host : testing::Test {
  fs::path root = testing::TempDir() + "host" + std::to_string(getpid());
  ridge::HostFacts facts{"x86_64-unknown-linux-gnu",
                         "znver3",
                         {{"avx", true}, {"fma", true}},
                         16,
                         root};

  void TearDown() override { fs::remove_all(root); }

  void write(const std::string &path, const std::string &text) const {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }
  unsigned cores() const { return describeHost(facts).cores; }
  bool has(const std::string &feature) const {
    return describeHost(facts).features.find(feature) != std::string::npos;
  }
  double peak(const std::string &cpu) {
    facts.cpu = cpu;
    return describeHost(facts).peak(ridge::ElementKind::F32);
  }
};

TEST_F(Host, GracemontIsNoGrace) {
  // Two and four pipes of four lanes, at 2.8 GHz.
  EXPECT_DOUBLE_EQ(peak("gracemont"), 44.8e9);
  EXPECT_DOUBLE_EQ(peak("grace"), 89.6e9);
}

TEST_F(Host, TakesTheLeastQuotaOfNestedCgroups) {
  EXPECT_EQ(cores(), 16U);
  write("proc/self/cgroup", "0::/pod/job");
  write("sys/fs/cgroup/pod/job/cpu.max", "max 100000");
  EXPECT_EQ(cores(), 16U);
  write("sys/fs/cgroup/pod/job/cpu.max", "6400000 100000");
  EXPECT_EQ(cores(), 16U);
  write("sys/fs/cgroup/pod/cpu.max", "250000 100000");
  EXPECT_EQ(cores(), 3U);
  write("sys/fs/cgroup/cpu.max", "1000 100000");
  EXPECT_EQ(cores(), 1U);
}

TEST_F(Host, ReadsTheQuotaOfCgroupsVersion1) {
  // A container sees its own group at the root, under the host's path.
  write("proc/self/cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/docker/1\n0::/");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "50000");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(cores(), 16U);
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000");
  EXPECT_EQ(cores(), 4U);
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "0");
  EXPECT_EQ(cores(), 16U);
}

TEST_F(Host, FindsArmsDotProduct) {
  facts = {"aarch64-unknown-linux-gnu", "generic", {{"neon", true}}, 4, root};
  write("proc/cpuinfo", "processor\t: 0\nFeatures\t: fp asimd crc32");
  EXPECT_FALSE(has("+dotprod"));
  write("proc/cpuinfo", "processor\t: 0\nFeatures\t: fp asimd asimddp\n");
  EXPECT_TRUE(has("+dotprod"));
}

TEST_F(Host, KnowsThatMacsHaveTheDotProduct) {
  facts = {"arm64-apple-darwin24", "apple-m1", {}, 4, root};
  EXPECT_TRUE(has("+dotprod"));
}
} // namespace
