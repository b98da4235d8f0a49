// Elementwise ops and reductions beyond the caches, beside the bandwidth.

#include "Cases.h"
#include "Suites.h"

#include "llvm/Support/FormatVariadic.h"

#include <cblas.h>
#include <cstring>

using namespace ridge;
using namespace ridge::bench;

void bench::runStreaming(Setup &setup) {
  constexpr int kColumns = 4096;
  int rows =
      4 * setup.target.caches.back().capacityBytes / sizeof(float) / kColumns;
  int count = rows * kColumns;
  std::vector<float> from(count, 1), to(count, 1);
  // The yardsticks: the faster of two library loops that only read, and of two
  // that read one array and write another.
  std::vector<std::function<void()>> calls = {
      [&] { cblas_sdot(count, from.data(), 1, to.data(), 1); },
      [&] { cblas_sasum(count, from.data(), 1); },
      [&] { cblas_scopy(count, from.data(), 1, to.data(), 1); },
      [&] { std::memcpy(to.data(), from.data(), count * sizeof(float)); },
      nullptr};

  llvm::outs() << "op                   GB/s yardstick     share predicted\n";
  std::vector<double> shares;
  for (const Streaming &op : getStreamingOps(rows, kColumns)) {
    if (!setup.selects(op.name))
      continue;
    auto optimized = setup.optimize(op.source);
    // The unoptimized sum of millions of floats is itself off by this much.
    check(op.name, optimized.code()[0], compile(*optimized.module, "")()[0],
          1e-3);
    calls.back() = [&] { optimized.code(); };
    std::vector<double> seconds = timeInterleaved(calls, setup.timing);
    double bytes = count * sizeof(float);
    double yardstick = op.bytesWritten < bytes
                           ? bytes / std::min(seconds[0] / 2, seconds[1])
                           : 2 * bytes / std::min(seconds[2], seconds[3]);
    double rate = (op.bytesRead + op.bytesWritten) / seconds.back();
    shares.push_back(rate / yardstick);
    llvm::outs() << llvm::formatv("{0,-15} {1,9:f1} {2,9:f1} {3,9:p0}", op.name,
                                  rate / 1e9, yardstick / 1e9, shares.back());
    setup.finishRow(optimized, seconds.back());
  }
  summarize("share of the bandwidth", shares);
}
