// Converts the operands of ops that upstream cannot lower with their encodings.
//
// Where that is enough, an operand becomes *plain*: every level compressed and
// sorted, in the order of the dimensions. So a reshape of CSC is a conversion
// to DCSR, a reshape of that, and a conversion to the result's encoding.
// Otherwise the op runs on dense copies.

#include "ConvertOperands.h"

#include "Analysis/Sparse/PatternRules.h"
#include "Analysis/Sparse/SparseBody.h"
#include "CodeGen/Sparse/Assemble.h"
#include "Model/Sparse/UpstreamLimits.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Model/Sparse/LoopOrder.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace ridge;
using sparse_tensor::getSparseTensorEncoding;
using sparse_tensor::hasAnySparseOperandOrResult;
using sparse_tensor::SparseTensorEncodingAttr;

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
  type = cast<RankedTensorType>(op->getResult(0).getType()).dropEncoding();
  ValueRange sizes = init->getOperands().take_front(type.getNumDynamicDims());
  op.getDpsInitOperand(0)->set(createZeros(b, op.getLoc(), type, sizes));
  op->getResult(0).setType(type);
}

/// Makes an op read a copy of `operand` that has `encoding`, or none if null.
static void convert(OpOperand &operand, Attribute encoding) {
  Operation *op = operand.getOwner();
  auto type = cast<RankedTensorType>(operand.get().getType());
  if (type.getEncoding() == encoding)
    return;
  OpBuilder b(op);
  operand.set(sparse_tensor::ConvertOp::create(
      b, op->getLoc(), type.cloneWithEncoding(encoding), operand.get()));
}

/// Makes an op compute `result` with `encoding`, and converts that for its
/// users.
static void convertBack(Value result, Attribute encoding) {
  auto type = cast<RankedTensorType>(result.getType());
  OpBuilder b(result.getContext());
  b.setInsertionPointAfterValue(result);
  result.setType(type.cloneWithEncoding(encoding));
  auto back =
      sparse_tensor::ConvertOp::create(b, result.getLoc(), type, result);
  result.replaceAllUsesExcept(back, back);
}

static Format getPlainFormat(Value tensor) {
  Format plain;
  unsigned rank = cast<ShapedType>(tensor.getType()).getRank();
  for (unsigned dim = 0; dim < rank; ++dim)
    plain.levels.push_back({LevelKind::Compressed, dim});
  return plain;
}

/// The plain encoding for the encoded `tensor`, with its `explicitVal`.
static SparseTensorEncodingAttr getPlainEncoding(Value tensor) {
  return cast<SparseTensorEncodingAttr>(
             getEncoding(tensor.getContext(), getPlainFormat(tensor)))
      .withExplicitVal(
          getSparseTensorEncoding(tensor.getType()).getExplicitVal());
}

/// A linalg op reads each stored entry as the encoding's `explicitVal`, while a
/// conversion copies what is stored. So this dense copy is made by a linalg op.
static void copyExplicitValues(OpOperand &operand) {
  convert(operand, getPlainEncoding(operand.get()));
  OpBuilder b(operand.getOwner());
  Value source = operand.get();
  Location loc = operand.getOwner()->getLoc();
  Value empty =
      tensor::EmptyOp::create(b, loc, tensor::getMixedSizes(b, loc, source),
                              getElementTypeOrSelf(source));
  unsigned rank = cast<ShapedType>(source.getType()).getRank();
  auto copy = linalg::GenericOp::create(
      b, loc, empty.getType(), source, empty,
      SmallVector<AffineMap>(2, b.getMultiDimIdentityMap(rank)),
      SmallVector<utils::IteratorType>(rank, utils::IteratorType::parallel),
      [](OpBuilder &b, Location loc, ValueRange elements) {
        linalg::YieldOp::create(b, loc, elements.front());
      });
  operand.set(copy.getResult(0));
}

/// Runs `op` on dense copies, unless its body tells stored entries from zeros.
static void densify(Operation *op, const Twine &reason) {
  auto linalgOp = dyn_cast<linalg::LinalgOp>(op);
  if (linalgOp && hasCustomSparseOps(linalgOp))
    return;
  remarkAssumed(op, "ridge-sparse", "Densified",
                "runs on dense copies of its operands, because " + reason);
  for (OpOperand &operand : op->getOpOperands()) {
    auto encoding = getSparseTensorEncoding(operand.get().getType());
    if (encoding && encoding.getExplicitVal() && linalgOp &&
        linalgOp.isDpsInput(&operand))
      copyExplicitValues(operand);
    else if (encoding)
      convert(operand, {});
  }
  for (Value result : op->getResults())
    if (isEncoded(result.getType()))
      convertBack(result, {});
}

