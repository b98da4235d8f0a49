// Tensor subscripts as linear functions of a kernel's loops, and how ops that
// move data change them.

#ifndef RIDGE_PLANNING_KERNELS_LINEARINDEX_H
#define RIDGE_PLANNING_KERNELS_LINEARINDEX_H

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Model/Tiling/LoopNest.h"

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Operation.h"

#include <array>

namespace ridge::tiling {

struct LinearIndex {
  std::array<int64_t, kMaxLoops> coefficients = {};
  int64_t offset = 0;

  /// Adds `factor` times `other`.
  void add(const LinearIndex &other, int64_t factor);
  LoopMask getLoops() const;
  bool operator==(const LinearIndex &other) const {
    return coefficients == other.coefficients && offset == other.offset;
  }
};

/// One entry for each axis of a tensor, or for each loop of an op.
using Subscript = llvm::SmallVector<LinearIndex, 0>;

/// The numbers from `least` to `most`.
struct Interval {
  int64_t least = 0, most = 0;
};

/// The iterations of each loop. A dynamic one may have any number.
llvm::SmallVector<Interval> getIterations(llvm::ArrayRef<Loop> loops);

/// The values of `index` while each loop stays within its `iterations`.
Interval getValues(const LinearIndex &index,
                   llvm::ArrayRef<Interval> iterations);

/// The condition `0 <= index < size`, which tells the elements of a padded
/// tensor from its border, or one piece of a concatenation from the others.
struct Guard {
  LinearIndex index;
  int64_t size;

  /// Its truth, if that is the same in all of these `iterations`.
  std::optional<bool> decide(llvm::ArrayRef<Interval> iterations) const;
};

/// `formula` at the iteration `at`, if that is linear in `loops`. A quotient is
/// if the remainder cannot carry, as in `(4 * i + j) floordiv 4` for j < 4.
std::optional<LinearIndex> linearize(mlir::AffineExpr formula,
                                     const Subscript &at,
                                     llvm::ArrayRef<Loop> loops);

/// Each loop as itself; a loop of one iteration as 0.
Subscript getIdentity(llvm::ArrayRef<Loop> loops);

/// Whether `map` has no floordiv, ceildiv, mod or symbols.
bool isLinear(mlir::AffineMap map);

/// `map`, which is linear, at the iteration `at`.
Subscript apply(mlir::AffineMap map, const Subscript &at);

/// The iteration at which `map` gives `subscript`. Its results must be distinct
/// loops or zeros; loops that it leaves out are 0.
Subscript invert(mlir::AffineMap map, const Subscript &subscript);

/// Where the element at `subscript` of a constant lies in its storage.
LinearIndex getStoredIndex(const ConstantView &constant,
                           const Subscript &subscript);

/// Where an element of the result of a reshape, cast or slice lies in its
/// source. Fails for other ops, and if that is not linear in `loops`.
std::optional<Subscript> getSourceSubscript(mlir::Operation *view,
                                            const Subscript &inResult,
                                            llvm::ArrayRef<Loop> loops);

/// The reverse, for reshapes.
std::optional<Subscript> getResultSubscript(mlir::Operation *reshape,
                                            const Subscript &inSource,
                                            llvm::ArrayRef<Loop> loops);

} // namespace ridge::tiling

#endif // RIDGE_PLANNING_KERNELS_LINEARINDEX_H
