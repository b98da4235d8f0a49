// Describes the machine that this process runs on.

#include "Host.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

#include <cmath>

using namespace llvm;
using namespace ridge;

namespace {
/// Rules of thumb for a family of cores. The clock is a typical sustained one:
/// the real one varies from moment to moment, and decisions must not.
struct CoreFamily {
  /// Prefixes of LLVM's CPU names, separated by spaces.
  StringLiteral cpus;
  double gigahertz;
  /// Number, greatest width and latency of the FMA pipes.
  unsigned pipes, pipeBits, latencyCycles;
  /// The rate of i32 multiply-adds as a share of f32's.
  double integerShare;
  /// What one core reads per cycle from L2 and from L3, and per second from
  /// DRAM.
  double l2BytesPerCycle, l3BytesPerCycle, memoryGbs;
};
} // namespace

// The first match wins, and the last row matches everything.
static constexpr CoreFamily kFamilies[] = {
    {"znver1", 3.0, 2, 128, 5, 0.5, 24, 16, 16},
    {"znver2", 3.2, 2, 256, 5, 0.25, 30, 20, 18},
    {"znver3", 3.2, 2, 256, 4, 1.0, 30, 22, 24},
    {"znver4", 3.5, 2, 256, 4, 1.0, 31, 24, 24},
    {"znver", 3.8, 2, 512, 4, 1.0, 48, 24, 38},
    {"haswell broadwell", 2.8, 2, 256, 5, 0.5, 22, 11, 12},
    {"skylake-avx512 cascadelake cooperlake icelake-server", 2.7, 2, 512, 4,
     0.33, 32, 8, 12},
    {"sapphirerapids emeraldrapids graniterapids diamondrapids", 2.8, 2, 512, 4,
     0.33, 36, 9, 12},
    {"icelake-client tigerlake rocketlake", 3.5, 2, 256, 4, 0.5, 32, 14, 18},
    {"skylake alderlake raptorlake meteorlake arrowlake lunarlake", 3.8, 2, 256,
     4, 0.5, 28, 15, 22},
    {"gracemont sierraforest grandridge clearwaterforest", 2.8, 2, 128, 6, 0.5,
     20, 10, 12},
    {"neoverse-n cortex-a7", 2.8, 2, 128, 4, 0.25, 20, 12, 16},
    {"neoverse-v cortex-x grace", 2.8, 4, 128, 4, 0.5, 28, 14, 26},
    {"apple", 3.2, 4, 128, 4, 1.0, 26, 18, 55},
    {"", 3.0, 2, 256, 4, 0.5, 24, 12, 15},
};

static const CoreFamily &familyOf(StringRef cpu) {
  return *find_if(kFamilies, [&](const CoreFamily &family) {
    SmallVector<StringRef> prefixes;
    family.cpus.split(prefixes, ' ');
    return any_of(prefixes, [&](StringRef p) { return cpu.starts_with(p); });
  });
}

/// The contents of one of Linux's files, or nothing.
static std::string readFile(const Twine &path) {
  auto file = MemoryBuffer::getFileAsStream(path);
  return file ? (*file)->getBuffer().trim().str() : "";
}

/// Parses "64", "32K" or "1M".
static int64_t parseQuantity(StringRef text, int64_t fallback) {
  int64_t number = 0;
  if (text.consumeInteger(10, number) || number <= 0)
    return fallback;
  return number << (text == "K" ? 10 : text == "M" ? 20 : 0);
}

/// Counts the CPUs in a list such as "0-3,8".
static int64_t countCpus(StringRef list) {
  int64_t count = 0;
  for (StringRef range : split(list, ',')) {
    auto [first, last] = range.split('-');
    count +=
        last.empty() ? 1 : parseQuantity(last, 0) - parseQuantity(first, 0) + 1;
  }
  return std::max<int64_t>(count, 1);
}

/// The data caches, without their bandwidths.
static std::vector<Cache> detectCaches(StringRef root, unsigned cores) {
  auto readCpuFile = [&](const Twine &name) {
    return readFile(root + "/sys/devices/system/cpu/cpu0/" + name);
  };
  int64_t threadsPerCore =
      countCpus(readCpuFile("topology/thread_siblings_list"));
  std::vector<Cache> caches;
  for (unsigned index = 0; caches.size() < kMaxCaches; ++index) {
    auto read = [&](StringRef name) {
      return readCpuFile("cache/index" + Twine(index) + "/" + name);
    };
    Cache cache;
    cache.capacityBytes = parseQuantity(read("size"), 0);
    if (!cache.capacityBytes)
      break;
    if (read("type") == "Instruction")
      continue;
    cache.lineBytes =
        parseQuantity(read("coherency_line_size"), cache.lineBytes);
    cache.ways = parseQuantity(read("ways_of_associativity"), cache.ways);
    cache.sharedByCores = std::clamp<int64_t>(
        countCpus(read("shared_cpu_list")) / threadsPerCore, 1, cores);
    caches.push_back(cache);
  }
  return caches;
}

/// The CPUs' worth of time that the cgroup in `folder` grants, rounded up; or 0
/// if it sets no limit.
static int64_t readCpuQuota(const Twine &folder) {
  // Version 2 has one file, such as "150000 100000" or "max 100000".
  std::string text = readFile(folder + "/cpu.max");
  if (text.empty())
    text = readFile(folder + "/cpu.cfs_quota_us") + " " +
           readFile(folder + "/cpu.cfs_period_us");
  auto [quota, period] = StringRef(text).split(' ');
  int64_t microseconds = parseQuantity(period, 0);
  return microseconds ? divideCeil(parseQuantity(quota, 0), microseconds) : 0;
}

