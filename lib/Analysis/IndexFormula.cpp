// Reads the integer arithmetic in the body of a linalg op as a formula.

#include "IndexFormula.h"

#include "DataMovement.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;

// These bound the time, and keep every coefficient far from overflow.
static constexpr unsigned kMaxDepth = 10, kMaxProducers = 64;
static constexpr int64_t kMaxConstant = int64_t(1) << 31;

static bool hasSmallConstants(AffineExpr formula) {
  return !formula
              .walk([](AffineExpr part) {
                auto number = dyn_cast<AffineConstantExpr>(part);
                return number && (number.getValue() > kMaxConstant ||
                                  number.getValue() < -kMaxConstant)
                           ? WalkResult::interrupt()
                           : WalkResult::advance();
              })
              .wasInterrupted();
}

static bool isNeverNegative(AffineExpr formula) {
  if (auto number = dyn_cast<AffineConstantExpr>(formula))
    return number.getValue() >= 0;
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(formula))
    return isNeverNegative(binary.getLHS()) && isNeverNegative(binary.getRHS());
  return isa<AffineDimExpr>(formula);
}

static bool divides(AffineExpr formula) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(formula);
  return binary && ((formula.getKind() != AffineExprKind::Add &&
                     formula.getKind() != AffineExprKind::Mul) ||
                    divides(binary.getLHS()) || divides(binary.getRHS()));
}

/// The result of `op`, given the formulas of its operands; null if it has none.
static AffineExpr combine(Operation *op, ArrayRef<AffineExpr> operands) {
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op)) {
    unsigned dims = apply.getMap().getNumDims();
    AffineExpr result = apply.getMap().getResult(0).replaceDimsAndSymbols(
        operands.take_front(dims), operands.drop_front(dims));
    return result.isPureAffine() ? result : AffineExpr();
  }
  AffineExpr left = operands.front(), right = operands.back();
  auto number = dyn_cast<AffineConstantExpr>(right);
  if (isa<arith::IndexCastOp>(op))
    return left;
  if (isa<arith::AddIOp>(op))
    return left + right;
  if (isa<arith::SubIOp>(op))
    return left - right;
  if (isa<arith::MulIOp>(op))
    return number || isa<AffineConstantExpr>(left) ? left * right
                                                   : AffineExpr();
  // The kinds of division agree only from 0 up.
  if (!number || number.getValue() <= 0 || !isNeverNegative(left))
    return {};
  return isa<arith::RemSIOp, arith::RemUIOp>(op) ? left % right
                                                 : left.floorDiv(right);
}

/// The `x` of `x < 0 ? ... : x`, or null.
static Value getWrapped(Operation *op) {
  auto select = dyn_cast<arith::SelectOp>(op);
  auto test =
      select ? select.getCondition().getDefiningOp<arith::CmpIOp>() : nullptr;
  bool wraps = test && test.getPredicate() == arith::CmpIPredicate::slt &&
               test.getLhs() == select.getFalseValue() &&
               matchPattern(test.getRhs(), m_Zero());
  return wraps ? test.getLhs() : Value();
}

static AffineExpr read(Value value, SmallVectorImpl<Value> &symbols,
                       unsigned depth) {
  Builder b(value.getContext());
  auto isWide = [](Type type) { return type.isIndex() || type.isInteger(64); };
  Operation *op = value.getDefiningOp();
  size_t known = symbols.size();
  AffineExpr formula;
  if (std::optional<int64_t> number = getConstantIntValue(value))
    formula = b.getAffineConstantExpr(*number);
  else if (auto index = dyn_cast_or_null<linalg::IndexOp>(op))
    formula = b.getAffineDimExpr(index.getDim());
  else if (isa_and_nonnull<affine::AffineApplyOp, arith::IndexCastOp,
                           arith::AddIOp, arith::SubIOp, arith::MulIOp,
                           arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp,
                           arith::RemSIOp, arith::RemUIOp>(op) &&
           isa<linalg::LinalgOp>(op->getParentOp()) && depth < kMaxDepth &&
           llvm::all_of(op->getOperandTypes(), isWide))
    formula = combine(op, llvm::map_to_vector(op->getOperands(), [&](Value v) {
                        return read(v, symbols, depth + 1);
                      }));
  // Frontends count a negative index from the end.
  else if (Value index;
           op && depth < kMaxDepth && (index = getWrapped(op)) &&
           !isNeverNegative(formula = read(index, symbols, depth + 1)))
    formula = {};
  if (formula && hasSmallConstants(formula))
    return formula;
  symbols.truncate(known);
  symbols.push_back(value);
  return b.getAffineSymbolExpr(known);
}

