// When a kernel may, and when it should, compute what it would otherwise load.
//
// Inlining a producer saves storing its result and loading it again. It repeats
// the producer's work wherever the kernel reads an element twice, and drops it
// wherever the kernel reads none. So `exp(x)` goes into a sum of its result but
// not into a matmul, and a producer with an assertion must be read whole.

#include "Inlining.h"

#include "Analysis/DataMovement.h"
#include "Analysis/IndexFormula.h"
#include "Legality.h"

#include "ridge/Analysis/Quantization/WeightUse.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;
using linalg::LinalgOp;

// A body of this many plain ops costs less to repeat than to store and reload.
static constexpr size_t kCheapBodyOps = 2;
// The same for one that loads nothing, where most ops fold into an address.
static constexpr size_t kCheapPositionOps = 8;

/// Whether `op` might trap or read out of bounds in iterations that it does not
/// have, as those beyond a guard are.
static bool needsOwnIterations(LinalgOp op) {
  if (isLinearLookup(op))
    return false;
  return !llvm::all_of(op.getIndexingMapsArray(), isLinear) ||
         llvm::any_of(op.getBlock()->without_terminator(), [](Operation &each) {
           return !isPure(&each) ||
                  isa<tensor::ExtractOp, arith::RemSIOp, arith::RemUIOp,
                      arith::FloorDivSIOp, math::IPowIOp>(each);
         });
}

bool tiling::canInline(Operation *producer, const Operand &load,
                       const Kernel &kernel) {
  if (!load.lookups.empty())
    return false;
  auto op = dyn_cast<LinalgOp>(producer);
  // The algorithms for quantized weights pack their other factor.
  bool takesAnyBody =
      kernel.takesAnyBody() &&
      (load.role != Access::Role::Stream ||
       llvm::none_of(kernel.operands, std::mem_fn(&Operand::coded)));
  if (!takesAnyBody && (op ? bool(findObstacle(op))
                           : isa<tensor::PadOp, tensor::ConcatOp>(producer)))
    return false;
  if (!op)
    return true;
  return (load.guards.empty() || !needsOwnIterations(op)) &&
         (isMemoryEffectFree(op) || getShareRead(load, kernel.loops) == 1);
}

size_t tiling::countBodyOps(LinalgOp op) {
  return op.getBlock()->getOperations().size() - 1;
}

double tiling::getShareRead(const Operand &operand, ArrayRef<Loop> loops) {
  auto type = cast<ShapedType>(operand.value.getType());
  double share = 1;
  for (auto [index, size] :
       llvm::zip_equal(operand.subscript, type.getShape())) {
    double indices = 1;
    for (auto [loop, coefficient] : llvm::zip(loops, index.coefficients))
      indices *= coefficient ? loop.extent : 1;
    share *= ShapedType::isDynamic(size) ? 1 : std::min(1.0, indices / size);
  }
  return share;
}

bool tiling::widensConstants(LinalgOp op) {
  auto isNarrower = [&](Value input) {
    return getElementBytes(getElementTypeOrSelf(input)) <
           getElementBytes(getElementTypeOrSelf(op->getResult(0)));
  };
  return llvm::any_of(op.getDpsInputs(), isNarrower) &&
         llvm::all_of(op.getDpsInputs(), [](Value input) {
           return !isa<ShapedType>(input.getType()) || ConstantView::get(input);
         });
}

bool tiling::onlyWidens(LinalgOp op) {
  Operation *first = &op.getBlock()->front();
  if (countBodyOps(op) != 1)
    return false;
  if (isa<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(first))
    return llvm::is_contained(
        {8U, 16U}, first->getOperand(0).getType().getIntOrFloatBitWidth());

  // A widened integer less a zero point, which is the same for all elements.
  auto element = isa<arith::SubIOp>(first)
                     ? dyn_cast<BlockArgument>(first->getOperand(0))
                     : nullptr;
  if (!element || element.getOwner() != op.getBlock())
    return false;
  OpOperand *integers = op.getMatchingOpOperand(element);
  auto widen = integers->get().getDefiningOp<LinalgOp>();
  return widen && !widen.getNumReductionLoops() &&
         !isa<arith::SubIOp>(widen.getBlock()->front()) && onlyWidens(widen) &&
         llvm::all_of(op.getDpsInputOperands(), [&](OpOperand *input) {
           return input == integers ||
                  llvm::all_of(op.getShape(input),
                               [](int64_t size) { return size == 1; });
         });
}

