// A kernel under construction.
//
// A draft starts with a load for each operand of its root. To fuse a producer
// is to replace a load by the producer's body, at the same subscript, which
// brings new loads. Fusing `t[i][j] = exp(x[j][i])` turns the load of t[m][k]
// into an exp of a load of x[k][m]. The old load stays as an alias of its
// replacement, which finishBody sees through.

#include "KernelDraft.h"

#include "BodyReader.h"
#include "Legality.h"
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

int KernelDraft::addZero(Type type) {
  Builder b(type.getContext());
  if (auto complex = dyn_cast<ComplexType>(type)) {
    Attribute zero = b.getZeroAttr(complex.getElementType());
    return kernel.addConstant(b.getArrayAttr({zero, zero}), type);
  }
  return kernel.addConstant(b.getZeroAttr(type), type);
}

int KernelDraft::addScalar(Value value) {
  if (Attribute constant; matchPattern(value, m_Constant(&constant)) &&
                          isa<IntegerAttr, FloatAttr, ArrayAttr>(constant))
    return kernel.addConstant(constant, value.getType());
  int ref = llvm::find(kernel.scalars, value) - kernel.scalars.begin();
  if (ref == static_cast<int>(kernel.scalars.size()))
    kernel.scalars.push_back(value);
  return add({Node::Captured, value.getType(), ref});
}

int KernelDraft::addOperand(Operand operand, ArrayRef<int> indices) {
  int ref = kernel.operands.size();
  loads.emplace_back(add({Node::Load, getElementTypeOrSelf(operand.value), ref,
                          SmallVector<int, 3>(indices)}),
                     origin);
  operand.guards = guards;
  kernel.operands.push_back(std::move(operand));
  onLoad(*this, ref);
  return loads.back().first;
}

int KernelDraft::addLoad(Value value, const Subscript &subscript,
                         Access::Role role) {
  if (!isa<ShapedType>(value.getType()))
    return addScalar(value);
  for (auto [known, load] : llvm::zip(kernel.operands, loads))
    if (known.value == value && known.role == role &&
        known.subscript == subscript && known.lookups.empty() &&
        known.guards == guards)
      return load.first;
  return addOperand({value, subscript, role});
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

void KernelDraft::takePlaceOf(int operand) {
  origin = loads[operand].second;
  guards = kernel.operands[operand].guards;
}

void KernelDraft::loadInstead(int operand, Value value,
                              const Subscript &subscript) {
  takePlaceOf(operand);
  replaceLoad(operand,
              addLoad(value, subscript, kernel.operands[operand].role));
}

int KernelDraft::addGuarded(ArrayRef<Guard> conditions,
                            function_ref<int()> inside, int outside) {
  SmallVector<Interval> iterations = getIterations(kernel.loops);
  if (llvm::any_of(conditions, [&](const Guard &guard) {
        return guard.decide(iterations) == false;
      }))
    return outside;
  size_t inherited = guards.size();
  for (const Guard &guard : conditions)
    if (!guard.decide(iterations)) {
      guards.push_back(kernel.guards.size());
      kernel.guards.push_back(guard);
    }
  int node = inside();
  Type type = kernel.nodes[node].type,
       truth = IntegerType::get(type.getContext(), 1);
  while (guards.size() > inherited)
    node = kernel.addOp<arith::SelectOp>(
        type,
        {add({Node::Inside, truth, guards.pop_back_val()}), node, outside});
  return node;
}

void KernelDraft::inlinePad(int operand, tensor::PadOp pad) {
  takePlaceOf(operand);
  Subscript subscript = kernel.operands[operand].subscript;
  Access::Role role = kernel.operands[operand].role;
  SmallVector<Guard> conditions;
  for (auto [index, low, high, size] :
       llvm::zip_equal(subscript, pad.getStaticLow(), pad.getStaticHigh(),
                       pad.getSourceType().getShape())) {
    index.offset -= low;
    if (low || high)
      conditions.push_back({index, size});
  }
  replaceLoad(operand,
              addGuarded(
                  conditions,
                  [&] { return addLoad(pad.getSource(), subscript, role); },
                  addScalar(pad.getConstantPaddingValue())));
}

int KernelDraft::addPieces(tensor::ConcatOp concat, const Subscript &subscript,
                           Access::Role role) {
  int node = addZero(concat.getType().getElementType());
  Subscript inPiece = subscript;
  LinearIndex &index = inPiece[concat.getDim()];
  for (Value piece : concat.getInputs()) {
    int64_t size =
        cast<ShapedType>(piece.getType()).getDimSize(concat.getDim());
    node = addGuarded(
        Guard{index, size}, [&] { return addLoad(piece, inPiece, role); },
        node);
    index.offset -= size;
  }
  return node;
}

void KernelDraft::inlineConcat(int operand, tensor::ConcatOp concat) {
  takePlaceOf(operand);
  Subscript subscript = kernel.operands[operand].subscript;
  replaceLoad(operand,
              addPieces(concat, subscript, kernel.operands[operand].role));
}

SmallVector<int> KernelDraft::addRootBody(LinalgOp op) {
  guards.clear();
  Subscript at = getIdentity(kernel.loops);
  if (!op.getNumReductionLoops())
    return BodyReader(*this, at, Access::Role::Edge).read(op);

  // The output of a scan has no accumulator, and these hold -1 for it.
  SmallVector<int> partials, finals;
  for (OpOperand &init : op.getDpsInitsMutable()) {
    int ref = kernel.accumulators.size();
    Type type = getElementTypeOrSelf(init.get());
    bool accumulates = !isScanned(op, init);
    partials.push_back(accumulates ? add({Node::Partial, type, ref}) : -1);
    finals.push_back(accumulates ? add({Node::Total, type, ref}) : -1);
    origin = init.getOperandNumber();
    if (accumulates)
      kernel.accumulators.emplace_back().initial =
          addLoad(init.get(), apply(op.getMatchingIndexingMap(&init), at),
                  Access::Role::Edge);
  }
  SmallVector<int> yielded =
      BodyReader(*this, at, Access::Role::Stream).read(op, partials);
  for (auto [last, next] : llvm::zip_equal(finals, yielded))
    (last < 0 ? last : kernel.accumulators[kernel.nodes[last].ref].next) = next;
  return finals;
}

void KernelDraft::inlineProducer(int operand, LinalgOp op) {
  Operand load = kernel.operands[operand];
  unsigned result = cast<OpResult>(load.value).getResultNumber();
  AffineMap map = op.getMatchingIndexingMap(op.getDpsInitOperand(result));
  takePlaceOf(operand);
  Subscript at = invert(map, load.subscript);
  replaceLoad(operand, BodyReader(*this, at, load.role).read(op)[result]);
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
