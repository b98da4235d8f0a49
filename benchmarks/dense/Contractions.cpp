// Matmuls and convolutions beside the libraries, and on two threads.

#include "OneDnn.h"
#include "Suites.h"

#include "ridge/Support/Units.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cblas.h>
#include <cmath>

using namespace mlir;
using namespace ridge;
using namespace ridge::bench;
using llvm::formatv;

static void multiply(const Matmul &shape, const float *a, const float *b,
                     float *c) {
  int m = shape.m, n = shape.n, k = shape.k;
  if (m > 1)
    cblas_sgemm(CblasRowMajor, CblasNoTrans,
                shape.isTransposed ? CblasTrans : CblasNoTrans, m, n, k, 1, a,
                k, b, shape.isTransposed ? k : n, 0, c, n);
  else if (shape.isTransposed)
    cblas_sgemv(CblasRowMajor, CblasNoTrans, n, k, 1, b, k, a, 1, 0, c, 1);
  else
    cblas_sgemv(CblasRowMajor, CblasTrans, k, n, 1, b, n, a, 1, 0, c, 1);
}

/// Checks that each peer leaves Ridge's result in `output`, and returns the
/// times: Ridge's, and then the peers'.
static std::vector<double> race(Setup &setup, StringRef name, const Case &code,
                                Calls peers, HostTensor &output) {
  HostTensor ours = std::move(code()[0]);
  for (auto &peer : peers) {
    llvm::fill(output.getBytes(), 0);
    peer();
    check(name, ours, output);
  }
  peers.insert(peers.begin(), code.function.bind(code.arguments));
  return timeInterleaved(peers, setup.timing);
}

static double getBest(ArrayRef<double> seconds) {
  return seconds.empty() ? NAN : *llvm::min_element(seconds);
}

void bench::runMatmuls(Setup &setup, bool hasConstantWeights) {
  llvm::outs() << "MxNxK                 GFLOP/s   of peak  OpenBLAS    oneDNN "
                  "predicted\n";
  std::vector<double> overOpenBlas, overBoth;
  for (const Matmul &shape : getMatmuls()) {
    if (!setup.selects(shape.getName()))
      continue;
    auto optimized = setup.optimize(shape.getSource(hasConstantWeights));
    Case &code = optimized.code;
    std::optional<HostTensor> constant;
    if (hasConstantWeights)
      constant = getConstant(*optimized.module);
    HostTensor result({shape.m, shape.n}, code.arguments[0].getElementType());
    auto *a = code.arguments[0].getData<float>(), *c = result.getData<float>();
    auto *b = (constant ? *constant : code.arguments[1]).getData<float>();
    Calls peers = getOneDnnCalls(shape, hasConstantWeights, a, b, c);
    peers.insert(peers.begin(), [&] { multiply(shape, a, b, c); });

    std::vector<double> seconds =
        race(setup, shape.getName(), code, peers, result);
    overOpenBlas.push_back(seconds[1] / seconds[0]);
    overBoth.push_back(getBest(ArrayRef(seconds).drop_front()) / seconds[0]);
    double rate = shape.getFlops() / seconds[0];
    llvm::outs() << formatv(
        "{0,-19} {1,9:f1} {2,9:p0} {3,8:f2}x {4,8:f2}x", shape.getName(),
        rate / 1e9, rate / setup.target.peak(ElementKind::F32),
        overOpenBlas.back(),
        getBest(ArrayRef(seconds).drop_front(2)) / seconds[0]);
    setup.finishRow(optimized, seconds[0]);
  }
  summarize("against OpenBLAS", overOpenBlas);
  summarize("against the better library", overBoth);
}

