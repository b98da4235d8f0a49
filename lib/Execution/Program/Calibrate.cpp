// Runs a function on sample inputs, and measures what choosing precision needs.
//
// Two probes of the function are compiled for this machine. The first returns
// the moments of each product's input, which are summed over all calls. The
// second adds noise to any weights that it is told to. Run once for each matrix
// of weights, it gives their sensitivities: if 4% of noise in one of them makes
// an error of 1% in the results, that is 0.25.

#include "Calibrate.h"

#include "Transforms/Quantization/Probes.h"

#include "ridge/Pipelines/Pipelines.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace ridge;
using namespace ridge::quantization;

// About the noise of 5-bit weights: small enough for the model to answer in
// proportion, and far above its rounding errors.
static constexpr float kProbeNoise = 0.04F;
// Each call that measures sensitivities is run once for each matrix. Large
// models get only one: as many as read this many weights in all.
static constexpr double kProbedWeights = 0x1p35;
static constexpr size_t kMostProbedCalls = 8;

namespace {
/// The results of one call, which it frees.
struct Results {
  Results() = default;
  Results(Results &&) = default;
  ~Results() {
    for (const ProgramTensor &tensor : tensors)
      MemoryPool::release(tensor.allocation);
  }

  std::vector<ProgramTensor> tensors;
};
} // namespace

static Expected<Results> run(const Program &program,
                             ArrayRef<ProgramTensor> arguments, size_t number) {
  const Manifest &types = program.image.manifest;
  std::vector<ProgramTensor> tensors(types.results.size());
  if (Error error = program.run(arguments.data(), tensors.data()))
    return createStringError("calibration input " + Twine(number) + ": " +
                             toString(std::move(error)));
  Results results;
  results.tensors = std::move(tensors);
  return results;
}

/// Compiles what `probe` makes of the function, for the shapes of the first
/// call.
static Expected<std::unique_ptr<Program>>
compileProbe(const ProgramRequest &request, const Calibration &calibration,
             function_ref<void(mlir::func::FuncOp)> probe) {
  OptimizeOptions asked;
  if (Error error = parseOptions(request.options, asked))
    return error;
  std::string options = formatv("target=host threads=0 versions=never "
                                "strict-fp={0}",
                                bool(asked.strictFp));
  ProgramRequest own{MemoryBuffer::getMemBuffer(*request.source),
                     request.weights,
                     request.function,
                     options,
                     [](StringRef) {},
                     [](StringRef) {}};
  own.rewrite = [&](mlir::func::FuncOp function,
                    std::vector<std::string> &sizes) -> Error {
    ArrayRef<ProgramTensor> first = calibration.calls.front();
    if (first.size() != function.getNumArguments())
      return createStringError("a calibration input has " +
                               Twine(first.size()) +
                               " arguments, and the function takes " +
                               Twine(function.getNumArguments()));
    if (any_of(function.getArgumentTypes(), IsaPred<mlir::BaseMemRefType>) ||
        !function.getBody().hasOneBlock())
      return createStringError("only a function on tensors, with one block, "
                               "can be calibrated");
    for (auto [position, type] : enumerate(function.getArgumentTypes()))
      if (auto tensor = dyn_cast<mlir::RankedTensorType>(type))
        for (auto [axis, size] : enumerate(tensor.getShape()))
          if (mlir::ShapedType::isDynamic(size) && axis < kMaxProgramRank)
            sizes.push_back(formatv("arg{0}.dim{1}={2}", position, axis,
                                    first[position].shape[axis]));
    probe(function);
    return Error::success();
  };
  Expected<ProgramImage> image = compileProgram(std::move(own));
  if (!image)
    return image.takeError();
  auto program = std::make_unique<Program>(std::move(*image));
  if (Error error = program->link())
    return error;
  return program;
}

