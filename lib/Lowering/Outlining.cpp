// Hides long chains and deep nests from the analysis of bufferization.
//
// That analysis compares every read of a buffer with every write, along the
// chain of updates between them, so a chain of n updates takes n^3 steps or
// more. But it looks at one function at a time, and sums each up as what it
// reads, writes and returns. So the links of a chain go into functions in
// groups, and the calls of those into further functions:
//
//   %1 = insert_slice %a into %0
//   ...                               =>   %16 = call @part(%a, %0, ..., %p)
//   %16 = insert_slice %p into %15
//
// No function then has a long chain, and updates still happen in place. Nests
// of loops are cut in the same way every few levels.

#include "Outlining.h"

#include "Analysis/Effects.h"

#include "ridge/CodeGen/Builder/KernelBuilder.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace ridge;

// Parts of these sizes keep the analysis of each one short.
static constexpr size_t kLinksPerPart = 12;
static constexpr unsigned kLevelsPerPart = 5;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

Value ridge::getUpdatedTensor(OpResult result) {
  if (!isTensor(result))
    return nullptr;
  if (auto op = dyn_cast<DestinationStyleOpInterface>(result.getOwner()))
    return op.getTiedOpOperand(result)->get();
  if (auto loop = dyn_cast<scf::ForOp>(result.getOwner()))
    return loop.getTiedLoopInit(result)->get();
  auto branch = dyn_cast<scf::IfOp>(result.getOwner());
  if (!branch || branch.getNumResults() != 1)
    return nullptr;
  auto findStart = [&](scf::YieldOp yield) {
    Value tensor = yield.getOperand(0);
    while (tensor && tensor.getParentBlock() == yield->getBlock())
      tensor = getUpdatedTensor(cast<OpResult>(tensor));
    return tensor;
  };
  Value start = findStart(branch.thenYield());
  return start == findStart(branch.elseYield()) ? start : nullptr;
}

static bool isUsedOutside(Value value, const DenseSet<Operation *> &ops) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    return !ops.contains(value.getParentBlock()->findAncestorOpInBlock(*user));
  });
}

/// A caller takes every result for writable, and for distinct from the others.
/// A view or a constant may be neither, but what the part has written is both.
bool TemporaryOutlining::canReturn(OpResult tensor,
                                   const DenseSet<Operation *> &inside) const {
  Operation *op = tensor.getOwner();
  if (isa<DestinationStyleOpInterface, scf::ForOp, scf::WhileOp>(op) ||
      parts.contains(op))
    return true;
  // An scf.if may leave its tensor as it was.
  Value updated = getUpdatedTensor(tensor);
  if (!updated || !inside.contains(updated.getDefiningOp()))
    return updated != nullptr;
  return llvm::all_of(updated.getUsers(),
                      [&](Operation *user) { return op->isAncestor(user); }) &&
         canReturn(cast<OpResult>(updated), inside);
}

/// The first of `ops` that keeps them from being a function, or null.
Operation *TemporaryOutlining::findObstacle(ArrayRef<Operation *> ops) const {
  DenseSet<Operation *> inside(llvm::from_range, ops);
  for (Operation *op : ops) {
    if (llvm::any_of(op->getResults(), [&](OpResult result) {
          return isTensor(result) && isUsedOutside(result, inside) &&
                 !canReturn(result, inside);
        }))
      return op;
    // No summary of a function says which memref shares a tensor's buffer.
    WalkResult walk = op->walk([](Operation *inner) {
      auto types =
          llvm::concat<Type>(inner->getOperandTypes(), inner->getResultTypes());
      return llvm::any_of(types, llvm::IsaPred<BaseMemRefType>) &&
                     llvm::any_of(types, llvm::IsaPred<TensorType>)
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    });
    if (walk.wasInterrupted())
      return op;
  }
  return nullptr;
}

