// Replaces the estimated rates of the host by measured ones.

#include "Calibration.h"

#include "Probes.h"

#include "ridge/Execution/JitModule.h"
#include "ridge/Execution/SparseCalibration.h"
#include "ridge/Execution/Timing.h"
#include "ridge/Model/Tiling/Lookahead.h"
#include "ridge/Support/Units.h"

#include "mlir/Dialect/Math/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <thread>

using namespace mlir;
using namespace ridge;
using namespace ridge::calibrate;

// Makes one call last a millisecond or more, so that its overhead vanishes.
static constexpr int64_t kChainRepeats = 1 << 18;

static constexpr int64_t kForkJoinRepeats = 256;

// Four peaks, FMAs in flight, three costs, fresh memory, fork and join, and the
// sparse fit.
static constexpr unsigned kOtherSteps = 11;
// The sparse fit times many kernels, and gets the time of this many rates.
static constexpr double kRatesForSparseFit = 20;

/// Three significant digits: a measurement has no more.
static double rounded(double value) {
  double unit = std::pow(10, std::floor(std::log10(value)) - 2);
  return unit < 1 ? std::round(value / unit) / std::round(1 / unit)
                  : std::round(value / unit) * unit;
}

namespace {
class Calibrator {
public:
  Calibrator(double secondsPerRate, raw_ostream &progress)
      : progress(progress) {
    timing.minSeconds = secondsPerRate;
    timing.minRounds = 3;
  }

  llvm::Expected<Target> run();

private:
  double timeProbe(const std::string &source, int64_t floats, int64_t repeats,
                   unsigned threads = 1);
  double stepsPerSecond(Step step, StringRef type, unsigned chains);
  double streamRate(const std::string &probe, unsigned level, unsigned threads,
                    int64_t bytes);
  double bestReadRate(unsigned level, unsigned threads);
  void measureCache(unsigned level);
  void measureFreshMemory();
  int64_t bytesHeldBy(unsigned level, unsigned threads) const;
  void measureArithmetic();
  void measureBandwidths();
  void show(const Twine &what, const Twine &value) {
    unsigned steps = host.numLevels() + host.caches.size() - 1 + kOtherSteps;
    progress << llvm::formatv("[{0,2}/{1}] {2,-24} {3}\n", ++step, steps,
                              what.str(), value.str());
  }

  std::unique_ptr<MLIRContext> context = createContext();
  Target host = detectHost();
  TimingOptions timing;
  raw_ostream &progress;
  unsigned step = 0;
  /// The first probe that failed to compile; later ones are then skipped.
  std::string failure;
};
} // namespace

static llvm::Expected<JitModule> compile(MLIRContext &context,
                                         StringRef source) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(source, &context);
  if (!module)
    return llvm::createStringError("a probe does not parse");
  // Generated code evaluates transcendentals as vector polynomials.
  context.loadDialect<vector::VectorDialect>();
  RewritePatternSet patterns(&context);
  populateMathPolynomialApproximationPatterns(patterns);
  (void)applyPatternsGreedily(*module, std::move(patterns));
  return JitModule::compile(*module, "");
}

/// The best time of `threads` calls at once, each on `floats` of its own.
double Calibrator::timeProbe(const std::string &source, int64_t floats,
                             int64_t repeats, unsigned threads) {
  if (!failure.empty())
    return 1;
  llvm::Expected<JitModule> module = compile(*context, source);
  if (!module) {
    failure = toString(module.takeError());
    return 1;
  }
  JitFunction probe = llvm::cantFail(module->lookup("probe"));
  std::vector<std::vector<HostTensor>> arguments(threads);
  auto onAllThreads = [&](function_ref<void(std::vector<HostTensor> &)> work) {
    std::vector<std::thread> others;
    for (std::vector<HostTensor> &own : llvm::drop_begin(arguments))
      others.emplace_back([&] { work(own); });
    work(arguments.front());
    for (std::thread &other : others)
      other.join();
  };
  Type f32 = Float32Type::get(context.get()),
       index = IndexType::get(context.get());
  // Each thread writes its own pages, which puts them in its memory node.
  onAllThreads([&](std::vector<HostTensor> &own) {
    own.emplace_back(ArrayRef(floats), f32);
    std::fill_n(own.back().getData<float>(), floats, 1.25f);
    own.emplace_back(ArrayRef<int64_t>(), index);
    *own.back().getData<int64_t>() = repeats;
  });
  std::function<void()> call = [&] {
    onAllThreads([&](std::vector<HostTensor> &own) { probe(own); });
  };
  return timeInterleaved(call, timing).front();
}