bool tiling::scalesBytes(LinalgOp op) {
  auto convertsBytes = [](LinalgOp each) {
    return each && countBodyOps(each) == 1 && !each.getNumReductionLoops() &&
           isa<arith::SIToFPOp>(each.getBlock()->front()) &&
           getElementTypeOrSelf(each->getOperand(0)).isInteger(8);
  };
  auto isScaling = [&](LinalgOp each) {
    return each && countBodyOps(each) == 1 && each.getNumDpsInputs() == 2 &&
           isa<arith::MulFOp>(each.getBlock()->front()) &&
           convertsBytes(each->getOperand(0).getDefiningOp<LinalgOp>()) &&
           !isOneToOne(each, each->getOpOperand(1));
  };
  return isScaling(op) ||
         (op->hasOneUse() && isScaling(dyn_cast<LinalgOp>(*op->user_begin())) &&
          convertsBytes(op));
}

bool tiling::isExponential(Value value) {
  auto op = findSource(value, isView).source.getDefiningOp<LinalgOp>();
  return op && op->getNumResults() == 1 &&
         op.getBlock()->back().getOperand(0).getDefiningOp<math::ExpOp>();
}

bool tiling::normalizesFactor(LinalgOp op, const Operand &load,
                              const Kernel &reader) {
  auto divide = dyn_cast<arith::DivFOp>(op.getBlock()->front());
  auto product = dyn_cast<LinalgOp>(reader.root);
  if (!divide || countBodyOps(op) != 1 || op.getNumDpsInputs() != 2 ||
      divide.getLhs() != op.getBlock()->getArgument(0) ||
      divide.getRhs() != op.getBlock()->getArgument(1) ||
      !divide.getType().isF32() || !isExponential(op->getOperand(0)) ||
      load.role != Access::Role::Stream || !reader.takesAnyBody() || !product ||
      !product->getNumResults() || !quantization::Product::hasBody(product) ||
      !getElementTypeOrSelf(product->getResultTypes()[0]).isF32())
    return false;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!maps.back().isPermutation() || !isLinear(maps[1]))
    return false;
  LoopMask varying = 0;
  for (const LinearIndex &index :
       apply(maps[1], invert(maps.back(), load.subscript)))
    varying |= index.getLoops();
  for (auto [d, loop] : llvm::enumerate(reader.loops))
    if (loop.isReduction && has(varying, d))
      return false;
  return true;
}

bool tiling::isCheap(LinalgOp op) {
  return countBodyOps(op) <= kCheapBodyOps &&
         llvm::count_if(
             op.getDpsInputOperands(),
             [&](OpOperand *input) { return isOneToOne(op, *input); }) <= 1 &&
         llvm::none_of(*op.getBlock(), [](Operation &inner) {
           return inner.getName().getDialectNamespace() == "math" ||
                  isa<arith::DivFOp, arith::DivSIOp, arith::DivUIOp>(inner);
         });
}

bool tiling::readsOnce(const Operand &operand, ArrayRef<Loop> loops) {
  LoopMask used = 0;
  for (const LinearIndex &index : operand.subscript) {
    // Within an axis, loops that overlap touch fewer elements than they run.
    int64_t iterations = 1, range = 1;
    for (auto [loop, coefficient] : llvm::zip(loops, index.coefficients)) {
      iterations *= coefficient ? loop.extent : 1;
      range += std::abs(coefficient) * (loop.extent - 1);
    }
    if (iterations > range)
      return false;
    used |= index.getLoops();
  }
  for (auto [d, loop] : llvm::enumerate(loops))
    if (!loop.isUnit() && !has(used, d) &&
        (!loop.isReduction || operand.role == Access::Role::Stream))
      return false;
  return true;
}

bool tiling::isCheaperThanLoad(LinalgOp op) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  bool isRange = llvm::count(type.getShape(), 1) + 1 >= type.getRank();
  auto isQuick = [&](Operation &inner) {
    return isa<linalg::IndexOp, arith::IndexCastOp, arith::AddIOp,
               arith::SubIOp, arith::MulIOp, arith::ConstantOp>(inner) ||
           (!isRange && isa<arith::CmpIOp, arith::SelectOp, arith::AndIOp,
                            arith::OrIOp, arith::XOrIOp>(inner));
  };
  return countBodyOps(op) <= kCheapPositionOps &&
         llvm::all_of(op.getBlock()->without_terminator(), isQuick) &&
         isMadeOfPositions(op->getResult(0));
}

bool tiling::readsInWindows(const Operand &operand, ArrayRef<Loop> loops) {
  LoopMask used = 0;
  for (const LinearIndex &index : operand.subscript)
    used |= index.getLoops();
  for (auto [d, loop] : llvm::enumerate(loops))
    if (!loop.isUnit() && !loop.isReduction && !has(used, d))
      return false;
  return true;
}