/// Limits `cores` to the quota of the process's cgroup and of those around it.
/// More threads than that would only be throttled.
static unsigned applyCpuQuota(StringRef root, unsigned cores) {
  std::string groups = readFile(root + "/proc/self/cgroup");
  // Each line is "ID:CONTROLLERS:PATH". Version 2 names no controllers.
  for (StringRef line : split(groups, '\n')) {
    auto [controllers, path] = line.split(':').second.split(':');
    if (!controllers.empty() && !is_contained(split(controllers, ','), "cpu"))
      continue;
    for (; !path.empty(); path = sys::path::parent_path(path))
      for (StringRef mount : {controllers, StringRef("cpu")})
        if (int64_t quota =
                readCpuQuota(root + "/sys/fs/cgroup/" + mount + path))
          cores = std::min<int64_t>(cores, quota);
  }
  return cores;
}

/// LLVM reports only a few of an Arm CPU's features, and the dot product is not
/// among them.
static bool hasArmDotProduct(const HostFacts &facts) {
  if (Triple(facts.triple).isMacOSX())
    return true;
  std::string info = readFile(facts.root + "/proc/cpuinfo");
  for (StringRef line : split(info, '\n'))
    if (line.starts_with("Features"))
      return is_contained(split(line, ' '), "asimddp");
  return false;
}

static std::string joinFeatures(const StringMap<bool> &features) {
  std::vector<std::string> names;
  for (const auto &feature : features)
    names.push_back(((feature.second ? "+" : "-") + feature.first()).str());
  sort(names);
  return join(names, ",");
}

/// Whole MB/s or MFLOP/s, so that a target file holds the rate exactly.
static double rounded(double rate) { return std::round(rate / 1e6) * 1e6; }

static void estimateRates(Target &host, bool hasFma) {
  const CoreFamily &family = familyOf(host.cpu);
  double hertz = family.gigahertz * 1e9;
  double pipeBytes = std::min(family.pipeBits, host.vectorBits) / 8.0;
  double f32 = family.pipes * (pipeBytes / 4) * (hasFma ? 2 : 1) * hertz;
  double i32 = rounded(f32 * family.integerShare);
  // Narrow types are computed in 32-bit lanes. A 64-bit product has half the
  // lanes and takes several instructions.
  host.peakOpsPerSecond = {f32 / 2, f32, f32, f32, i32 / 4, i32, i32, i32};
  // AMD's dot product of bf16 issues as often as an FMA. Intel's gains nothing.
  if (llvm::StringRef(host.cpu).starts_with("znver") &&
      llvm::StringRef(host.features).contains("+avx512bf16"))
    host.peakOpsPerSecond[static_cast<unsigned>(ElementKind::BF16)] *= 2;
  // A vector that is wider than a pipe occupies it for several cycles.
  host.fmasInFlight =
      family.pipes * family.latencyCycles * pipeBytes * 8 / host.vectorBits;
  // A vector division issues about every fourth cycle, and a polynomial exp or
  // tanh is about twenty instructions, where each pipe could do an FMA.
  host.divisionCost = 4 * 2 * family.pipes;
  host.transcendentalCost = 20 * 2;

  // Two loads a cycle from L1.
  const double bytesPerCycle[kMaxCaches] = {
      2 * pipeBytes, family.l2BytesPerCycle, family.l3BytesPerCycle,
      family.l3BytesPerCycle};
  for (auto [cache, bytes] : zip(host.caches, bytesPerCycle)) {
    double rate = rounded(bytes * hertz);
    cache.bandwidth = {rate, rate * host.cores};
  }
  // Memory channels grow more slowly than cores do.
  double memory = family.memoryGbs * 1e9;
  host.memory = {memory, rounded(memory * std::sqrt(host.cores))};
}

Target ridge::describeHost(const HostFacts &facts) {
  Target host;
  host.name = "host";
  host.source = "Detected; rates estimated from the kind of CPU.";
  host.ratesAreEstimates = true;
  host.triple = facts.triple;
  host.cpu = facts.cpu;
  host.cores = applyCpuQuota(facts.root, facts.cores);

  StringMap<bool> features = facts.features;
  if (Triple(host.triple).isAArch64() && hasArmDotProduct(facts))
    features["dotprod"] = true;
  host.features = joinFeatures(features);
  bool isX86 = Triple(host.triple).isX86();
  bool avx512 = features.lookup("avx512f");
  host.vectorBits = avx512 ? 512 : features.lookup("avx") ? 256 : 128;
  host.vectorRegisters = isX86 && !avx512 ? 16 : 32;

  host.caches = detectCaches(facts.root, host.cores);
  if (host.caches.empty()) {
    // Sizes that nearly every 64-bit CPU meets or exceeds.
    host.caches = {{32 << 10}, {512 << 10}, {8 << 20}};
    host.caches.back().sharedByCores = host.cores;
    host.source += " The system lists no caches, so their sizes are assumed.";
  }
  estimateRates(host, !isX86 || features.lookup("fma"));
  return host;
}

Target ridge::detectHost() {
  return describeHost(
      {sys::getProcessTriple(), sys::getHostCPUName().str(),
       sys::getHostCPUFeatures(),
       heavyweight_hardware_concurrency().compute_thread_count(),
       /*root=*/""});
}
