// Finds an op's row in the machine's instruction table.

#include "Instructions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace ridge;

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
         math::CeilOp, math::RoundEvenOp, math::TruncOp>(name);
  return isSimple && !is<arith::RemFOp>(name) ? Instruction::Add
                                              : Instruction::LibraryCall;
}
