// Where the time of a module goes: the one structure behind every report.

#ifndef RIDGE_PLANNING_DIAGNOSIS_DIAGNOSIS_H
#define RIDGE_PLANNING_DIAGNOSIS_DIAGNOSIS_H

#include "ridge/Analysis/Cost/DynamicSizes.h"
#include "ridge/Model/Cost/Roofline.h"

#include "llvm/Support/JSON.h"

namespace mlir {
class ModuleOp;
class Operation;
} // namespace mlir

namespace ridge {

/// Further facts about an op, in order. Every report format shows them. A key
/// is a word in snake_case.
using Details = std::vector<std::pair<std::string, llvm::json::Value>>;

/// What optimizing does to a kernel or a function, over all of its executions.
struct Outcome {
  /// Predicted, for the unoptimized lowering and for the optimized code.
  double beforeSeconds = 0, afterSeconds = 0;
  std::optional<double> measuredSeconds;
};

/// The largest execution of an op, with the ops that are fused into it.
struct KernelTime {
  double seconds = 0, operations = 0;
  /// The time of its arithmetic alone, at the peak of a type such as "f32". An
  /// algorithm that saves arithmetic, such as "winograd", has a peak of its
  /// own.
  double peakSeconds = 0;
  llvm::StringRef peakName;
  /// Each element that it reads or writes once, as it is stored.
  double compulsoryBytes = 0;
  /// What each level streams of the data that it holds itself. The first one
  /// has all, since every load goes through it.
  PerLevel bytes = {};
  /// What each resource would take alone. They overlap, so `seconds` is less
  /// than their sum.
  std::vector<std::pair<std::string, double>> parts;
};

/// An op's times in an earlier report: of its largest execution, and of all.
struct BaselineTime {
  double seconds = 0, totalSeconds = 0;
};

/// One op as written. Counts and time are those of its largest execution.
struct OpDiagnosis {
  mlir::Operation *op = nullptr;
  llvm::StringRef name;
  /// What the body does, or the callee's name; may be empty.
  llvm::StringRef body;
  std::string location;
  /// The extents of the op's loops, such as "128x768x3072".
  std::string shape;

  Count executions;
  OpCounts counts;
  /// Set if the counts are numbers.
  std::optional<RooflineTime> time;
  /// The level that binds, if the op is memory-bound.
  std::optional<unsigned> bindingLevel;
  std::optional<Lever> lever;
  /// Over all executions. 0 for an op that the totals leave out.
  double totalSeconds = 0;
  /// Why the totals leave the op out; empty if they include it.
  std::string unknownReason;
  Details details;
  /// The row of the kernel that does the op's work, or of the band that runs
  /// it.
  std::optional<size_t> host;
  /// Whether the op is left with no loops of its own.
  bool isFused = false;
  /// In a before-and-after report, for the ops that have no host.
  std::optional<Outcome> outcome;
  /// The name in its location, such as "blocks.3.mix"; may be empty.
  std::string layer;
  /// Set for a known op that is not fused, and is no call.
  std::optional<KernelTime> kernel;
  std::optional<BaselineTime> baseline;

  bool isKnown() const { return unknownReason.empty(); }
  /// "compute", "memory" or "unknown".
  llvm::StringRef bound() const {
    return !isKnown() ? "unknown" : bindingLevel ? "memory" : "compute";
  }
};

/// The calls that run a version of a function.
struct VersionRange {
  /// The sizes that are each from `least` to `most`, such as "arg0.dim1".
  std::vector<std::string> sizes;
  int64_t least = 0;
  std::optional<int64_t> most;
  /// The size that its times are for.
  int64_t planned = 0;
  /// "arg0.dim1 from 2 to 16".
  std::string description;
};

/// An option that is predicted to make a whole function faster.
struct Advice {
  /// "threads=2", and what that does: "uses all cores".
  std::string option, effect;
  double gain = 1;
};

/// A function at one value of its dynamic sizes.
struct SweepPoint {
  int64_t size = 0;
  double seconds = 0, memoryBoundShare = 0;
  int64_t unknownOps = 0;
};

struct FunctionDiagnosis {
  mlir::Operation *op = nullptr;
  std::string name;
  /// In program order.
  std::vector<OpDiagnosis> ops;

  /// Sums over the known ops.
  OpCounts counts;
  RooflineTime time;
  /// How many ops the sums leave out, those of callees included.
  int64_t unknownOps = 0;
  /// Sums over all ops: formulas, if only dynamic sizes are missing.
  OpCounts fullCounts;

  /// The longest chain of dependent ops, and the indices of its rows.
  double criticalPathSeconds = 0;
  std::vector<size_t> criticalPath;
  /// The most bytes that are live at once, with and without the arguments.
  /// Constants are in neither.
  Count peakLiveBytes, peakTemporaryBytes;
  std::vector<NamedSize> sizes;
  /// Set in a before-and-after report.
  std::optional<Outcome> outcome;
  /// Its copies for other dynamic sizes, each of which has a `range`.
  std::vector<FunctionDiagnosis> versions;
  VersionRange range;
  /// Its time in the baseline, if it is there.
  std::optional<double> baselineSeconds;
  std::vector<SweepPoint> sweep;
  /// The best first. Unset if no options were tried.
  std::optional<std::vector<Advice>> advice;

  /// The share of the known ops' time that goes to memory-bound ones.
  double getMemoryBoundShare() const;
};

struct Diagnosis {
  Target target;
  unsigned threads = 1;
  /// Those with a body, in program order. Versions are not among them.
  std::vector<FunctionDiagnosis> functions;
  /// Set if there is a baseline: the name of its target.
  std::optional<std::string> baselineTarget;

  RooflineModel model() const { return {target, threads}; }
};

/// The code whose time is predicted.
enum class Code {
  /// What ridge-select-tiles and ridge-apply-tiles would make of the ops.
  Tiled,
  /// A scalar loop nest for each op, as from ridge-lower-to-llvm alone.
  Unoptimized
};

/// Counts and prices every function under `module`, which is not changed.
/// `threads` is 0 for all cores. Fails only if `sizes` does not fit the module,
/// or if a `ridge.schedule` is illegal.
llvm::Expected<Diagnosis> diagnose(mlir::ModuleOp module, const Target &target,
                                   unsigned threads = 1,
                                   const DynamicSizes &sizes = {},
                                   Code code = Code::Tiled);

} // namespace ridge

#endif // RIDGE_PLANNING_DIAGNOSIS_DIAGNOSIS_H