void bench::runConvs(Setup &setup, bool isChannelsLast) {
  llvm::outs() << "convolution                    time    oneDNN predicted\n";
  std::vector<double> ratios;
  for (const Conv &conv : getConvs()) {
    if (!setup.selects(conv.getName()))
      continue;
    auto optimized = setup.optimize(conv.getSource(isChannelsLast));
    Case &code = optimized.code;
    HostTensor weights = getConstant(*optimized.module),
               result = code()[0].clone();
    Calls peers =
        getOneDnnCalls(conv, isChannelsLast, code.arguments[0].getData<float>(),
                       weights.getData<float>(), result.getData<float>());
    if (peers.empty())
      return;
    std::vector<double> seconds =
        race(setup, conv.getName(), code, peers, result);
    ratios.push_back(getBest(ArrayRef(seconds).drop_front()) / seconds[0]);
    llvm::outs() << formatv("{0,-25} {1,9} {2,8:f2}x", conv.getName(),
                            formatSeconds(seconds[0]), ratios.back());
    setup.finishRow(optimized, seconds[0]);
  }
  summarize("against oneDNN", ratios);
}

void bench::runFeedForward(Setup &setup) {
  llvm::outs() << "batch       time  OpenBLAS predicted\n";
  for (int batch : {1, 128}) {
    auto file = llvm::MemoryBuffer::getFile(
        formatv("{0}/feed_forward_{1}.mlir", RIDGE_MODELS_DIR, batch));
    auto optimized = setup.optimize(
        llvm::ExitOnError("error: ")(errorOrToExpected(std::move(file)))
            ->getBuffer());
    Case &code = optimized.code;
    // The export lists its constants last used first.
    std::vector<HostTensor> constants;
    for (unsigned position : {3, 2, 1, 0})
      constants.push_back(getConstant(*optimized.module, position));
    auto layer = [&](const HostTensor &in, int first, HostTensor &out,
                     auto activate) {
      int width = out.getShape()[1];
      auto *y = out.getData<float>(),
           *bias = constants[first + 1].getData<float>();
      multiply({batch, width, int(in.getShape()[1]), true}, in.getData<float>(),
               constants[first].getData<float>(), y);
      for (int row = 0; row < batch; ++row, y += width)
        for (int i = 0; i < width; ++i)
          y[i] = activate(y[i] + bias[i]);
    };
    HostTensor result = code()[0].clone();
    HostTensor hidden({batch, constants[0].getShape()[0]},
                      result.getElementType());
    auto peer = [&] {
      layer(code.arguments[0], 0, hidden,
            [](float x) { return x * (1 + std::erf(x / std::sqrt(2.F))) / 2; });
      layer(hidden, 2, result, [](float x) { return x; });
    };
    std::vector<double> seconds =
        race(setup, "feed-forward", code, {peer}, result);
    llvm::outs() << formatv("{0,-6} {1,9} {2,8:f2}x", batch,
                            formatSeconds(seconds[0]), seconds[1] / seconds[0]);
    setup.finishRow(optimized, seconds[0]);
  }
}

void bench::runThreads(Setup &setup) {
  const std::pair<std::string, std::string> cases[] = {
      {"1000x1000x1000", Matmul{1000, 1000, 1000}.getSource(false)},
      {"2048x2048x2048", Matmul{2048, 2048, 2048}.getSource(false)},
      {"128x3072x768 weights", Matmul{128, 3072, 768, true}.getSource(true)},
      {"64>64 @56 3x3 nchw", Conv{64, 64, 56, 3, 1}.getSource(false)},
      {"256>256 @14 3x3 nhwc", Conv{256, 256, 14, 3, 1}.getSource(true)}};
  llvm::outs() << "case                      two threads predicted\n";
  std::vector<double> ratios;
  for (const auto &[name, source] : cases) {
    if (!setup.selects(name))
      continue;
    auto two = setup.optimize(source, 2), one = setup.optimize(source);
    check(name, two.code()[0], one.code()[0]);
    std::vector<double> seconds = timeInterleaved(
        {[&] { two.code(); }, [&] { one.code(); }}, setup.timing);
    ratios.push_back(seconds[1] / seconds[0]);
    llvm::outs() << formatv("{0,-25} {1,10:f2}x", name, ratios.back());
    setup.finishRow(two, seconds[0]);
  }
  summarize("against one thread", ratios);
}
