// What each scalar op and element type counts for: in a report, as
// operations of a class, and in a plan, as a row of the instruction table.

#include "ScalarWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;

ElementKind cost::peakKindOf(Type type) {
  while (auto shaped = dyn_cast<ShapedType>(type))
    type = shaped.getElementType();
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  unsigned bits = type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64;
  if (isa<FloatType>(type))
    return bits > 32       ? ElementKind::F64
           : bits > 16     ? ElementKind::F32
           : type.isBF16() ? ElementKind::BF16
                           : ElementKind::F16;
  return bits > 32   ? ElementKind::I64
         : bits > 16 ? ElementKind::I32
         : bits > 8  ? ElementKind::I16
                     : ElementKind::I8;
}

static Count lanesOf(VectorType type) {
  if (type.isScalable())
    return Count::unknown("a vector is scalable");
  return type.getNumElements();
}

static Count bytesOfScalar(Type type) {
  // Memory holds an odd width in the next power of two of whole bytes.
  if (type.isIntOrFloat())
    return llvm::PowerOf2Ceil(
        llvm::divideCeil(type.getIntOrFloatBitWidth(), 8));
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth / 8;
  if (auto complex = dyn_cast<ComplexType>(type))
    return bytesOfScalar(complex.getElementType()) * 2;
  if (auto vector = dyn_cast<VectorType>(type))
    return bytesOfScalar(vector.getElementType()) * lanesOf(vector);
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return bytesOfScalar(quantized.getStorageType());
  return Count::unknown("an element type has no known size");
}

Count cost::bytesPerElement(Type type) {
  return bytesOfScalar(getElementTypeOrSelf(type));
}

template <typename... Ops>
static bool is(OperationName name) {
  return ((name.getTypeID() == TypeID::get<Ops>()) || ...);
}

Instruction cost::getInstruction(OperationName name, Type type) {
  if (is<arith::MulFOp, arith::MulIOp, math::FmaOp, math::FPowIOp>(name))
    return Instruction::Multiply;
  if (is<arith::BitcastOp>(name))
    return Instruction::Free;
  if (is<arith::SelectOp, arith::CmpFOp, arith::CmpIOp>(name) ||
      name.hasInterface<CastOpInterface>())
    return Instruction::Move;
  if (is<arith::DivFOp, math::SqrtOp, math::RsqrtOp>(name))
    return Instruction::Divide;
  if (is<arith::MaximumFOp, arith::MinimumFOp>(name))
    return Instruction::ExactMaximum;
  if (is<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
         arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(name))
    return Instruction::IntegerDivide;
  if (is<math::ExpOp, math::TanhOp, math::ErfOp>(name) && !type.isF64())
    return Instruction::Polynomial;
  bool isSimple =
      name.getDialectNamespace() != "math" ||
      is<math::AbsFOp, math::AbsIOp, math::CopySignOp, math::FloorOp,
         math::CeilOp, math::RoundOp, math::RoundEvenOp, math::TruncOp,
         math::ClampFOp, math::IsNaNOp, math::IsInfOp, math::IsFiniteOp,
         math::IsNormalOp, math::CountLeadingZerosOp,
         math::CountTrailingZerosOp, math::CtPopOp>(name);
  return isSimple && !is<arith::RemFOp>(name) ? Instruction::Add
                                              : Instruction::LibraryCall;
}

double cost::countPolynomials(OperationName name, Type type) {
  struct Row {
    StringLiteral name;
    double f32, f64;
  };
  // f32 was timed beside upstream's polynomial for exp. f64 is from the ops
  // that lib/CodeGen/Math emits.
  static constexpr Row kRows[] = {
      {"arith.remf", 1.6, 0},   {"math.acos", 2.5, 3.6},
      {"math.acosh", 3.2, 4.6}, {"math.asin", 2.5, 3.6},
      {"math.asinh", 3.4, 4.9}, {"math.atan", 1.5, 3.1},
      {"math.atan2", 1.9, 3.3}, {"math.atanh", 3, 4.2},
      {"math.cbrt", 3.8, 4.3},  {"math.cos", 2.1, 2.1},
      {"math.cosh", 1.4, 2.1},  {"math.erf", 1, 6},
      {"math.erfc", 3.3, 4.6},  {"math.exp", 0.75, 1.6},
      {"math.exp2", 1, 1.6},    {"math.expm1", 1.1, 1.7},
      {"math.log", 1.6, 2.2},   {"math.log10", 1.6, 2.3},
      {"math.log1p", 2.1, 3.1}, {"math.log2", 1.5, 2.2},
      {"math.powf", 7.5, 0},    {"math.sin", 2, 2.1},
      {"math.sinh", 1.8, 2.7},  {"math.tan", 2.1, 2.4},
      {"math.tanh", 1, 2.1}};
  for (const Row &row : kRows)
    if (row.name == name.getStringRef())
      return type.isF64() ? row.f64 : row.f32;
  return 0;
}

