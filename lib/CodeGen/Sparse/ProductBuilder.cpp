// What the direct kernels for sparse matrix products share.

#include "ProductBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;

static SmallVector<Value> listOperands(const SparseProduct &product,
                                       ValueRange arrays) {
  linalg::LinalgOp op = product.described.op;
  SmallVector<Value> operands = arrays;
  operands.push_back(op.getDpsInputs()[product.roles.denseOperand]);
  if (!product.described.nest.startsFromZero)
    operands.push_back(op.getDpsInits().front());
  return operands;
}

ProductBuilder::ProductBuilder(const SparseProduct &product,
                               ValueRange matrixArrays)
    : KernelBuilder(product.described.op->getLoc(),
                    ("ridge_sparse_" + kernelName(product.kernel.kind)).str(),
                    ValueRange(listOperands(product, matrixArrays)).getTypes()),
      product(product), columns(1),
      operands(listOperands(product, matrixArrays)) {
  for (size_t position = 0; position < matrixArrays.size(); ++position)
    arrays.push_back(flatArgument(position).memref);
  FlatBuffer denseBuffer = flatArgument(arrays.size());
  dense = denseBuffer.memref;
  if (!product.described.nest.startsFromZero)
    init = flatArgument(arrays.size() + 1).memref;

  // Dynamic sizes are those of the dense operand's columns.
  const SparseNest &nest = product.described.nest;
  ArrayRef<int> denseLoops = nest.operands[product.roles.denseOperand].loops;
  auto type =
      cast<RankedTensorType>(product.described.op->getResult(0).getType());
  SmallVector<Index> sizes;
  for (auto [loop, size] :
       llvm::zip_equal(nest.output().loops, type.getShape())) {
    bool isRow = loop == product.nestMatrix().loops[product.roles.rowDim];
    sizes.push_back(ShapedType::isStatic(size) ? Index(size)
                    : isRow                    ? Index(product.rows())
                    : !llvm::is_contained(denseLoops, loop)
                        ? Index(1)
                        : denseBuffer.sizes[llvm::find(denseLoops, loop) -
                                            denseLoops.begin()]);
    if (!isRow)
      columns = mul(columns, sizes.back());
  }
  outputType = type.getElementType();
  output = addResult(type, sizes).memref;
}

Value ProductBuilder::call(OpBuilder &caller, KernelLibrary &library) {
  return func::CallOp::create(caller, getLoc(), finish(library), operands)
      .getResult(0);
}

Value ProductBuilder::loadScalar(Value memref, Index at) {
  return memref::LoadOp::create(*this, memref, value(at));
}

Index ProductBuilder::loadIndex(Value memref, Index at) {
  Value number = loadScalar(memref, at);
  if (number.getType().isIndex())
    return number;
  return {arith::IndexCastUIOp::create(*this, getIndexType(), number)};
}

Value ProductBuilder::loadVector(Value memref, Index at, int64_t lanes) {
  return vector::LoadOp::create(
      *this, VectorType::get({lanes}, getElementTypeOrSelf(memref)), memref,
      value(at));
}

void ProductBuilder::storeScalar(Value scalar, Value memref, Index at) {
  memref::StoreOp::create(*this, scalar, memref, value(at));
}

void ProductBuilder::storeVector(Value vector, Value memref, Index at) {
  vector::StoreOp::create(*this, vector, memref, value(at));
}

void ProductBuilder::initialize(Value memref, Index count, Value source) {
  // LLVM turns these loops into memset and memcpy.
  loop(0, count, 1, [&](Index at) {
    storeScalar(source ? loadScalar(source, at)
                       : constant(getZeroAttr(outputType)),
                memref, at);
  });
}

Value ProductBuilder::zeros(int64_t lanes) {
  return constant(getZeroAttr(VectorType::get({lanes}, outputType)));
}

Value ProductBuilder::sum(Value first, Value second) {
  if (isa<FloatType>(outputType))
    return arith::AddFOp::create(*this, first, second);
  return arith::AddIOp::create(*this, first, second);
}

Value ProductBuilder::multiplyAdd(Value first, Value second, Value addend) {
  if (isa<FloatType>(outputType))
    return vector::FMAOp::create(*this, first, second, addend);
  return sum(arith::MulIOp::create(*this, first, second), addend);
}

Value ProductBuilder::widen(Value elements, unsigned operand) {
  if (getElementTypeOrSelf(elements) == outputType)
    return elements;
  linalg::LinalgOp op = product.described.op;
  Operation *cast = *op.getRegionInputArgs()[operand].user_begin();
  Type type = outputType;
  if (auto vector = dyn_cast<VectorType>(elements.getType()))
    type = vector.clone(outputType);
  return OpBuilder::create(getLoc(), cast->getName().getIdentifier(), elements,
                           type)
      ->getResult(0);
}

Value ProductBuilder::widenMatrix(Value elements) {
  return widen(elements, product.roles.sparseOperand);
}

Value ProductBuilder::widenDense(Value elements) {
  return widen(elements, product.roles.denseOperand);
}

Value ProductBuilder::broadcast(Value scalar, int64_t lanes) {
  return vector::BroadcastOp::create(
      *this, VectorType::get({lanes}, scalar.getType()), scalar);
}

Value ProductBuilder::shuffle(Value first, Value second, int64_t lanes,
                              function_ref<int64_t(int64_t)> pick) {
  return vector::ShuffleOp::create(*this, first, second,
                                   llvm::map_to_vector(llvm::seq(lanes), pick));
}

ProductBuilder::Values ProductBuilder::accumulate(Index begin, Index end,
                                                  int64_t chains,
                                                  ValueRange initial,
                                                  LoopBody step) {
  if (chains == 1)
    return loop(begin, end, 1, initial, step);
  size_t count = initial.size();
  Values sums = initial;
  for (size_t at = count; at < count * chains; ++at)
    sums.push_back(constant(getZeroAttr(initial[at % count].getType())));
  Index middle = add(begin, mul(div(sub(end, begin), chains), chains));
  sums = loop(begin, middle, chains, sums, [&](Index at, ValueRange carried) {
    Values next;
    for (int64_t chain = 0; chain < chains; ++chain)
      next.append(step(add(at, chain), carried.slice(chain * count, count)));
    return next;
  });
  Values totals = loop(middle, end, 1, ArrayRef(sums).take_back(count), step);
  sums.truncate(sums.size() - count);
  for (size_t at = count; at < sums.size(); ++at)
    sums[at % count] = sum(sums[at % count], sums[at]);
  for (size_t at = 0; at < count; ++at)
    totals[at] = sum(totals[at], sums[at]);
  return totals;
}

void ProductBuilder::forEachThread(
    ArrayRef<uint32_t> starts, function_ref<void(Index, Index, Index)> body) {
  if (starts.size() == 2)
    return body(0, starts[0], starts[1]);
  SmallVector<int64_t> table(starts);
  Value known = constant(DenseIntElementsAttr::get(
      VectorType::get({static_cast<int64_t>(table.size())}, getI64Type()),
      table));
  parallel(starts.size() - 1, [&](Index thread) {
    auto startOf = [&](Index at) -> Index {
      Value start = vector::ExtractOp::create(*this, known, value(at));
      return {arith::IndexCastOp::create(*this, getIndexType(), start)};
    };
    Index begin = startOf(thread);
    body(thread, begin, startOf(add(thread, 1)));
  });
}
