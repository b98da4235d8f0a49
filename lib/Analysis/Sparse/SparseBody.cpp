// Decides whether the body of a linalg op may skip zeros, and where.

#include "SparseBody.h"

#include "PatternRules.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

static bool isAddition(Operation *op) {
  return isa<arith::AddFOp, arith::AddIOp, complex::AddOp>(op);
}

static bool isSubtraction(Operation *op) {
  return isa<arith::SubFOp, arith::SubIOp, complex::SubOp>(op);
}

static bool isWidening(Operation *op) {
  return isa<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp, arith::SIToFPOp,
             arith::UIToFPOp>(op);
}

/// Whether `op` maps a zero in its first operand to zero.
static bool preservesZero(Operation *op) {
  if (isa<arith::DivFOp, arith::DivSIOp, arith::DivUIOp>(op)) {
    FloatAttr real;
    if (matchPattern(op->getOperand(1), m_Constant(&real)))
      return !real.getValue().isZero() && !real.getValue().isNaN();
    return matchPattern(op->getOperand(1), m_NonZero());
  }
  return isWidening(op) ||
         isa<arith::NegFOp, arith::TruncFOp, arith::TruncIOp, arith::FPToSIOp,
             arith::FPToUIOp, math::AbsFOp, math::AbsIOp, math::CeilOp,
             math::FloorOp, math::SqrtOp, math::ExpM1Op, math::Log1pOp,
             math::SinOp, math::TanhOp, complex::NegOp>(op);
}

/// The support of one of sparse_tensor's own ops, whose regions spell it out.
static std::optional<Support> getCustomSupport(Operation *op,
                                               ArrayRef<Support> in) {
  if (auto unary = dyn_cast<sparse_tensor::UnaryOp>(op))
    return unary.getAbsentRegion().empty() ? in[0] : Support::everywhere();
  if (isa<sparse_tensor::SelectOp>(op))
    return in[0];
  auto binary = dyn_cast<sparse_tensor::BinaryOp>(op);
  if (!binary)
    return std::nullopt;
  Support support = in[0] & in[1];
  if (binary.getLeftIdentity() || !binary.getLeftRegion().empty())
    support = support | in[0];
  if (binary.getRightIdentity() || !binary.getRightRegion().empty())
    support = support | in[1];
  return support;
}

static std::optional<Support> getSupport(Operation *op, ArrayRef<Support> in) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return Support::everywhere();
  if (isa<arith::MulFOp, arith::MulIOp, arith::AndIOp, complex::MulOp>(op))
    return in[0] & in[1];
  if (isAddition(op) || isSubtraction(op) ||
      isa<arith::OrIOp, arith::XOrIOp>(op))
    return in[0] | in[1];
  if (preservesZero(op))
    return in[0];
  return getCustomSupport(op, in);
}

/// Splits what the body yields into the output and a term, if it reads both.
static bool findTerm(linalg::LinalgOp op, SparseBody &body) {
  Value output = op.getRegionOutputArgs().front();
  body.term = op.getBlock()->getTerminator()->getOperand(0);
  if (output.use_empty())
    return op.getNumReductionLoops() == 0;
  Operation *sum = body.term.getDefiningOp();
  if (!output.hasOneUse() || !sum || sum != *output.user_begin())
    return false;
  bool outputIsFirst = sum->getOperand(0) == output;
  body.accumulates = true;
  body.subtracts = isSubtraction(sum) && outputIsFirst;
  body.hasCustomOps = isa<sparse_tensor::ReduceOp>(sum);
  if (!isAddition(sum) && !body.subtracts && !body.hasCustomOps)
    return false;
  body.term = sum->getOperand(outputIsFirst ? 1 : 0);
  return true;
}

/// Half-precision sums lose too much when they are reordered.
static bool canVectorizeType(Type type, bool isOutput) {
  return type.isIntOrFloat() &&
         type.getIntOrFloatBitWidth() >= (isOutput ? 32 : 8);
}

llvm::Expected<SparseBody> ridge::analyzeSparseBody(linalg::LinalgOp op,
                                                    ArrayRef<Support> inputs) {
  SparseBody body;
  if (!findTerm(op, body))
    return createStringError("its zeros cannot be skipped, because it does not "
                             "just add to its output");
  llvm::SmallDenseMap<Value, Support> supports;
  for (auto [argument, support] : llvm::zip(op.getRegionInputArgs(), inputs)) {
    supports.try_emplace(argument, support);
    body.canVectorize &= canVectorizeType(argument.getType(), false);
  }
  auto supportOf = [&](Value value) {
    return supports.lookup_or(value, Support::everywhere());
  };
  Value output = op.getRegionOutputArgs().front();
  for (Operation &scalarOp : op.getBlock()->without_terminator()) {
    if (llvm::is_contained(scalarOp.getOperands(), output))
      continue;
    std::optional<Support> support = getSupport(
        &scalarOp, llvm::map_to_vector(scalarOp.getOperands(), supportOf));
    if (!support)
      return createStringError("zeros cannot be skipped through " +
                               scalarOp.getName().getStringRef());
    supports.try_emplace(scalarOp.getResult(0), *support);
    body.hasCustomOps |= scalarOp.getNumRegions() > 0;
  }
  body.support = supportOf(body.term);
  body.canVectorize &=
      !body.hasCustomOps && canVectorizeType(output.getType(), true);
  return body;
}

bool ridge::multipliesInputs(linalg::LinalgOp op, Value term) {
  Operation *product = term.getDefiningOp();
  if (op.getNumDpsInputs() != 2 ||
      !isa_and_nonnull<arith::MulFOp, arith::MulIOp>(product))
    return false;
  SmallVector<Value, 2> factors = product->getOperands();
  for (Value &factor : factors)
    if (Operation *cast = factor.getDefiningOp(); cast && isWidening(cast))
      factor = cast->getOperand(0);
  return llvm::all_of(op.getRegionInputArgs(), [&](Value input) {
    return input.hasOneUse() && llvm::is_contained(factors, input);
  });
}
