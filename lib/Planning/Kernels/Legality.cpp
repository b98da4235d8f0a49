// Which ops can become part of a kernel.
//
// A kernel reorders iterations, runs them in vector lanes, and stores each
// output once. That is right only if subscripts are linear, the body is
// elementwise arithmetic without effects, and no two parallel iterations meet
// in an output, as they do in `out[i + j] += a[i] * b[j]`. Each function here
// returns the first obstacle as words for a remark.

#include "Legality.h"
#include "Analysis/Shapes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using linalg::LinalgOp;

// Larger bodies would be unrolled into more code than they are worth.
static constexpr size_t kMaxBodyOps = 512;
// Keeps products of extents and strides far from overflow.
static constexpr double kMaxIterations = 1e17;

static bool isNumber(Type type) {
  return type.isIndex() || type.isF16() || type.isBF16() || type.isF32() ||
         type.isF64() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() <= 64);
}

static const char *findOperandObstacle(Type type,
                                       bool allowsEncodings = false) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding() && !allowsEncodings)
    return "an operand is sparse or has some other encoding";
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.isStrided())
    return "an operand's layout is not strided";
  Type element = getElementTypeOrSelf(type);
  if (isa<VectorType>(type) || !isNumber(element) || !getElementBytes(element))
    return "an element type has no vector form";
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && llvm::is_contained(shaped.getShape(), 0))
    return "an operand has no elements";
  return nullptr;
}

static const char *findBodyObstacle(Block &body) {
  if (llvm::hasNItemsOrMore(body, kMaxBodyOps))
    return "its body is too long to unroll";
  for (Operation &op : body.without_terminator()) {
    bool isElementwise = OpTrait::hasElementwiseMappableTraits(&op) ||
                         isa<arith::ConstantOp, linalg::IndexOp>(op);
    if (!isElementwise || op.getNumResults() != 1 || !isMemoryEffectFree(&op) ||
        !llvm::all_of(op.getOperandTypes(), isNumber) ||
        !isNumber(op.getResult(0).getType()))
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

const char *tiling::findObstacle(LinalgOp op, bool allowsEncodings) {
  if (op.getNumLoops() > kMaxLoops)
    return "it has more than 16 loops";
  if (!op.getNumDpsInits())
    return "it has no output";
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return "it mixes tensors and memrefs";
  for (Type type : op->getOperandTypes())
    if (const char *obstacle = findOperandObstacle(type, allowsEncodings))
      return obstacle;
  if (!llvm::all_of(op.getIndexingMapsArray(), isLinear))
    return "an indexing map has a floordiv, ceildiv or mod";
  double iterations = 1;
  for (int64_t extent : getLoopExtents(op))
    iterations *= std::max<int64_t>(extent, 1);
  if (iterations > kMaxIterations)
    return "it has too many iterations";
  for (OpOperand &output : op.getDpsInitsMutable())
    if (!isOneToOne(op, output))
      return "its parallel loops do not write each output element exactly once";
  return findBodyObstacle(*op.getBlock());
}

TypedAttr tiling::getBorder(tensor::PadOp pad) {
  auto isFixed = [](ArrayRef<int64_t> amounts) {
    return llvm::all_of(amounts, [](int64_t amount) { return amount >= 0; });
  };
  TypedAttr border;
  Value value = pad.getConstantPaddingValue();
  if (value && isFixed(pad.getStaticLow()) && isFixed(pad.getStaticHigh()) &&
      pad.getSourceType().hasStaticShape() && pad.getType().hasStaticShape() &&
      pad.getType().getRank() <= kMaxLoops &&
      !findOperandObstacle(pad.getSourceType()) &&
      !findOperandObstacle(pad.getType()))
    matchPattern(value, m_Constant(&border));
  return border;
}
