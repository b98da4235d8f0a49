// Fuzzes the reader of calibration statistics, and the rounding that they
// steer.

#include "ridge/Data/Quantization/Compensation.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace ridge::quantization;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  // No mutation would find the checksum, so it takes the place of an `@`.
  llvm::StringRef bytes(data, size);
  auto [before, after] = bytes.split('@');
  std::string sum =
      llvm::utohexstr(llvm::xxh3_64bits(bytes.split('\n').second));
  auto statistics =
      llvm::expectedToOptional(Statistics::parse((before + sum + after).str()));
  if (!statistics)
    return 0;
  const WeightFormat &format = *findFormat("int5-g32");
  for (const InputMoments &input : statistics->inputs) {
    QuantizedMatrix matrix(format, 1, input.depth());
    std::vector<float> row(format.layout.paddedDepth(input.depth()));
    std::iota(row.begin(), row.begin() + input.depth(), -7.3F);
    Compensation(&input, input.depth()).quantize(row, matrix, 0);
  }
  return 0;
}
