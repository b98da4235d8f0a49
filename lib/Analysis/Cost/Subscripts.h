// The algebra of subscripts that TouchedElements.cpp builds on.

#ifndef RIDGE_LIB_ANALYSIS_COST_SUBSCRIPTS_H
#define RIDGE_LIB_ANALYSIS_COST_SUBSCRIPTS_H

#include "ridge/Model/Cost/Count.h"

#include "mlir/IR/AffineExpr.h"

namespace ridge::cost {

/// A bit for each loop.
using LoopSet = uint64_t;
constexpr unsigned kMaxLoops = 64;

LoopSet loopsOf(mlir::AffineExpr expr);

/// Applies one of the binary operators of affine expressions.
Count applyAffineOp(mlir::AffineExprKind kind, const Count &a, const Count &b);

/// A subscript as a constant plus multiples of atoms: loops, and quotients or
/// remainders.
struct LinearForm {
  explicit LinearForm(mlir::AffineExpr expr) { add(expr, 1); }

  llvm::SmallVector<std::pair<mlir::AffineExpr, int64_t>, 2> terms;
  int64_t constant = 0;

private:
  void add(mlir::AffineExpr expr, int64_t scale);
};

/// The values `first`, `first` + `step`, ..., with a positive step.
struct Progression {
  int64_t first, step;
  Count length;
};

/// The values that `expr` takes, if they are evenly spaced and a rule shows it.
std::optional<Progression> valuesOf(mlir::AffineExpr expr,
                                    llvm::ArrayRef<Count> extents);

/// Counts the union of the images of several lists of subscripts by merging
/// runs along the longest loop. Gives up if the other loops are too long.
std::optional<int64_t>
countByRuns(llvm::ArrayRef<llvm::ArrayRef<mlir::AffineExpr>> accesses,
            llvm::ArrayRef<Count> extents);

} // namespace ridge::cost

#endif // RIDGE_LIB_ANALYSIS_COST_SUBSCRIPTS_H
