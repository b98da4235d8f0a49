// Which ops can become part of a kernel.
//
// A kernel reorders iterations, runs them in vector lanes, and stores each
// output once. That is right only if the body has no effects but assertions,
// and no two parallel iterations meet in an output, as they do in
// `out[i + j] += a[i] * b[j]`. Each function here returns the first obstacle as
// words for a remark.

#include "Legality.h"
#include "Analysis/Shapes.h"
#include "Carriers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using linalg::LinalgOp;

// Larger bodies would be unrolled into more code than they are worth.
static constexpr size_t kMaxBodyOps = 512;
// Each piece of a concatenation has its own copy of the body.
static constexpr size_t kMaxPieces = 32;
// Keeps products of extents and strides far from overflow.
static constexpr double kMaxIterations = 1e17;

static bool isNumber(Type type) {
  return type.isIndex() || type.isF16() || type.isBF16() || type.isF32() ||
         type.isF64() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

static bool isComplexFloat(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex && complex.getElementType().isF32();
}

static bool isElement(Type type, Reach reach) {
  return isNumber(type) || (reach == Reach::Full && isComplexFloat(type));
}

static const char *findOperandObstacle(Type type, Reach reach = Reach::Plain) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding() && reach != Reach::Sparse)
    return "an operand is sparse or has some other encoding";
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.isStrided())
    return "an operand's layout is not strided";
  Type element = getElementTypeOrSelf(type);
  if (isa<VectorType>(type) || !isElement(element, reach) ||
      !getElementBytes(element))
    return "an element type has no vector form";
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && llvm::is_contained(shaped.getShape(), 0))
    return "an operand has no elements";
  return nullptr;
}

/// Whether `op`, which is no elementwise arithmetic, has nodes of its own.
static bool hasOwnNodes(Operation &op) {
  // A tensor may share its memory with a memref that the op writes.
  auto parent = cast<LinalgOp>(op.getParentOp());
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    return parent.hasPureTensorSemantics() &&
           !findOperandObstacle(extract.getTensor().getType(), Reach::Full);
  if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
    return apply.getMap().getResult(0).isPureAffine();
  return isa<cf::AssertOp, math::SincosOp>(op) || hasRealForm(&op);
}

static const char *findBodyObstacle(Block &body, Reach reach) {
  if (llvm::hasNItemsOrMore(body, kMaxBodyOps))
    return "its body is too long to unroll";
  for (Operation &op : body.without_terminator()) {
    bool isElementwise = (OpTrait::hasElementwiseMappableTraits(&op) ||
                          isa<arith::ConstantOp, linalg::IndexOp>(op)) &&
                         op.getNumResults() == 1 && isMemoryEffectFree(&op);
    auto fits = [&](Type type) { return isElement(type, reach); };
    if (!(isElementwise || (reach == Reach::Full && hasOwnNodes(op))) ||
        !llvm::all_of(op.getResultTypes(), fits) ||
        !llvm::all_of(
            op.getOperands().drop_front(isa<tensor::ExtractOp>(op)).getTypes(),
            fits))
      return "its body has an op that is not elementwise arithmetic";
  }
  return nullptr;
}

const char *tiling::findOverlap(LinalgOp op, Aliases &aliases) {
  if (!op.hasPureBufferSemantics())
    return nullptr;
  for (OpOperand &output : op.getDpsInitsMutable()) {
    if (mayOverlapItself(output.get()))
      return "an output's strides may lead to the same element twice";
    for (OpOperand &other : op->getOpOperands()) {
      bool isSameElement = !op.getNumReductionLoops() &&
                           other.get() == output.get() &&
                           op.getMatchingIndexingMap(&other) ==
                               op.getMatchingIndexingMap(&output);
      if (&other != &output && !isSameElement &&
          aliases.mayAlias(other.get(), output.get()))
        return "an output overlaps another operand, or may do so";
    }
  }
  return nullptr;
}

