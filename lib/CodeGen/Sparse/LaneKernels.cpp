// Matrix-vector kernels that keep one row of a constant matrix in each lane.
//
// Rows are packed in groups, and a step multiplies one entry of each row of a
// group. So no lanes are ever added up. The two kernels differ in how they find
// the elements of the vector:
//
// - `slices` (SELL-C-sigma) groups rows of like length, and loads each lane on
//   its own. Its sums are scattered to their rows.
// - `windows` groups neighbouring rows, whose next entries often lie close
//   together. For the columns 40, 43, 41, 40 it loads x[40:44] once, and
//   permutes that by 0, 3, 1, 0.

#include "ProductBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Adds up the steps of `group`. `pick` gives the dense elements of a step.
static Value sumGroup(ProductBuilder &k, Index group, int64_t chains,
                      function_ref<Value(Index)> pick) {
  KernelBuilder &b = k.b;
  const SparseProduct &product = k.product;
  int64_t lanes = product.kernel.lanes;
  Index begin = k.loadIndex(Starts, group);
  Index end = k.loadIndex(Starts, b.add(group, 1));
  auto step = [&](Index at, ValueRange sums) -> SmallVector<Value> {
    Value values = k.loadValues(b.mul(at, lanes), lanes);
    Value operands = k.widen(pick(at), product.roles.denseOperand);
    Value next = k.multiplyAdd(values, operands, sums[0]);
    if (!isa<FloatType>(k.sumType))
      return {next};
    // A padding zero must not turn an infinite operand into NaN.
    Value isUsed = arith::CmpFOp::create(b, arith::CmpFPredicate::UNE, values,
                                         k.zeros(lanes));
    return {arith::SelectOp::create(b, isUsed, next, sums[0])};
  };
  return k.accumulate(begin, end, chains, k.zeros(lanes), step).front();
}

static Value fromLanes(KernelBuilder &b, int64_t lanes,
                       function_ref<Value(int64_t)> getLane) {
  SmallVector<Value> elements = llvm::map_to_vector(llvm::seq(lanes), getLane);
  return vector::FromElementsOp::create(
      b, VectorType::get({lanes}, elements[0].getType()), elements);
}

void tiling::emitSlices(ProductBuilder &k) {
  KernelBuilder &b = k.b;
  const SparseProduct &product = k.product;
  int64_t lanes = product.kernel.lanes;
  Value output = k.getSums();
  bool adds = k.hasInitialValues || product.packed.splitsRows;
  if (adds || k.layout.compressedRows)
    k.startSums();

  k.sumAndFinish([&](Index, Index begin, Index end) {
    b.loop(begin, end, 1, [&](Index group) {
      Index base = product.kernel.panel ? k.loadIndex(Bases, group) : 0;
      // Separate loads are faster than the gathers of most processors.
      Value sums = sumGroup(k, group, /*chains=*/1, [&](Index step) {
        Index first = b.mul(step, lanes);
        return fromLanes(b, lanes, [&](int64_t lane) {
          Index column = k.loadIndex(Coordinates, b.add(first, lane));
          return k.load(product.arrays[DenseOperand], b.add(base, column));
        });
      });
      // Backwards, so that the first lane overwrites the spare ones.
      Index first = b.mul(group, lanes);
      for (int64_t lane = lanes; lane-- > 0;) {
        Index row = k.loadIndex(Rows, b.add(first, lane));
        Value sum = vector::ExtractOp::create(b, sums, lane);
        k.store(adds ? k.sum(k.load(output, row), sum) : sum, output, row);
      }
    });
  });
}

void tiling::emitWindows(ProductBuilder &k) {
  KernelBuilder &b = k.b;
  const SparseProduct &product = k.product;
  int64_t lanes = product.kernel.lanes;
  auto pick = [&](Index step) {
    Value window =
        k.load(product.arrays[DenseOperand], k.loadIndex(Bases, step), lanes);
    Value offsets = arith::ExtUIOp::create(
        b, VectorType::get({lanes}, b.getI32Type()),
        k.load(product.arrays[Coordinates], b.mul(step, lanes), lanes));
    return permute(b, window, offsets);
  };
  k.forEachThread([&](Index, Index begin, Index end) {
    b.loop(begin, end, 1, [&](Index group) {
      // A step is shorter than the latency of its sum.
      Value sums = sumGroup(k, group, Machine::kIndependentSums / 2, pick);
      Index row = b.mul(group, lanes);
      Value mask;
      if (product.rows() % lanes)
        mask = vector::CreateMaskOp::create(
            b, VectorType::get({lanes}, b.getI1Type()),
            b.value(b.sub(product.rows(), row)));
      k.finishVector(sums, row, 0, mask);
    });
  });
}
