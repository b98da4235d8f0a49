// One step of the micro-kernel that multiplies bf16 in pairs.
//
//   sums[i][j] = dot(sums[i][j], weights[k, k + 1][j], broadcast(x[i][k, k +
//   1]))
//
// Model/Tiling/PairsAlgorithm.cpp says when that is legal, and how the weights
// lie in their panels.

#include "AlgorithmEmitters.h"

#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

void tiling::multiplyPairs(const KernelContext &context, const Frame &frame,
                           ArrayRef<Point> points,
                           function_ref<Value &(const Point &)> sumAt) {
  KernelBuilder &b = context.b;
  TileMemory memory(b, frame, context.machine);
  auto pairs = VectorType::get(2 * frame.lanes, b.getBF16Type());
  DenseMap<std::pair<int, int64_t>, Value> loaded;
  auto load = [&](int factor, const Point &point) {
    const View &view = context.views[factor];
    Value &known =
        loaded[{factor, frame.getNumber(point, view.access.getLoops())}];
    if (known)
      return known;
    Value address = b.value(memory.getAddress(view, point));
    if (view.access.strides[frame.getVectorLoop()])
      return known = vector::LoadOp::create(b, pairs, view.memref, address);
    Value word = vector::BitCastOp::create(
        b, VectorType::get(1, b.getI32Type()),
        vector::LoadOp::create(b, VectorType::get(2, b.getBF16Type()),
                               view.memref, address));
    return known = vector::BitCastOp::create(
               b, pairs,
               vector::BroadcastOp::create(
                   b, VectorType::get(frame.lanes, b.getI32Type()),
                   vector::ExtractOp::create(b, word, 0)));
  };

  int paired = findPairedLoop(context.nest);
  for (const Point &point : points) {
    if (point[paired] % 2)
      continue;
    Value &sum = sumAt(point);
    sum = LLVM::CallIntrinsicOp::create(
              b, sum.getType(),
              b.getStringAttr("llvm.x86.avx512bf16.dpbf16ps.512"),
              ValueRange{sum, load(0, point), load(1, point)})
              .getResult(0);
  }
}
