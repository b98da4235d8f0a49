// The sizes of one block as products of unknown sizes, which can be compared.
//
// To flatten a ?x?x64 tensor, a frontend multiplies its dimensions in i64 and
// hands the results to tensor.reshape. As products, the old shape is (b, n, 64)
// and the new one (b * n, 64), which shows that the reshape is a collapse of
// the first two axes.
//
// The formulas are those of SizeFacts, limited to a constant times symbols, and
// with the symbols in order. So equal sizes are the same expression. Products
// of sizes are taken not to overflow.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H

#include "Transforms/Checks/SizeFacts.h"

namespace ridge {

using Size = mlir::AffineExpr;

Size multiplySizes(Size a, Size b);
/// The quotient, if it is exact whatever the unknowns are; otherwise null.
Size divideSizes(Size a, Size b);

/// Must see the ops of a block in order, because what an assert says holds only
/// after it.
class SizeAlgebra {
public:
  explicit SizeAlgebra(mlir::MLIRContext *context);

  void visit(mlir::Operation *op);

  /// The value of an integer. Null unless it is known not to be negative.
  Size get(mlir::OpFoldResult integer);
  /// A dimension of a ranked tensor.
  Size get(mlir::Value tensor, unsigned axis);

private:
  SizeFacts facts;
  SizeFacts::Scope scope{facts};
  llvm::DenseSet<mlir::Value> nonNegative;
};

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H
