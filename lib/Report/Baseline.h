// An earlier JSON report, to compare a diagnosis with.

#ifndef RIDGE_LIB_REPORT_BASELINE_H
#define RIDGE_LIB_REPORT_BASELINE_H

#include "ridge/Planning/Diagnosis/Diagnosis.h"

namespace ridge::report {

struct Baseline {
  struct Op {
    std::string name, shape;
    std::optional<std::string> layer, body;
    /// Unset if the op was unknown.
    std::optional<double> seconds, totalSeconds;
  };
  struct Function {
    std::string name;
    double seconds = 0;
    std::vector<Op> ops;
  };

  /// The error names the file, and says why it is no report.
  static llvm::Expected<Baseline> read(llvm::StringRef path);
  static llvm::Expected<Baseline> parse(llvm::StringRef text);

  /// Gives the functions and ops of `diagnosis` the times of their matches.
  void addTo(Diagnosis &diagnosis) const;

  std::string target;
  std::vector<Function> functions;
};

} // namespace ridge::report

#endif // RIDGE_LIB_REPORT_BASELINE_H
