// The ridge-emit-sparse-kernels pass.

#include "CodeGen/Sparse/Assemble.h"
#include "CodeGen/Sparse/ProductBuilder.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Transforms/Sparse/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace ridge {
#define GEN_PASS_DEF_EMITSPARSEKERNELS
#include "ridge/Transforms/Sparse/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static Value emitKernel(const SparseOp &described, const SparseKernel &kernel,
                        KernelLibrary &library) {
  SparseProduct product{
      described, *matchDirectKernel(described.nest, kernel.kind), kernel};
  OpBuilder b(described.op);
  switch (kernel.kind) {
  case KernelKind::Blocks:
    return emitBlocks(b, product, library);
  case KernelKind::Slices:
    return emitSlices(b, product, library);
  case KernelKind::Windows:
    return emitWindows(b, product, library);
  default:
    return emitTiles(b, product, library);
  }
}

namespace {
struct EmitSparseKernels
    : ridge::impl::EmitSparseKernelsBase<EmitSparseKernels> {
  void runOnOperation() override {
    SparsityAnalysis analysis(getOperation());
    SmallVector<std::pair<SparseOp, SparseKernel>, 0> direct;
    WalkResult walk = getOperation().walk([&](linalg::LinalgOp op) {
      if (!op->hasAttr(kSparseKernelAttrName))
        return WalkResult::advance();
      auto recorded = readRecordedKernel(op, analysis);
      if (failed(recorded))
        return WalkResult::interrupt();
      if (recorded->second.isDirect())
        direct.push_back(std::move(*recorded));
      return WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return signalPassFailure();

    KernelLibrary library(getOperation());
    SmallVector<Value> replaced;
    for (auto &[described, kernel] : direct) {
      replaced.push_back(described.op->getResult(0));
      replaced.back().replaceAllUsesWith(
          emitKernel(described, kernel, library));
    }
    eraseUnused(replaced);
  }
};
} // namespace
