// Describes a linalg op to the sparse model, as a nest that holds no IR.
//
// The nest has the loops, each operand's nonzeros and format, and the support:
// where the body can be nonzero. An op that is a candidate for encodings is
// described as it would be after they are applied. So in
//
//   %t = linalg.transpose ins(%w)          %w : a pruned 300x200 constant
//   %y = linalg.matmul ins(%x, %t)
//
// the second operand is %w itself, indexed by (n, k), and the nest is a matrix
// product with %w as its matrix, whose dense operand and output are transposed.

#include "ridge/Analysis/Sparse/SparseOp.h"

#include "Analysis/DataMovement.h"
#include "Analysis/Effects.h"
#include "PatternRules.h"
#include "SparseBody.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"
#include "ridge/Analysis/Sparse/Encoding.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace ridge;
using llvm::createStringError;

/// An encoding has a level for each axis, so it survives only the moves that
/// take every axis whole.
static bool keepsAxesWhole(Operation *op) {
  if (!isa<linalg::LinalgOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
          op) ||
      llvm::any_of(op->getOperandTypes(), isEncoded) ||
      llvm::any_of(op->getResultTypes(), isEncoded))
    return false;
  OpOperand *input = getMovedInput(op);
  AffineMap map = input ? getSourceMap(*input) : AffineMap();
  return map &&
         llvm::none_of(map.getResults(), llvm::IsaPred<AffineBinaryOpExpr>);
}

OpOperand *ridge::getRearrangedInput(Operation *op) {
  return op && keepsAxesWhole(op) ? getMovedInput(op) : nullptr;
}

/// Moves `value`, which an op reads through `map`, back to the tensor that it
/// rearranges, and updates `map` so that the op reads the same elements.
static void traceToSource(Value &value, AffineMap &map) {
  Route route = findSource(value, keepsAxesWhole);
  for (OpOperand *move : llvm::reverse(route.moves))
    map = getSourceMap(*move).compose(map);
  value = route.source;
}

/// Whether `value` has enough zeros for an encoding, and is not just a fill.
static bool hasManyZeros(Value value, SparsityAnalysis &analysis) {
  SparsityRef sparsity = analysis.getSparsity(value);
  return sparsity && sparsity->density() <= kMaxSparseDensity &&
         !sparsity->getShape().empty() &&
         (sparsity->density() > 0 || getFunctionOfArgument(value) ||
          analysis.getPattern(value).constant);
}

bool ridge::hasSparseInput(linalg::LinalgOp op, SparsityAnalysis &analysis) {
  return llvm::any_of(op.getDpsInputOperands(), [&](OpOperand *input) {
    Value value = input->get();
    AffineMap map = op.getMatchingIndexingMap(input);
    traceToSource(value, map);
    return isEncoded(value.getType()) || hasManyZeros(value, analysis);
  });
}

namespace {

class Describer {
public:
  Describer(linalg::LinalgOp op, SparsityAnalysis &analysis, bool isCandidate)
      : op(op), analysis(analysis), isCandidate(isCandidate) {}

  llvm::Expected<SparseOp> run(ArrayRef<int64_t> givenSizes);

private:
  void addInput(OpOperand *use, AffineMap map);
  void takeInSampledProduct();
  llvm::SmallBitVector getIndexedLoops() const;
  void dropUnindexedLoops();
  llvm::Error addNestOperand(SparseOp::Operand &operand);
  std::optional<MatrixProduct> matchProduct(unsigned sparse) const;

  linalg::LinalgOp op;
  SparsityAnalysis &analysis;
  bool isCandidate;
  SparseOp result;
  /// As the IR has them: some may be dynamic.
  SmallVector<int64_t> loopSizes;
  bool hasCompoundSubscripts = false;
};

} // namespace

void Describer::addInput(OpOperand *use, AffineMap map) {
  SparseOp::Operand operand{use->get(), map, use};
  SparseOp::Operand source = operand;
  traceToSource(source.value, source.map);
  // The op would read the source later than the transposes that it skips.
  auto canReadSource = [&] {
    auto function = op->getParentOfType<FunctionOpInterface>();
    return source.value == operand.value || ConstantView::get(source.value) ||
           (function && Effects(function).areTensorsImmutable());
  };
  if (isCandidate && op.getNumLoops() && !isEncoded(operand.value.getType()) &&
      hasManyZeros(source.value, analysis) && canReadSource()) {
    operand = source;
    operand.canBeEncoded = true;
  }
  if (operand.canBeEncoded || isEncoded(operand.value.getType()))
    operand.constant = analysis.getPattern(operand.value).constant;

  // A matrix that comes with dimensions of size 1 is stored without them.
  if (operand.canBeEncoded && operand.constant) {
    ConstantView view = *ConstantView::get(operand.value);
    for (unsigned dim = view.shape.size();
         dim-- > 0 && view.shape.size() > 2;) {
      if (view.shape[dim] != 1)
        continue;
      view.shape.erase(view.shape.begin() + dim);
      view.strides.erase(view.strides.begin() + dim);
      operand.map = operand.map.dropResult(dim);
    }
    if (operand.map != source.map)
      operand.constant = analysis.getSparsity(view);
  }
  result.operands.push_back(operand);
}

