// Turns the ops that have a schedule into kernels, and removes what they
// replace.

#include "CodeGen/Expectations.h"
#include "CodeGen/Kernels/KernelEmitter.h"
#include "CodeGen/Kernels/OpaqueOps.h"
#include "CodeGen/Loops/LoopEmitter.h"
#include "CodeGen/Math/VectorMath.h"
#include "CodeGen/Sparse/SparseEmitter.h"

#include "ridge/CodeGen/Builder/DeadOps.h"
#include "ridge/Planning/Kernels/ScheduleAttr.h"
#include "ridge/Support/Remarks.h"
#include "ridge/Transforms/Tiling/Tiling.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

/// Asking for a tensor's size would keep alive an op that is being fused away.
static void resolveSizes(Operation *function) {
  function->walk([&](tensor::DimOp dim) {
    std::optional<int64_t> axis = dim.getConstantIndex();
    auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
    if (!axis || !type || *axis < 0 || *axis >= type.getRank() ||
        !dim.getSource().getDefiningOp())
      return;
    OpBuilder b(dim);
    dim.replaceAllUsesWith(getSize(b, dim.getLoc(), dim.getSource(), *axis));
  });
}

static void applyPlan(const KernelPlan &plan, const Machine &machine,
                      KernelLibrary &library, ConstantPacker &packer,
                      llvm::SetVector<Operation *> &generated) {
  auto function =
      plan.kernels.front().kernel.root->getParentOfType<FunctionOpInterface>();

  DenseMap<const PlannedKernel *, const Band *> bandEndingAt;
  for (const Band &band : plan.bands)
    bandEndingAt[&plan.kernels[band.last]] = &band;

  bool isLoops = plan.kernels.front().kernel.backEnd == BackEnd::Loops;
  if (isLoops) {
    llvm::for_each(plan.kernels, handOverExpectationsToLoops);
    emitLoops(plan, machine, packer);
  }

  // Last to first, so that what a kernel reads has not been replaced yet.
  SmallVector<Operation *> onBuffers;
  for (const PlannedKernel &planned : llvm::reverse(plan.kernels)) {
    Operation *root = planned.kernel.root;
    if (planned.origin == PlannedKernel::Overruled)
      remarkAssumed(
          root, "ridge-tiles", "Overruled",
          (isLoops ? "plain loops cannot follow ridge.schedule; using "
                   : "strict-fp forbids the order in ridge.schedule; using ") +
              planned.choice.schedule.describe());
    if (const Band *band = bandEndingAt.lookup(&planned))
      generated.insert(emitBand(plan, *band, machine, library, packer));
    else if (fusesIntoSparse(planned.kernel))
      generated.insert(emitSparseKernel(planned, machine, library, packer));
    else if (!planned.kernel.sparse && !planned.stage && !isLoops)
      generated.insert(emitKernel(planned, machine, library, packer));
    if (root->getNumResults() == 0)
      onBuffers.push_back(root);
  }
  for (Operation *op : onBuffers)
    op->erase();
  resolveSizes(function);
  // An op with an assertion never looks dead, but its kernel checks that now.
  eraseDeadOps(function, [&](Operation *op) {
    return isa<linalg::LinalgOp>(op) && op->getNumResults() && plan.lookup(op);
  });
}

LogicalResult tiling::applyTiles(ModuleOp module, const Target &target,
                                 bool strictFp) {
  PlanOptions options;
  options.strictFp = strictFp;
  options.onlyRecorded = true;
  // Every schedule is checked before any IR changes.
  auto plans = planModule(module, target, options);
  if (failed(plans))
    return failure();

  emitKernels(*plans, target, strictFp);
  return success();
}

void tiling::emitKernels(ArrayRef<KernelPlan> plans, const Target &target,
                         bool strictFp) {
  Machine machine(target);
  DenseMap<Operation *, std::unique_ptr<KernelLibrary>> libraries;
  ConstantPacker packer(machine);
  for (const KernelPlan &plan : plans)
    for (const PlannedKernel &planned : plan.kernels)
      for (const Operand &operand : planned.kernel.operands)
        if (auto table = ConstantView::get(operand.value);
            table && !operand.lookups.empty())
          packer.tables.insert(table->storage);
  llvm::SetVector<Operation *> generated;
  for (const KernelPlan &plan : plans) {
    if (plan.kernels.empty())
      continue;
    auto parent = plan.kernels.front().kernel.root->getParentOfType<ModuleOp>();
    auto &library = libraries[parent];
    if (!library)
      library = std::make_unique<KernelLibrary>(parent);
    applyPlan(plan, machine, *library, packer, generated);
  }
  if (!strictFp && !generated.empty())
    useVectorMath(generated.getArrayRef(), generated[0]->getContext());
  // LLVM cannot compile a dot-product unit's intrinsics without its features.
  for (Operation *kernel : generated)
    if (kernel
            ->walk(
                [](LLVM::CallIntrinsicOp) { return WalkResult::interrupt(); })
            .wasInterrupted())
      kernel->setAttr("target_features",
                      LLVM::TargetFeaturesAttr::get(
                          kernel->getContext(), StringRef(target.features)));
  callOpaqueOps(generated.getArrayRef());
}