/// Adds the three results of one input: its moments, its peak and its rows.
static void accumulate(InputMoments &sums, ArrayRef<ProgramTensor> results) {
  const auto *moments = static_cast<const float *>(results[0].data);
  int64_t depth = sums.depth(), width = sums.products.empty() ? 0 : depth;
  float *product = sums.products.data();
  for (int64_t i = 0; i < depth; ++i) {
    sums.squares[i] += moments[i * width + i];
    for (int64_t j = i + 1; j < width; ++j)
      *product++ += moments[i * width + j];
  }
  sums.peak += *static_cast<const float *>(results[1].data);
  sums.rows += *static_cast<const float *>(results[2].data);
}

static Expected<Statistics> collectMoments(const ProgramRequest &request,
                                           const Calibration &calibration) {
  Statistics statistics;
  auto program =
      compileProbe(request, calibration, [&](mlir::func::FuncOp function) {
        statistics = returnMoments(function);
      });
  if (!program)
    return program.takeError();
  for (auto [number, arguments] : enumerate(calibration.calls)) {
    Expected<Results> results = run(**program, arguments, number);
    if (!results)
      return results.takeError();
    for (auto [index, input] : enumerate(statistics.inputs)) {
      accumulate(input, ArrayRef(results->tensors).slice(3 * index, 3));
      if (!std::isfinite(sum_of(input.squares, input.peak)))
        return createStringError(
            "calibration input " + Twine(number) +
            " makes an op's input NaN, infinite, or too large to square");
    }
  }
  return statistics;
}

static Error measureSensitivities(Statistics &statistics,
                                  const ProgramRequest &request,
                                  const Calibration &calibration) {
  std::vector<NoiseSite> sites;
  auto program =
      compileProbe(request, calibration, [&](mlir::func::FuncOp function) {
        sites = addNoise(function, calibration.comparedResults);
      });
  if (!program)
    return program.takeError();
  double weights = 1;
  for (const auto &[name, data] : (*program)->image.sections)
    weights += double(data.size()) / sizeof(float);
  size_t count =
      std::clamp<double>(std::round(kProbedWeights / weights / sites.size()), 1,
                         std::min(kMostProbedCalls, calibration.calls.size()));

  std::vector<float> gains(sites.size());
  std::vector<double> squares(sites.size());
  for (size_t i = 0; i < count; ++i) {
    size_t number = (2 * i + 1) * calibration.calls.size() / (2 * count);
    std::vector<ProgramTensor> arguments = calibration.calls[number];
    arguments.push_back({gains.data(), nullptr, {int64_t(gains.size())}});
    Expected<Results> want = run(**program, arguments, number);
    if (!want)
      return want.takeError();
    for (auto [gain, sum] : zip_equal(gains, squares)) {
      gain = kProbeNoise;
      Expected<Results> got = run(**program, arguments, number);
      gain = 0;
      if (!got)
        return got.takeError();
      double error = calibration.measure((*program)->image.manifest.results,
                                         got->tensors, want->tensors);
      if (std::isnan(error))
        return createStringError("the error of the results is NaN on "
                                 "calibration input " +
                                 Twine(number));
      sum += error * error / count;
    }
  }
  // Weights that make the error infinite get no sensitivity, and so stay exact.
  for (auto [site, square] : zip_equal(sites, squares)) {
    WeightStatistics &own = statistics.weights[site.fingerprint];
    if (std::isfinite(square))
      (site.isLookup ? own.lookupSensitivity : own.productSensitivity) =
          std::sqrt(square) / kProbeNoise;
  }
  return Error::success();
}

Expected<Statistics> ridge::calibrate(const ProgramRequest &request,
                                      const Calibration &calibration) {
  if (calibration.calls.size() < kLeastCalibrationCalls)
    return createStringError(
        "calibration needs at least " + Twine(kLeastCalibrationCalls) +
        " inputs, and has " + Twine(calibration.calls.size()));
  request.onStep("Collecting statistics");
  Expected<Statistics> statistics = collectMoments(request, calibration);
  if (!statistics || !calibration.measure || statistics->weights.empty())
    return statistics;
  request.onStep("Measuring sensitivities");
  if (Error error = measureSensitivities(*statistics, request, calibration))
    return error;
  return statistics;
}