/// Whether `op` is `out += a * b` from zero, on dense operands of one type.
static bool isPlainProduct(linalg::LinalgOp op, SparsityAnalysis &analysis) {
  if (!op || op->getNumResults() != 1 || op.getNumDpsInputs() != 2 ||
      !op->hasOneUse() || !isZeroTensor(op.getDpsInits()[0]) ||
      op.getBlock()->getOperations().size() != 3 ||
      !llvm::all_of(
          op.getIndexingMapsArray(),
          [](AffineMap map) { return map.isProjectedPermutation(); }) ||
      hasSparseInput(op, analysis))
    return false;
  std::optional<SparseBody> body = llvm::expectedToOptional(
      analyzeSparseBody(op, {Support::everywhere(), Support::everywhere()}));
  return body && body->accumulates && !body->subtracts &&
         multipliesInputs(op, body->term);
}

/// Rewrites the operands of `mask * (a @ b)` as those of `mask * a * b`.
void Describer::takeInSampledProduct() {
  if (op.getBlock()->getOperations().size() != 2 ||
      !multipliesInputs(op, op.getBlock()->getTerminator()->getOperand(0)))
    return;
  for (unsigned side : {0, 1}) {
    SparseOp::Operand mask = result.operands[side];
    SparseOp::Operand dense = result.operands[1 - side];
    auto product = dense.value.getDefiningOp<linalg::LinalgOp>();
    if ((!mask.canBeEncoded && !isEncoded(mask.value.getType())) ||
        !dense.map.isPermutation() || !isPlainProduct(product, analysis) ||
        product->getBlock() != op->getBlock())
      continue;
    auto function = op->getParentOfType<FunctionOpInterface>();
    if (!function || !Effects(function).canDelay(product, op))
      continue;
    AffineMap productMap = product.getIndexingMapsArray().back();
    SmallVector<AffineExpr> loops;
    for (auto [loop, size] : llvm::enumerate(product.getStaticLoopRanges())) {
      std::optional<unsigned> dim =
          productMap.getResultPosition(getAffineDimExpr(loop, op.getContext()));
      loops.push_back(
          dim ? dense.map.getResult(*dim)
              : getAffineDimExpr(loopSizes.size(), op.getContext()));
      if (!dim)
        loopSizes.push_back(size);
    }
    AffineMap toProduct =
        AffineMap::get(loopSizes.size(), 0, loops, op.getContext());
    result.sampled = product;
    result.operands = {mask};
    for (OpOperand *input : product.getDpsInputOperands())
      result.operands.push_back(
          {input->get(),
           product.getMatchingIndexingMap(input).compose(toProduct), input});
    return;
  }
}

/// The loops that are the whole subscript of some operand's dimension.
llvm::SmallBitVector Describer::getIndexedLoops() const {
  llvm::SmallBitVector indexed(loopSizes.size());
  for (const SparseOp::Operand &operand : result.operands)
    for (int loop : getPlainLoops(operand.map))
      if (loop != kNoLoop)
        indexed.set(loop);
  return indexed;
}

/// Drops the loops of size 1 that lost the dimension that they indexed.
void Describer::dropUnindexedLoops() {
  MLIRContext *context = op.getContext();
  llvm::SmallBitVector indexed = getIndexedLoops();
  SmallVector<AffineExpr> replacements;
  SmallVector<int64_t> kept;
  for (auto [loop, size] : llvm::enumerate(loopSizes)) {
    bool drops = !indexed[loop] && size == 1;
    replacements.push_back(drops ? getAffineConstantExpr(0, context)
                                 : getAffineDimExpr(kept.size(), context));
    if (!drops)
      kept.push_back(size);
  }
  for (SparseOp::Operand &operand : result.operands)
    operand.map = simplifyAffineMap(
        operand.map.replaceDimsAndSymbols(replacements, {}, kept.size(), 0));
  loopSizes = kept;
}

