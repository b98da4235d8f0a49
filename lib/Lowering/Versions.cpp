// Makes a function run the version of itself that suits the sizes of a call.
//
// A version must take its arguments and give its results exactly as the
// function does, under whatever options change the signatures. So it is lowered
// as a public function beside it, and only then do the two meet:
//
//   func.func @f(%x: memref<?x8xf32>) {
//     cf.cond_br %x_has_one_row, ^version, ^own
//   ^version:
//     call @f.size1(%x)
//     return
//   ^own:

#include "Analysis/Versions.h"
#include "Analysis/Destinations.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace ridge {
#define GEN_PASS_DEF_EXPOSEVERSIONS
#define GEN_PASS_DEF_DISPATCHVERSIONS
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

static void dispatch(func::FuncOp function, func::FuncOp version,
                     const SizeRange &range) {
  // Stack space stays in the first block, where LLVM reserves it once.
  Block *entry = &function.front();
  auto b = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), entry);
  for (auto alloca : llvm::to_vector(entry->getOps<memref::AllocaOp>()))
    if (alloca->getNumOperands() == 0)
      alloca->moveBefore(entry, entry->begin());
  Block *own = entry->splitBlock(llvm::find_if_not(*entry, [](Operation &op) {
    return isa<memref::AllocaOp>(op) && op.getNumOperands() == 0;
  }));
  Block *other = b.createBlock(own);
  func::ReturnOp::create(
      b, func::CallOp::create(b, version, entry->getArguments()).getResults());

  b.setInsertionPointToEnd(entry);
  Value fits = arith::ConstantIntOp::create(b, -1, 1);
  for (auto [argument, axis] : range.axes) {
    Value size = memref::DimOp::create(b, entry->getArgument(argument), axis);
    for (auto [predicate, limit] :
         {std::pair(arith::CmpIPredicate::sge, range.least),
          {arith::CmpIPredicate::sle, range.most}}) {
      Value bound = arith::ConstantIndexOp::create(
          b, std::min<int64_t>(limit, INT32_MAX));
      fits = arith::AndIOp::create(
          b, fits, arith::CmpIOp::create(b, predicate, size, bound));
    }
  }
  cf::CondBranchOp::create(b, fits, other, own);
}

namespace {
struct ExposeVersions : ridge::impl::ExposeVersionsBase<ExposeVersions> {
  using Base::Base;

  void runOnOperation() override {
    for (auto function : getOperation().getOps<func::FuncOp>()) {
      for (FunctionOpInterface version : getVersions(function)) {
        if (discard || !function.isPublic())
          continue;
        // The function may have been renamed, or its arguments marked, since.
        SizeRange range = *SizeRange::get(version);
        range.original = function.getSymNameAttr();
        version->setAttr(kVersionAttrName, range.toAttribute(&getContext()));
        version.setAllArgAttrs(SmallVector<DictionaryAttr>(llvm::map_range(
            llvm::seq(function.getNumArguments()),
            [&](unsigned i) { return function.getArgAttrDict(i); })));
        version.setPublic();
      }
      function->removeAttr(kVersionsAttrName);
    }
    for (auto function :
         llvm::make_early_inc_range(getOperation().getOps<func::FuncOp>()))
      if (isVersion(function) && function.isPrivate() &&
          function.symbolKnownUseEmpty(getOperation()))
        function.erase();
  }
};

struct DispatchVersions : ridge::impl::DispatchVersionsBase<DispatchVersions> {
  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    for (auto version : getOperation().getOps<func::FuncOp>()) {
      std::optional<SizeRange> range = SizeRange::get(version);
      if (!range)
        continue;
      version->removeAttr(kVersionAttrName);
      version->removeAttr("llvm.emit_c_interface");
      version->removeAttr(kDestinationsAttrName);
      version.setPrivate();
      auto function = symbols.lookup<func::FuncOp>(range->original);
      if (function && function != version && !function.isExternal() &&
          function.getFunctionType() == version.getFunctionType())
        dispatch(function, version, *range);
    }
  }
};
} // namespace
