// Decides whether the body of a linalg op may skip zeros, and where.
//
// A body may if it stores a term or adds one to its output, and the term's
// support is known: where it can be nonzero, as a function of which inputs are.
// Products intersect supports, sums unite them, and a function with f(0) = 0
// keeps its operand's. So `out + tanh(a) * (b + c)` must run only where a is
// present, and b or c. `cos(a)` has no such rule.
//
// There are two sets of rules. The narrow one is for the ops that Ridge prices
// and encodes. The wide one says what upstream does with a user's encodings.

#include "SparseBody.h"

#include "PatternRules.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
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
/// A term of zero must leave the output as it is, so the two must be added; by
/// the `wide` rules they may be joined by `or` and `xor` too.
static bool findTerm(linalg::LinalgOp op, SparseBody &body, bool wide = false) {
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
  if (!isAddition(sum) && !body.subtracts && !body.hasCustomOps &&
      !(wide && isa<arith::OrIOp, arith::XOrIOp>(sum)))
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

bool ridge::hasCustomSparseOps(linalg::LinalgOp op) {
  return llvm::any_of(*op.getBlock(), [](Operation &scalarOp) {
    return isa_and_nonnull<sparse_tensor::SparseTensorDialect>(
        scalarOp.getDialect());
  });
}

/// Whether `op` is a comparison that is false for two zeros.
static bool isStrictComparison(Operation *op) {
  if (auto real = dyn_cast<arith::CmpFOp>(op))
    return !arith::applyCmpPredicate(real.getPredicate(), APFloat(0.0),
                                     APFloat(0.0));
  auto whole = dyn_cast<arith::CmpIOp>(op);
  return whole && !arith::applyCmpPredicate(whole.getPredicate(), APInt(1, 0),
                                            APInt(1, 0));
}

/// Whether `select` is `x > 0 ? x : 0`, or another such test of x against zero.
static bool isRectifier(arith::SelectOp select) {
  Operation *test = select.getCondition().getDefiningOp();
  return test && isStrictComparison(test) &&
         test->getOperand(0) == select.getTrueValue() &&
         isZeroTensor(test->getOperand(1)) &&
         isZeroTensor(select.getFalseValue());
}

/// getSupport, and the further ops that the sparsifier skips zeros through.
/// `isSparse` says which operands depend on an encoded tensor.
static std::optional<Support>
getWiderSupport(Operation *op, ArrayRef<Support> in, ArrayRef<bool> isSparse) {
  if (std::optional<Support> support = getSupport(op, in))
    return support;
  if (!llvm::is_contained(isSparse, true) || isa<sparse_tensor::ReduceOp>(op))
    return Support::everywhere();
  if (isa<arith::IndexCastOp, arith::BitcastOp, complex::AbsOp, complex::ReOp,
          complex::ImOp, complex::SqrtOp, complex::Expm1Op, complex::Log1pOp,
          complex::SinOp, complex::TanhOp>(op) ||
      (isa<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp, complex::DivOp>(op) &&
       !isSparse[1]))
    return in[0];
  if (isStrictComparison(op))
    return in[0] | in[1];
  auto select = dyn_cast<arith::SelectOp>(op);
  if (select && isRectifier(select))
    return in[1];
  if (select && !isSparse[0] && isSparse[1] && isSparse[2])
    return in[1] | in[2];
  return std::nullopt;
}

/// Whether `op` reduces its one input to a scalar with an op that zeros affect.
/// The sparsifier then visits the absent entries too.
static bool reducesOverZeros(linalg::LinalgOp op) {
  Block &body = *op.getBlock();
  return op.getNumDpsInputs() == 1 && op.getNumParallelLoops() == 0 &&
         body.getOperations().size() == 2 &&
         isa<arith::AndIOp, arith::MulIOp, arith::MulFOp, arith::MinimumFOp,
             arith::MaximumFOp, arith::MinSIOp, arith::MaxSIOp, arith::MinUIOp,
             arith::MaxUIOp>(body.front());
}

/// Whether a reduction subtracts or negates something made with a unary op that
/// the sparsifier has no rule for, as in `out - a * cos(x)`. Its search for a
/// negated output takes such an op for a binary one, and crashes.
static bool negatesUnknownUnaryOp(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0)
    return false;
  llvm::SmallDenseSet<Value> affected;
  auto isAffected = [&](Value value) { return affected.contains(value); };
  for (Operation &scalarOp : op.getBlock()->without_terminator()) {
    if ((isSubtraction(&scalarOp) ||
         isa<arith::NegFOp, complex::NegOp>(scalarOp)) &&
        isAffected(scalarOp.getOperands().back()))
      return true;
    if (llvm::any_of(scalarOp.getOperands(), isAffected) ||
        (scalarOp.getNumOperands() == 1 && !preservesZero(&scalarOp) &&
         !isa<arith::IndexCastOp>(scalarOp)))
      affected.insert_range(scalarOp.getResults());
  }
  return false;
}

std::optional<Support> ridge::getSparsifiedSupport(linalg::LinalgOp op) {
  unsigned inputs = op.getNumDpsInputs();
  if (!op.hasPureTensorSemantics() || op->getNumResults() != 1 ||
      inputs > Support::kMaxOperands || negatesUnknownUnaryOp(op))
    return std::nullopt;
  if (reducesOverZeros(op))
    return Support::everywhere();

  // An encoded output that has entries already can only have their values
  // changed, so it is a variable that must be a factor of what is yielded.
  Value init = op.getDpsInits()[0];
  bool isInPlace =
      isEncoded(init.getType()) && !isZeroTensor(init) &&
      !isa_and_nonnull<tensor::EmptyOp, bufferization::AllocTensorOp>(
          init.getDefiningOp());
  SparseBody body{op.getBlock()->getTerminator()->getOperand(0)};
  if (isInPlace ? inputs == Support::kMaxOperands
                : !findTerm(op, body, /*wide=*/true))
    return std::nullopt;

  llvm::SmallDenseMap<Value, Support> supports;
  llvm::SmallDenseSet<Value> sparse;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    if (!isInPlace && op.isDpsInit(operand))
      continue;
    Value argument = op.getMatchingBlockArgument(operand);
    supports.try_emplace(argument,
                         Support::ofOperand(operand->getOperandNumber()));
    if (isEncoded(operand->get().getType()))
      sparse.insert(argument);
  }
  auto supportOf = [&](Value value) {
    return supports.lookup_or(value, Support::everywhere());
  };
  for (Operation &scalarOp : op.getBlock()->without_terminator()) {
    // An op with effects, such as an assertion, must run at every point.
    if (scalarOp.getNumResults() != 1 || !isMemoryEffectFree(&scalarOp))
      return std::nullopt;
    auto isSparse =
        llvm::map_to_vector(scalarOp.getOperands(), [&](Value operand) {
          return sparse.contains(operand);
        });
    std::optional<Support> support = getWiderSupport(
        &scalarOp, llvm::map_to_vector(scalarOp.getOperands(), supportOf),
        isSparse);
    if (!support)
      return std::nullopt;
    supports.try_emplace(scalarOp.getResult(0), *support);
    if (llvm::is_contained(isSparse, true))
      sparse.insert(scalarOp.getResult(0));
  }
  Support support = supportOf(body.term);
  if (isInPlace && !((support & Support::ofOperand(inputs)) == support))
    return std::nullopt;
  return support;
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
