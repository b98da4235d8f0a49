// Runs the programs, and compares their results with plain C++ loops.

#ifndef RELEASED_API_RUNNING_H
#define RELEASED_API_RUNNING_H

#include "Programs.h"

#include "ridge/Execution/JitModule.h"

namespace pin {
/// `wave` for each argument.
inline std::vector<HostTensor> argumentsFor(mlir::FunctionType function) {
  std::vector<HostTensor> arguments;
  for (mlir::Type input : function.getInputs()) {
    auto type = cast<mlir::ShapedType>(input);
    arguments.emplace_back(type.getShape(), type.getElementType());
    llvm::copy(wave(type.getNumElements()), arguments.back().getData<float>());
  }
  return arguments;
}

inline std::vector<double> run(const JitModule &jit) {
  JitFunction function = take(jit.lookup("main"));
  return function(argumentsFor(function.getType()))[0].toDoubles();
}

inline std::vector<double> run(ModuleOp module) {
  return run(take(JitModule::compile(module, "")));
}

/// Whether the relative RMS error is within `tolerance`.
inline bool agree(ArrayRef<double> actual, ArrayRef<double> expected,
                  double tolerance = 1e-5) {
  double noise = 0, signal = 0;
  for (auto [a, e] : llvm::zip(actual, expected)) {
    noise += (a - e) * (a - e);
    signal += e * e;
  }
  return actual.size() == expected.size() && signal > 0 &&
         std::sqrt(noise / signal) <= tolerance;
}

/// `left`, which has `depth` columns, times `wave` with `columns` columns.
inline std::vector<double> timesWave(ArrayRef<float> left, size_t depth,
                                     size_t columns = 1) {
  std::vector<float> right = wave(depth * columns);
  std::vector<double> result(left.size() / depth * columns);
  for (size_t i = 0; i < result.size(); ++i)
    for (size_t k = 0; k < depth; ++k)
      result[i] += double(left[i / columns * depth + k]) *
                   right[k * columns + i % columns];
  return result;
}

inline std::vector<double> layerResult() {
  std::vector<double> result = timesWave(wave(16 * 32), 32, 24);
  for (double &value : result)
    value = std::max(value, 0.0);
  return result;
}

inline std::vector<double> sparseResult() {
  std::vector<float> x = wave(512);
  std::vector<double> result(512);
  result[0] = x[7];
  result[150] = 2 * x[2];
  result[511] = 3 * x[511];
  return result;
}

inline std::vector<double> weightedResult() {
  return timesWave(wave(24 * 64), 64);
}
} // namespace pin

#endif
