// Decides where each public function puts its results.
//
// A tensor result is returned in a new allocation, unless an option gives it a
// destination. With `in-place`, that is the writable argument at the start of
// its chain of updates. With `out-params`, it is a new parameter:
//
//   func.func @f(%cache {bufferization.writable = true}, %row) {
//     %new = tensor.insert_slice %row into %cache
//     %sum = linalg.reduce ins(%new) ...
//     return %new, %sum                     // ridge.destinations = [0, 2]
//   }
//
// The choice depends only on how the function is written, never on what
// bufferization makes of it. ridge-pass-destinations carries it out.

#include "Entries.h"

#include "ridge/Lowering/Passes.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge {
#define GEN_PASS_DEF_CHOOSESIGNATURES
#include "ridge/Lowering/Passes.h.inc"
} // namespace ridge

using namespace mlir;
using namespace ridge;

namespace {
/// Follows tensors back through the ops that update them.
class Updates {
public:
  /// The argument that the result at `position` is an update of, or null.
  BlockArgument findArgument(func::FuncOp function, unsigned position);

private:
  Value stepBack(OpResult tensor);
  Value findStart(Value tensor, Region &region);

  SymbolTableCollection symbols;
  DenseMap<std::pair<Operation *, unsigned>, BlockArgument> known;
};
} // namespace

/// The tensor of which `tensor` is the next version, or null.
Value Updates::stepBack(OpResult tensor) {
  Operation *op = tensor.getOwner();
  unsigned position = tensor.getResultNumber();
  if (auto update = dyn_cast<DestinationStyleOpInterface>(op))
    return update.getTiedOpOperand(tensor)->get();
  if (isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
    return op->getOperand(0);
  if (auto call = dyn_cast<func::CallOp>(op)) {
    BlockArgument argument = findArgument(
        symbols.lookupNearestSymbolFrom<func::FuncOp>(op, call.getCalleeAttr()),
        position);
    return argument ? call.getOperand(argument.getArgNumber()) : Value();
  }
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return loop.getInitArgs()[position];
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    auto carried = dyn_cast<BlockArgument>(
        findStart(loop.getConditionOp().getArgs()[position], loop.getBefore()));
    return carried && carried.getOwner() == loop.getBeforeBody()
               ? loop.getInits()[carried.getArgNumber()]
               : Value();
  }
  auto branch = dyn_cast<scf::IfOp>(op);
  if (!branch)
    return nullptr;
  auto startOf = [&](scf::YieldOp yield) {
    return findStart(yield.getOperand(position), *yield->getParentRegion());
  };
  Value start = startOf(branch.thenYield());
  return start == startOf(branch.elseYield()) ? start : Value();
}

/// Steps back for as long as `tensor` is the result of an update in `region`.
Value Updates::findStart(Value tensor, Region &region) {
  while (isa<OpResult>(tensor) && tensor.getParentRegion() == &region) {
    Value earlier = stepBack(cast<OpResult>(tensor));
    if (!earlier)
      break;
    tensor = earlier;
  }
  return tensor;
}

BlockArgument Updates::findArgument(func::FuncOp function, unsigned position) {
  // A recursive call that leads back here finds none.
  auto [entry, isNew] = known.try_emplace({function, position});
  if (!isNew)
    return entry->second;
  Type type = function.getResultTypes()[position];
  if (!isa<RankedTensorType>(type) || !function.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(function.front().back()))
    return nullptr;
  BlockArgument argument;
  if (auto recorded =
          function.getResultAttrOfType<IntegerAttr>(position, kUpdatesAttrName);
      recorded && recorded.getValue().ult(function.getNumArguments()))
    argument = function.getArgument(recorded.getValue().getZExtValue());
  else
    argument = dyn_cast<BlockArgument>(findStart(
        function.front().back().getOperand(position), function.getBody()));
  if (!argument || argument.getType() != type)
    return nullptr;
  return known[{function, position}] = argument;
}

static bool isWritable(func::FuncOp function, unsigned position) {
  auto mark = function.getArgAttrOfType<BoolAttr>(
      position, bufferization::BufferizationDialect::kWritableAttrName);
  return mark && mark.getValue();
}

