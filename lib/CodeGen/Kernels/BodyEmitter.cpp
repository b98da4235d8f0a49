// Emits a kernel's scalar body at the points of a register tile.
//
// A node is emitted on demand, and remembered by its place along only the loops
// that it varies with. That shares values without a pass to find them. In a
// matmul tile of 6 rows by 2 vectors, the FMA is emitted 12 times, the load of
// B twice, and the load of A 6 times: as a scalar, which is then broadcast.

#include "BodyEmitter.h"
#include "Analysis/Cost/ScalarWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

Type tiling::shapeLike(Value like, Type element) {
  auto vector = dyn_cast<VectorType>(like.getType());
  return vector ? vector.clone(element) : element;
}

Value tiling::createElementwise(KernelBuilder &b, OperationName name,
                                Type elementType, ValueRange inputs,
                                Attribute attributes) {
  // LLVM computes on bf16 through a library call for each element.
  bool widens = !llvm::is_contained(
      {"arith.extf", "arith.truncf", "arith.bitcast", "arith.select"},
      name.getStringRef());
  OperationState state(b.getLoc(), name);
  for (Value input : inputs) {
    if (widens && getElementTypeOrSelf(input).isBF16())
      input = arith::ExtFOp::create(b, shapeLike(input, b.getF32Type()), input);
    state.addOperands(input);
  }
  widens &= elementType.isBF16();
  state.addTypes(
      shapeLike(inputs.back(), widens ? b.getF32Type() : elementType));
  if (attributes)
    state.addAttributes(cast<DictionaryAttr>(attributes).getValue());
  Value result = b.OpBuilder::create(state)->getResult(0);
  if (widens)
    return arith::TruncFOp::create(b, shapeLike(result, elementType), result);
  return result;
}

Value BodyEmitter::spread(Value value) {
  if (isa<VectorType>(value.getType()))
    return value;
  auto type = VectorType::get({frame.lanes}, value.getType());
  if (auto constant = value.getDefiningOp<arith::ConstantOp>())
    return b.constant(DenseElementsAttr::get(type, constant.getValue()));
  Value &known = broadcasts[value];
  if (!known)
    known = vector::BroadcastOp::create(b, type, value);
  return known;
}

Value BodyEmitter::getSpread(int node, const Point &point, LoopMask loops) {
  Value value = get(node, point);
  return has(loops, frame.getVectorLoop()) ? spread(value) : value;
}

Value BodyEmitter::get(int position, const Point &point) {
  const Node &node = context.kernel.nodes[position];
  std::pair key(&node, frame.getNumber(point, node.loops));
  if (Value known = values.lookup(key))
    return known;
  Value value = emit(node, point);
  return values[key] = value;
}

Value BodyEmitter::emitPosition(const LinearIndex &index, const Point &point) {
  Index first = index.offset;
  for (auto [d, copy] : llvm::enumerate(point))
    first =
        b.add(first, b.mul(b.add(frame.position[d], copy * frame.getStep(d)),
                           index.coefficients[d]));
  int v = frame.getVectorLoop();
  if (!has(index.getLoops(), v))
    return b.value(first);
  auto offsets = llvm::map_to_vector(llvm::seq(frame.lanes), [&](int64_t lane) {
    return lane * index.coefficients[v];
  });
  return arith::AddIOp::create(b, spread(b.value(first)),
                               b.constant(b.getIndexVectorAttr(offsets)));
}

Value BodyEmitter::emitCompute(const Node &node, const Point &point) {
  auto inputs = llvm::map_to_vector(node.inputs, [&](int input) {
    return getSpread(input, point, node.loops);
  });
  bool isVector = isa<VectorType>(inputs[0].getType());
  if (node.kind == Node::Fma) {
    if (isVector)
      return vector::FMAOp::create(b, inputs[0], inputs[1], inputs[2]);
    auto contract = arith::FastMathFlags::contract;
    Value product = arith::MulFOp::create(b, inputs[0], inputs[1], contract);
    return arith::AddFOp::create(b, product, inputs[2], contract);
  }
  // Lanes beyond the loop's end must not divide by zero, as a negative power of
  // zero does too.
  if (isVector && (node.is<math::IPowIOp>() ||
                   cost::getInstruction(*node.name, node.type) ==
                       Instruction::IntegerDivide))
    if (Value mask = frame.getMask(b, point)) {
      Value &divisor = inputs[node.is<math::IPowIOp>() ? 0 : 1];
      divisor = arith::SelectOp::create(
          b, mask, divisor, b.constant(b.getOneAttr(divisor.getType())));
    }
  return createElementwise(b, *node.name, node.type, inputs, node.attribute);
}

Value BodyEmitter::emit(const Node &node, const Point &point) {
  switch (node.kind) {
  case Node::Load:
    return memory.load(context.views[node.ref], point);
  case Node::Constant:
    return b.constant(cast<TypedAttr>(node.attribute));
  case Node::Captured:
    return context.scalars[node.ref];
  case Node::Position:
    return emitPosition(context.kernel.indices[node.ref], point);
  case Node::Partial:
  case Node::Total:
    return getAccumulator(node.ref, point);
  case Node::Fma:
  case Node::Compute:
    break;
  }
  const Node &input = context.kernel.nodes[node.inputs[0]];
  if (input.kind == Node::Load && context.views[input.ref].isWidened)
    return get(node.inputs[0], point);
  return emitCompute(node, point);
}
