// Chooses the names that a module's symbols have for the linker.
//
// Lowered code calls the C library by name, so a function that is itself named
// `tanh` or `free` would take those calls. Such a definition moves aside, and
// only its C entry keeps the name that the author chose:
//
//   func.func @tanh(...)
//     ridge-reserve-names:  func.func @local.tanh(...) {ridge.entry = "tanh"}
//     convert-to-llvm:      llvm.func @_mlir_ciface_local.tanh(...)
//     ridge-name-entries:   llvm.func @_mlir_ciface_tanh(...)

#include "Entries.h"
#include "Triple.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"
#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/RuntimeLibcalls.h"

namespace ridge {
#define GEN_PASS_DEF_PREFIXSYMBOLS
#define GEN_PASS_DEF_RESERVENAMES
#define GEN_PASS_DEF_NAMEENTRIES
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
/// Renames any number of a module's symbols in one walk.
class Renamer {
public:
  explicit Renamer(ModuleOp module) : module(module) {
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (StringAttr name = symbol.getNameAttr())
        taken.insert(name);
  }

  /// Gives `symbol` a name that no C function has.
  void moveAside(SymbolOpInterface symbol) {
    std::string name = ("local." + symbol.getName()).str();
    while (!taken.insert(name).second)
      name += '_';
    rename(symbol, name);
  }

  void rename(SymbolOpInterface symbol, StringRef name) {
    auto newName = StringAttr::get(module.getContext(), name);
    newNames[symbol.getNameAttr()] = newName;
    symbol.setName(newName);
  }

  /// Makes every reference follow its symbol.
  void updateUses() {
    if (newNames.empty())
      return;
    AttrTypeReplacer replacer;
    replacer.addReplacement([&](SymbolRefAttr use) {
      if (StringAttr name = newNames.lookup(use.getRootReference()))
        use = SymbolRefAttr::get(name, use.getNestedReferences());
      return std::pair<Attribute, WalkResult>(use, WalkResult::skip());
    });
    module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
      replacer.replaceElementsIn(op);
      return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip()
                                                  : WalkResult::advance();
    });
  }

private:
  ModuleOp module;
  llvm::StringSet<> taken;
  DenseMap<StringAttr, StringAttr> newNames;
};
} // namespace

/// Whether `symbol` is defined here and is free to take another name. One in
/// the LLVM dialect is not: its author wrote it for the linker.
static bool isMovable(SymbolOpInterface symbol) {
  if (auto global = dyn_cast<memref::GlobalOp>(*symbol))
    return !global.isExternal();
  return !symbol.isDeclaration() &&
         llvm::is_contained({"func", "ml_program"},
                            symbol->getName().getDialectNamespace());
}

static bool hasEntry(Operation *op) {
  auto function = dyn_cast<func::FuncOp>(op);
  return function && !function.isExternal() &&
         (function.isPublic() || op->hasAttr("llvm.emit_c_interface"));
}

static bool isIdentifierPart(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Whether LLVM, a step of the lowering or the JIT may use `name` for something
/// of its own.
static bool isReserved(StringRef name,
                       const llvm::TargetLibraryInfoImpl &library) {
  // The JIT puts "_mlir_" before each name, which would turn "ciface_f" into
  // the entry of f.
  static constexpr StringLiteral prefixes[] = {
      "__",      "_mlir_", "_sparse_", "_insert_",  "llvm.",
      "ciface_", "omp_",   "ridge_",   "assert_msg"};
  static constexpr StringLiteral names[] = {"abort",  "dprintf", "exit",
                                            "_exit",  "madvise", "memrefCopy",
                                            "stderr", "stdout"};
  // MLIR's runtime has such as printF32 and delSparseTensorReader.
  if ((name.size() > 5 && name.starts_with("print") &&
       llvm::isUpper(name[5])) ||
      name.contains("SparseTensor"))
    return true;
  llvm::LibFunc function;
  return name.empty() || llvm::is_contained(names, name) ||
         llvm::any_of(prefixes,
                      [&](StringRef p) { return name.starts_with(p); }) ||
         library.getLibFunc(name, function) ||
         !llvm::RTLIB::RuntimeLibcallsInfo::lookupLibcallImplName(name).empty();
}

namespace {
struct PrefixSymbols : ridge::impl::PrefixSymbolsBase<PrefixSymbols> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!llvm::all_of(prefix, isIdentifierPart)) {
      emitError(module.getLoc())
          << "the symbol prefix '" << prefix
          << "' may hold only letters, digits and underscores";
      return signalPassFailure();
    }
    SmallVector<SymbolOpInterface> entries, others;
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (symbol.getNameAttr())
        (hasEntry(symbol) ? entries : others).push_back(symbol);
    // Names that C can spell have the first claim.
    llvm::stable_sort(entries, [](SymbolOpInterface a, SymbolOpInterface b) {
      return llvm::all_of(a.getName(), isIdentifierPart) >
             llvm::all_of(b.getName(), isIdentifierPart);
    });
    llvm::StringSet<> claimed;
    SmallVector<std::string> names;
    for (SymbolOpInterface entry : entries) {
      std::string &name = names.emplace_back(prefix + entry.getName().str());
      std::replace_if(name.begin(), name.end(), std::not_fn(isIdentifierPart),
                      '_');
      while (!claimed.insert(name).second)
        name += '_';
    }
    llvm::erase_if(others, [&](SymbolOpInterface other) {
      return !claimed.contains(other.getName());
    });
    if (auto *fixed = llvm::find_if_not(others, isMovable);
        fixed != others.end()) {
      emitError(fixed->getLoc())
          << "a public function would take the name of '" << fixed->getName()
          << "'; choose another symbol prefix";
      return signalPassFailure();
    }

    Renamer renamer(module);
    for (SymbolOpInterface other : others)
      renamer.moveAside(other);
    for (auto [entry, name] : llvm::zip_equal(entries, names))
      if (entry.getName() != name)
        renamer.rename(entry, name);
    renamer.updateUses();
  }
};

struct ReserveNames : ridge::impl::ReserveNamesBase<ReserveNames> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    llvm::TargetLibraryInfoImpl library(getTriple(module));
    Renamer renamer(module);
    for (auto symbol : module.getOps<SymbolOpInterface>()) {
      // Kernels are Ridge's own, and were given free names when they were made.
      if (!isMovable(symbol) || symbol->hasAttr(kKernelAttrName) ||
          !isReserved(symbol.getName(), library))
        continue;
      if (hasEntry(symbol))
        symbol->setAttr(kEntryAttrName, symbol.getNameAttr());
      renamer.moveAside(symbol);
    }
    renamer.updateUses();
  }
};

struct NameEntries : ridge::impl::NameEntriesBase<NameEntries> {
  void runOnOperation() override {
    // The conversion copies a function's attributes to its entry, which nothing
    // in the module refers to.
    for (auto symbol : getOperation().getOps<SymbolOpInterface>())
      if (auto name =
              dyn_cast_or_null<StringAttr>(symbol->removeAttr(kEntryAttrName));
          name && symbol.getName().starts_with(kEntryPrefix))
        symbol.setName(
            StringAttr::get(&getContext(), kEntryPrefix + name.getValue()));
  }
};
} // namespace
