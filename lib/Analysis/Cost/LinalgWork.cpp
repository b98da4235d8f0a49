// Counts the ops of the linalg dialect.
//
// An op's work is that of its scalar body times its iterations, and its traffic
// is the distinct elements that it touches. A 4x8 by 8x2 matmul runs 64
// iterations of 2 flops, reads 32 + 16 elements and writes 8. Its accumulator
// is read too, unless that is a fill, which compiled code keeps in registers.

#include "Analysis/Shapes.h"
#include "SparseWork.h"
#include "ridge/Analysis/Cost/TouchedElements.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

/// True for linalg.fill, and for a generic that says the same.
static bool isFill(Operation *op) {
  if (isa<linalg::FillOp>(op))
    return true;
  auto generic = dyn_cast<linalg::GenericOp>(op);
  return generic && linalg::isaFillOpInterface(generic).has_value();
}

bool OpCounter::holdsData(Value init) const {
  Value fill = isa<BaseMemRefType>(init.getType())
                   ? filled.lookup(storageOf(init))
                   : Value();
  for (Value view = init; view; view = viewSource(view)) {
    if (view == fill)
      return false;
    init = view;
  }
  Operation *op = init.getDefiningOp();
  DenseElementsAttr constant;
  return !op ||
         !(isa<tensor::EmptyOp, tensor::SplatOp>(op) || isFill(op) ||
           (matchPattern(init, m_Constant(&constant)) && constant.isSplat()));
}

void OpCounter::trackFills(Operation *op) {
  for (Value operand : op->getOperands()) {
    if (!isa<BaseMemRefType>(operand.getType()))
      continue;
    if (isFill(op))
      filled[storageOf(operand)] = operand;
    else if (!filled.empty() && !isMemoryEffectFree(op) &&
             (!isa<MemoryEffectOpInterface>(op) ||
              hasEffect<MemoryEffects::Write>(op, operand)))
      filled.erase(storageOf(operand));
  }
}

/// Each loop takes its extent from the best-known dimension that it indexes.
static Shape loopExtents(linalg::LinalgOp op, SizeEvaluator &sizes) {
  Shape extents(op.getNumLoops(), Count::unknown("a loop has no extent"));
  for (auto [loop, value, axis] : getAxesOfLoops(op))
    if (Count &extent = extents[loop]; !extent.isNumber())
      if (Count size = sizes.size(value, axis);
          size.isNumber() || extent.isUnknown())
        extent = size;
  return extents;
}

static LoopSet loopsOfMap(AffineMap map) {
  LoopSet loops = kData;
  for (AffineExpr subscript : map.getResults())
    loops |= loopsOf(subscript);
  return loops;
}

OpWork OpCounter::countStructured(Operation *op) {
  auto linalgOp = cast<linalg::LinalgOp>(op);
  SmallVector<AffineMap> maps = linalgOp.getIndexingMapsArray();
  if (!maps.empty() && maps.front().getNumDims() >= kMaxLoops)
    return OpWork::unknown("the op has more than " + Twine(kMaxLoops - 1) +
                           " loops");
  SmallVector<LoopSet> argumentLoops;
  for (auto [operand, map] : llvm::zip(op->getOperands(), maps))
    argumentLoops.push_back(
        isBuffer(operand) || map.getNumResults() ? loopsOfMap(map) : 0);

  // A result that nothing uses is dead, unless that would leave no result.
  Block &block = op->getRegion(0).front();
  unsigned numOutputs = block.back().getNumOperands();
  unsigned numInputs = op->getNumOperands() - numOutputs;
  auto isWritten = [&](unsigned output) {
    return op->use_empty() || !op->getResult(output).use_empty();
  };
  SmallVector<Value> yielded;
  for (unsigned output = 0; output < numOutputs; ++output)
    if (isWritten(output))
      yielded.push_back(block.back().getOperand(output));
  BodyWork body = countBody(block, argumentLoops, yielded);
  // What one step stores in a dead result, the next may read back.
  for (unsigned output = 0; output < numOutputs; ++output) {
    Value stored = block.back().getOperand(output);
    if (isWritten(output) || !body.argumentIsUsed[numInputs + output] ||
        llvm::is_contained(yielded, stored))
      continue;
    yielded.push_back(stored);
    body = countBody(block, argumentLoops, yielded);
  }
  if (!body.problem.empty())
    return OpWork::unknown(body.problem);

  OpWork work;
  work.extents = loopExtents(linalgOp, sizes);
  llvm::SmallMapVector<Value, SmallVector<AffineMap, 1>, 4> reads;
  for (auto [index, isUsed] : llvm::enumerate(body.argumentIsUsed))
    if (Value operand = op->getOperand(index);
        isUsed && isBuffer(operand) &&
        (index < numInputs || holdsData(operand)) &&
        !llvm::is_contained(reads[operand], maps[index]))
      reads[operand].push_back(maps[index]);
  for (const auto &[operand, accesses] : reads)
    work.read(operand, accesses.size() == 1
                           ? countTouchedElements(accesses[0], work.extents)
                           : countTouchedElements(accesses, work.extents,
                                                  sizes.elements(operand)));
  for (unsigned output = 0; output < numOutputs; ++output)
    if (isWritten(output))
      work.write(op->getNumResults() ? op->getResult(output)
                                     : op->getOperand(numInputs + output),
                 countTouchedElements(maps[numInputs + output], work.extents));
  work.run(body, sizes);

  work.isContraction = body.isMultiplyAdd && numInputs >= 2;
  if (isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp,
          linalg::ElementwiseOp>(op))
    work.body = work.isContraction        ? "contract"
                : !body.lookups.empty()   ? "gather"
                : !body.dearestOp.empty() ? body.dearestOp
                : reads.empty()           ? "fill"
                                          : "copy";
  return hasSparseTensors(op) ? sparse.count(op, work, body.mix)
                              : std::move(work);
}

