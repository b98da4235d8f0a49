// Measures the time of each op in code that runs in this process.

#ifndef RIDGE_EXECUTION_PROFILER_H
#define RIDGE_EXECUTION_PROFILER_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

#include "mlir/IR/BuiltinOps.h"

#include <chrono>
#include <map>

namespace ridge {

/// Must outlive the code that it instruments, which is not re-entrant.
class Profiler {
public:
  /// Puts a stopwatch around each op that stems from a row with an Outcome; see
  /// tagOps.
  void instrument(mlir::ModuleOp module);

  /// Repeats `call`, and writes the ops' times in its fastest run to their
  /// rows. Returns the time of that run.
  double measure(const std::function<void()> &call);

private:
  struct Stopwatch {
    std::chrono::steady_clock::time_point started;
    double seconds = 0;
    bool hasRun = false;
  };
  static void start(Stopwatch *watch);
  static void stop(Stopwatch *watch);

  std::map<OpDiagnosis *, Stopwatch> watches;
};

} // namespace ridge

#endif // RIDGE_EXECUTION_PROFILER_H
