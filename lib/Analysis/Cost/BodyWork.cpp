// Counts the live, varying ops in one iteration of a body.
//
// Compiled code drops what no result needs and hoists what does not vary, so
// neither is work. A backward pass marks the live values, and a forward pass
// follows the loops that each varies with. In `y[i] = x[i] * (2.0 + 3.0)`, only
// the product counts. Of the sides of a branch, the dearer one counts.

#include "ScalarWork.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

// Scalar helpers call few others; this stops recursion and exponential trees.
static constexpr unsigned kMaxCalls = 64;

/// Orders mixes and ops by a rough cost: transcendentals, divisions, the rest.
static std::array<int64_t, 3> weightOf(const ScalarMix &mix) {
  std::array<int64_t, 3> weight = {};
  for (const ScalarMix::Entry &entry : mix.entries)
    if (entry.scalarClass != ScalarClass::Move && entry.count.isNumber())
      weight[2 - unsigned(entry.scalarClass)] += *entry.count;
  return weight;
}

/// The type that `value` was widened from, or its own.
static Type narrowType(Value value) {
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>(op))
    return op->getOperand(0).getType();
  return value.getType();
}

/// The product that `op` adds to an argument of the body, if it does.
static Operation *accumulatedProduct(Operation *op) {
  if (!isa<arith::AddFOp, arith::AddIOp>(op))
    return nullptr;
  for (unsigned side : {0, 1}) {
    Operation *product = op->getOperand(side).getDefiningOp();
    if (isa_and_nonnull<arith::MulFOp, arith::MulIOp>(product) &&
        product->hasOneUse() && isa<BlockArgument>(op->getOperand(1 - side)))
      return product;
  }
  return nullptr;
}

namespace {
class BodyCounter {
public:
  BodyWork run(Block &body, ArrayRef<LoopSet> argumentLoops,
               ArrayRef<Value> results) {
    for (auto [argument, loops] : llvm::zip(body.getArguments(), argumentLoops))
      varies[argument] = loops;
    markLive(body, results);
    for (Value argument : body.getArguments()) {
      work.argumentIsUsed.push_back(live.contains(argument));
      if (live.contains(argument))
        bodyLoops |= varies.lookup(argument);
    }
    countBlock(body, 1, work.mix);
    return std::move(work);
  }

private:
  bool isLive(Operation &op) const {
    return llvm::any_of(op.getResults(),
                        [&](Value result) { return live.contains(result); }) ||
           (!op.hasTrait<OpTrait::IsTerminator>() &&
            !wouldOpBeTriviallyDead(&op));
  }

  void markLive(Block &block, ValueRange results) {
    live.insert_range(results);
    for (Operation &op : llvm::reverse(block)) {
      if (!isLive(op))
        continue;
      live.insert_range(op.getOperands());
      for (Region &region : op.getRegions())
        for (Block &inner : llvm::reverse(region))
          if (!inner.empty())
            markLive(inner, inner.back().getOperands());
    }
  }

  LoopSet loopsOfOperands(Operation *op) const {
    if (auto index = dyn_cast<linalg::IndexOp>(op))
      return kData | LoopSet(1) << index.getDim();
    LoopSet loops = 0;
    for (Value operand : op->getOperands())
      loops |= varies.lookup(operand);
    return loops;
  }

  void countBlock(Block &block, const Count &repeats, ScalarMix &mix) {
    for (Operation &op : block) {
      if (op.hasTrait<OpTrait::IsTerminator>() || !isLive(op))
        continue;
      LoopSet loops = op.getNumRegions() ? ~LoopSet(0) : loopsOfOperands(&op);
      if (isa<tensor::ExtractOp, memref::LoadOp, memref::StoreOp>(op)) {
        bool isWrite = isa<memref::StoreOp>(op);
        work.lookups.push_back(
            {op.getOperand(isWrite), loops, repeats, isWrite});
        loops |= kData;
      } else if (loops || !isMemoryEffectFree(&op)) {
        countOp(&op, loops, repeats, mix);
      }
      for (Value result : op.getResults())
        varies[result] = loops;
    }
  }

