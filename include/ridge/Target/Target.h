// The machine that Ridge predicts for and generates code for.

#ifndef RIDGE_TARGET_TARGET_H
#define RIDGE_TARGET_TARGET_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ridge {

/// The element types that can have a peak rate of their own.
enum class ElementKind { F64, F32, F16, BF16, I64, I32, I16, I8 };
constexpr unsigned kNumElementKinds = 8;

/// "f32", "i8": the spelling in target files and reports.
llvm::StringRef elementKindName(ElementKind kind);

/// The rate at which a level of the memory hierarchy delivers data.
struct Bandwidth {
  double oneCoreBytesPerSecond = 0;
  double allCoresBytesPerSecond = 0;

  /// The rate that `threads` cores reach together.
  double bytesPerSecond(unsigned threads) const;
};

/// The deepest hierarchy that a target may describe.
constexpr unsigned kMaxCaches = 4;

struct Cache {
  int64_t capacityBytes = 0;
  int64_t lineBytes = 64;
  int64_t ways = 8;
  /// How many cores share one instance of this cache.
  int64_t sharedByCores = 1;
  Bandwidth bandwidth;
  /// The working set at which half of the reuse is lost; 0 if it is not known.
  /// Others may use much of a cache, as on a virtual machine.
  int64_t usableBytes = 0;
  /// How many bytes could be read in the time that writing one takes.
  double writeCost = 1;
};

struct Target {
  std::string name;
  /// Where the figures come from.
  std::string source;
  std::string triple;
  std::string cpu;
  std::string features;
  unsigned cores = 1;

  /// Width and number of vector registers; 0 if no code can be generated.
  unsigned vectorBits = 0;
  unsigned vectorRegisters = 0;
  /// Independent FMAs needed to reach the peak: latency times issue rate.
  unsigned fmasInFlight = 8;

  /// Operations per second of one core, indexed by ElementKind. An FMA is two.
  std::array<double, kNumElementKinds> peakOpsPerSecond = {};
  /// How many operations at the peak rate take as long as one division, and as
  /// one transcendental function.
  double divisionCost = 1;
  double transcendentalCost = 1;

  /// Innermost first. Empty on a target that gives only rates.
  std::vector<Cache> caches;
  Bandwidth memory;
  /// Time to start and join the threads of one parallel loop.
  double forkJoinSeconds = 2e-6;
  /// True when the rates come from rules of thumb and not from measurement.
  bool ratesAreEstimates = false;
  /// Fitted cost coefficients of each kind of sparse level; may be empty.
  std::map<std::string, std::vector<double>> sparseCoefficients;
  /// The rate at which the system maps and clears the pages of a large new
  /// allocation; 0 if it is not known.
  Bandwidth freshMemory;
  /// The latency of a scalar addition of floats, over that of a vector FMA.
  double additionLatency = 0.75;

  double peak(ElementKind kind) const {
    return peakOpsPerSecond[static_cast<unsigned>(kind)];
  }
  bool hasOnlyRates() const { return caches.empty(); }
  /// Turns a `threads` option, where 0 means all cores, into a count.
  unsigned resolveThreads(unsigned threads) const {
    return threads ? threads : cores;
  }

  /// The L2 cache, or the only one. The target must have caches.
  const Cache &secondCache() const { return caches[caches.size() > 1]; }
  /// Levels number the caches from the innermost; the last level is memory.
  unsigned numLevels() const { return caches.size() + 1; }
  /// "L1", "L2", ..., "DRAM".
  llvm::StringRef levelName(unsigned level) const;
  const Bandwidth &levelBandwidth(unsigned level) const {
    return level < caches.size() ? caches[level].bandwidth : memory;
  }
};

/// Describes the machine that this process runs on.
Target detectHost();

/// The names that `loadTarget` knows, `host` first.
std::vector<std::string> builtinTargetNames();

/// Loads a built-in target by name, or a target file by path.
llvm::Expected<Target> loadTarget(llvm::StringRef nameOrPath);

} // namespace ridge

#endif // RIDGE_TARGET_TARGET_H
