// Turns the body of a linalg op into the nodes of a kernel.
//
// Most ops become a node each. An element that the op reads, through a map or
// by `tensor.extract`, becomes a load. Of its subscript, the terms that are
// linear in the loops are kept as strides, and only the rest is computed:
//
//   x[7 - j]            a plain load, with the stride -1
//   table[ids[i]][j]    a *lookup* along the first axis; j is contiguous
//   x[i floordiv 3]     a lookup too, whose index is a division

#include "BodyReader.h"

#include "Analysis/IndexFormula.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

int BodyReader::get(Value value) {
  auto known = nodes.find(value);
  return known == nodes.end() ? draft.addScalar(value) : known->second;
}

int BodyReader::addFormula(AffineExpr formula, ArrayRef<Value> symbols) {
  Type type = IndexType::get(formula.getContext());
  if (std::optional<LinearIndex> linear =
          linearize(formula, at, kernel.loops)) {
    if (isa<AffineConstantExpr>(formula))
      return kernel.addConstant(IntegerAttr::get(type, linear->offset), type);
    int ref = llvm::find(kernel.indices, *linear) - kernel.indices.begin();
    if (ref == static_cast<int>(kernel.indices.size()))
      kernel.indices.push_back(*linear);
    return draft.add({Node::Position, type, ref});
  }
  if (auto symbol = dyn_cast<AffineSymbolExpr>(formula)) {
    int node = get(symbols[symbol.getPosition()]);
    return kernel.nodes[node].type == type
               ? node
               : kernel.addOp<arith::IndexCastOp>(type, node);
  }
  auto binary = cast<AffineBinaryOpExpr>(formula);
  int left = addFormula(binary.getLHS(), symbols),
      right = addFormula(binary.getRHS(), symbols);
  if (formula.getKind() == AffineExprKind::Add)
    return kernel.addOp<arith::AddIOp>(type, {left, right});
  if (formula.getKind() == AffineExprKind::Mul)
    return kernel.addOp<arith::MulIOp>(type, {left, right});
  if (formula.getKind() == AffineExprKind::CeilDiv)
    return kernel.addOp<arith::CeilDivSIOp>(type, {left, right});
  int quotient = kernel.addOp<arith::FloorDivSIOp>(type, {left, right});
  if (formula.getKind() == AffineExprKind::FloorDiv)
    return quotient;
  return kernel.addOp<arith::SubIOp>(
      type, {left, kernel.addOp<arith::MulIOp>(type, {quotient, right})});
}

int BodyReader::addElement(Value tensor, ArrayRef<AffineExpr> indices,
                           ArrayRef<Value> symbols) {
  Operand operand{tensor, Subscript(indices.size()), role};
  SmallVector<int> computed;
  for (auto [axis, index] : llvm::enumerate(indices)) {
    AffineExpr rest;
    for (AffineExpr term : splitSum(index))
      if (std::optional<LinearIndex> linear = linearize(term, at, kernel.loops))
        operand.subscript[axis].add(*linear, 1);
      else
        rest = rest ? rest + term : term;
    // Packing would read a plain load before the assertion that makes it safe.
    if (!rest && !checks.empty() && computed.empty() &&
        axis + 1 == indices.size())
      rest = getAffineConstantExpr(0, tensor.getContext());
    if (!rest)
      continue;
    operand.lookups.push_back({static_cast<unsigned>(axis)});
    computed.push_back(addFormula(rest, symbols));
  }
  if (computed.empty())
    return draft.addLoad(tensor, operand.subscript, role);
  int load = draft.addOperand(std::move(operand), computed);
  kernel.nodes[load].checks = checks;
  return load;
}

void BodyReader::readOp(Operation &op) {
  if (op.hasTrait<OpTrait::ConstantLike>())
    return;
  Builder b(&op);
  SmallVector<Value> symbols;
  if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
    Node node{Node::Assert, b.getI1Type(), -1, {get(assertion.getArg())}};
    node.attribute = b.getArrayAttr({assertion.getMsgAttr(), op.getLoc()});
    node.isInReduction = role == Access::Role::Stream;
    node.checks = checks;
    checks.push_back(kernel.assertions.emplace_back(draft.add(node)));
    return;
  }
  int result = -1;
  if (auto index = dyn_cast<linalg::IndexOp>(op)) {
    result = addFormula(b.getAffineDimExpr(index.getDim()), {});
  } else if (auto apply = dyn_cast<affine::AffineApplyOp>(op)) {
    AffineMap map = apply.getMap();
    unsigned dims = map.getNumDims();
    result = addFormula(
        map.getResult(0)
            .shiftSymbols(map.getNumSymbols(), dims)
            .replaceDims(llvm::map_to_vector(
                llvm::seq(dims),
                [&](unsigned d) { return b.getAffineSymbolExpr(d); })),
        llvm::to_vector(op.getOperands()));
  } else if (auto extract = dyn_cast<tensor::ExtractOp>(op)) {
    auto indices = llvm::map_to_vector(extract.getIndices(), [&](Value each) {
      return readIndex(each, symbols);
    });
    result = addElement(extract.getTensor(), indices, symbols);
  } else if (isa<math::SincosOp>(op)) {
    Type type = op.getOperand(0).getType();
    int angle = get(op.getOperand(0));
    nodes[op.getResult(1)] = kernel.addOp<math::CosOp>(type, angle);
    result = kernel.addOp<math::SinOp>(type, angle);
  } else {
    Node node{Node::Compute, op.getResult(0).getType()};
    node.name = op.getName();
    node.attribute = op.getAttrDictionary();
    for (Value operand : op.getOperands())
      node.inputs.push_back(get(operand));
    // A division, or a negative power of zero, may trap.
    if (!isSpeculatable(&op) ||
        isa<arith::RemSIOp, arith::RemUIOp, arith::FloorDivSIOp, math::IPowIOp>(
            op))
      node.checks = checks;
    result = draft.add(node);
  }
  nodes[op.getResult(0)] = result;
}

SmallVector<int> BodyReader::read(linalg::LinalgOp op, ArrayRef<int> partials) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    BlockArgument argument = op.getMatchingBlockArgument(operand);
    unsigned number = operand->getOperandNumber();
    if (op == kernel.root)
      draft.origin = number;
    int partial = op.isDpsInit(operand) && !partials.empty()
                      ? partials[number - op.getNumDpsInputs()]
                      : -1;
    if (partial >= 0)
      nodes[argument] = partial;
    else if (!argument.use_empty())
      nodes[argument] =
          addElement(operand->get(), maps[number].getResults(), {});
  }
  for (Operation &inner : op.getBlock()->without_terminator())
    readOp(inner);
  return llvm::map_to_vector(op.getBlock()->back().getOperands(),
                             [&](Value value) { return get(value); });
}