/// The loops and formats of `op`. None if an encoded operand is a slice or has
/// subscripts that mix loops, which the limits do not describe.
static std::optional<SparseNest> describeNest(linalg::LinalgOp op,
                                              Support support) {
  if (op.getNumLoops() > kMaxSparseLoops)
    return std::nullopt;
  SparseNest nest;
  nest.loopSizes = op.getStaticLoopRanges();
  nest.support = support;
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    std::optional<Format> format = getFormat(operand.get().getType());
    if (!format || (format->isEncoded() && !map.isProjectedPermutation()))
      return std::nullopt;
    NestOperand &described = nest.operands.emplace_back();
    described.format = *format;
    described.loops = getPlainLoops(map);
    adoptStaticSizes(nest.loopSizes, map, op.getShape(&operand));
  }
  return nest;
}

static unsigned findUnsortedInputs(linalg::LinalgOp op) {
  unsigned unsorted = 0;
  for (auto [index, input] : llvm::enumerate(op.getDpsInputs()))
    if (auto encoding = getSparseTensorEncoding(input.getType()))
      unsorted |= unsigned{!encoding.isAllOrdered()} << index;
  return unsorted;
}

/// Upstream's passes fold as they go, so its limits apply to the folded body,
/// in which `sum + 0 * x` is just `sum`.
static void foldBody(linalg::LinalgOp op) {
  SmallVector<Operation *> scalarOps = llvm::to_vector(
      llvm::make_pointer_range(op.getBlock()->without_terminator()));
  (void)applyOpPatternsGreedily(
      scalarOps, FrozenRewritePatternSet(),
      GreedyRewriteConfig()
          .setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
          .setScope(&op->getRegion(0)));
}

/// Upstream crashes when it looks for the op that combines the terms.
static bool reducesWithoutCombiner(linalg::LinalgOp op) {
  return op.getNumReductionLoops() > 0 &&
         llvm::any_of(op.getBlock()->getTerminator()->getOperands(),
                      llvm::IsaPred<BlockArgument>);
}

/// Upstream reorders and splits loops to suit the levels, but does not renumber
/// `linalg.index`. So each index is read from a new input, [0, 1, 2, ...].
static void readIndicesFromInputs(linalg::GenericOp op) {
  OpBuilder b(op);
  Location loc = op.getLoc();
  for (linalg::IndexOp index :
       llvm::make_early_inc_range(op.getBody()->getOps<linalg::IndexOp>())) {
    Value operand;
    unsigned axis;
    if (failed(cast<linalg::LinalgOp>(*op).mapIterationSpaceDimToOperandDim(
            index.getDim(), operand, axis)))
      continue;
    Value empty = tensor::EmptyOp::create(
        b, loc, {tensor::getMixedSize(b, loc, operand, axis)},
        b.getIndexType());
    auto count = linalg::GenericOp::create(
        b, loc, empty.getType(), ValueRange(), empty, b.getDimIdentityMap(),
        utils::IteratorType::parallel,
        [](OpBuilder &b, Location loc, ValueRange) {
          Value position = linalg::IndexOp::create(b, loc, 0);
          linalg::YieldOp::create(b, loc, position);
        });
    unsigned at = op.getNumDpsInputs();
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    maps.insert(maps.begin() + at,
                AffineMap::get(op.getNumLoops(), 0,
                               b.getAffineDimExpr(index.getDim())));
    op.setIndexingMapsAttr(b.getAffineMapArrayAttr(maps));
    op.getInputsMutable().append(count.getResult(0));
    index.replaceAllUsesWith(
        op.getBody()->insertArgument(at, b.getIndexType(), loc));
    index.erase();
  }
}