/// Real operations for each element, by ScalarClass: plain ones, divisions,
/// transcendentals and moves.
using Tally = std::array<int, 4>;

static Tally tallyArith(Operation *op) {
  using namespace arith;
  if (isa<ConstantOp, BitcastOp>(op))
    return {};
  if (isa<SelectOp, CastOpInterface>(op))
    return {0, 0, 0, 1};
  if (isa<DivFOp, RemFOp>(op) ||
      cost::getInstruction(op->getName(), {}) == Instruction::IntegerDivide)
    return {0, 1};
  return {1};
}

static Tally tallyMath(Operation *op) {
  using namespace math;
  if (isa<FmaOp, ClampFOp>(op))
    return {2};
  if (isa<AbsFOp, AbsIOp, CeilOp, FloorOp, RoundOp, RoundEvenOp, TruncOp,
          CopySignOp, CountLeadingZerosOp, CountTrailingZerosOp, CtPopOp,
          IsFiniteOp, IsInfOp, IsNaNOp, IsNormalOp>(op))
    return {1};
  return {0, 0, isa<SincosOp>(op) ? 2 : 1};
}

/// The textbook formulas, without the scaling that guards against overflow.
static Tally tallyComplex(Operation *op) {
  using namespace complex;
  if (isa<ConstantOp, CreateOp, ReOp, ImOp, BitcastOp>(op))
    return {};
  if (isa<ConjOp>(op))
    return {1};
  if (isa<AddOp, SubOp, NegOp, EqualOp, NotEqualOp>(op))
    return {2};
  if (isa<MulOp>(op))
    return {6};
  if (isa<DivOp>(op))
    return {9, 2};
  if (isa<AbsOp>(op))
    return {3, 0, 1};
  if (isa<SignOp>(op))
    return {3, 2, 1};
  if (isa<AngleOp>(op))
    return {0, 0, 1};
  if (isa<LogOp, Log1pOp>(op))
    return {3, 0, 3};
  if (isa<PowOp, PowiOp>(op))
    return {11, 0, 6};
  // Like exp: a magnitude, a sine and a cosine, and two products.
  return {2, 0, 3};
}

static std::optional<Tally> tally(Operation *op) {
  Dialect *dialect = op->getDialect();
  if (!dialect)
    return std::nullopt;
  if (isa<arith::ArithDialect>(dialect))
    return tallyArith(op);
  if (isa<math::MathDialect>(dialect))
    return tallyMath(op);
  if (isa<complex::ComplexDialect>(dialect))
    return tallyComplex(op);
  if (isa<vector::FMAOp>(op))
    return Tally{2};
  if (dialect->getNamespace() != "index")
    return std::nullopt;
  StringRef name = op->getName().stripDialect();
  if (op->getNumOperands() < 2)
    return Tally{};
  return name.contains("div") || name.contains("rem") ? Tally{0, 1} : Tally{1};
}

bool cost::addScalarOp(Operation *op, ScalarMix &mix) {
  std::optional<Tally> counts = tally(op);
  if (!counts)
    return false;
  if (!op->getNumOperands())
    return true;
  // A comparison works on its operands' type; a cast or select on its result's.
  bool moves = (*counts)[unsigned(ScalarClass::Move)];
  Type type = moves ? op->getResultTypes()[0] : op->getOperandTypes()[0];
  if (auto tensor = dyn_cast<TensorType>(type))
    type = tensor.getElementType();
  auto vector = dyn_cast<VectorType>(type);
  Count lanes = vector ? lanesOf(vector) : 1;
  for (auto [scalarClass, count] : llvm::enumerate(*counts))
    if (count)
      mix.add(ScalarClass(scalarClass), peakKindOf(type), lanes * count);
  return true;
}
