// Decides the precision of a module's weights, without changing it.

#ifndef RIDGE_PLANNING_PRECISION_PRECISIONPLAN_H
#define RIDGE_PLANNING_PRECISION_PRECISIONPLAN_H

#include "ridge/Analysis/Cost/DynamicSizes.h"
#include "ridge/Analysis/Quantization/WeightReader.h"
#include "ridge/Model/Quantization/Choice.h"
#include "ridge/Planning/Kernels/KernelPlan.h"

#include "mlir/IR/BuiltinOps.h"

namespace ridge::quantization {

/// On an op: "keep", or the format or family that it must take.
constexpr llvm::StringLiteral kPinAttrName = "ridge.precision";
/// On an op: the path of a .npy file with samples of its activations.
constexpr llvm::StringLiteral kSamplesAttrName = "ridge.samples";

/// Whether products round their activations to int8.
enum class Activations { Auto, Keep, Int8 };

struct Decision;
/// Returns the index of the candidate to apply: `choice` agrees, and 0 vetoes.
using PrecisionReview = std::function<size_t(const Decision &)>;

struct PrecisionOptions {
  QualityPolicy policy;
  llvm::SmallVector<const WeightFormat *> formats{allFormats()};
  Activations activations = Activations::Auto;
  /// Each op takes the first of these files whose rows have its depth.
  std::vector<std::string> sampleFiles;
  unsigned threads = 1;
  /// Whether ridge-select-encodings may go on to skip zeros.
  bool allowsSparse = true;
  DynamicSizes sizes;
  PrecisionReview review;
  /// What calibration wrote; empty for none.
  std::string statisticsFile;
  /// Whether all ops of the module that read one matrix share one decision, so
  /// that it is stored once. If not, only those of one function and one bound.
  bool sharesWeights = false;
  /// If not, constant weights are taken for elided ones, and get only advice.
  bool readsWeights = true;
};

/// An op that reads weights, with its diagnosis.
struct Site {
  WeightUse use;
  Bound bound = Bound::Unknown;
  /// What would make it faster, or why there is no diagnosis.
  std::string lever;
  Baseline baseline;
  /// The time of the sparse kernel that would beat the dense one: with the
  /// original values, and with values of 16 bits.
  std::optional<double> sparseSeconds, narrowSparseSeconds;
  double executions = 1;
  /// With a value for dynamic rows. A gather's rows are its elements.
  ProductShape shape;
  /// The formats of its `ridge.precision`; empty if it has none.
  llvm::SmallVector<const WeightFormat *> pin;
  std::shared_ptr<const Samples> samples;
  std::string sampleFile;
  /// What the op's roofline moves at each level.
  PerLevel rooflineBytes = {};
  /// For remarks, which may come after the op is replaced: its name, location
  /// and function, and the ops whose time its own includes.
  llvm::StringRef opName;
  mlir::LocationAttr location;
  mlir::Operation *function = nullptr;
  std::string fusedOps;
  /// What its time counts for in the choice. It is 0 for a site that only
  /// follows the others, and makes the versions of a function count alike.
  double influence = 1;
  /// False for a compute-bound op that shares narrow weights, and widens them.
  bool mayRound = true;
};

struct Candidate {
  /// What the error was measured on: made-up normal weights, some of the
  /// channels, or all of them.
  enum Basis { Nominal, Estimated, Measured };

  /// Null for the original.
  const WeightFormat *format = nullptr;
  bool roundsActivations = false;
  double bitsPerWeight = 0;
  /// Whether it counts on ridge-select-encodings to drop the zeros.
  bool isSparse = false;
  Basis basis = Measured;
  /// See drownsSteadyInput. Only a pin then chooses it.
  bool isUnsafe = false;
  /// For each site, and one execution.
  llvm::SmallVector<double, 1> errors;
  llvm::SmallVector<CandidateTime, 1> times;
  /// The error that it is predicted to cause in the function's results.
  /// Infinite if the weights have no sensitivity.
  double modelError = 0;

  bool roundsAt(const Site &site) const {
    return roundsActivations && site.mayRound && site.use.product;
  }
  /// "original", "int8-g32", "int4-g32+a8" with rounded activations,
  /// or "f16+sparse".
  std::string name() const;
};

/// One matrix of weights and the ops that share it.
struct Decision {
  llvm::SmallVector<Site, 1> sites;
  /// The original comes first.
  std::vector<Candidate> candidates;
  size_t choice = 0;
  std::optional<size_t> runnerUp;
  /// The weights in the chosen format. Null if they stay as they are, or if
  /// there are none and the choice is advice.
  std::shared_ptr<const QuantizedMatrix> weights;
  /// Set if calibration has seen the weights. Then they are rounded, and their
  /// errors are measured, by its statistics.
  std::optional<WeightStatistics> statistics;

  /// The largest error of a site, and the time of all executions of all.
  Tradeoff tradeoff(size_t candidate) const;
  bool isAdvice() const { return sites[0].use.origin != WeightUse::Constant; }
  bool isPinned() const { return !sites[0].pin.empty(); }
};

struct PrecisionPlan {
  std::vector<Decision> decisions;
  /// Ops with weights on which nothing was decided, and why.
  std::vector<std::pair<mlir::Operation *, std::string>> declined;
};

/// Emits an error and fails on a bad attribute or sample file.
mlir::FailureOr<PrecisionPlan> planPrecision(mlir::ModuleOp module,
                                             const Target &target,
                                             const PrecisionOptions &options);

/// The same, pricing kernels with a `planner` that will go on to schedule them.
mlir::FailureOr<PrecisionPlan> planPrecision(mlir::ModuleOp module,
                                             const Target &target,
                                             const PrecisionOptions &options,
                                             tiling::KernelPlanner &planner);

} // namespace ridge::quantization

#endif // RIDGE_PLANNING_PRECISION_PRECISIONPLAN_H