llvm::Error Describer::addNestOperand(SparseOp::Operand &operand) {
  Type type = operand.value.getType();
  std::optional<Format> format = getFormat(type);
  bool isPlain = operand.map.isProjectedPermutation() &&
                 operand.map.getNumResults() <= kMaxSparseRank;
  if (!format || (format->isEncoded() && !isPlain))
    return createStringError("the model does not cover an operand's encoding "
                             "or the way that it is indexed");
  NestOperand &described = result.nest.operands.emplace_back();
  described.format = *format;
  described.isConstant = bool(operand.constant);
  described.elementBytes = getElementBytes(getElementTypeOrSelf(type));
  if (!described.elementBytes)
    return createStringError("an element type is not a whole number of bytes");
  for (auto [dim, subscript] : llvm::enumerate(operand.map.getResults())) {
    // A window, as in `row + offset`, is priced as its first loop.
    int loop = kNoLoop;
    for (int next = loopSizes.size(); next-- > 0;)
      loop = subscript.isFunctionOfDim(next) ? next : loop;
    hasCompoundSubscripts |= isa<AffineBinaryOpExpr>(subscript);
    described.loops.push_back(loop);
    described.shape.push_back(loop == kNoLoop ? 1
                                              : result.nest.loopSizes[loop]);
  }

  operand.canBeEncoded &= isPlain && operand.map.getNumResults() > 0;
  if (!operand.canBeEncoded && !format->isEncoded())
    return llvm::Error::success();
  SparsityRef sparsity =
      operand.constant ? operand.constant : analysis.getSparsity(operand.value);
  // What an op computes from known operands, with no estimate, is about full.
  operand.hasAssumedDensity =
      !sparsity &&
      (operand.use || llvm::any_of(result.operands, [](auto &other) {
         return other.hasAssumedDensity;
       }));
  if (!sparsity || sparsity->getShape() != ArrayRef(described.shape))
    sparsity = uniformSparsity(described.shape, sparsity ? sparsity->density()
                                                : operand.hasAssumedDensity
                                                    ? kAssumedDensity
                                                    : 1);
  described.sparsity = sparsity;
  return llvm::Error::success();
}

/// The op as a matrix product whose matrix is the input `sparse`. Every other
/// loop must be a column: in the dense input and in the output alike, and all
/// on one side of the loop that each shares with the matrix.
std::optional<MatrixProduct> Describer::matchProduct(unsigned sparse) const {
  const SparseNest &nest = result.nest;
  ArrayRef<int> own = nest.operands[sparse].loops;
  // Ridge's kernels read the stored values, which an explicitVal overrides.
  auto encoding = sparse_tensor::getSparseTensorEncoding(
      result.operands[sparse].value.getType());
  if (encoding && encoding.getExplicitVal())
    return std::nullopt;
  if (own.size() != 2 ||
      !result.operands[sparse].map.isProjectedPermutation() ||
      nest.isReduction(own[0]) == nest.isReduction(own[1]) ||
      ShapedType::isDynamicShape({loopSizes[own[0]], loopSizes[own[1]]}))
    return std::nullopt;
  MatrixProduct product{sparse, 1 - sparse, nest.isReduction(own[0])};

  // The other loops of an operand, if `loop` is its first or its last.
  using Loops = SmallVector<int>;
  auto columnsOf = [&](unsigned index, int loop,
                       bool &isLast) -> std::optional<Loops> {
    auto type =
        dyn_cast<RankedTensorType>(result.operands[index].value.getType());
    // A second sparse constant may have lost its dimensions of size 1.
    if (!type || type.getShape().size() != nest.operands[index].loops.size())
      return std::nullopt;
    Loops loops;
    for (auto [next, size] :
         llvm::zip_equal(nest.operands[index].loops, type.getShape())) {
      if (next == kNoLoop && size != 1)
        return std::nullopt;
      if (next != kNoLoop && (next == loop || loopSizes[next] != 1))
        loops.push_back(next);
    }
    if (loops.empty() || (loops.front() != loop && loops.back() != loop))
      return std::nullopt;
    isLast = loops.front() != loop;
    loops.erase(isLast ? loops.end() - 1 : loops.begin());
    return loops;
  };
  std::optional<Loops> read =
      columnsOf(1 - sparse, own[1 - product.rowDim], product.denseIsTransposed);
  std::optional<Loops> written =
      columnsOf(2, own[product.rowDim], product.outputIsTransposed);
  if (!read || read != written)
    return std::nullopt;
  for (auto [loop, size] : llvm::enumerate(loopSizes))
    if (size != 1 &&
        llvm::count(*read, int(loop)) + llvm::count(own, int(loop)) != 1)
      return std::nullopt;
  return product;
}

