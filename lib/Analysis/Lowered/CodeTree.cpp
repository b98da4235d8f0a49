// Reads lowered code into a tree of its loops, branches and callees.

#include "CodeTree.h"

#include "Analysis/Cost/SparseWork.h"

#include "ridge/Analysis/Cost/CostInterface.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::cost;

using Node = CodeTree::Node;

// Larger code is left to be counted op by op, which has limits of its own.
static constexpr int64_t kMaxDepth = 64, kMaxNodes = 4096;

namespace {
struct CodeReader {
  Node &add(Node *parent, Node::Kind kind, Operation *op, unsigned position);
  bool read(Operation *op, Node &node);
  bool readBody(Region &region, Node &node);
  void markControl(ValueRange values);

  CodeTree &code;
  /// The values that a bound or a condition is computed from.
  DenseSet<Value> controlling;
};
} // namespace

/// True for a slice that is taken, or put back into the tensor that it is of.
static bool staysInPlace(Operation *op) {
  auto getStorage = [](Value value) {
    while (Value source = getUnderlying(value))
      value = source;
    return value;
  };
  return isa<tensor::ExtractSliceOp>(op) ||
         (isa<tensor::InsertSliceOp, tensor::ParallelInsertSliceOp>(op) &&
          getStorage(op->getOperand(0)) == getStorage(op->getOperand(1)));
}

Node &CodeReader::add(Node *parent, Node::Kind kind, Operation *op,
                      unsigned position) {
  code.model.loops.push_back({parent ? parent->index : -1});
  Node &node =
      code.nodes.emplace_back(Node{kind, op, position, int(code.nodes.size()),
                                   parent ? parent->depth + 1 : 0});
  if (parent)
    parent->children.push_back(&node);
  return node;
}

void CodeReader::markControl(ValueRange values) {
  SmallVector<Value> pending = values;
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (!controlling.insert(value).second)
      continue;
    if (Operation *op = value.getDefiningOp();
        op && code.nodeOf.contains(op->getBlock()))
      llvm::append_range(pending, op->getOperands());
  }
}

bool CodeReader::readBody(Region &region, Node &node) {
  if (region.empty())
    return true;
  node.body = &region.front();
  code.nodeOf[node.body] = node.index;
  return region.hasOneBlock() && node.depth < kMaxDepth &&
         code.nodes.size() < kMaxNodes &&
         llvm::all_of(
             *node.body, [&](Operation &op) { return read(&op, node); });
}

bool CodeReader::read(Operation *op, Node &node) {
  if (isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, affine::AffineForOp,
          affine::AffineParallelOp>(op)) {
    auto parallel = dyn_cast<affine::AffineParallelOp>(op);
    SmallVector<Value> variables =
        parallel ? SmallVector<Value>(parallel.getIVs())
                 : *cast<LoopLikeOpInterface>(op).getLoopInductionVars();
    Node *inner = &node;
    SmallVector<Node *> axes;
    for (unsigned axis = 0; axis < variables.size(); ++axis)
      axes.push_back(inner = &add(inner, Node::Loop, op, axis));
    if (axes.empty() || !readBody(op->getRegion(0), *inner))
      return false;
    for (auto [axis, variable] : llvm::zip(axes, variables))
      axis->controls = controlling.contains(variable);
    markControl(llvm::filter_to_vector(op->getOperands(), [](Value operand) {
      return operand.getType().isIntOrIndex();
    }));
    return true;
  }
  if (auto call = dyn_cast<CallOpInterface>(op); call && !isIntrinsic(op)) {
    auto callee = dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
    if (!callee || callee.isExternal() ||
        !readBody(callee.getFunctionBody(), add(&node, Node::Call, op, 0)))
      return false;
    for (auto [argument, operand] :
         llvm::zip(callee.getArguments(), call.getArgOperands()))
      if (controlling.contains(argument))
        markControl(operand);
    return true;
  }
  bool isSide = isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp>(op);
  if (isSide || isa<scf::ExecuteRegionOp, scf::InParallelOp, scf::ReduceOp,
                    memref::AllocaScopeOp, vector::MaskOp>(op)) {
    markControl(isSide ? op->getOperands() : ValueRange());
    for (Region &region : op->getRegions()) {
      Node &inner = add(&node, isSide ? Node::Side : Node::Plain, op,
                        region.getRegionNumber());
      // A side that is never taken may hold anything.
      inner.isLowered = readBody(region, inner);
      if (!inner.isLowered && !isSide)
        return false;
    }
    return true;
  }
  if (std::optional<MemoryOp> access = MemoryOp::get(op)) {
    auto vector = dyn_cast<VectorType>(access->data.getType());
    if ((vector && vector.isScalable()) || hasSparseTensors(op) ||
        !bytesPerElement(access->base.getType()).isNumber())
      return false;
    node.accesses[op] = code.model.accesses.size();
    code.model.accesses.push_back({node.index, -1, access->isWrite});
  } else if (isFree(op) || staysInPlace(op)) {
    if (!isa<memref::AllocOp, memref::PrefetchOp>(op))
      return true;
  } else if (isa<CostOpInterface>(op) || !addLoweredOp(op, node.mix)) {
    return false;
  }
  node.ops.push_back(op);
  return true;
}

bool cost::readCode(Operation *op, CodeTree &code) {
  CodeReader reader{code};
  if (!reader.read(op, reader.add(nullptr, Node::Plain, op, 0)))
    return false;
  for (Node &node : llvm::reverse(code.nodes)) {
    for (Node *child : node.children)
      node.controlDepth = std::max(node.controlDepth, child->controlDepth);
    node.controlDepth += node.controls;
  }
  return true;
}

void Node::enter(Addresses &frame, int64_t trip,
                 function_ref<void(Addresses &)> visit) const {
  SizeEvaluator &sizes = frame.sizes;
  if (kind == Call)
    return frame.enterCall(cast<CallOpInterface>(op),
                           cast<FunctionOpInterface>(body->getParentOp()),
                           visit);
  LoopAxis axis;
  if (kind == Loop)
    axis = sizes.getAxes(op)[position];
  sizes.enterLoop(axis.variable, axis.first, axis.step, {{trip, trip}});
  visit(frame);
  sizes.leaveLoop();
}
