// Makes lowered code call the embedder's functions in place of malloc and free.

#include "Triple.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Module.h"

namespace ridge {
#define GEN_PASS_DEF_USEALLOCATOR
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;

// The generated header declares the functions, for C and C++.
static constexpr StringLiteral kKeywords =
    " auto bool break case char class const continue default delete do double "
    "else enum extern false float for goto if inline int long new register "
    "restrict return short signed sizeof static struct switch true typedef "
    "union unsigned void volatile while ";

static bool isIdentifier(StringRef name) {
  return !name.empty() && !llvm::isDigit(name.front()) &&
         !kKeywords.contains((" " + name + " ").str()) &&
         llvm::all_of(name,
                      [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

/// Whether the C library has a function `name` with another type than `like`,
/// as with aligned_alloc and malloc.
static bool hasOtherTypeInLibrary(StringRef name, LLVM::LLVMFuncOp like) {
  llvm::TargetLibraryInfoImpl library(
      ridge::getTriple(like->getParentOfType<ModuleOp>()));
  llvm::LLVMContext context;
  llvm::Module module("", context);
  llvm::FunctionCallee declared = module.getOrInsertFunction(
      name, cast<llvm::FunctionType>(
                LLVM::TypeToLLVMIRTranslator(context).translateType(
                    like.getFunctionType())));
  llvm::LibFunc known{};
  return library.getLibFunc(name, known) &&
         !library.getLibFunc(*cast<llvm::Function>(declared.getCallee()),
                             known);
}

static LogicalResult redirect(SymbolTable &symbols, StringRef from,
                              StringRef to) {
  auto function = symbols.lookup<LLVM::LLVMFuncOp>(from);
  if (!function || from == to)
    return success();
  if (hasOtherTypeInLibrary(to, function))
    return emitError(symbols.getOp()->getLoc())
           << "'" << to << "' cannot replace " << from
           << ", since the C library's function of that name has another type";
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
