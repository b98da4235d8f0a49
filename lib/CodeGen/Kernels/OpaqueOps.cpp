// Keeps the ops whose memory effects MLIR does not know out of kernels.
//
// Upstream's deallocation refuses a func.func that holds such an op, since it
// might free something. It takes any call, and does not look into an llvm.func.
// So between the passes a kernel has
//
//   llvm.call @llvm.x86.avx2.pmadd.wd(%a, %b)    for llvm.call_intrinsic
//   llvm.call @ridge_fence()                     for llvm.fence
//
// To LLVM, a call of a function with the name of an intrinsic is that
// intrinsic, so the first costs nothing. A fence runs once in a kernel.

#include "OpaqueOps.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/LLVMContext.h"

using namespace mlir;
using namespace ridge;

/// The name of an intrinsic that has several forms ends in the types of one.
static std::string getFullName(StringRef name, LLVM::LLVMFunctionType type) {
  llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
  llvm::LLVMContext context;
  auto *translated = cast<llvm::FunctionType>(
      LLVM::TypeToLLVMIRTranslator(context).translateType(type));
  SmallVector<llvm::Type *> overloads;
  [[maybe_unused]] bool fits =
      llvm::Intrinsic::getIntrinsicSignature(id, translated, overloads);
  assert(fits && "a kernel calls an intrinsic with its own types");
  return llvm::Intrinsic::getNameNoUnnamedTypes(id, overloads);
}

static LLVM::LLVMFuncOp declare(LLVM::CallIntrinsicOp call,
                                SymbolTable &symbols) {
  auto type = LLVM::LLVMFunctionType::get(
      call.getResults().getType(), llvm::to_vector(call.getArgs().getTypes()));
  std::string name = getFullName(call.getIntrin(), type);
  auto declared = symbols.lookup<LLVM::LLVMFuncOp>(name);
  if (!declared) {
    OpBuilder b(call.getContext());
    declared = LLVM::LLVMFuncOp::create(b, call.getLoc(), name, type);
    symbols.insert(declared);
  }
  return declared;
}

static LLVM::LLVMFuncOp define(LLVM::FenceOp fence, SymbolTable &symbols) {
  ImplicitLocOpBuilder b(fence.getLoc(), fence.getContext());
  auto function = LLVM::LLVMFuncOp::create(
      b, "ridge_fence",
      LLVM::LLVMFunctionType::get(b.getType<LLVM::LLVMVoidType>(), {}),
      LLVM::Linkage::Internal);
  function.setPrivate();
  function->setAttr(kKernelAttrName, b.getUnitAttr());
  symbols.insert(function);
  b.setInsertionPointToEnd(function.addEntryBlock(b));
  b.clone(*fence);
  LLVM::ReturnOp::create(b, ValueRange());
  return function;
}

void tiling::callOpaqueOps(ArrayRef<Operation *> kernels) {
  SymbolTableCollection tables;
  DenseMap<Operation *, DenseMap<Attribute, LLVM::LLVMFuncOp>> callees;
  for (Operation *kernel : kernels)
    kernel->walk([&](Operation *op) {
      if (!isa<LLVM::CallIntrinsicOp, LLVM::FenceOp>(op))
        return;
      Operation *module = kernel->getParentOp();
      auto call = dyn_cast<LLVM::CallIntrinsicOp>(op);
      IRRewriter b(op);
      LLVM::LLVMFuncOp &callee = callees[module][b.getArrayAttr(
          {op->getPropertiesAsAttribute(),
           TypeAttr::get(b.getTupleType(op->getOperandTypes()))})];
      if (!callee)
        callee = call ? declare(call, tables.getSymbolTable(module))
                      : define(cast<LLVM::FenceOp>(op),
                               tables.getSymbolTable(module));
      b.replaceOpWithNewOp<LLVM::CallOp>(op, callee, op->getOperands());
    });
}

void tiling::restoreOpaqueOps(ModuleOp module) {
  SymbolTable symbols(module);
  SetVector<Operation *> callees;
  for (auto kernel : module.getOps<func::FuncOp>()) {
    if (!kernel->hasAttr(kKernelAttrName))
      continue;
    kernel.walk([&](LLVM::CallOp call) {
      auto callee =
          symbols.lookup<LLVM::LLVMFuncOp>(call.getCallee().value_or(""));
      if (!callee)
        return;
      IRRewriter b(call);
      if (auto id = llvm::Intrinsic::lookupIntrinsicID(callee.getName()))
        b.replaceOp(call, LLVM::CallIntrinsicOp::create(
                              b, call.getLoc(), call.getResultTypes(),
                              b.getStringAttr(llvm::Intrinsic::getBaseName(id)),
                              call.getArgOperands(), {}));
      else if (callee->hasAttr(kKernelAttrName) && !callee.isExternal() &&
               isa<LLVM::FenceOp>(callee.front().front()))
        b.replaceOp(call, b.clone(callee.front().front()));
      else
        return;
      callees.insert(callee);
    });
  }
  for (Operation *callee : callees)
    if (SymbolTable::symbolKnownUseEmpty(callee, module))
      callee->erase();
}
