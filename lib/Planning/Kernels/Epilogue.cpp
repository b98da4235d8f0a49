// Finds the elementwise ops that can finish a result before it is stored.
//
// The search follows the result's users in program order, and tracks where each
// puts the element that one iteration produces. It may end only where a single
// value is left, since the others are never stored. With
//
//   %h = matmul   %s = sigmoid(%h)   %y = mul(%h, %s)
//
// the epilogue can end at %y, but not at %s, where %h is still needed.

#include "Analysis/DataMovement.h"
#include "Inlining.h"
#include "Legality.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge::tiling;

// Twice the longest decomposed activation that frontends emit.
static constexpr size_t kMaxEpilogueOps = 32;

/// The values of the epilogue so far, each with the element that an iteration
/// of the kernel produces.
using Produced = llvm::SmallMapVector<Value, Subscript, 4>;

/// The subscript of `op`'s result, if each of its elements needs just the
/// elements of `produced` that one iteration has at hand.
static std::optional<Subscript> followElementwise(linalg::LinalgOp op,
                                                  const Produced &produced) {
  if (op->getNumResults() != 1 || op.getNumReductionLoops() ||
      findObstacle(op, Reach::Full))
    return std::nullopt;
  std::optional<Subscript> at;
  for (OpOperand &operand : op->getOpOperands()) {
    const auto *known = produced.find(operand.get());
    if (known == produced.end() || !op.payloadUsesValueFromOperand(&operand))
      continue;
    if (!isOneToOne(op, operand))
      return std::nullopt;
    Subscript here = invert(op.getMatchingIndexingMap(&operand), known->second);
    if (at && *at != here)
      return std::nullopt;
    at = here;
  }
  if (!at)
    return std::nullopt;
  return apply(op.getIndexingMapsArray().back(), *at);
}

/// The subscript of `op`'s result, if it can join the epilogue.
static std::optional<Subscript> follow(Operation *op, const Produced &produced,
                                       ArrayRef<Loop> loops) {
  if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op))
    return followElementwise(linalgOp, produced);
  if (!isa<tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
    return std::nullopt;
  const Subscript &inSource = produced.find(op->getOperand(0))->second;
  auto inResult = getResultSubscript(op, inSource, loops);
  // The body is built backwards, so the way back must lead to the same place.
  if (!inResult || getSourceSubscript(op, *inResult, loops) != inSource)
    return std::nullopt;
  return inResult;
}

/// Whether `op` only widens integers on their way to a product, which does
/// better to read them narrow.
static bool widensFactor(Operation *op) {
  auto body = dyn_cast<linalg::LinalgOp>(op);
  if (body ? op->getNumResults() != 1 ||
                 !(onlyWidens(body) || countBodyOps(body) == 0)
           : !ridge::isView(op))
    return false;
  return getElementTypeOrSelf(op->getResult(0)).isInteger(32) &&
         llvm::any_of(op->getUsers(), [](Operation *user) {
           auto reader = dyn_cast<linalg::LinalgOp>(user);
           return (reader && reader.getNumReductionLoops()) ||
                  widensFactor(user);
         });
}

Epilogue
ridge::tiling::findEpilogue(Value start, const Subscript &subscript,
                            ArrayRef<Loop> loops,
                            function_ref<bool(Operation *)> isAvailable) {
  Epilogue best{{}, start, subscript};
  Produced produced;
  SmallVector<Operation *> taken, waiting;
  auto addValue = [&](Value value, const Subscript &at) {
    produced[value] = at;
    for (Operation *user : value.getUsers())
      if (!isa<tensor::DimOp>(user))
        waiting.push_back(user);
  };
  addValue(start, subscript);

  // Take users in program order, so that each follows those that it needs.
  Block *block = start.getParentBlock();
  while (!waiting.empty() && taken.size() < kMaxEpilogueOps &&
         llvm::all_of(waiting,
                      [&](auto *op) { return op->getBlock() == block; })) {
    Operation *next =
        *llvm::min_element(waiting, [](Operation *a, Operation *b) {
          return a->isBeforeInBlock(b);
        });
    auto at = !widensFactor(next) && isAvailable(next)
                  ? follow(next, produced, loops)
                  : std::nullopt;
    if (!at)
      break;
    llvm::erase(waiting, next);
    taken.push_back(next);
    if (waiting.empty() && isa<linalg::LinalgOp>(next))
      best = {taken, next->getResult(0), *at};
    addValue(next->getResult(0), *at);
  }
  return best;
}