/// For each result, the writable argument that it updates, or `kReturned`. Of
/// several updates of one argument, the first gets it.
static SmallVector<int64_t> findUpdated(func::FuncOp function,
                                        Updates &updates) {
  SmallVector<int64_t> updated(function.getNumResults(), kReturned);
  if (llvm::none_of(llvm::seq(function.getNumArguments()),
                    [&](unsigned i) { return isWritable(function, i); }))
    return updated;
  for (auto [position, destination] : llvm::enumerate(updated))
    if (BlockArgument argument = updates.findArgument(function, position);
        argument && isWritable(function, argument.getArgNumber()) &&
        !llvm::is_contained(updated, int64_t(argument.getArgNumber())))
      destination = argument.getArgNumber();
  return updated;
}

void ridge::recordUpdatedArguments(ModuleOp module) {
  Updates updates;
  Builder b(module);
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (function.isPublic())
      for (auto [result, argument] :
           llvm::enumerate(findUpdated(function, updates)))
        if (argument != kReturned)
          function.setResultAttr(result, kUpdatesAttrName,
                                 b.getI64IntegerAttr(argument));
    return WalkResult::skip();
  });
}

/// Callers inside the module keep the signature that they were written for:
/// they get a private function with the body, which `function` calls too.
static void separateEntry(func::FuncOp function, SymbolTable &symbols,
                          ArrayRef<Operation *> users) {
  auto inner = func::FuncOp::create(function.getLoc(),
                                    function.getName().str() + ".body",
                                    function.getFunctionType());
  inner.setPrivate();
  inner.getBody().takeBody(function.getBody());
  StringAttr name = symbols.insert(inner);
  for (Operation *user : users)
    (void)SymbolTable::replaceAllSymbolUses(function.getSymNameAttr(), name,
                                            user->getParentRegion());
  auto b = ImplicitLocOpBuilder::atBlockEnd(function.getLoc(),
                                            function.addEntryBlock());
  func::ReturnOp::create(
      b, func::CallOp::create(b, inner, function.getArguments()).getResults());
}

/// An encoded tensor becomes several buffers, and an unranked one has no size.
static LogicalResult checkPlainTensors(func::FuncOp function) {
  for (Type type : llvm::concat<const Type>(function.getArgumentTypes(),
                                            function.getResultTypes()))
    if (auto ranked = dyn_cast<RankedTensorType>(type);
        ranked ? bool(ranked.getEncoding()) : isa<TensorType>(type))
      return emitError(function.getLoc())
             << "in-place, out-params and workspace need ranked tensors "
                "without encodings, but the signature of '"
             << function.getName() << "' has " << type;
  return success();
}

namespace {
struct ChooseSignatures : ridge::impl::ChooseSignaturesBase<ChooseSignatures> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Updates updates;
    SmallVector<std::pair<func::FuncOp, SmallVector<int64_t>>, 1> changes;
    for (auto function : module.getOps<func::FuncOp>()) {
      if (!function.isPublic() || function.isExternal())
        continue;
      SmallVector<int64_t> destinations(function.getNumResults(), kReturned);
      if (inPlace)
        destinations = findUpdated(function, updates);
      if (!outParams &&
          size_t(llvm::count(destinations, kReturned)) == destinations.size())
        continue;
      if (failed(checkPlainTensors(function)))
        return signalPassFailure();
      int64_t next = function.getNumArguments();
      for (auto [type, destination] :
           llvm::zip(function.getResultTypes(), destinations))
        if (outParams && destination == kReturned && isa<TensorType>(type))
          destination = next++;
      changes.emplace_back(function, destinations);
    }

    for (auto function : module.getOps<func::FuncOp>())
      for (unsigned i = 0; i < function.getNumResults(); ++i)
        function.removeResultAttr(
            i, StringAttr::get(&getContext(), kUpdatesAttrName));
    if (changes.empty())
      return;
    SymbolTableCollection symbols;
    SymbolUserMap users(symbols, module);
    for (auto &[function, destinations] : changes) {
      if (!users.useEmpty(function))
        separateEntry(function, symbols.getSymbolTable(module),
                      users.getUsers(function));
      function->setAttr(kDestinationsAttrName,
                        DenseI64ArrayAttr::get(&getContext(), destinations));
    }
  }
};
} // namespace