bool tiling::isOneToOne(LinalgOp op, OpOperand &operand) {
  AffineMap map = op.getMatchingIndexingMap(&operand);
  SmallVector<int64_t> extents = getLoopExtents(op);
  for (auto [d, kind] : llvm::enumerate(op.getIteratorTypesArray()))
    if (extents[d] != 1 &&
        map.isFunctionOfDim(d) != (kind == utils::IteratorType::parallel))
      return false;
  return hasPlainMap(operand);
}

bool tiling::isScanned(LinalgOp op, OpOperand &output) {
  return op.getNumReductionLoops() &&
         op.getMatchingIndexingMap(&output).isPermutation() &&
         !isOneToOne(op, output);
}

const char *tiling::findObstacle(LinalgOp op, Reach reach) {
  if (op.getNumLoops() > kMaxLoops)
    return "it has more than 16 loops";
  if (!op.getNumDpsInits())
    return "it has no output";
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return "it mixes tensors and memrefs";
  for (Type type : op->getOperandTypes())
    if (const char *obstacle = findOperandObstacle(type, reach))
      return obstacle;
  for (AffineMap map : op.getIndexingMapsArray())
    if (!isLinear(map) &&
        (reach != Reach::Full || map.getNumSymbols() ||
         !llvm::all_of(map.getResults(),
                       std::mem_fn(&AffineExpr::isPureAffine))))
      return "an indexing map has a floordiv, ceildiv or mod";
  double iterations = 1;
  for (int64_t extent : getLoopExtents(op))
    iterations *= std::max<int64_t>(extent, 1);
  if (iterations > kMaxIterations)
    return "it has too many iterations";

  int64_t scanned = 0;
  for (OpOperand &output : op.getDpsInitsMutable())
    if (!isOneToOne(op, output) &&
        (reach != Reach::Full || !isScanned(op, output) ||
         ++scanned == op.getNumDpsInits()))
      return "its parallel loops do not write each output element exactly once";
  return findBodyObstacle(*op.getBlock(), reach);
}

bool tiling::hasKnownPlace(tensor::ExtractSliceOp slice) {
  return slice->getNumOperands() == 1 && slice.getType().getRank() > 0 &&
         slice.getType().getRank() <= kMaxLoops &&
         !findOperandObstacle(slice.getType(), Reach::Full) &&
         !findOperandObstacle(slice.getSourceType(), Reach::Full);
}

bool tiling::hasKnownPieces(tensor::ConcatOp concat) {
  auto isKnown = [&](Type type) {
    return !findOperandObstacle(type, Reach::Full) &&
           !cast<ShapedType>(type).isDynamicDim(concat.getDim());
  };
  return concat.getNumOperands() <= kMaxPieces &&
         concat.getRank() <= kMaxLoops && isKnown(concat.getType()) &&
         llvm::all_of(concat.getOperandTypes(), isKnown);
}

bool tiling::padsStaticAxes(tensor::PadOp pad) {
  return llvm::all_of(llvm::seq(pad.getType().getRank()), [&](int64_t axis) {
    return !pad.getSourceType().isDynamicDim(axis) ||
           !(pad.getStaticLow()[axis] || pad.getStaticHigh()[axis]);
  });
}

TypedAttr tiling::getBorder(tensor::PadOp pad) {
  auto isFixed = [](ArrayRef<int64_t> amounts) {
    return llvm::all_of(amounts, [](int64_t amount) { return amount >= 0; });
  };
  TypedAttr border;
  Value value = pad.getConstantPaddingValue();
  if (value && isFixed(pad.getStaticLow()) && isFixed(pad.getStaticHigh()) &&
      pad.getType() == tensor::PadOp::inferResultType(pad.getSourceType(),
                                                      pad.getStaticLow(),
                                                      pad.getStaticHigh()) &&
      pad.getType().getRank() <= kMaxLoops &&
      !findOperandObstacle(pad.getSourceType()) &&
      !findOperandObstacle(pad.getType()))
    matchPattern(value, m_Constant(&border));
  return border;
}
