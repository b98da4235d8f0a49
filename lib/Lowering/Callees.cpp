// Changes the signature of a function together with its calls.

#include "Callees.h"

#include "Entries.h"
#include "ManualMemory.h"

using namespace mlir;
using namespace ridge;

BlockArgument Callee::addParameter(Type type, MakeOperand makeOperand) {
  for (func::CallOp call : calls) {
    OpBuilder b(call);
    call.getOperandsMutable().append(makeOperand(b, call));
    call.removeArgAttrsAttr();
  }
  unsigned position = function.getNumArguments();
  [[maybe_unused]] LogicalResult added =
      function.insertArgument(position, type, {}, function.getLoc());
  assert(succeeded(added) && "a func.func takes any argument");
  return function.getArgument(position);
}

void Callee::dropResults(ArrayRef<int64_t> destinations) {
  BitVector dropped;
  for (int64_t destination : destinations)
    dropped.push_back(destination != kReturned);
  if (dropped.none())
    return;
  for (auto ret : function.getOps<func::ReturnOp>())
    ret->eraseOperands(dropped);
  dropManualResultMarks(function, dropped);
  [[maybe_unused]] LogicalResult erased = function.eraseResults(dropped);
  assert(succeeded(erased) && "a func.func may have no results");

  for (func::CallOp &call : calls) {
    OpBuilder b(call);
    auto shorter =
        func::CallOp::create(b, call.getLoc(), function, call.getOperands());
    shorter->setDiscardableAttrs(call->getDiscardableAttrDictionary());
    auto kept = shorter.result_begin();
    for (auto [result, destination] :
         llvm::zip_equal(call.getResults(), destinations))
      result.replaceAllUsesWith(destination == kReturned
                                    ? Value(*kept++)
                                    : shorter.getOperand(destination));
    std::exchange(call, shorter).erase();
  }
}

/// Appends the functions that `function` leads to, and then itself.
static void visitCallees(func::FuncOp function, SymbolTable &symbols,
                         DenseSet<Operation *> &seen,
                         std::vector<Callee> &callees) {
  if (!function || function.isExternal() || !seen.insert(function).second)
    return;
  function.walk([&](func::CallOp call) {
    visitCallees(symbols.lookup<func::FuncOp>(call.getCallee()), symbols, seen,
                 callees);
  });
  callees.push_back({function});
}

std::vector<Callee> ridge::getCalleesFirst(ModuleOp module) {
  SymbolTableCollection symbols;
  DenseSet<Operation *> seen;
  std::vector<Callee> callees;
  for (auto function : module.getOps<func::FuncOp>())
    visitCallees(function, symbols.getSymbolTable(module), seen, callees);
  SymbolUserMap users(symbols, module);
  for (Callee &callee : callees) {
    ArrayRef<Operation *> all = users.getUsers(callee.function);
    for (Operation *user : all)
      if (auto call = dyn_cast<func::CallOp>(user))
        callee.calls.push_back(call);
    callee.isInternal = callee.function.isPrivate() &&
                        !callee.function->hasAttr("llvm.emit_c_interface") &&
                        callee.calls.size() == all.size();
  }
  return callees;
}