static void avoidLimits(linalg::LinalgOp op) {
  if (isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op))
    foldBody(op);
  if (auto generic = dyn_cast<linalg::GenericOp>(*op);
      generic && op.hasPureTensorSemantics())
    readIndicesFromInputs(generic);
  if (reducesWithoutCombiner(op))
    return densify(op, "its reduction combines no values");
  std::optional<Support> support = getSparsifiedSupport(op);
  if (!support)
    return densify(op, "upstream's sparsifier cannot skip zeros in its body");
  // Each round makes an input plain, and a plain input meets no limit.
  while (std::optional<SparseNest> nest = describeNest(op, *support)) {
    std::optional<UpstreamLimit> limit =
        findUpstreamLimit(*nest, findUnsortedInputs(op));
    if (!limit) {
      // Upstream would transpose this input in widths that suit its old order.
      if (auto transposed = orderSparseLoops(*nest)->convertedOperand) {
        OpOperand &input = op->getOpOperand(*transposed);
        convert(
            input,
            getSparseTensorEncoding(input.get().getType()).withoutBitWidths());
      }
      return;
    }
    if (!limit->input)
      return densify(op, limit->reason);
    OpOperand &input = op->getOpOperand(*limit->input);
    remarkAssumed(op, "ridge-sparse", "Converted",
                  "an operand is converted to " +
                      getPlainFormat(input.get()).name() +
                      " on every run, because " + limit->reason);
    convert(input, getPlainEncoding(input.get()));
  }
}

void ridge::convertLinalgOperands(ModuleOp module) {
  module.walk(foldConversionToDense);
  module.walk([](linalg::LinalgOp op) {
    if (llvm::any_of(op->getOperandTypes(), isEncoded))
      avoidLimits(op);
  });
}

/// Upstream reshapes and concatenates by appending entries as it meets them,
/// which needs them in row-major order on both sides.
static void rearrangeInRowMajorOrder(Operation *op) {
  auto isRowMajor = [](SparseTensorEncodingAttr encoding) {
    return encoding.isIdentity() && encoding.isAllOrdered();
  };
  for (OpOperand &operand : op->getOpOperands())
    if (auto encoding = getSparseTensorEncoding(operand.get().getType());
        encoding && !isRowMajor(encoding))
      convert(operand, getPlainEncoding(operand.get()));
  // Narrow widths are left to a conversion, which checks them.
  Value result = op->getResult(0);
  if (auto encoding = getSparseTensorEncoding(result.getType());
      encoding &&
      (!isRowMajor(encoding) || encoding != encoding.withoutBitWidths()))
    convertBack(result, getPlainEncoding(result));
}

/// Whether upstream can reshape one encoded tensor into another, as `op` does.
static bool isSparseReshape(Operation *op) {
  if (!isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp, tensor::ReshapeOp>(
          op) ||
      !isEncoded(op->getOperand(0).getType()) ||
      !isEncoded(op->getResult(0).getType()))
    return false;
  // It infers at most one size from the source, and never reads a shape.
  return isa<tensor::CollapseShapeOp>(op) ||
         cast<ShapedType>(op->getResult(0).getType()).getNumDynamicDims() <=
             (isa<tensor::ExpandShapeOp>(op) ? 1u : 0u);
}

/// Whether upstream lowers `op`, of the tensor dialect, just as it is.
static bool keepsItsEncodings(Operation *op) {
  if (auto cast = dyn_cast<tensor::CastOp>(op))
    // It becomes a conversion, which may forget static sizes but not add any.
    return cast.getType().hasRank() && cast.getSource().getType().hasRank() &&
           llvm::all_of_zip(cast.getSource().getType().getShape(),
                            cast.getType().getShape(),
                            [](int64_t from, int64_t to) {
                              return from == to || ShapedType::isDynamic(to);
                            });
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op)) {
    auto encoding = getSparseTensorEncoding(slice.getType());
    return encoding && encoding.isSlice();
  }
  // The sparsifier folds zeros around an input into a convolution's loops.
  if (isa<tensor::PadOp>(op))
    return llvm::all_of(op->getUses(), [](OpOperand &use) {
      auto user = dyn_cast<linalg::LinalgOp>(use.getOwner());
      return user &&
             !user.getMatchingIndexingMap(&use).isProjectedPermutation();
    });
  return isa<tensor::DimOp, tensor::EmptyOp, tensor::InsertOp>(op);
}

void ridge::convertTensorOperands(ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<sparse_tensor::ConcatenateOp>(op) || isSparseReshape(op))
      rearrangeInRowMajorOrder(op);
    else if (isa_and_nonnull<tensor::TensorDialect>(op->getDialect()) &&
             hasAnySparseOperandOrResult(op) && !keepsItsEncodings(op))
      densify(op, "upstream has no sparse form of it");
  });
}

bool ridge::densifyLeftoverOps(ModuleOp module) {
  bool found = false;
  module.walk([&](Operation *op) {
    if (!isa<linalg::LinalgOp, tensor::PadOp>(op) ||
        !hasAnySparseOperandOrResult(op))
      return;
    densify(op, "upstream's sparsifier declines it");
    found = true;
  });
  return found;
}
