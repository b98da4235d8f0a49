// Remarks on the ops that do work which no kernel takes over.

#include "LeftAlone.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Support/Remarks.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace ridge;

static bool touchesArrays(Operation *op) {
  auto isArray = llvm::IsaPred<TensorType, BaseMemRefType>;
  return llvm::any_of(op->getOperandTypes(), isArray) ||
         llvm::any_of(op->getResultTypes(), isArray);
}

/// Whether `op` is a loop that goes through an array element by element.
static bool isHandwrittenLoop(Operation *op) {
  bool hasAccess = false, hasLinalg = false;
  if (isa<LoopLikeOpInterface>(op))
    op->walk([&](Operation *inner) {
      hasLinalg |= isa<linalg::LinalgOp, CallOpInterface>(inner);
      hasAccess |=
          isa<memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
              affine::AffineStoreOp, tensor::ExtractOp, tensor::InsertOp>(
              inner);
    });
  return hasAccess && !hasLinalg;
}

/// Why `op`, which is no linalg op, stays; null if its work does not matter.
static const char *findReason(Operation *op, SymbolTableCollection &symbols) {
  if (isHandwrittenLoop(op))
    return "Ridge tiles linalg ops, not loops that are written out";
  if (!touchesArrays(op) || op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      isa<RegionBranchOpInterface, ViewLikeOpInterface>(op))
    return nullptr;
  if (auto call = dyn_cast<CallOpInterface>(op)) {
    auto callee = dyn_cast_or_null<CallableOpInterface>(
        call.resolveCallableInTable(&symbols));
    return callee && callee.getCallableRegion()
               ? nullptr
               : "the function that it calls is not in the module";
  }
  // These dialects hold and describe data; only a few of their ops move it all.
  static constexpr StringLiteral kStorageDialects[] = {
      "affine", "bufferization", "builtin",       "memref", "ml_program",
      "shape",  "tensor",        "sparse_tensor", "vector"};
  if (!isa<tensor::ConcatOp, tensor::GatherOp, tensor::GenerateOp,
           tensor::PadOp, tensor::ScatterOp>(op) &&
      (llvm::is_contained(kStorageDialects,
                          op->getName().getDialectNamespace()) ||
       op->getName().getStringRef() == "quant.scast"))
    return nullptr;
  return "only structured linalg ops and static pads become kernels";
}

void tiling::explainOpsLeftAlone(ModuleOp module, ArrayRef<KernelPlan> plans) {
  DenseSet<Operation *> planned;
  for (const KernelPlan &plan : plans)
    planned.insert_range(llvm::make_first_range(plan.kernelOf));
  SymbolTableCollection symbols;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (planned.contains(op) || op->hasAttr(kKernelAttrName))
      return WalkResult::skip();
    const char *reason = nullptr;
    if (isa<linalg::LinalgOp>(op)) {
      // The plan accounts for those in the functions of builtin modules.
      auto function = op->getParentOfType<FunctionOpInterface>();
      if (function && isa<ModuleOp>(function->getParentOp()))
        return WalkResult::skip();
      reason = "it is not in a function of a builtin module";
    } else if (isOpTriviallyDead(op) || !(reason = findReason(op, symbols))) {
      return WalkResult::advance();
    }
    remarkDeclined(op, "ridge-tiles", "NotTiled",
                   op->getName().getStringRef() +
                       " is left as it is: " + reason);
    return WalkResult::skip();
  });
}
