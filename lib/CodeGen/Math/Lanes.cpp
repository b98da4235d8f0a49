// Writes arithmetic on floats as formulas, and emits it as ops.

#include "Lanes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using vector_math::Lanes;
using vector_math::Term;

static const llvm::fltSemantics &getSemantics(Value value) {
  return cast<FloatType>(getElementTypeOrSelf(value)).getFloatSemantics();
}

int Lanes::getDigits() const {
  return APFloat::semanticsPrecision(getSemantics(value));
}

int Lanes::getMaxExponent() const {
  return APFloat::semanticsMaxExponent(getSemantics(value));
}

Type Lanes::withElement(Type element) const {
  auto vector = dyn_cast<VectorType>(value.getType());
  return vector ? vector.clone(element) : element;
}

Lanes Lanes::constant(double number) const {
  return {*b,
          createScalarOrSplatConstant(
              *b, b->getLoc(), value.getType(),
              FloatAttr::get(getElementTypeOrSelf(value), number).getValue())};
}

Lanes Lanes::integer(uint64_t number) const {
  unsigned width = getElementTypeOrSelf(value).getIntOrFloatBitWidth();
  return {*b, createScalarOrSplatConstant(*b, b->getLoc(), value.getType(),
                                          APInt(width, number))};
}

Lanes Lanes::convert(Type element) const {
  Type own = getElementTypeOrSelf(value);
  if (own == element)
    return *this;
  return own.getIntOrFloatBitWidth() < element.getIntOrFloatBitWidth()
             ? emit<arith::ExtFOp>(withElement(element), value)
             : emit<arith::TruncFOp>(withElement(element), value);
}

Lanes Lanes::reinterpret() const {
  Type own = getElementTypeOrSelf(value);
  unsigned width = own.getIntOrFloatBitWidth();
  Type floats = width == 64 ? b->getF64Type() : b->getF32Type();
  return emit<arith::BitcastOp>(
      withElement(own == floats ? b->getIntegerType(width) : floats), value);
}

std::pair<Lanes, Lanes> Term::unify(const Term &x, const Term &y) {
  assert((x.lanes || y.lanes) && "a number alone has no type");
  return {x.lanes ? *x.lanes : y.lanes->constant(x.number),
          y.lanes ? *y.lanes : x.lanes->constant(y.number)};
}

template <typename Op>
static Lanes compute(const Term &x, const Term &y) {
  auto [left, right] = Term::unify(x, y);
  return left.emit<Op>(left.get(), right.get(), arith::FastMathFlags::contract);
}

static Lanes compare(arith::CmpFPredicate predicate, const Term &x,
                     const Term &y) {
  auto [left, right] = Term::unify(x, y);
  return left.emit<arith::CmpFOp>(predicate, left.get(), right.get());
}

namespace ridge::vector_math {

Lanes operator+(Term x, Term y) { return compute<arith::AddFOp>(x, y); }
Lanes operator-(Term x, Term y) { return compute<arith::SubFOp>(x, y); }
Lanes operator*(Term x, Term y) { return compute<arith::MulFOp>(x, y); }
Lanes operator/(Term x, Term y) { return compute<arith::DivFOp>(x, y); }
Lanes operator-(Lanes x) { return x.apply<arith::NegFOp>(); }
Lanes operator<(Term x, Term y) {
  return compare(arith::CmpFPredicate::OLT, x, y);
}
Lanes operator>(Term x, Term y) {
  return compare(arith::CmpFPredicate::OGT, x, y);
}
Lanes operator==(Term x, Term y) {
  return compare(arith::CmpFPredicate::OEQ, x, y);
}
Lanes operator&(Lanes x, Lanes y) {
  return x.emit<arith::AndIOp>(x.get(), y.get());
}
Lanes operator|(Lanes x, Lanes y) {
  return x.emit<arith::OrIOp>(x.get(), y.get());
}

} // namespace ridge::vector_math