  void countOp(Operation *op, LoopSet loops, const Count &repeats,
               ScalarMix &mix) {
    ScalarMix own;
    if (addScalarOp(op, own))
      return addScalar(op, own, loops, mix);
    if (isa<linalg::IndexOp, tensor::DimOp, memref::DimOp>(op) ||
        op->getName().getStringRef() == "cf.assert")
      return;
    if (auto apply = dyn_cast<affine::AffineApplyOp>(op))
      return apply.getMap().getResult(0).walk([&](AffineExpr expr) {
        if (isa<AffineBinaryOpExpr>(expr))
          mix.add(ScalarClass::Plain, ElementKind::I64, 1);
      });
    if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op))
      return countDearestRegion(op, repeats, mix);
    if (auto loop = dyn_cast<scf::ForOp>(op))
      if (std::optional<APInt> trips = loop.getStaticTripCount();
          trips && trips->isIntN(63)) {
        Count count = trips->getZExtValue();
        countRegion(loop.getRegion(), repeats * count, own);
        return mix.add(own, count);
      }
    if (auto call = dyn_cast<CallOpInterface>(op)) {
      auto callee =
          dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
      if (callee && callee.getFunctionBody().hasOneBlock() &&
          ++calls <= kMaxCalls) {
        markLive(callee.front(), callee.front().back().getOperands());
        return countRegion(callee.getFunctionBody(), repeats, mix);
      }
    }
    work.problem =
        ("no model for " + op->getName().getStringRef() + " in the body").str();
  }

  void addScalar(Operation *op, ScalarMix &own, LoopSet loops, ScalarMix &mix) {
    if (own.entries.empty())
      return;
    ScalarMix::Entry &first = own.entries.front();
    // A cast of one operand is done once for each of its elements.
    if (first.scalarClass == ScalarClass::Move && (bodyLoops & ~loops))
      return;
    // A widening multiply-add runs at the peak of its inputs' type.
    Operation *product = accumulatedProduct(op);
    work.isMultiplyAdd |= product != nullptr;
    if (!product && op->hasOneUse() &&
        accumulatedProduct(*op->user_begin()) == op)
      product = op;
    if (product && narrowType(product->getOperand(0)) ==
                       narrowType(product->getOperand(1)))
      first.kind = peakKindOf(narrowType(product->getOperand(0)));
    if (work.dearestOp.empty() || weightOf(own) > dearestWeight) {
      dearestWeight = weightOf(own);
      work.dearestOp = op->getName().stripDialect();
    }
    mix.add(own, 1);
  }

  void countRegion(Region &region, const Count &repeats, ScalarMix &mix) {
    if (region.empty())
      return;
    if (!region.hasOneBlock())
      work.problem = "the body has unstructured control flow";
    for (Value argument : region.getArguments())
      varies[argument] = ~LoopSet(0);
    countBlock(region.front(), repeats, mix);
  }

  void countDearestRegion(Operation *op, const Count &repeats, ScalarMix &mix) {
    ScalarMix dearest;
    for (Region &region : op->getRegions()) {
      ScalarMix side;
      countRegion(region, repeats, side);
      if (dearest.entries.empty() || weightOf(side) > weightOf(dearest))
        dearest = side;
    }
    mix.add(dearest, 1);
  }

  BodyWork work;
  llvm::SmallDenseSet<Value, 16> live;
  llvm::SmallDenseMap<Value, LoopSet, 16> varies;
  LoopSet bodyLoops = 0;
  std::array<int64_t, 3> dearestWeight = {};
  unsigned calls = 0;
};
} // namespace

BodyWork cost::countBody(Block &body, ArrayRef<LoopSet> argumentLoops,
                         ArrayRef<Value> results) {
  return BodyCounter().run(body, argumentLoops, results);
}
