// Finds where the tensors of a module are nonzero.
//
// This is a data-flow analysis that runs on demand. A query goes back through a
// value's sources until it meets constants, whose entries are read, or
// arguments with a hint. Patterns then flow forward: through linalg ops by
// PropagatePattern.cpp, through reshapes as a density, and through calls as the
// densest that any caller passes. Each value is worked out once.

#include "ridge/Analysis/Sparse/SparsityAnalysis.h"

#include "PatternRules.h"

#include "ridge/Analysis/Sparse/ConstantEntries.h"

#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace ridge;

FunctionOpInterface ridge::getFunctionOfArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return {};
  return dyn_cast<FunctionOpInterface>(argument.getOwner()->getParentOp());
}

SmallVector<OpOperand *> ridge::getReturnOperands(FunctionOpInterface function,
                                                  unsigned result) {
  SmallVector<OpOperand *> operands;
  for (Block &block : function.getFunctionBody())
    if (block.back().hasTrait<OpTrait::ReturnLike>())
      operands.push_back(&block.back().getOpOperand(result));
  return operands;
}

std::optional<SmallVector<CallOpInterface>>
SparsityAnalysis::getCalls(FunctionOpInterface function) {
  if (!symbolUsers)
    symbolUsers.emplace(symbols, module);
  SmallVector<CallOpInterface> calls;
  for (Operation *user : symbolUsers->getUsers(function)) {
    if (getCallee(user) != function)
      return std::nullopt;
    calls.push_back(cast<CallOpInterface>(user));
  }
  return calls;
}

FunctionOpInterface SparsityAnalysis::getCallee(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  if (!call || !isa<SymbolRefAttr>(call.getCallableForCallee()) ||
      call.getArgOperands().size() != op->getNumOperands())
    return {};
  auto callee = dyn_cast_or_null<FunctionOpInterface>(
      call.resolveCallableInTable(&symbols));
  return callee && !callee.isExternal() ? callee : FunctionOpInterface();
}

llvm::Expected<SparsityRef> SparsityAnalysis::getHint(BlockArgument argument) {
  Attribute hint = getFunctionOfArgument(argument).getArgAttr(
      argument.getArgNumber(), kSparsityAttrName);
  if (!hint || hints.contains(argument))
    return hints.lookup(argument);
  llvm::Expected<SparsityRef> sparsity = readSparsityHint(argument, hint);
  if (sparsity)
    hints[argument] = *sparsity;
  return sparsity;
}

LogicalResult SparsityAnalysis::verifyHints() {
  bool valid = true;
  module.walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (function.isExternal())
      return WalkResult::skip();
    for (BlockArgument argument : function.getArguments()) {
      if (llvm::Error error = getHint(argument).takeError()) {
        emitError(argument.getLoc())
            << "bad " << kSparsityAttrName << " on argument "
            << argument.getArgNumber() << " of @" << function.getName() << ": "
            << llvm::toString(std::move(error));
        valid = false;
      }
    }
    return WalkResult::skip();
  });
  return success(valid);
}

std::shared_ptr<const ExactSparsity>
SparsityAnalysis::getSparsity(const ConstantView &view) {
  auto [known, isNew] = storages.try_emplace(view.storage);
  if (isNew)
    if (auto entries = readEntries(view.storage, kMaxSparseDensity))
      known->second = std::make_shared<ExactSparsity>(std::move(*entries));
  std::shared_ptr<const ExactSparsity> storage = known->second;
  if (!storage || (storage->getShape() == ArrayRef(view.shape) &&
                   view.strides == getRowMajorStrides(view.shape)))
    return storage;
  if (auto entries = viewEntries(storage->getEntries(), view))
    return std::make_shared<ExactSparsity>(std::move(*entries));
  return nullptr;
}

TensorPattern SparsityAnalysis::computeConstant(const ConstantView &view) {
  if (auto splat = dyn_cast<SplatElementsAttr>(view.storage))
    return {uniformSparsity(view.shape, 0),
            nonzeroOrNull(splat.getSplatValue<Attribute>())};
  std::shared_ptr<const ExactSparsity> exact = getSparsity(view);
  return {exact, {}, exact};
}

