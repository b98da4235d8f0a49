// The sizes of one block as products of unknown sizes, which can be compared.

#include "SizeAlgebra.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;

// Longer products and larger factors are not the sizes of real tensors.
static constexpr size_t kMaxUnknowns = 8;
static constexpr int64_t kMaxFactor = INT32_MAX;

namespace {
/// A formula, taken apart into a constant and the positions of its symbols.
struct Factors {
  explicit Factors(AffineExpr formula) {
    formula.walk([&](AffineExpr part) {
      if (auto number = dyn_cast<AffineConstantExpr>(part))
        constant = uint64_t(constant) * uint64_t(number.getValue());
      else if (auto symbol = dyn_cast<AffineSymbolExpr>(part))
        symbols.push_back(symbol.getPosition());
      else
        isProduct &= part.getKind() == AffineExprKind::Mul;
    });
    llvm::sort(symbols);
  }

  int64_t constant = 1;
  SmallVector<unsigned> symbols;
  bool isProduct = true;
};
} // namespace

static bool isPlausible(AffineExpr formula) {
  Factors factors(formula);
  return factors.isProduct && factors.constant >= 0 &&
         factors.constant <= kMaxFactor &&
         factors.symbols.size() <= kMaxUnknowns;
}

Size ridge::divideSizes(Size a, Size b) {
  Factors above(a), below(b);
  assert(above.isProduct && below.isProduct && "only products are kept");
  if (below.constant <= 0 || above.constant % below.constant ||
      !llvm::includes(above.symbols, below.symbols))
    return nullptr;
  for (unsigned symbol : below.symbols)
    above.symbols.erase(llvm::find(above.symbols, symbol));
  Size quotient =
      getAffineConstantExpr(above.constant / below.constant, a.getContext());
  for (unsigned symbol : above.symbols)
    quotient = quotient * getAffineSymbolExpr(symbol, a.getContext());
  return quotient;
}

/// Puts the symbols in order, as every division does.
static Size normalize(AffineExpr product) {
  return divideSizes(product, getAffineConstantExpr(1, product.getContext()));
}

Size ridge::multiplySizes(Size a, Size b) { return normalize(a * b); }

SizeAlgebra::SizeAlgebra(MLIRContext *context) : facts(context, isPlausible) {}

Size SizeAlgebra::get(OpFoldResult integer) {
  auto value = dyn_cast<Value>(integer);
  if (value && !SizeFacts::holdsSizes(value.getType()))
    return nullptr;
  bool isSize = getConstantIntValue(integer) ? isPlausible(facts.get(integer))
                                             : nonNegative.contains(value);
  return isSize ? normalize(facts.get(integer)) : nullptr;
}

Size SizeAlgebra::get(Value tensor, unsigned axis) {
  return normalize(facts.get(tensor, axis));
}

void SizeAlgebra::visit(Operation *op) {
  facts.visit(op);
  bool isDivision =
      isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp>(op);
  bool isSize = isa<tensor::DimOp>(op);
  if (isDivision || isa<arith::IndexCastOp, arith::IndexCastUIOp, arith::MulIOp,
                        arith::MaxSIOp, arith::MinSIOp>(op)) {
    Size a = get(op->getOperand(0)), b = get(op->getOperands().back());
    isSize = isa<arith::MaxSIOp>(op) ? a || b : a && b;
    if (isSize && isa<arith::MulIOp>(op))
      isSize = isPlausible(a) && isPlausible(b) && isPlausible(a * b);
    if (Size quotient = isSize && isDivision ? divideSizes(a, b) : nullptr)
      facts.define(op->getResult(0), quotient);
  }
  if (isSize)
    nonNegative.insert(op->getResult(0));
}
