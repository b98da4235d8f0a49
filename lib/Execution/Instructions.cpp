// Checks that a machine has the instructions that a module names.
//
// Vector code is portable: LLVM splits or widens it for any machine. Only
// intrinsics are not, and LLVM aborts on one that the machine lacks.

#include "CodeGenerator.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;

/// The features that `call` needs, if it is one that Ridge's kernels make.
static SmallVector<StringRef> getNeededFeatures(LLVM::CallIntrinsicOp call) {
  StringRef name = call.getIntrin();
  if (name.starts_with("llvm.aarch64.neon.sdot"))
    return {"dotprod"};
  if (name.starts_with("llvm.x86.avx2."))
    return {"avx2"};
  if (name.starts_with("llvm.x86.avx512bf16."))
    return {"avx512bf16"};
  if (name == "llvm.x86.avx512.pmaddubs.w.512")
    return {"avx512bw"};
  if (name == "llvm.x86.avx512.vpdpbusd.512")
    return {"avx512vnni"};
  if (name != "llvm.x86.avx512.vpdpbusd.256")
    return {};
  // Two extensions have this instruction; the kernel says which it is for.
  auto function = call->getParentOfType<LLVM::LLVMFuncOp>();
  if (function && function.getTargetFeaturesAttr().contains("+avxvnni"))
    return {"avxvnni"};
  return {"avx512vnni", "avx512vl"};
}

/// Why `machine` cannot run `call`, or nothing.
static std::string findLack(LLVM::CallIntrinsicOp call,
                            const llvm::TargetMachine &machine) {
  const llvm::Triple &triple = machine.getTargetTriple();
  StringRef name = call.getIntrin();
  llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID(name);
  if (!id || !llvm::Intrinsic::isTargetIntrinsic(id))
    return "";
  StringRef architecture = name.split('.').second.split('.').first;
  if (architecture != llvm::Triple::getArchTypePrefix(triple.getArch()))
    return ("is " + triple.getArchName() + ", not " + architecture).str();
  for (StringRef feature : getNeededFeatures(call))
    if (!machine.getMCSubtargetInfo()->checkFeatures(("+" + feature).str()))
      return ("lacks " + feature).str();
  return "";
}

llvm::Error ridge::fitToMachine(ModuleOp module,
                                const llvm::TargetMachine &machine,
                                const Twine &machineName) {
  std::string lack;
  StringRef intrinsic;
  module.walk([&](LLVM::CallIntrinsicOp call) {
    lack = findLack(call, machine);
    intrinsic = call.getIntrin();
    return lack.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  if (!lack.empty())
    return llvm::createStringError(
        machineName + " cannot run the code: it " + lack +
        ", and the code uses '" + intrinsic +
        "'; optimize for the machine that runs it, or with activations=keep");
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    if (function->hasAttr(kKernelAttrName))
      function.removeTargetFeaturesAttr();
  return llvm::Error::success();
}
