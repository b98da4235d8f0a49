// A kernel under construction.
//
// A draft starts with a load for each operand of its root. To fuse a producer
// is to replace a load by the producer's body, at the same subscript, which
// brings new loads. Fusing `t[i][j] = exp(x[j][i])` turns the load of t[m][k]
// into an exp of a load of x[k][m]. The old load stays as an alias of its
// replacement, which finishBody sees through.

#include "KernelDraft.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge::tiling;
using linalg::LinalgOp;

int KernelDraft::add(Node node) {
  kernel.nodes.push_back(std::move(node));
  return kernel.nodes.size() - 1;
}

int KernelDraft::addConstant(TypedAttr value) {
  Node node{Node::Constant, value.getType()};
  node.attribute = value;
  return add(node);
}

int KernelDraft::addScalar(Value value) {
  if (TypedAttr constant; matchPattern(value, m_Constant(&constant)) &&
                          isa<IntegerAttr, FloatAttr>(constant))
    return addConstant(constant);
  int ref = llvm::find(kernel.scalars, value) - kernel.scalars.begin();
  if (ref == static_cast<int>(kernel.scalars.size()))
    kernel.scalars.push_back(value);
  return add({Node::Captured, value.getType(), ref});
}

int KernelDraft::addLoad(Value value, const Subscript &subscript,
                         Access::Role role) {
  if (!isa<ShapedType>(value.getType()))
    return addScalar(value);
  for (auto [known, load] : llvm::zip(kernel.operands, loads))
    if (known.value == value && known.role == role &&
        known.subscript == subscript)
      return load.first;
  int ref = kernel.operands.size();
  kernel.operands.push_back({value, subscript, role});
  loads.emplace_back(add({Node::Load, getElementTypeOrSelf(value), ref}),
                     origin);
  onLoad(*this, ref);
  return loads.back().first;
}

void KernelDraft::addOutput(Value value, const Subscript &subscript, int node) {
  kernel.operands.push_back({value, subscript, Access::Role::Output, node});
  loads.emplace_back(-1, 0);
}

void KernelDraft::replaceLoad(int operand, int node) {
  assert(loads[operand].first >= 0 && "an output has no load");
  Node &load = kernel.nodes[loads[operand].first];
  load = {Node::Compute, load.type, -1, {node}};
}

void KernelDraft::loadInstead(int operand, Value value,
                              const Subscript &subscript) {
  origin = loads[operand].second;
  replaceLoad(operand,
              addLoad(value, subscript, kernel.operands[operand].role));
}

SmallVector<int> KernelDraft::addBody(LinalgOp op, const Subscript &at,
                                      Access::Role role,
                                      ArrayRef<int> partials) {
  DenseMap<Value, int> nodes;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    unsigned number = operand->getOperandNumber();
    if (op == kernel.root)
      origin = number;
    if (op.isDpsInit(operand) && !partials.empty())
      nodes[argument] = partials[number - op.getNumDpsInputs()];
    else if (!argument.use_empty())
      nodes[argument] = addLoad(operand->get(), apply(maps[number], at), role);
  }
  auto lookUp = [&](Operation &user) {
    return llvm::map_to_vector(user.getOperands(), [&](Value value) {
      return nodes.contains(value) ? nodes[value] : addScalar(value);
    });
  };
  for (Operation &inner : op.getBlock()->without_terminator()) {
    if (isa<arith::ConstantOp>(inner))
      continue;
    Node node{Node::Compute, inner.getResult(0).getType()};
    if (auto index = dyn_cast<linalg::IndexOp>(inner)) {
      node.kind = Node::Position;
      node.ref = kernel.indices.size();
      kernel.indices.push_back(at[index.getDim()]);
    } else {
      node.name = inner.getName();
      node.attribute = inner.getAttrDictionary();
      node.inputs = lookUp(inner);
    }
    nodes[inner.getResult(0)] = add(node);
  }
  return lookUp(*op.getBlock()->getTerminator());
}

SmallVector<int> KernelDraft::addRootBody(LinalgOp op) {
  Subscript at = getIdentity(kernel.loops);
  if (!op.getNumReductionLoops())
    return addBody(op, at, Access::Role::Edge, {});

  SmallVector<int> partials, totals;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    int ref = partials.size();
    Type type = getElementTypeOrSelf(init.get());
    partials.push_back(add({Node::Partial, type, ref}));
    totals.push_back(add({Node::Total, type, ref}));
    origin = init.getOperandNumber();
    kernel.accumulators.emplace_back().initial =
        addLoad(init.get(), apply(op.getMatchingIndexingMap(&init), at),
                Access::Role::Edge);
  }
  SmallVector<int> yielded = addBody(op, at, Access::Role::Stream, partials);
  for (auto [accumulator, next] : llvm::zip(kernel.accumulators, yielded))
    accumulator.next = next;
  return totals;
}

void KernelDraft::inlineProducer(int operand, LinalgOp op) {
  Operand load = kernel.operands[operand];
  unsigned result = cast<OpResult>(load.value).getResultNumber();
  AffineMap map = op.getMatchingIndexingMap(op.getDpsInitOperand(result));
  origin = loads[operand].second;
  replaceLoad(operand,
              addBody(op, invert(map, load.subscript), load.role, {})[result]);
}

Kernel KernelDraft::finish(bool strictFp) {
  // Schedules name inputs by number, so keep them in the root's order.
  auto order = llvm::to_vector(llvm::seq<size_t>(kernel.operands.size()));
  llvm::stable_sort(order, [&](size_t a, size_t b) {
    return std::pair(kernel.operands[a].role, loads[a].second) <
           std::pair(kernel.operands[b].role, loads[b].second);
  });
  SmallVector<Operand, 0> sorted;
  for (size_t position : order) {
    if (loads[position].first >= 0)
      kernel.nodes[loads[position].first].ref = sorted.size();
    sorted.push_back(std::move(kernel.operands[position]));
  }
  kernel.operands = std::move(sorted);
  finishBody(kernel, strictFp);
  return std::move(kernel);
}