/// Steps of single elements.
double Calibrator::stepsPerSecond(Step kind, StringRef type, unsigned chains) {
  unsigned lanes = host.vectorBits / (type.ends_with("64") ? 64 : 32);
  return double(kChainRepeats) * chains * lanes /
         timeProbe(chainProbe(kind, type, lanes, chains), (chains + 2) * lanes,
                   kChainRepeats);
}

void Calibrator::measureArithmetic() {
  // As many chains as leave registers for the operands.
  unsigned chains = host.vectorRegisters * 3 / 4;
  auto measurePeak = [&](StringRef type) {
    double peak = rounded(2 * stepsPerSecond(Step::MultiplyAdd, type, chains));
    show(type + " peak", formatCount(peak) + "op/s");
    return peak;
  };
  double f64 = measurePeak("f64"), f32 = measurePeak("f32");
  double i64 = measurePeak("i64"), i32 = measurePeak("i32");
  // Generated code computes narrower types in 32-bit lanes.
  double bf16 = f32;
  if (Machine(host).getBFloatDotSlots())
    bf16 = std::max(
        f32, rounded(4 * stepsPerSecond(Step::MultiplyPairs, "f32", chains)));
  host.peakOpsPerSecond = {f64, f32, f32, bf16, i64, i32, i32, i32};

  double oneChain = 2 * stepsPerSecond(Step::MultiplyAdd, "f32", 1);
  host.fmasInFlight = std::clamp<long>(std::lround(f32 / oneChain), 1, chains);
  show("FMAs in flight", Twine(host.fmasInFlight));
  double fmaSeconds = 2 * (host.vectorBits / 32.0) / oneChain;
  host.additionLatency =
      rounded(timeProbe(chainProbe(Step::Add, "f32", /*lanes=*/1, /*chains=*/1),
                        /*floats=*/3, kChainRepeats) /
              kChainRepeats / fmaSeconds);
  show("addition",
       llvm::formatv("{0:F2} of an FMA's latency", host.additionLatency));
  host.divisionCost =
      rounded(f32 / stepsPerSecond(Step::Divide, "f32", chains));
  show("division", formatCount(host.divisionCost) + " operations");
  host.transcendentalCost =
      rounded(f32 / stepsPerSecond(Step::Transcendental, "f32", chains / 3));
  show("transcendental", formatCount(host.transcendentalCost) + " operations");
}

/// Bytes for each thread that overflow the inner levels and fit this one.
int64_t Calibrator::bytesHeldBy(unsigned level, unsigned threads) const {
  auto share = [&](const Cache &cache) {
    return cache.capacityBytes /
           std::min<int64_t>(threads, cache.sharedByCores);
  };
  // Caches keep part of a stream that is a few times their size.
  int64_t pastInner = level ? 8 * share(host.caches[level - 1]) : INT64_MAX;
  if (level == host.caches.size())
    return std::min(pastInner, (int64_t(4) << 30) / threads);
  return std::min(pastInner, share(host.caches[level]) / 2);
}

double Calibrator::streamRate(const std::string &probe, unsigned level,
                              unsigned threads, int64_t bytes) {
  unsigned lanes = host.vectorBits / 32;
  int64_t floats = llvm::alignTo(bytes / 4, lanes * kLoadsPerStep);
  // New threads take milliseconds to spread over the cores.
  double seconds = threads > 1 ? 0.06 : 0.004;
  double estimate =
      host.levelBandwidth(level).bytesPerSecond(threads) / threads;
  int64_t repeats = std::ceil(estimate * seconds / (4 * floats));
  return rounded(4.0 * floats * repeats * threads /
                 timeProbe(probe, floats, repeats, threads));
}

