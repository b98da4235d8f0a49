// Reads a constant's weights, quantizes them and measures the error.
//
// Weights stay where the IR has them, in any order and any float type. Two
// tables of offsets, by channel and by step of the depth, locate each one: for
// the columns of a 2x3 matrix they are (0, 1, 2) and (0, 3). Chunks of channels
// are copied to rows of f32 and quantized in parallel. Their errors are added
// in order afterwards, so that the sum does not depend on the threads.

#include "ridge/Analysis/Quantization/WeightReader.h"
#include "Analysis/DataMovement.h"

#include "ridge/Data/Quantization/NarrowFloats.h"

#include "mlir/IR/Threading.h"

#include <cfloat>
#include <cstring>

using namespace mlir;
using namespace ridge;
using namespace ridge::quantization;

// Channels that are read together, so that transposed storage is read by whole
// cache lines.
static constexpr int64_t kChunkChannels = Compensation::kChannels;

WeightReader::WeightReader(const WeightMatrix &matrix)
    : elementType(matrix.storage.getElementType()) {
  bool isSplat = isa<SplatElementsAttr>(matrix.storage);
  bytes = isSplat ? cast<DenseElementsAttr>(matrix.storage).getRawData()
                  : getDenseBytes(matrix.storage, scratch);
  channelOffsets = listOffsets(matrix.channelAxes, matrix.offset);
  depthOffsets = listOffsets(matrix.depthAxes, 0);
  if (isSplat)
    llvm::fill(llvm::concat<int64_t>(channelOffsets, depthOffsets), 0);
}

template <typename Stored, typename Convert>
static void readAs(const char *bytes, ArrayRef<int64_t> starts,
                   ArrayRef<int64_t> steps, float *rows, int64_t stride,
                   Convert convert) {
  for (size_t begin = 0; begin < steps.size(); begin += kBlockDepth) {
    size_t end = std::min<size_t>(begin + kBlockDepth, steps.size());
    for (size_t row = 0; row < starts.size(); ++row) {
      const char *channel = bytes + starts[row] * sizeof(Stored);
      for (size_t step = begin; step < end; ++step) {
        Stored value;
        std::memcpy(&value, channel + steps[step] * sizeof(Stored),
                    sizeof(value));
        rows[row * stride + step] = convert(value);
      }
    }
  }
}

void WeightReader::read(ArrayRef<int64_t> channels, float *rows,
                        int64_t stride) const {
  auto starts = llvm::map_to_vector<kChunkChannels>(
      channels, [&](int64_t channel) { return channelOffsets[channel]; });
  auto as = [&](auto stored, auto convert) {
    readAs<decltype(stored)>(bytes.data(), starts, depthOffsets, rows, stride,
                             convert);
  };
  if (elementType.isF32())
    as(float(), [](float value) { return value; });
  else if (elementType.isF16())
    as(uint16_t(), [](uint16_t bits) { return fromHalf(bits); });
  else if (elementType.isBF16())
    as(uint16_t(), [](uint16_t bits) { return fromBFloat(bits); });
  else
    as(double(), [](double value) {
      double size = std::fabs(value);
      return size > FLT_MAX || (size && size < FLT_MIN) ? NAN : float(value);
    });
}

/// The `chunk`-th few of `count` evenly spaced channels.
static SmallVector<int64_t> getChunk(int64_t chunk, int64_t count,
                                     int64_t channels) {
  SmallVector<int64_t> members;
  for (int64_t i = chunk * kChunkChannels;
       i < std::min(count, (chunk + 1) * kChunkChannels); ++i)
    members.push_back(i * channels / count);
  return members;
}

bool WeightReader::isFinite() const {
  int64_t channels = channelOffsets.size(), depth = depthOffsets.size();
  auto check = [&](size_t chunk) {
    SmallVector<int64_t> members = getChunk(chunk, channels, channels);
    std::vector<float> rows(members.size() * depth);
    read(members, rows.data(), depth);
    return success(
        llvm::all_of(rows, [](float w) { return std::isfinite(w); }));
  };
  size_t chunks = llvm::divideCeil(channels, kChunkChannels);
  return succeeded(
      failableParallelForEachN(elementType.getContext(), 0, chunks, check));
}

Trial WeightReader::quantize(const WeightFormat &format, int64_t count,
                             ArrayRef<const Samples *> samples) const {
  int64_t depth = depthOffsets.size();
  int64_t padded = format.layout.paddedDepth(depth);
  auto weights = std::make_shared<QuantizedMatrix>(format, count, depth);
  Trial trial{weights, SmallVector<ErrorSums, 1>(samples.size())};
  std::vector<SmallVector<ErrorSums, 1>> sums(
      llvm::divideCeil(count, kChunkChannels), trial.errors);
  parallelFor(elementType.getContext(), 0, sums.size(), [&](size_t chunk) {
    SmallVector<int64_t> members =
        getChunk(chunk, count, channelOffsets.size());
    std::vector<float> rows(members.size() * padded), restored(padded);
    read(members, rows.data(), padded);
    for (size_t i = 0; i < members.size(); ++i) {
      ArrayRef<float> row(&rows[i * padded], padded);
      weights->setChannel(chunk * kChunkChannels + i, row, restored);
      for (auto [sum, set] : llvm::zip(sums[chunk], samples))
        sum.addChannel(row, restored, set);
    }
  });
  for (ArrayRef<ErrorSums> chunk : sums)
    for (auto [total, sum] : llvm::zip(trial.errors, chunk))
      total.add(sum);
  return trial;
}

Trial WeightReader::compensate(const WeightFormat &format, int64_t count,
                               const Compensation &compensation) const {
  int64_t depth = depthOffsets.size();
  int64_t padded = format.layout.paddedDepth(depth);
  auto weights = std::make_shared<QuantizedMatrix>(format, count, depth);
  std::vector<CalibratedSums> sums(llvm::divideCeil(count, kChunkChannels));
  parallelFor(elementType.getContext(), 0, sums.size(), [&](size_t chunk) {
    SmallVector<int64_t> members =
        getChunk(chunk, count, channelOffsets.size());
    std::vector<float> rows(members.size() * padded);
    read(members, rows.data(), padded);
    sums[chunk] = compensation.quantize(rows, *weights, chunk * kChunkChannels);
  });
  Trial trial{weights};
  for (const CalibratedSums &chunk : sums)
    trial.calibrated.add(chunk);
  return trial;
}

bool WeightReader::drownsSteadyInput(const WeightFormat &format) const {
  int64_t channels = channelOffsets.size(), depth = depthOffsets.size();
  int64_t count = std::min(channels, kChunkChannels);
  int64_t padded = format.layout.paddedDepth(depth);
  std::vector<float> rows(count * padded), restored(count * padded);
  read(getChunk(0, count, channels), rows.data(), padded);
  QuantizedMatrix matrix(format, count, depth);
  for (int64_t i = 0; i < count; ++i)
    matrix.setChannel(i, ArrayRef(rows).slice(i * padded, padded),
                      MutableArrayRef(restored).slice(i * padded, padded));
  return quantization::drownsSteadyInput(rows, restored, padded);
}