/// Each transform multiplies a tile by a small matrix on the left and on the
/// right; a dimension of size one has no matrix.
OpWork OpCounter::countWinograd(Operation *op) {
  Value source = op->getOperand(0), result = op->getResult(0);
  Shape in = sizes.shape(source), out = sizes.shape(result);
  Count tiles, inRows, inColumns, outRows, outColumns;
  auto output = dyn_cast<linalg::WinogradOutputTransformOp>(op);
  if (isa<linalg::WinogradFilterTransformOp>(op)) {
    tiles = in[0] * in[3];
    inRows = in[1], inColumns = in[2], outRows = out[0], outColumns = out[1];
  } else if (!output) {
    tiles = Count::product(ArrayRef(out).drop_front(2));
    inRows = outRows = out[0], inColumns = outColumns = out[1];
  } else {
    int64_t m = linalg::getFmrFromWinogradConv2DFmr(output.getFmr()).first;
    tiles = Count::product(ArrayRef(in).drop_front(2));
    inRows = in[0], inColumns = in[1];
    outRows = inRows.is(1) ? 1 : m, outColumns = inColumns.is(1) ? 1 : m;
  }
  Count perTile = output ? outRows * outColumns : 0;
  if (!inRows.is(1))
    perTile += outRows * inRows * inColumns * 2;
  if (!inColumns.is(1))
    perTile += outRows * inColumns * outColumns * 2;

  OpWork work;
  work.extents = out;
  ScalarMix mix;
  mix.add(ScalarClass::Plain, peakKindOf(result.getType()), perTile);
  work.compute(mix, tiles);
  work.read(source, Count::product(in));
  // The output transform adds to its init.
  if (output && holdsData(output.getOutput()))
    work.read(output.getOutput(), Count::product(out));
  work.write(result, Count::product(out));
  return work;
}

std::optional<OpWork> OpCounter::countLinalg(Operation *op) {
  if (isa<linalg::LinalgOp>(op))
    return countStructured(op);
  if (isa<linalg::WinogradFilterTransformOp, linalg::WinogradInputTransformOp,
          linalg::WinogradOutputTransformOp>(op))
    return countWinograd(op);
  if (!isa<linalg::SoftmaxOp, linalg::PackOp, linalg::UnPackOp>(op))
    return std::nullopt;

  OpWork work;
  Value source = op->getOperand(0);
  Value dest = op->getNumResults() ? op->getResult(0) : op->getOperand(1);
  work.extents = sizes.shape(isa<linalg::SoftmaxOp>(op) ? source : dest);
  Count elements = Count::product(work.extents);
  // Unpacking skips the padding that packing wrote.
  work.read(source,
            isa<linalg::PackOp>(op) ? sizes.elements(source) : elements);
  work.write(dest, elements);
  if (isa<linalg::SoftmaxOp>(op)) {
    // A maximum, a subtraction and a sum; a division; an exponential.
    ScalarMix mix;
    ElementKind kind = peakKindOf(source.getType());
    mix.add(ScalarClass::Plain, kind, 3);
    mix.add(ScalarClass::Division, kind, 1);
    mix.add(ScalarClass::Transcendental, kind, 1);
    work.compute(mix, elements);
  }
  return work;
}
