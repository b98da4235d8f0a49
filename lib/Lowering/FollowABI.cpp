// Makes the functions that C can see pass narrow integers as C does.
//
// An i8 travels in a wider register. LLVM leaves the upper bits undefined
// unless the value is marked `signext` or `zeroext`, while a C compiler relies
// on whatever the platform's ABI promises about them.

#include "Triple.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace ridge {
#define GEN_PASS_DEF_FOLLOWABI
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static constexpr StringLiteral kSigned = "llvm.signext";
static constexpr StringLiteral kUnsigned = "llvm.zeroext";

/// The attribute that a value of `type` needs, or nothing. As in the generated
/// header, i1 is `bool` and any other signless integer is signed.
static StringRef getExtension(Type type, const llvm::Triple &triple,
                              bool isResult) {
  auto integer = dyn_cast<IntegerType>(type);
  if (!integer || integer.getWidth() > 32)
    return {};
  bool isBool = integer.getWidth() == 1;
  bool isSigned = !isBool && !integer.isUnsigned();
  if (integer.getWidth() == 32) {
    using Library = llvm::TargetLibraryInfo;
    auto kind = isResult ? Library::getExtAttrForI32Return(triple, isSigned)
                         : Library::getExtAttrForI32Param(triple, isSigned);
    if (kind == llvm::Attribute::None)
      return {};
    return kind == llvm::Attribute::SExt ? kSigned : kUnsigned;
  }
  // These ABIs leave the upper bits of an argument undefined, so a callee must
  // not assume anything of them. Extending a result is harmless everywhere.
  bool callerExtends = triple.isAArch64()
                           ? triple.isOSDarwin()
                           : isBool || !triple.isOSWindows() ||
                                 triple.getArch() != llvm::Triple::x86_64;
  if (!isResult && !callerExtends)
    return {};
  return isSigned ? kSigned : kUnsigned;
}

static void markExtensions(func::FuncOp function, const llvm::Triple &triple,
                           bool isAddressTaken) {
  auto unit = UnitAttr::get(function.getContext());
  for (auto [position, type] : llvm::enumerate(function.getArgumentTypes()))
    if (StringRef name = getExtension(type, triple, /*isResult=*/false);
        !name.empty() && !isAddressTaken &&
        !function.getArgAttr(position, kSigned) &&
        !function.getArgAttr(position, kUnsigned))
      function.setArgAttr(position, name, unit);
  // Several results go through memory. The result of a function that is defined
  // elsewhere is read correctly with no assumption.
  if (function.getNumResults() != 1 || function.isExternal() ||
      function.getResultAttr(0, kSigned) ||
      function.getResultAttr(0, kUnsigned))
    return;
  if (StringRef name =
          getExtension(function.getResultTypes()[0], triple, /*isResult=*/true);
      !name.empty())
    function.setResultAttr(0, name, unit);
}

/// The functions whose address is taken. An indirect call would not know that
/// it must extend their arguments.
static DenseSet<StringRef> findAddressTaken(ModuleOp module) {
  DenseSet<StringRef> names;
  module.walk([&](func::ConstantOp op) { names.insert(op.getValue()); });
  return names;
}

namespace {
struct FollowABI : ridge::impl::FollowABIBase<FollowABI> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::Triple triple = getTriple(module);
    if (llvm::Error error = checkSupported(triple)) {
      emitError(module.getLoc(), toString(std::move(error)));
      return signalPassFailure();
    }
    DenseSet<StringRef> addressTaken = findAddressTaken(module);
    for (auto function : module.getOps<func::FuncOp>())
      if (function.isPublic() || function.isExternal() ||
          function->hasAttr("llvm.emit_c_interface"))
        markExtensions(function, triple,
                       addressTaken.contains(function.getName()));
  }
};
} // namespace
