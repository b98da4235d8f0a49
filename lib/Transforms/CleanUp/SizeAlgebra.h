// The sizes of one block as products of unknown sizes, which can be compared.

#ifndef RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H
#define RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H

#include "mlir/IR/Value.h"

#include <optional>

namespace ridge {

/// A number that is not negative. Products of sizes are taken not to overflow.
struct Size {
  int64_t factor = 1;
  /// In ascending order, with repeats.
  llvm::SmallVector<unsigned, 2> unknowns;

  Size operator*(const Size &other) const;
  /// The quotient, if it is exact whatever the unknowns are.
  std::optional<Size> operator/(const Size &other) const;
  bool operator==(const Size &other) const {
    return factor == other.factor && unknowns == other.unknowns;
  }
  bool operator<(const Size &other) const {
    return std::tie(factor, unknowns) < std::tie(other.factor, other.unknowns);
  }
};

/// Must see the ops of a block in order, because what an assert says holds only
/// after it.
class SizeAlgebra {
public:
  void visit(mlir::Operation *op);
  /// Takes the two to be equal from here on.
  void assumeEqual(const Size &a, const Size &b);

  /// The value of an integer, if it is a size.
  std::optional<Size> get(mlir::OpFoldResult integer) const;
  /// A dimension of a ranked tensor.
  Size get(mlir::Value tensor, unsigned axis);

private:
  Size makeUnknown() { return {1, {unknownCount++}}; }
  Size resolve(const Size &size) const;
  std::optional<Size> deriveInteger(mlir::Operation *op);
  std::optional<Size> deriveDimension(mlir::OpResult tensor, unsigned axis);

  llvm::DenseMap<mlir::Value, Size> integers;
  llvm::DenseMap<std::pair<mlir::Value, unsigned>, Size> dimensions;
  /// Each maps an unknown to a product of earlier ones.
  llvm::DenseMap<unsigned, Size> equalities;
  unsigned unknownCount = 0;
};

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CLEANUP_SIZEALGEBRA_H