llvm::Expected<SparseOp> Describer::run(ArrayRef<int64_t> givenSizes) {
  if (!op.hasPureTensorSemantics() || op->getNumResults() != 1 ||
      !op.getIndexingMapsArray().back().isProjectedPermutation(true))
    return createStringError("it does not have one plainly indexed result");
  if (op.getNumLoops() > kMaxSparseLoops ||
      op.getNumDpsInputs() > Support::kMaxOperands)
    return createStringError("it has more than " + Twine(kMaxSparseLoops) +
                             " loops or " + Twine(Support::kMaxOperands) +
                             " inputs");
  result.op = op;
  loopSizes = op.getStaticLoopRanges();
  // One tensor, read twice in the same way, is one variable.
  SmallVector<Support> supports;
  for (OpOperand *input : op.getDpsInputOperands()) {
    addInput(input, op.getMatchingIndexingMap(input));
    auto *same = llvm::find_if(result.operands, [&](const auto &known) {
      return known.value == result.operands.back().value &&
             known.map == result.operands.back().map;
    });
    supports.push_back(Support::ofOperand(same - result.operands.begin()));
  }
  llvm::Expected<SparseBody> body = analyzeSparseBody(op, supports);
  if (!body)
    return body.takeError();
  if (isCandidate)
    takeInSampledProduct();
  Value output = op->getResult(0);
  result.operands.push_back({output, op.getIndexingMapsArray().back()});
  if (isCandidate)
    dropUnindexedLoops();

  SparseNest &nest = result.nest;
  nest.loopSizes = assumeSizes(givenSizes.empty() ? loopSizes : givenSizes);
  for (const SparseOp::Operand &operand : result.operands)
    if (auto type = dyn_cast<ShapedType>(operand.value.getType()))
      adoptStaticSizes(nest.loopSizes, operand.map,
                       operand.constant ? operand.constant->getShape()
                                        : type.getShape());
  if (llvm::is_contained(nest.loopSizes, 0))
    return createStringError("it is empty");
  nest.hasDynamicSizes = ShapedType::isDynamicShape(loopSizes);
  nest.support = result.sampled ? Support::ofOperand(0) : body->support;
  nest.canVectorize = body->canVectorize;
  nest.startsFromZero = !body->accumulates || isZeroTensor(op.getDpsInits()[0]);
  result.operands.back().canBeEncoded = isCandidate && nest.startsFromZero &&
                                        !isEncoded(output.getType()) &&
                                        hasManyZeros(output, analysis);
  for (SparseOp::Operand &operand : result.operands)
    if (llvm::Error error = addNestOperand(operand))
      return error;
  if (isCandidate && !getIndexedLoops().all())
    return createStringError("a loop only repeats a broadcast input");
  if (hasCompoundSubscripts || body->hasCustomOps) {
    if (nest.countEncoded() == 0)
      return createStringError("it has subscripts that mix loops");
    for (SparseOp::Operand &operand : result.operands)
      operand.canBeEncoded = false;
    nest.canVectorize = false;
  } else if (body->accumulates && !body->subtracts &&
             multipliesInputs(op, body->term)) {
    for (unsigned sparse : {0, 1})
      if (std::optional<MatrixProduct> product = matchProduct(sparse))
        nest.products.push_back(*product);
  }
  return std::move(result);
}

llvm::Expected<SparseOp> ridge::describeEncodedOp(linalg::LinalgOp op,
                                                  SparsityAnalysis &analysis,
                                                  ArrayRef<int64_t> loopSizes) {
  return Describer(op, analysis, /*isCandidate=*/false).run(loopSizes);
}

llvm::Expected<SparseOp>
ridge::describeCandidateOp(linalg::LinalgOp op, SparsityAnalysis &analysis,
                           ArrayRef<int64_t> loopSizes) {
  return Describer(op, analysis, /*isCandidate=*/true).run(loopSizes);
}

llvm::Expected<SparseKernel>
ridge::getRecordedKernel(const SparseOp &described) {
  llvm::Expected<SparseKernel> kernel =
      parseKernelAttr(described.op->getAttr(kSparseKernelAttrName));
  if (kernel)
    if (llvm::Error error = verifyKernel(*kernel, described.nest))
      return error;
  return kernel;
}

FailureOr<std::pair<SparseOp, SparseKernel>>
ridge::readRecordedKernel(linalg::LinalgOp op, SparsityAnalysis &analysis) {
  llvm::Expected<SparseOp> described = describeEncodedOp(op, analysis);
  llvm::Expected<SparseKernel> kernel =
      described ? getRecordedKernel(*described) : described.takeError();
  if (!kernel)
    return emitError(op.getLoc())
           << "bad " << kSparseKernelAttrName << " on " << op->getName() << ": "
           << llvm::toString(kernel.takeError());
  return std::pair(std::move(*described), *kernel);
}
