// Lets a pass that works on modules nest under a function.
//
// A nested pass runs on several functions at once, so it may not look inside a
// callee or a caller, which another thread may be rewriting. Ridge's analyses
// do follow calls. So that none of them has to know about threads, the body of
// the function is lent to a module of its own, in which there is nothing to
// follow. That module has the attributes of the real one, such as the target,
// and copies of the globals that the function reads.

#include "LoneFunction.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace ridge;

static constexpr StringLiteral kLoneAttrName = "ridge.lone_function";

bool ridge::isModuleOrFunction(RegisteredOperationName name) {
  return name.getTypeID() == TypeID::get<ModuleOp>() ||
         name.hasInterface<FunctionOpInterface>();
}

bool ridge::holdsLoneFunction(ModuleOp module) {
  return module->hasAttr(kLoneAttrName);
}

/// No nested pass changes a symbol that has no body, so these are safe to read.
static void copyGlobals(FunctionOpInterface function, OpBuilder &b) {
  std::optional<SymbolTable::UseRange> uses =
      SymbolTable::getSymbolUses(&function.getFunctionBody());
  if (!uses)
    return;
  DenseSet<Attribute> seen;
  for (const SymbolTable::SymbolUse &use : *uses) {
    auto name = dyn_cast<FlatSymbolRefAttr>(use.getSymbolRef());
    if (!name || isa<CallOpInterface>(use.getUser()) ||
        !seen.insert(name).second)
      continue;
    Operation *symbol = SymbolTable::lookupNearestSymbolFrom(function, name);
    if (symbol && !symbol->getNumRegions())
      b.clone(*symbol);
  }
}

LogicalResult ridge::withModule(Operation *op,
                                function_ref<LogicalResult(ModuleOp)> run) {
  if (auto module = dyn_cast<ModuleOp>(op))
    return run(module);
  auto function = cast<FunctionOpInterface>(op);
  if (function.isExternal())
    return success();

  OwningOpRef<ModuleOp> module = ModuleOp::create(op->getLoc());
  // The innermost module's value of an attribute is the one that holds.
  for (auto outer = op->getParentOfType<ModuleOp>(); outer;
       outer = outer->getParentOfType<ModuleOp>())
    for (NamedAttribute attribute : outer->getDiscardableAttrs())
      if (!module.get()->hasAttr(attribute.getName()))
        module.get()->setAttr(attribute.getName(), attribute.getValue());
  auto b = OpBuilder::atBlockEnd(module->getBody());
  module.get()->setAttr(kLoneAttrName, b.getUnitAttr());
  copyGlobals(function, b);

  auto borrower = cast<FunctionOpInterface>(b.cloneWithoutRegions(*op));
  borrower.getFunctionBody().takeBody(function.getFunctionBody());
  LogicalResult result = run(*module);
  function.getFunctionBody().takeBody(borrower.getFunctionBody());
  op->setDiscardableAttrs(borrower->getDiscardableAttrDictionary());
  return result;
}
