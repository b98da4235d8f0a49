// Describes the machine that this process runs on.

#include "ridge/Target/Target.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"

#include <unistd.h>

using namespace ridge;

// A typical server clock. The real one varies, and decisions must not.
static constexpr double kNominalHertz = 3.3e9;

Target ridge::detectHost() {
  Target host;
  host.name = "host";
  host.ratesAreEstimates = true;
  host.triple = llvm::sys::getProcessTriple();
  host.cpu = llvm::sys::getHostCPUName().str();
  host.cores = llvm::hardware_concurrency().compute_thread_count();
  llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  bool avx512 = features.lookup("avx512f");
  host.vectorBits = avx512 ? 512 : features.lookup("avx") ? 256 : 128;
  host.vectorRegisters = avx512 || features.lookup("neon") ? 32 : 16;

  // Two vector FMA pipes; Zen 4 runs 512-bit vectors on 256-bit pipes.
  double pipeBytes = host.cpu == "znver4" ? 32 : host.vectorBits / 8.0;
  double f32 = 2 * 2 * (pipeBytes / 4) * kNominalHertz;
  host.peakOpsPerSecond = {f32 / 2, f32, f32, f32, f32 / 4, f32 / 2, f32, f32};
  host.divisionCost = 16;
  host.transcendentalCost = 32;

  auto addCache = [&](int key, int64_t usualBytes, double bytesPerCycle) {
    Cache cache;
    long bytes = sysconf(key);
    cache.capacityBytes = bytes > 0 ? bytes : usualBytes;
    double rate = bytesPerCycle * kNominalHertz;
    cache.bandwidth = {rate, rate * host.cores};
    host.caches.push_back(cache);
  };
  addCache(_SC_LEVEL1_DCACHE_SIZE, 32 << 10, 2 * pipeBytes);
  addCache(_SC_LEVEL2_CACHE_SIZE, 512 << 10, 32);
  addCache(_SC_LEVEL3_CACHE_SIZE, 16 << 20, 20);
  host.caches.back().sharedByCores = host.cores;
  host.memory = {25e9, 50e9};
  return host;
}