AffineExpr ridge::readIndex(Value index, SmallVectorImpl<Value> &symbols) {
  return read(index, symbols, 0);
}

SmallVector<AffineExpr> ridge::splitSum(AffineExpr formula) {
  if (formula.getKind() != AffineExprKind::Add)
    return {formula};
  auto sum = cast<AffineBinaryOpExpr>(formula);
  SmallVector<AffineExpr> terms = splitSum(sum.getLHS());
  terms.append(splitSum(sum.getRHS()));
  return terms;
}

bool ridge::isLinearLookup(linalg::LinalgOp op) {
  Operation &yield = op.getBlock()->back();
  auto extract = yield.getNumOperands() == 1
                     ? yield.getOperand(0).getDefiningOp<tensor::ExtractOp>()
                     : nullptr;
  if (!extract || extract->getParentOp() != op || !isMemoryEffectFree(op))
    return false;
  return llvm::all_of(extract.getIndices(), [](Value index) {
    SmallVector<Value> symbols;
    return !divides(readIndex(index, symbols)) && symbols.empty();
  });
}

static AffineExpr readRange(Value tensor, ArrayRef<AffineExpr> subscript,
                            unsigned &budget) {
  Operation *producer = tensor.getDefiningOp();
  if (!producer || !budget)
    return {};
  --budget;
  if (APInt number; matchPattern(tensor, m_ConstantInt(&number)))
    return getAffineConstantExpr(number.getSExtValue(), tensor.getContext());
  auto at = [](AffineMap map, ArrayRef<AffineExpr> point) {
    return llvm::map_to_vector(map.getResults(), [&](AffineExpr index) {
      return index.replaceDims(point);
    });
  };
  if (OpOperand *input =
          staysInTensors(producer) ? getMovedInput(producer) : nullptr) {
    AffineMap map = getSourceMap(*input);
    return map ? readRange(input->get(), at(map, subscript), budget) : nullptr;
  }

  auto op = dyn_cast<linalg::LinalgOp>(producer);
  if (!op || op->getNumResults() != 1 ||
      !op.getIndexingMapsArray().back().isIdentity())
    return {};
  SmallVector<Value> symbols;
  AffineExpr formula = readIndex(op.getBlock()->back().getOperand(0), symbols);
  SmallVector<AffineExpr> inputs;
  for (Value symbol : symbols) {
    auto argument = dyn_cast<BlockArgument>(symbol);
    if (!argument || argument.getOwner() != op.getBlock())
      return {};
    OpOperand *input = op.getMatchingOpOperand(argument);
    if (!inputs.emplace_back(
            readRange(input->get(),
                      at(op.getMatchingIndexingMap(input), subscript), budget)))
      return {};
  }
  formula = formula.replaceDimsAndSymbols(subscript, inputs);
  return !divides(formula) && hasSmallConstants(formula) ? formula : nullptr;
}

AffineExpr ridge::readRange(Value tensor, ArrayRef<AffineExpr> subscript) {
  Type element = getElementTypeOrSelf(tensor);
  unsigned budget = kMaxProducers;
  return element.isIndex() || element.isInteger(64)
             ? ::readRange(tensor, subscript, budget)
             : nullptr;
}

bool ridge::isMadeOfPositions(Value value) {
  SetVector<Value> values;
  values.insert(value);
  for (size_t next = 0; next < values.size(); ++next) {
    auto type = dyn_cast<ShapedType>(values[next].getType());
    if (!type || (type.hasStaticShape() && type.getNumElements() == 1))
      continue;
    Operation *producer = values[next].getDefiningOp();
    if (!producer || next > kMaxProducers)
      return false;
    auto op = dyn_cast<linalg::LinalgOp>(producer);
    if (isView(producer) && staysInTensors(producer)) {
      values.insert(producer->getOperand(0));
    } else if (op && !op.getNumReductionLoops() &&
               op.getBlock()->getOps<tensor::ExtractOp>().empty()) {
      for (OpOperand &operand : op->getOpOperands())
        if (op.payloadUsesValueFromOperand(&operand))
          values.insert(operand.get());
    } else if (!matchPattern(producer, m_Constant()) ||
               !isa_and_nonnull<SplatElementsAttr>(
                   producer->getAttr("value"))) {
      return false;
    }
  }
  return true;
}
