// Finds the values that must take an encoding together.
//
// An encoding is part of a type, so it spreads along calls and returns. In
//
//   func.func private @g(%b: !m) { linalg.matvec ins(%b, ...) }
//   %a = linalg.mul ...
//   call @g(%a)
//
// %a and %b are one group, and so is whatever else is passed to @g. The group
// is found by a flood fill. It has an obstacle, and stays dense, if any member
// comes from or goes to an op that cannot work on an encoding.

#include "TensorGroups.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;

GroupFinder::GroupFinder(ArrayRef<PlannedOp> ops, SparsityAnalysis &analysis)
    : analysis(analysis) {
  for (const PlannedOp &op : ops) {
    for (const SparseOp::Operand &operand : op.described.operands) {
      if (operand.canBeEncoded && operand.use)
        encodableUses.insert(operand.use);
      else if (operand.canBeEncoded)
        encodableResults.insert(operand.value);
    }
  }
}

void GroupFinder::add(Value value) {
  if (members.insert(value).second)
    group.values.push_back(value);
}

/// A constant is assembled where it is passed, and keeps its type elsewhere.
void GroupFinder::addPassed(OpOperand &operand) {
  std::optional<ConstantView> view = ConstantView::get(operand.get());
  if (!view)
    return add(operand.get());
  if (auto constant = analysis.getSparsity(*view))
    group.feeds.emplace_back(&operand, constant);
  else
    group.obstacle = "a call passes a constant with few zeros";
}

/// Notes that the type of `function` would change, and returns its calls.
SmallVector<CallOpInterface>
GroupFinder::enterSignature(FunctionOpInterface function) {
  group.isInPublicSignature |= function.isPublic();
  if (auto calls = analysis.getCalls(function))
    return *calls;
  group.obstacle = ("@" + function.getName() + " is not only called").str();
  return {};
}

void GroupFinder::addResult(FunctionOpInterface function, unsigned result) {
  if (!results.insert({function, result}).second)
    return;
  for (CallOpInterface call : enterSignature(function))
    add(call->getResult(result));
  for (OpOperand *returned : getReturnOperands(function, result))
    addPassed(*returned);
}

void GroupFinder::followDefinition(Value value) {
  Operation *op = value.getDefiningOp();
  if (FunctionOpInterface function = getFunctionOfArgument(value)) {
    for (CallOpInterface call : enterSignature(function))
      addPassed(call->getOpOperand(cast<BlockArgument>(value).getArgNumber()));
    if (analysis.getSparsity(value))
      return;
  } else if (encodableResults.contains(value)) {
    group.isComputed = true;
    return;
  } else if (FunctionOpInterface callee =
                 op ? analysis.getCallee(op) : nullptr) {
    return addResult(callee, cast<OpResult>(value).getResultNumber());
  }
  group.obstacle = "it arrives dense, and converting it on every call would "
                   "cost more than reading it";
}

/// Whether `use` can take an encoded tensor, or goes away if it is given one.
bool GroupFinder::isAbsorbed(OpOperand &use) const {
  SmallVector<OpOperand *> pending = {&use};
  while (!pending.empty()) {
    OpOperand *next = pending.pop_back_val();
    if (getRearrangedInput(next->getOwner()) == next)
      llvm::append_range(pending,
                         llvm::make_pointer_range(next->getOwner()->getUses()));
    else if (!encodableUses.contains(next))
      return false;
  }
  return true;
}

void GroupFinder::followUse(OpOperand &use) {
  Operation *user = use.getOwner();
  if (isAbsorbed(use) || isa<tensor::DimOp>(user))
    return;
  if (FunctionOpInterface callee = analysis.getCallee(user))
    return add(callee.getArgument(use.getOperandNumber()));
  auto function = dyn_cast<FunctionOpInterface>(user->getParentOp());
  if (function && user->hasTrait<OpTrait::ReturnLike>())
    return addResult(function, use.getOperandNumber());
  group.obstacle =
      (user->getName().getStringRef() + " needs it to be dense").str();
}

TensorGroup GroupFinder::find(Value value) {
  group = {};
  members = {};
  results = {};
  add(value);
  for (size_t next = 0; next < group.values.size(); ++next) {
    Value member = group.values[next];
    followDefinition(member);
    for (OpOperand &use : member.getUses())
      followUse(use);
  }
  return std::move(group);
}