/// Moves consecutive `ops` into a new function, and returns its call.
Operation *TemporaryOutlining::outline(ArrayRef<Operation *> ops) {
  DenseSet<Operation *> inside(llvm::from_range, ops);
  SmallVector<Value> results;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (isUsedOutside(result, inside))
        results.push_back(result);

  Location loc = ops.back()->getLoc();
  OpBuilder b(ops.back()->getNextNode());
  auto part =
      func::FuncOp::create(loc, "ridge_part_" + std::to_string(parts.size()),
                           b.getFunctionType({}, {}));
  part.setPrivate();
  symbols.insert(part);
  Block *body = part.addEntryBlock();
  for (Operation *op : ops)
    op->moveBefore(body, body->end());
  OpBuilder atEnd = OpBuilder::atBlockEnd(body);
  func::ReturnOp::create(atEnd, loc, results);

  SetVector<Value> operands;
  part.walk([&](Operation *op) {
    for (Value operand : op->getOperands())
      if (!part.getBody().isAncestor(operand.getParentRegion()))
        operands.insert(operand);
  });
  for (Value operand : operands)
    replaceAllUsesInRegionWith(
        operand, body->addArgument(operand.getType(), loc), part.getBody());
  part.setType(
      b.getFunctionType(body->getArgumentTypes(), ValueRange(results)));

  auto call = func::CallOp::create(b, loc, part, operands.getArrayRef());
  for (auto [result, returned] : llvm::zip(results, call.getResults()))
    result.replaceUsesWithIf(returned, [&](OpOperand &use) {
      return !part->isAncestor(use.getOwner());
    });
  parts[call] = part;
  return call;
}

/// Outlines `links`, which are ops of one block in their order, in groups that
/// include the ops between them. The first stays. Returns the calls.
TemporaryOutlining::Ops
TemporaryOutlining::outlineGroups(ArrayRef<Operation *> links) {
  Ops calls;
  Operation *start = links.consume_front()->getNextNode();
  while (links.size() > 1) {
    Ops ops;
    SmallVector<size_t> ends;
    for (Operation *op = start;
         ends.size() < std::min(kLinksPerPart, links.size());
         op = op->getNextNode()) {
      ops.push_back(op);
      if (op == links[ends.size()])
        ends.push_back(ops.size());
    }
    // End the group at an earlier link, until nothing is in the way.
    Operation *obstacle = nullptr;
    while (!ends.empty() &&
           (obstacle = findObstacle(ArrayRef(ops).take_front(ends.back()))))
      while (!ends.empty() && !ops[ends.back() - 1]->isBeforeInBlock(obstacle))
        ends.pop_back();
    if (ends.empty()) {
      links = links.drop_front(obstacle == links.front());
      start = obstacle->getNextNode();
      continue;
    }
    links = links.drop_front(ends.size());
    calls.push_back(outline(ArrayRef(ops).take_front(ends.back())));
    start = calls.back()->getNextNode();
  }
  return calls;
}

/// Returns how many levels of loops over tensors remain in `block`.
unsigned TemporaryOutlining::visit(Block &block) {
  unsigned levels = 0;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    unsigned inner = 0;
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        inner = std::max(inner, visit(nested));
    if (isa<scf::ForOp, scf::WhileOp>(op) &&
        llvm::any_of(op.getResults(), isTensor) && ++inner >= kLevelsPerPart &&
        !findObstacle(&op))
      outline(&op);
    else
      levels = std::max(levels, inner);
  }

  // The start of every chain, and so the whole of a short one, stays in place.
  DenseMap<Value, size_t> lengths;
  Ops links;
  for (Operation &op : block)
    for (OpResult result : op.getResults()) {
      Value updated = getUpdatedTensor(result);
      if (!updated)
        continue;
      size_t length = lengths.lookup(updated) + 1;
      lengths[result] = length;
      if (length > kLinksPerPart && (links.empty() || links.back() != &op))
        links.push_back(&op);
    }
  while (links.size() > kLinksPerPart)
    links = outlineGroups(links);
  return levels;
}

TemporaryOutlining::TemporaryOutlining(ModuleOp module) : symbols(module) {
  // The copy of an argument is made before the call, which is too early for a
  // tensor whose memory changes.
  auto functions = llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return !function->hasAttr(kKernelAttrName) &&
               Effects(function).areTensorsImmutable();
      });
  for (func::FuncOp function : functions)
    for (Block &block : function.getBody())
      visit(block);
}

TemporaryOutlining::~TemporaryOutlining() {
  for (auto [call, part] : llvm::reverse(parts)) {
    Block &body = part.front();
    for (auto [argument, operand] :
         llvm::zip(body.getArguments(), call->getOperands()))
      argument.replaceAllUsesWith(operand);
    call->replaceAllUsesWith(body.getTerminator()->getOperands());
    body.getTerminator()->erase();
    call->getBlock()->getOperations().splice(call->getIterator(),
                                             body.getOperations());
    call->erase();
    symbols.erase(part);
  }
}
