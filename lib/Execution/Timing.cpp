// Times code on a machine that may be noisy.

#include "ridge/Execution/Timing.h"

#include "Clock.h"

#include <algorithm>
#include <cmath>

using namespace ridge;

// A thousand times the cost of reading the clock.
static constexpr double kBatchSeconds = 50e-6;

static double timeCalls(const std::function<void()> &call, unsigned count) {
  Clock::time_point start = Clock::now();
  for (unsigned i = 0; i < count; ++i)
    call();
  return secondsSince(start) / count;
}

std::vector<double>
ridge::timeInterleaved(llvm::ArrayRef<std::function<void()>> contenders,
                       const TimingOptions &options) {
  std::vector<double> best(contenders.size(), INFINITY);
  Clock::time_point start = Clock::now();
  for (unsigned round = 0;
       round < options.minRounds || secondsSince(start) < options.minSeconds;
       ++round) {
    for (size_t i = 0; i < contenders.size(); ++i) {
      unsigned batch = 1;
      if (options.beforeEachCall) {
        options.beforeEachCall();
      } else {
        // This call also brings back what the other contenders evicted.
        best[i] = std::min(best[i], timeCalls(contenders[i], 1));
        batch += static_cast<unsigned>(kBatchSeconds / std::max(best[i], 1e-8));
      }
      best[i] = std::min(best[i], timeCalls(contenders[i], batch));
    }
  }
  return best;
}
