// The ridge-emit-sparse-kernels pass.
//
// It generates the direct kernels that are still ops when a module is lowered:
// those into which nothing was fused. They are read and emitted as they would
// have been by ridge-optimize, except that now nothing may fuse.

#include "CodeGen/Sparse/Assemble.h"
#include "CodeGen/Sparse/SparseEmitter.h"
#include "Planning/Kernels/SparseKernels.h"

#include "ridge/Analysis/Sparse/Encoding.h"
#include "ridge/Analysis/TargetLookup.h"
#include "ridge/Transforms/Sparse/Encodings.h"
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

static LogicalResult emitRecordedKernels(ModuleOp module) {
  SmallVector<linalg::LinalgOp> recorded;
  module.walk([&](linalg::LinalgOp op) {
    if (op->hasAttr(kSparseKernelAttrName))
      recorded.push_back(op);
  });
  // Some kernels need a constant, which a conversion would hide from them.
  if (!recorded.empty())
    assembleConvertedConstants(module);
  SparsityAnalysis analysis(module);
  llvm::SetVector<Operation *> direct;
  for (linalg::LinalgOp op : recorded) {
    auto read = readRecordedKernel(op, analysis);
    if (failed(read))
      return failure();
    if (read->second.isDirect())
      direct.insert(op);
  }
  if (direct.empty())
    return success();
  FailureOr<Target> target = lookupTarget(module, "");
  if (failed(target))
    return failure();

  tiling::KernelPlanner planner(codegenTarget(module, *target), {});
  planner.options.isUnoptimized = true;
  planner.options.isSelected = [&](Operation *op) {
    return direct.contains(op);
  };
  planner.options.sparsity = &analysis;
  // Every function is read before the analysis goes stale.
  SmallVector<const tiling::KernelPlan *> plans;
  for (auto function : module.getOps<FunctionOpInterface>())
    if (!function->hasAttr(kKernelAttrName))
      plans.push_back(&planner.read(function));
  KernelLibrary library(module);
  tiling::ConstantPacker packer(planner.getMachine());
  // Last to first, so that what a kernel reads has not been replaced yet.
  for (const tiling::KernelPlan *plan : plans)
    for (const tiling::PlannedKernel &planned : llvm::reverse(plan->kernels))
      emitSparseKernel(planned, planner.getMachine(), library, packer);
  eraseUnused(llvm::map_to_vector(
      direct, [](Operation *op) -> Value { return op->getResult(0); }));
  return success();
}

namespace {
struct EmitSparseKernels
    : ridge::impl::EmitSparseKernelsBase<EmitSparseKernels> {
  void runOnOperation() override {
    if (failed(emitRecordedKernels(getOperation())))
      signalPassFailure();
  }
};
} // namespace
