// Matrix-vector kernels that keep one row of a constant matrix in each lane.

#include "Assemble.h"
#include "ProductBuilder.h"

#include "ridge/Data/RowPacking.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;

namespace {
enum Array { GroupStarts, Bases, Coordinates, MatrixValues, Rows };
} // namespace

static SmallVector<Value> createArrays(OpBuilder &b,
                                       const SparseProduct &product,
                                       const PackedRows &packed) {
  Location loc = product.described.op->getLoc();
  SmallVector<Value> arrays;
  for (auto *list : {&packed.groupStarts, &packed.bases, &packed.coordinates})
    arrays.push_back(createIndexArray(b, loc, *list));
  arrays.push_back(createArray(
      b, loc, getElementTypeOrSelf(product.matrix().value), packed.values));
  if (product.kernel.kind == KernelKind::Slices)
    arrays.push_back(createIndexArray(b, loc, packed.rows));
  return arrays;
}

/// Adds up the steps of `group`. `pick` gives the dense elements of a step.
static Value sumGroup(ProductBuilder &k, Index group, int64_t chains,
                      function_ref<Value(Index)> pick) {
  int64_t lanes = k.product.kernel.lanes;
  Index begin = k.loadIndex(k.array(GroupStarts), group);
  Index end = k.loadIndex(k.array(GroupStarts), k.add(group, 1));
  auto step = [&](Index at, ValueRange sums) -> SmallVector<Value> {
    Value values = k.widenMatrix(
        k.loadVector(k.array(MatrixValues), k.mul(at, lanes), lanes));
    Value operands = k.widenDense(pick(at));
    Value next = k.multiplyAdd(values, operands, sums[0]);
    if (!isa<FloatType>(k.outputType))
      return {next};
    // A padding zero must not turn an infinite operand into NaN.
    Value isUsed = arith::CmpFOp::create(k, arith::CmpFPredicate::UNE, values,
                                         k.zeros(lanes));
    return {arith::SelectOp::create(k, isUsed, next, sums[0])};
  };
  return k.accumulate(begin, end, chains, k.zeros(lanes), step).front();
}

static Value fromLanes(ProductBuilder &k,
                       function_ref<Value(int64_t)> getLane) {
  SmallVector<Value> elements =
      llvm::map_to_vector(llvm::seq<int64_t>(k.product.kernel.lanes), getLane);
  return vector::FromElementsOp::create(
      k, VectorType::get({k.product.kernel.lanes}, elements[0].getType()),
      elements);
}

Value ridge::emitSlices(OpBuilder &b, const SparseProduct &product,
                        KernelLibrary &library) {
  const SparseKernel &kernel = product.kernel;
  int64_t lanes = kernel.lanes;
  bool hasAllRows = !product.nestMatrix().format.levels[0].isSparse();
  PackedRows packed = packSlices(
      MatrixRows(product.matrix().constant->getEntries(), product.roles.rowDim),
      lanes, kernel.panel, hasAllRows, kernel.threads);
  ProductBuilder k(product, createArrays(b, product, packed));
  bool adds = k.init || packed.splitsRows;
  if (adds || !hasAllRows)
    k.initialize(k.output, product.rows(), k.init);

  k.forEachThread(packed.threadStarts, [&](Index, Index begin, Index end) {
    k.loop(begin, end, 1, [&](Index group) {
      Index base = kernel.panel ? k.loadIndex(k.array(Bases), group) : 0;
      // Separate loads are faster than the gathers of most processors.
      Value sums = sumGroup(k, group, /*chains=*/1, [&](Index step) {
        Index first = k.mul(step, lanes);
        return fromLanes(k, [&](int64_t lane) {
          Index column = k.loadIndex(k.array(Coordinates), k.add(first, lane));
          return k.loadScalar(k.dense, k.add(base, column));
        });
      });
      // Backwards, so that the first lane overwrites the spare ones.
      Index first = k.mul(group, lanes);
      for (int64_t lane = lanes; lane-- > 0;) {
        Index row = k.loadIndex(k.array(Rows), k.add(first, lane));
        Value sum = vector::ExtractOp::create(k, sums, lane);
        k.storeScalar(adds ? k.sum(k.loadScalar(k.output, row), sum) : sum,
                      k.output, row);
      }
    });
  });
  return k.call(b, library);
}

/// Writes the `sums` of the rows from `row`, as far as the matrix has rows.
static void storeRows(ProductBuilder &k, Index row, Value sums) {
  int64_t lanes = k.product.kernel.lanes;
  if (k.product.rows() % lanes == 0)
    return k.storeVector(k.init ? k.sum(k.loadVector(k.init, row, lanes), sums)
                                : sums,
                         k.output, row);
  Value mask =
      vector::CreateMaskOp::create(k, VectorType::get({lanes}, k.getI1Type()),
                                   k.value(k.sub(k.product.rows(), row)));
  if (k.init)
    sums =
        k.sum(vector::MaskedLoadOp::create(k, sums.getType(), k.init,
                                           k.value(row), mask, k.zeros(lanes)),
              sums);
  vector::MaskedStoreOp::create(k, k.output, k.value(row), mask, sums);
}

Value ridge::emitWindows(OpBuilder &b, const SparseProduct &product,
                         KernelLibrary &library) {
  int64_t lanes = product.kernel.lanes;
  PackedRows packed = packWindows(
      MatrixRows(product.matrix().constant->getEntries(), product.roles.rowDim),
      lanes, product.kernel.threads);
  ProductBuilder k(product, createArrays(b, product, packed));
  k.forEachThread(packed.threadStarts, [&](Index, Index begin, Index end) {
    k.loop(begin, end, 1, [&](Index group) {
      // A step is shorter than the latency of its sum.
      Value sums = sumGroup(k, group, /*chains=*/2, [&](Index step) {
        Value window =
            k.loadVector(k.dense, k.loadIndex(k.array(Bases), step), lanes);
        Value offsets = arith::ExtUIOp::create(
            k, VectorType::get({lanes}, k.getI32Type()),
            k.loadVector(k.array(Coordinates), k.mul(step, lanes), lanes));
        // LLVM recognizes this as one permute of the window.
        return fromLanes(k, [&](int64_t lane) -> Value {
          Value offset = arith::IndexCastUIOp::create(
              k, k.getIndexType(), vector::ExtractOp::create(k, offsets, lane));
          return vector::ExtractOp::create(k, window, offset);
        });
      });
      storeRows(k, k.mul(group, lanes), sums);
    });
  });
  return k.call(b, library);
}
