// Makes lowered code call the embedder's functions in place of malloc and free.

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

namespace ridge {
#define GEN_PASS_DEF_USEALLOCATOR
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

static bool isIdentifier(StringRef name) {
  return !name.empty() && !llvm::isDigit(name.front()) &&
         llvm::all_of(name,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

static LogicalResult redirect(SymbolTable &symbols, StringRef from,
                              StringRef to) {
  auto function = symbols.lookup<LLVM::LLVMFuncOp>(from);
  if (!function || from == to)
    return success();
  Operation *taken = symbols.lookup(to);
  auto declared = dyn_cast_or_null<LLVM::LLVMFuncOp>(taken);
  if (!taken) {
    declared = function.cloneWithoutRegions();
    declared.setName(to);
    symbols.insert(declared);
  } else if (!declared || !declared.isExternal() ||
             declared.getFunctionType() != function.getFunctionType()) {
    return emitError(taken->getLoc())
           << "'" << to << "' cannot replace " << from
           << ", since the module gives that name another meaning";
  }
  // LLVM knows this of malloc by its name, and vectorizes loops with it.
  if (declared.getNumResults())
    declared.setResultAttr(0, LLVM::LLVMDialect::getNoAliasAttrName(),
                           UnitAttr::get(declared.getContext()));
  if (failed(SymbolTable::replaceAllSymbolUses(
          function, declared.getSymNameAttr(), symbols.getOp())))
    return failure();
  symbols.erase(function);
  return success();
}

namespace {
struct UseAllocator : ridge::impl::UseAllocatorBase<UseAllocator> {
  using Base::Base;

  void runOnOperation() override {
    if (!isIdentifier(allocFunction) || !isIdentifier(freeFunction) ||
        allocFunction.getValue() == freeFunction.getValue()) {
      emitError(getOperation().getLoc())
          << "alloc-function and free-function must name two C functions, but "
             "are '"
          << allocFunction << "' and '" << freeFunction << "'";
      return signalPassFailure();
    }
    SymbolTable symbols(getOperation());
    if (failed(redirect(symbols, "malloc", allocFunction)) ||
        failed(redirect(symbols, "free", freeFunction)))
      signalPassFailure();
  }
};
} // namespace
