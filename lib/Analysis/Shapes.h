// How the sizes of an op's results and loops follow from its operands.
//
// Reports need sizes as counts, run-time checks as formulas, and kernel calls
// as IR. They share the rules here, and differ only in the arithmetic that they
// apply them with. The rule for the rows of
//
//   %p = tensor.pad %x low[1, 0] high[%n, 0]
//
// is the sum of three terms: dimension 0 of %x, 1 and %n. Upstream's interfaces
// for this either create IR or solve constraints, which is far slower.

#ifndef RIDGE_LIB_ANALYSIS_SHAPES_H
#define RIDGE_LIB_ANALYSIS_SHAPES_H

#include "mlir/IR/OpDefinition.h"

namespace ridge {

/// On the op that makes a size from data: the most that it can be. Plans and
/// reports take it to be that.
constexpr llvm::StringLiteral kAtMostAttrName = "ridge.at_most";

/// An integer, or if it has an axis, that dimension of a ranked value.
struct SizeTerm {
  mlir::OpFoldResult value;
  std::optional<int64_t> axis;
};

/// A size as the sum or the product of one or more terms.
struct SizeRule {
  llvm::SmallVector<SizeTerm, 3> terms;
  bool isProduct = false;

  /// Adds or multiplies what `get` makes of each term.
  template <typename Get>
  auto evaluate(Get get) const {
    auto size = get(terms.front());
    for (const SizeTerm &term : llvm::drop_begin(terms))
      size = isProduct ? size * get(term) : size + get(term);
    return size;
  }
};

/// The rule for a dynamic dimension of `shaped`, if its op has one.
std::optional<SizeRule> getSizeRule(mlir::OpResult shaped, int64_t axis);

/// The ranked operand that `result` must have the shape of, or null.
mlir::Value getSameShapeOperand(mlir::OpResult result);

/// An axis of an operand of a linalg op, whose subscript is just one loop.
struct AxisOfLoop {
  unsigned loop;
  mlir::Value value;
  unsigned axis;
};

/// All such axes of `op`, the static ones first. Each has its loop's extent.
llvm::SmallVector<AxisOfLoop> getAxesOfLoops(mlir::Operation *op);
/// For each loop, the first of its axes, and the size of that.
llvm::SmallVector<std::pair<mlir::Value, unsigned>>
getExtentSources(mlir::Operation *op);
llvm::SmallVector<int64_t> getLoopExtents(mlir::Operation *op);

/// Whether each axis of a linalg op's `operand` is a loop of its own, or is of
/// size 1.
bool hasPlainMap(mlir::OpOperand &operand);

} // namespace ridge

#endif // RIDGE_LIB_ANALYSIS_SHAPES_H