/// Kernels read one array or several, and a level is as fast as the better way.
double Calibrator::bestReadRate(unsigned level, unsigned threads) {
  double best = 0;
  for (int64_t streams : {int64_t(1), tiling::kMemoryStreams})
    best =
        std::max(best, streamRate(readProbe(host.vectorBits / 32, streams),
                                  level, threads, bytesHeldBy(level, threads)));
  return best;
}

void Calibrator::measureBandwidths() {
  for (unsigned level = 0; level < host.numLevels(); ++level) {
    double one = bestReadRate(level, 1), all = one;
    if (host.cores > 1)
      all = std::max(one, bestReadRate(level, host.cores));
    (level < host.caches.size() ? host.caches[level].bandwidth
                                : host.memory) = {one, all};
    show(host.levelName(level) + " bandwidth",
         formatBytes(one) + "/s, all cores " + formatBytes(all) + "/s");
  }
}

/// Measures what a write costs, and bisects for the working set that is read
/// half from this cache and half from the next level.
void Calibrator::measureCache(unsigned level) {
  constexpr unsigned kBisections = 5;
  Cache &cache = host.caches[level];
  double rate = cache.bandwidth.oneCoreBytesPerSecond;
  double fits = bytesHeldBy(level, 1), overflows = cache.capacityBytes;
  cache.writeCost =
      rounded(std::max(1.0, rate / streamRate(writeProbe(host.vectorBits / 32),
                                              level, 1, fits)));
  double halfway =
      2 / (1 / rate + 1 / host.levelBandwidth(level + 1).oneCoreBytesPerSecond);
  for (unsigned i = 0; i < kBisections; ++i) {
    double middle = std::sqrt(fits * overflows);
    (streamRate(readProbe(host.vectorBits / 32, /*streams=*/1), level, 1,
                middle) > halfway
         ? fits
         : overflows) = middle;
  }
  cache.usableBytes = rounded(std::sqrt(fits * overflows));
  show("usable " + host.levelName(level),
       formatBytes(cache.usableBytes) + ", where a write costs " +
           formatCount(cache.writeCost) + " reads");
}

void Calibrator::measureFreshMemory() {
  auto getRate = [&](unsigned threads) {
    return rounded(kFreshProbeBytes * threads /
                   timeProbe(freshMemoryProbe(), 1, 1, threads));
  };
  double one = getRate(1);
  host.freshMemory = {one, host.cores > 1 ? std::max(one, getRate(host.cores))
                                          : one};
  show("fresh memory",
       formatBytes(one) + "/s, all cores " +
           formatBytes(host.freshMemory.allCoresBytesPerSecond) + "/s");
}

llvm::Expected<Target> Calibrator::run() {
  host.name = host.cpu;
  host.source = "Measured by ridge-calibrate.";
  host.ratesAreEstimates = false;
  progress << "Measuring " << host.cpu << " with " << host.cores
           << " cores. Other work on the machine lowers the results.\n";
  measureArithmetic();
  measureBandwidths();
  for (unsigned level = 1; level < host.caches.size(); ++level)
    measureCache(level);
  measureFreshMemory();
  host.forkJoinSeconds =
      rounded(timeProbe(forkJoinProbe(host.cores),
                        host.cores * kFloatsPerThread, kForkJoinRepeats) /
              kForkJoinRepeats);
  show("fork and join", formatSeconds(host.forkJoinSeconds));
  if (!failure.empty())
    return llvm::createStringError(failure);
  show("sparse kernels", timing.minSeconds ? "fitting" : "skipped");
  if (timing.minSeconds == 0)
    return host;
  if (llvm::Error error = fitSparseCosts(
          host, [&](StringRef line) { progress.indent(8) << line << '\n'; },
          kRatesForSparseFit * timing.minSeconds))
    return error;
  return host;
}

llvm::Expected<Target> calibrate::measureHost(double secondsPerRate,
                                              raw_ostream &progress) {
  return Calibrator(secondsPerRate, progress).run();
}
