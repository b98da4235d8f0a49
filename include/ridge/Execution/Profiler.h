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

  /// One execution of a kernel, from the start of its call.
  struct Span {
    const OpDiagnosis *row;
    double start, seconds;
  };
  /// A call with more keeps only its first ones.
  static constexpr size_t kMaxSpans = 1 << 16;
  /// Those of the run that `measure` last returned the time of.
  const std::vector<Span> &getSpans() const { return fastestSpans; }

private:
  struct Stopwatch {
    Profiler *profiler = nullptr;
    const OpDiagnosis *row = nullptr;
    std::chrono::steady_clock::time_point started;
    double seconds = 0;
    bool hasRun = false;
  };
  static void start(Stopwatch *watch);
  static void stop(Stopwatch *watch);

  std::map<OpDiagnosis *, Stopwatch> watches;
  std::chrono::steady_clock::time_point callStarted;
  std::vector<Span> spans, fastestSpans;
};

} // namespace ridge

#endif // RIDGE_EXECUTION_PROFILER_H
