// Runs a function on sample inputs, and measures what choosing precision needs.

#ifndef RIDGE_LIB_EXECUTION_PROGRAM_CALIBRATE_H
#define RIDGE_LIB_EXECUTION_PROGRAM_CALIBRATE_H

#include "Compile.h"
#include "Program.h"

#include "ridge/Data/Quantization/Statistics.h"

namespace ridge {

/// With fewer calls, the statistics say too little of the next one.
constexpr size_t kLeastCalibrationCalls = 4;

struct Calibration {
  /// The arguments of each call.
  std::vector<std::vector<ProgramTensor>> calls;
  /// The error of the results `got`, which have these `types`. It must grow in
  /// proportion to small changes of them. If it is null, no sensitivities are
  /// measured; if it gives NaN, calibration fails.
  std::function<double(llvm::ArrayRef<PortType> types,
                       llvm::ArrayRef<ProgramTensor> got,
                       llvm::ArrayRef<ProgramTensor> want)>
      measure;
  /// How many of the function's first results that is given.
  size_t comparedResults = SIZE_MAX;
};

/// The statistics hold for every target, but of the options in `request` they
/// depend on `strict-fp`, which decides whether scales are folded into weights.
llvm::Expected<quantization::Statistics>
calibrate(const ProgramRequest &request, const Calibration &calibration);

} // namespace ridge

#endif // RIDGE_LIB_EXECUTION_PROGRAM_CALIBRATE_H