Lanes vector_math::select(Lanes condition, Term onTrue, Term onFalse) {
  auto [yes, no] = Term::unify(onTrue, onFalse);
  return yes.emit<arith::SelectOp>(condition.get(), yes.get(), no.get());
}

Lanes vector_math::abs(Lanes x) { return x.apply<math::AbsFOp>(); }

Lanes vector_math::sqrt(Lanes x) { return x.apply<math::SqrtOp>(); }

Lanes vector_math::copySign(Lanes magnitude, Lanes sign) {
  return sign.emit<math::CopySignOp>(magnitude.get(), sign.get());
}

Lanes vector_math::clamp(Lanes x, double least, double most) {
  x = select(x < least, least, x);
  return select(x > most, most, x);
}

/// From this float on, neighbours are 1 apart. So adding it rounds a number to
/// an integer, and leaves that in the low bits. Not every CPU can round or
/// convert a vector in another way.
static double getRounder(Lanes x) { return std::ldexp(1.5, x.getDigits() - 1); }

Lanes vector_math::roundSmall(Lanes x) {
  return (x + getRounder(x)) - getRounder(x);
}

Lanes vector_math::hasBit(Lanes n, unsigned bit) {
  Lanes bits = (n + getRounder(n)).reinterpret();
  Lanes kept = bits & bits.integer(bit);
  return kept.emit<arith::CmpIOp>(arith::CmpIPredicate::ne, kept.get(),
                                  kept.integer(0).get());
}

Lanes vector_math::powerOfTwo(Lanes n) {
  Lanes biased = (n + (getRounder(n) + n.getMaxExponent())).reinterpret();
  return biased
      .emit<arith::ShLIOp>(biased.get(),
                           biased.integer(n.getDigits() - 1).get())
      .reinterpret();
}

Lanes vector_math::evaluatePolynomial(Lanes x, ArrayRef<double> coefficients) {
  Lanes sum = x.constant(coefficients.front());
  for (double coefficient : coefficients.drop_front())
    sum = sum * x + coefficient;
  return sum;
}

Lanes vector_math::evaluateSeries(Lanes x, double radius, int digits,
                                  function_ref<double(int)> term) {
  SmallVector<double> coefficients;
  double power = 1;
  for (int n = 0; std::abs(term(n)) * power > std::ldexp(1, -digits); ++n) {
    coefficients.insert(coefficients.begin(), term(n));
    power *= radius;
  }
  return evaluatePolynomial(x, coefficients);
}

double vector_math::factorial(int n) {
  return llvm::product_of(llvm::seq(1, n + 1), 1.0);
}

Lanes vector_math::orCallLibrary(Lanes usual, Lanes isRare, OperationName op,
                                 ValueRange operands) {
  ImplicitLocOpBuilder &b = usual.getBuilder();
  auto call = [&](ValueRange scalars) {
    return b
        .OpBuilder::create(b.getLoc(), op.getIdentifier(), scalars,
                           scalars[0].getType())
        ->getResult(0);
  };
  auto type = dyn_cast<VectorType>(usual.get().getType());
  if (!type)
    return {b, call(operands)};

  // Unlike a branch, LLVM does not run a loop of no trips on speculation.
  Value any =
      vector::ReductionOp::create(b, vector::CombiningKind::OR, isRare.get());
  auto index = [&](int64_t n) -> Value {
    return arith::ConstantIndexOp::create(b, n);
  };
  auto callForLane = [&](OpBuilder &, Location, Value lane, ValueRange done) {
    Value result = call(llvm::map_to_vector(operands, [&](Value each) -> Value {
      return vector::ExtractOp::create(b, each, lane);
    }));
    scf::YieldOp::create(
        b, vector::InsertOp::create(b, result, done[0], lane).getResult());
  };
  Value lanes =
      arith::SelectOp::create(b, any, index(type.getNumElements()), index(0));
  return {b, scf::ForOp::create(b, index(0), lanes, index(1), usual.get(),
                                callForLane)
                 .getResult(0)};
}