SmallVector<Value> SparsityAnalysis::listSources(Value value) {
  SmallVector<Value> sources;
  if (FunctionOpInterface function = getFunctionOfArgument(value)) {
    auto calls = function.isPublic() ? std::nullopt : getCalls(function);
    for (CallOpInterface call : calls.value_or(SmallVector<CallOpInterface>()))
      sources.push_back(
          call->getOperand(cast<BlockArgument>(value).getArgNumber()));
    return sources;
  }
  Operation *op = value.getDefiningOp();
  if (!op)
    return sources;
  if (isa<linalg::LinalgOp>(op))
    return op->getOperands();
  if (isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp,
          tensor::ExtractSliceOp, tensor::ReshapeOp, sparse_tensor::ConvertOp,
          sparse_tensor::LoadOp>(op) &&
      !ConstantView::get(value))
    return {op->getOperand(0)};
  if (FunctionOpInterface callee = getCallee(op))
    for (OpOperand *returned :
         getReturnOperands(callee, cast<OpResult>(value).getResultNumber()))
      sources.push_back(returned->get());
  return sources;
}

/// What holds for a value that may be any of `patterns`: the densest of them.
static TensorPattern merge(ArrayRef<TensorPattern> patterns) {
  TensorPattern merged;
  for (const TensorPattern &pattern : patterns) {
    if (!pattern.others || pattern.fill != patterns.front().fill)
      return {};
    if (!merged.others || pattern.others->density() > merged.others->density())
      merged = {pattern.others, pattern.fill};
  }
  return merged;
}

TensorPattern SparsityAnalysis::compute(Value value, ArrayRef<Value> sources) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || llvm::is_contained(type.getShape(), 0))
    return {};
  SmallVector<TensorPattern> inputs = llvm::map_to_vector(
      sources, [&](Value source) { return patterns.lookup(source); });
  if (auto op = value.getDefiningOp<linalg::LinalgOp>())
    return propagatePattern(op, cast<OpResult>(value).getResultNumber(),
                            inputs);
  if (std::optional<ConstantView> view = ConstantView::get(value))
    return computeConstant(*view);
  if (std::optional<SparseEntries> entries = readAssembledEntries(value)) {
    auto exact = std::make_shared<ExactSparsity>(std::move(*entries));
    return {exact, {}, exact};
  }
  // An encoded tensor that has not been written to is all zeros.
  if (value.getDefiningOp<tensor::EmptyOp>() && type.getEncoding())
    return {uniformSparsity(assumeSizes(type.getShape()), 0)};

  TensorPattern pattern = merge(inputs);
  if (!pattern.others && getFunctionOfArgument(value)) {
    llvm::Expected<SparsityRef> hint = getHint(cast<BlockArgument>(value));
    pattern = {llvm::expectedToOptional(std::move(hint)).value_or(nullptr)};
  }
  // Reshapes and slices keep the density, but not the places.
  if (pattern.others && failed(verifyCompatibleShape(pattern.others->getShape(),
                                                     type.getShape())))
    pattern.others = uniformSparsity(assumeSizes(type.getShape()),
                                     pattern.others->density());
  return pattern;
}

TensorPattern SparsityAnalysis::getPattern(Value value) {
  // Depth first, without recursion: a chain of ops may be very long. A value
  // is unknown while it is on the stack, which ends cycles through calls.
  struct Frame {
    Value value;
    SmallVector<Value> sources;
    size_t next = 0;
  };
  std::vector<Frame> stack;
  auto visit = [&](Value next) {
    if (isa<RankedTensorType>(next.getType()) &&
        patterns.try_emplace(next).second)
      stack.push_back({next, listSources(next)});
  };
  for (visit(value); !stack.empty();) {
    Frame &top = stack.back();
    if (top.next < top.sources.size()) {
      visit(top.sources[top.next++]);
      continue;
    }
    TensorPattern pattern = compute(top.value, top.sources);
    patterns[top.value] = std::move(pattern);
    stack.pop_back();
  }
  return patterns.lookup(value);
}

SparsityRef SparsityAnalysis::getSparsity(Value value) {
  TensorPattern pattern = getPattern(value);
  return pattern.fill ? nullptr : pattern.others;
}
