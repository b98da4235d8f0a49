// The checks of ridge-expect.

#ifndef RIDGE_LIB_TRANSFORMS_DIAGNOSIS_GUARD_H
#define RIDGE_LIB_TRANSFORMS_DIAGNOSIS_GUARD_H

#include "ridge/Planning/Analyses.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace ridge::guard {

/// The module that is checked, and copies of it that are taken further. Each is
/// made when a check first asks for it. Null means that an error was emitted.
class Stages {
public:
  enum Stage {
    /// As it stands. Times and bounds are checked here.
    Given,
    /// With Ridge's kernels, unless it has them already. For bytes and
    /// decisions.
    Kernels,
    /// Bufferized too, unless it has no tensors. For allocations and copies.
    Buffers
  };
  Stages(mlir::ModuleOp module, const Target &target, unsigned threads,
         const DynamicSizes &sizes);

  mlir::ModuleOp getModule(Stage stage);
  const CostAnalysis *getCosts(Stage stage);
  /// A pass that is running must not load dialects.
  static void getDependentDialects(mlir::DialectRegistry &registry);

  const Target &target;
  unsigned threads;
  const DynamicSizes &sizes;

private:
  mlir::ModuleOp advance(mlir::ModuleOp earlier, Stage stage);

  std::optional<mlir::ModuleOp> modules[3];
  std::optional<CostAnalysis> costs[3];
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> copies;
};

/// Collects the outcome of all checks.
struct Verdict {
  mlir::InFlightDiagnostic fail(mlir::Location location) {
    hasFailed = true;
    return mlir::emitError(location);
  }
  /// For what is written but goes unchecked.
  mlir::InFlightDiagnostic doubt(mlir::Location location) {
    return isStrict ? fail(location) : mlir::emitWarning(location);
  }

  bool isStrict = false, hasFailed = false;
  int64_t checks = 0;
  /// The functions in the LLVM dialect that have been reported.
  llvm::SmallPtrSet<mlir::Operation *, 2> rejected;
};

/// What one op adds to a total, or why that is not known.
struct Share {
  mlir::Location location;
  double amount;
  std::string text;
};

struct Measurement {
  double total = 0;
  std::vector<Share> shares, unknown;
  int64_t unknownOps = 0;
};

/// The allocations, or else the copies, in one call of a bufferized function.
Measurement countEvents(mlir::FunctionOpInterface function,
                        const DynamicSizes &option, bool countsCopies);

/// Fails, and returns true, if `function` has been lowered past what is priced.
bool rejectLLVM(mlir::Operation *function, mlir::Location location,
                Verdict &verdict);

/// `maxSeconds`, unless it is 0, is for public functions that have no budget.
/// With a `log`, each budget gets a line there, and may be exceeded.
void checkBudgets(Stages &stages, double maxSeconds, llvm::raw_ostream *log,
                  Verdict &verdict);

/// Checks the bounds and the decisions that are expected of ops.
void checkOps(Stages &stages, Verdict &verdict);

} // namespace ridge::guard

#endif // RIDGE_LIB_TRANSFORMS_DIAGNOSIS_GUARD_H
