// Sizes as formulas, and what the asserts that have been passed say of them.

#ifndef RIDGE_LIB_TRANSFORMS_CHECKS_SIZEFACTS_H
#define RIDGE_LIB_TRANSFORMS_CHECKS_SIZEFACTS_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/AffineExpr.h"
#include "llvm/ADT/ScopedHashTable.h"

namespace ridge {

/// Writes each size and offset as a formula over symbols. A symbol stands for a
/// number that cannot be traced further, such as a dimension of an argument.
/// The rows of `matmul(%a, %b) outs(empty(dim(%a, 0), 8))` are thus the same
/// symbol as the rows of `%a`, and computing them uses no intermediate tensor,
/// which would stand in the way of fusion.
///
/// It must see ops in order, since an assert holds only after it.
class SizeFacts {
  using Predicate = mlir::arith::CmpIPredicate;
  using Comparison = std::tuple<Predicate, mlir::AffineExpr, mlir::AffineExpr>;

public:
  /// What is learned while this lives is forgotten with it.
  class Scope {
  public:
    explicit Scope(SizeFacts &facts)
        : equalities(facts.equalities), comparisons(facts.comparisons) {}

  private:
    llvm::ScopedHashTableScope<mlir::AffineExpr, mlir::AffineExpr> equalities;
    llvm::ScopedHashTableScope<Comparison, bool> comparisons;
  };

  /// A formula that `canKeep` refuses is replaced by a new symbol.
  explicit SizeFacts(mlir::MLIRContext *context,
                     bool (*canKeep)(mlir::AffineExpr) = isShort)
      : context(context), canKeep(canKeep) {}

  /// Whether integers of `type` are traced. Frontends compute sizes in i64.
  static bool holdsSizes(mlir::Type type) {
    return type.isIndex() || type.isSignlessInteger(64);
  }

  /// Derives the sizes of the results of `op`, or learns what it asserts.
  void visit(mlir::Operation *op);
  /// Gives `integer` a formula that `visit` has not found.
  void define(mlir::Value integer, mlir::AffineExpr size) {
    integers[integer] = size;
  }

  mlir::AffineExpr get(mlir::OpFoldResult integer);
  /// A dimension of a tensor or memref.
  mlir::AffineExpr get(mlir::Value shaped, int64_t axis);
  /// The dimensions of a ranked tensor or memref.
  llvm::SmallVector<mlir::AffineExpr> getShape(mlir::Value shaped);
  mlir::AffineExpr getProduct(llvm::ArrayRef<mlir::AffineExpr> factors) const;
  /// The lesser of `size` and `limit`.
  mlir::AffineExpr getMinimum(mlir::AffineExpr size, int64_t limit);

  /// Whether the comparison, which is eq, sge or ule, is sure to be true.
  bool holds(Predicate predicate, mlir::AffineExpr left,
             mlir::AffineExpr right) const;
  void assume(Predicate predicate, mlir::AffineExpr left,
              mlir::AffineExpr right);

  /// Creates the ops that compute `size`, as an index.
  mlir::Value emit(mlir::ImplicitLocOpBuilder &b, mlir::AffineExpr size);

private:
  /// An integer `value`, a dimension of `value`, or min(`size`, `number`).
  struct Symbol {
    enum Kind { Integer, Dimension, Minimum } kind;
    mlir::Value value;
    int64_t number = 0;
    mlir::AffineExpr size = {};
  };
  using Range = std::pair<int64_t, int64_t>;

  static bool isShort(mlir::AffineExpr formula);
  mlir::AffineExpr addSymbol(Symbol symbol);
  mlir::AffineExpr resolve(mlir::AffineExpr size) const;
  mlir::AffineExpr deriveInteger(mlir::Operation *op);
  std::optional<Range> getRange(mlir::AffineExpr size) const;
  bool isNeverNegative(mlir::AffineExpr size) const;

  mlir::MLIRContext *context;
  bool (*canKeep)(mlir::AffineExpr);
  llvm::SmallVector<Symbol> symbols;
  llvm::DenseMap<mlir::Value, mlir::AffineExpr> integers;
  llvm::DenseMap<std::pair<mlir::Value, int64_t>, mlir::AffineExpr> dimensions;
  llvm::DenseMap<std::pair<mlir::AffineExpr, int64_t>, mlir::AffineExpr> minima;
  /// Each maps a symbol to a constant or to a multiple of an earlier symbol.
  llvm::ScopedHashTable<mlir::AffineExpr, mlir::AffineExpr> equalities;
  llvm::ScopedHashTable<Comparison, bool> comparisons;
};

} // namespace ridge

#endif // RIDGE_LIB_TRANSFORMS_CHECKS_SIZEFACTS_H
