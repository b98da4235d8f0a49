// Rewrites what upstream's sparsifier would refuse, crash on or get wrong.

#include "UpstreamLimits.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/Sparse/SparseOp.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using sparse_tensor::getSparseTensorEncoding;

LogicalResult ridge::checkEncodings(ModuleOp module) {
  WalkResult walk = module.walk([](Operation *op) {
    for (Type type :
         llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes())) {
      for (const Level &level : getFormat(type).value_or(Format()).levels) {
        if (level.kind == LevelKind::Batch &&
            isa<sparse_tensor::ConvertOp>(op)) {
          emitError(
              op->getLoc(),
              "cannot lower a conversion of batch levels; use dense ones");
          return WalkResult::interrupt();
        }
        int64_t size = cast<ShapedType>(type).getDimSize(level.dim);
        if (ShapedType::isDynamic(size) || size % level.divisor == 0)
          continue;
        emitError(op->getLoc())
            << "cannot lower an encoding whose blocks of " << level.divisor
            << " do not divide dimension " << level.dim << ", of size " << size;
        return WalkResult::interrupt();
      }
    }
    return WalkResult::advance();
  });
  return failure(walk.wasInterrupted());
}

/// Upstream folds a conversion to dense into the op before it, and then lets
/// that op add to uninitialized memory. This does the fold with zeros.
static void foldConversionToDense(sparse_tensor::ConvertOp conversion) {
  auto op = conversion.getSource().getDefiningOp<linalg::LinalgOp>();
  RankedTensorType type = conversion.getType();
  if (!op || isEncoded(type) || op->getNumResults() != 1 || !op->hasOneUse())
    return;
  Operation *init = op.getDpsInits().front().getDefiningOp();
  auto allocation = dyn_cast_or_null<bufferization::AllocTensorOp>(init);
  if (!isa_and_nonnull<tensor::EmptyOp>(init) &&
      (!allocation || allocation.getCopy()))
    return;
  OpBuilder b(op);
  Location loc = op.getLoc();
  type = cast<RankedTensorType>(op->getResult(0).getType()).dropEncoding();
  Value zeros = tensor::EmptyOp::create(
      b, loc, type, init->getOperands().take_front(type.getNumDynamicDims()));
  Type element = type.getElementType();
  Value zero;
  if (auto complex = dyn_cast<ComplexType>(element)) {
    Attribute part = b.getZeroAttr(complex.getElementType());
    zero = complex::ConstantOp::create(b, loc, element,
                                       b.getArrayAttr({part, part}));
  } else {
    zero = arith::ConstantOp::create(b, loc, b.getZeroAttr(element));
  }
  op.getDpsInitOperand(0)->set(
      linalg::FillOp::create(b, loc, zero, zeros).getResult(0));
  op->getResult(0).setType(type);
}

/// Makes an op read a copy of `operand` that has `encoding`, or none if null.
static void convert(OpOperand &operand, Attribute encoding) {
  Operation *op = operand.getOwner();
  auto type = cast<RankedTensorType>(operand.get().getType());
  OpBuilder b(op);
  operand.set(sparse_tensor::ConvertOp::create(
      b, op->getLoc(), type.cloneWithEncoding(encoding), operand.get()));
}

/// Runs `op` on dense copies, unless its body tells stored entries from zeros.
static void densify(linalg::LinalgOp op, StringRef reason) {
  if (llvm::any_of(*op.getBlock(), [](Operation &scalarOp) {
        return isa_and_nonnull<sparse_tensor::SparseTensorDialect>(
            scalarOp.getDialect());
      }))
    return;
  remarkAssumed(op, "ridge-sparse", "Densified",
                "runs on dense copies of its operands, because " + reason);
  for (OpOperand &operand : op->getOpOperands())
    if (isEncoded(operand.get().getType()))
      convert(operand, {});
  OpBuilder b(op.getContext());
  b.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    auto type = cast<RankedTensorType>(result.getType());
    if (!isEncoded(type))
      continue;
    result.setType(type.dropEncoding());
    auto back = sparse_tensor::ConvertOp::create(b, op.getLoc(), type, result);
    result.replaceAllUsesExcept(back, back);
  }
}

/// Whether an input with no encoding is a term of its own, so that the op
/// visits every point, beside a broadcast or blocks.
static bool addsDenseTermUnsafely(const SparseNest &nest) {
  SmallVector<double> isDense;
  bool isUnsafe = false;
  for (const NestOperand &input : nest.inputs()) {
    isDense.push_back(!input.format.isEncoded());
    isUnsafe |=
        input.format.isBlocked() || input.loops.size() < nest.loopSizes.size();
  }
  return isUnsafe && nest.support.chance(isDense) > 0;
}

/// Whether a broadcast input is a term of its own in a sum, and so fills whole
/// rows even if it is encoded.
static bool addsBroadcastTerm(const SparseNest &nest) {
  return llvm::any_of(llvm::enumerate(nest.inputs()), [&](auto input) {
    Support own = Support::ofOperand(input.index());
    return input.value().loops.size() < nest.loopSizes.size() &&
           (nest.support & own) == own && !(nest.support == own);
  });
}

/// Upstream may transpose one of two inputs that are indexed differently, which
/// goes wrong with blocks and with levels that are not sorted.
static void simplifyCrossedInputs(linalg::LinalgOp op) {
  auto inputs =
      llvm::filter_to_vector(op.getDpsInputOperands(), [](OpOperand *input) {
        return isEncoded(input->get().getType());
      });
  if (llvm::all_equal(llvm::map_to_vector(inputs, [&](OpOperand *input) {
        return op.getMatchingIndexingMap(input);
      })))
    return;
  for (OpOperand *input : inputs) {
    auto encoding = getSparseTensorEncoding(input->get().getType());
    if (encoding.isPermutation() && encoding.isAllOrdered())
      continue;
    Format plain;
    for (unsigned dim = 0; dim < encoding.getDimRank(); ++dim)
      plain.levels.push_back({LevelKind::Compressed, dim});
    remarkAssumed(op, "ridge-sparse", "Converted",
                  "an operand is converted to " + plain.name() +
                      " on every run");
    convert(*input, getEncoding(op.getContext(), plain));
  }
}

void ridge::avoidSparsifierFaults(ModuleOp module) {
  module.walk(foldConversionToDense);
  SparsityAnalysis analysis(module);
  SmallVector<std::pair<linalg::LinalgOp, bool>> ops;
  module.walk([&](linalg::LinalgOp op) {
    if (llvm::none_of(ValueRange(op.getDpsInputs()).getTypes(), isEncoded))
      return;
    auto described = llvm::expectedToOptional(describeEncodedOp(op, analysis));
    ops.emplace_back(op, described && (addsDenseTermUnsafely(described->nest) ||
                                       addsBroadcastTerm(described->nest)));
  });
  for (auto [op, mustBeDense] : ops) {
    if (mustBeDense)
      densify(op, "it adds a dense term or a broadcast one");
    else
      simplifyCrossedInputs(op);
  }
}

void ridge::densifyLeftoverOps(ModuleOp module) {
  module.walk([](linalg::LinalgOp op) {
    if (llvm::any_of(op->getOperandTypes(), isEncoded))
      densify(op, "upstream's sparsifier declines it");
  });
}
