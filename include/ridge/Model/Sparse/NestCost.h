// Turns the features of a sparse kernel's levels into a demand, and so seconds.

#ifndef RIDGE_MODEL_SPARSE_NESTCOST_H
#define RIDGE_MODEL_SPARSE_NESTCOST_H

#include "ridge/Model/Cost/Demand.h"
#include "ridge/Model/Sparse/LevelModel.h"
#include "ridge/Model/Sparse/SparseNest.h"

namespace ridge {

/// Coefficients by the name of their predictor, as a target holds them.
using SparseCoefficients = std::map<std::string, std::vector<double>>;

/// One linear predictor for each kind of level, in each kernel.
class LevelPredictors {
public:
  /// Takes the fitted coefficients where there are any, and else the defaults.
  explicit LevelPredictors(const SparseCoefficients &fitted = {});

  Features &get(KernelKind kernel, LevelKind level);
  const Features &get(KernelKind kernel, LevelKind level) const;
  /// "tiles.compressed".
  static std::string name(KernelKind kernel, LevelKind level);

private:
  std::array<std::array<Features, kNumLevelKinds>, kNumKernelKinds> costs;
};

/// A target as the sparse model uses it.
struct SparseMachine {
  SparseMachine(const Target &target, unsigned threads);

  const Target &target;
  unsigned threads;
  LevelPredictors predictors;
  /// The target's own, or usual ones if it gives only rates.
  unsigned vectorBytes;
  unsigned vectorRegisters;
  double cycleSeconds;
  std::shared_ptr<const Machine> hardware;

  /// How many of a core's two issue slots in a cycle a load or an operation on
  /// `bytes` takes.
  double slots(double bytes) const;
};

/// The features of one level of one operand.
struct LevelTerm {
  unsigned operand = 0;
  /// An index into the format's levels, or their number for the values.
  unsigned level = 0;
  LevelKind kind = LevelKind::Operand;
  Features features;
  /// The share of its bytes that each level of memory sends.
  PerLevel sources = {};
};

/// One way to run a nest, with its price.
struct NestCost {
  SparseKernel kernel;
  llvm::SmallVector<LevelTerm, 0> terms;
  /// What one cycle, and on average one byte, take alone on these threads.
  double cycleSeconds = 0;
  double byteSeconds = 0;
  double fixedSeconds = 0;
  /// Seconds with the machine's predictors.
  double seconds = 0;
  /// Whether upstream would sort an operand into another order on every run.
  bool convertsOperand = false;

  /// What the terms leave out: the threads, the least arithmetic and the
  /// epilogue.
  Demand rest;
  std::shared_ptr<const Machine> hardware;

  /// Needs `hardware`.
  Demand getDemand(const LevelPredictors &predictors) const;
  double predict(const LevelPredictors &predictors) const;
  bool isBoundByTransfers(const LevelPredictors &predictors) const;
  /// The share of `seconds` of each term.
  llvm::SmallVector<double> split(const LevelPredictors &predictors) const;
};

/// Seconds for each byte of a stream that cycles through `footprintBytes`.
double streamSeconds(const Target &target, double footprintBytes,
                     unsigned threads);

/// How often the body runs, zeros that blocks store included.
double countPoints(const SparseNest &nest);

/// The price of `kernel` as it is given, which must be able to run `nest`. None
/// if the formats admit no order of the loops.
std::optional<NestCost> priceKernel(const SparseNest &nest,
                                    const SparseKernel &kernel,
                                    const SparseMachine &machine);

/// Every kernel that can run `nest` with the formats that its operands have,
/// fastest first. None if the formats admit no order of the loops.
std::vector<NestCost> priceKernels(const SparseNest &nest,
                                   const SparseMachine &machine);

} // namespace ridge

#endif // RIDGE_MODEL_SPARSE_NESTCOST_H
