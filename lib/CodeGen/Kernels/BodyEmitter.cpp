// Emits a kernel's scalar body at the points of a register tile.
//
// A node is emitted on demand, and remembered by its place along only the loops
// that it varies with. That shares values without a pass to find them. In a
// matmul tile of 6 rows by 2 vectors, the FMA is emitted 12 times, the load of
// B twice, and the load of A 6 times: as a scalar, which is then broadcast.

#include "BodyEmitter.h"
#include "Analysis/Cost/ScalarWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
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

SmallVector<Value> BodyEmitter::getInputs(const Node &node,
                                          const Point &point) {
  return llvm::map_to_vector(node.inputs,
                             [&](int input) { return get(input, point); });
}

Value BodyEmitter::emitPosition(const LinearIndex &index, const Point &point) {
  Index first = index.offset;
  for (auto [origin, factor] : llvm::zip(context.origins, index.coefficients))
    first = b.add(first, b.mul(origin, factor));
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

Value BodyEmitter::emitInside(const Guard &guard, const Point &point) {
  Value index = emitPosition(guard.index, point), size = b.value(guard.size);
  return b.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::ult, index,
      isa<VectorType>(index.getType()) ? spread(size) : size);
}

Value BodyEmitter::emitAssert(const Node &node, const Point &point) {
  Value condition = get(node.inputs[0], point), holds = condition;
  if (isa<VectorType>(holds.getType())) {
    if (Value mask = frame.getMask(b, point))
      holds = arith::SelectOp::create(b, mask, holds,
                                      spread(b.constant(b.getBoolAttr(true))));
    holds = vector::ReductionOp::create(b, vector::CombiningKind::AND, holds);
  }
  auto parts = cast<ArrayAttr>(node.attribute);
  cf::AssertOp::create(b, cast<LocationAttr>(parts[1]), holds,
                       cast<StringAttr>(parts[0]));
  return condition;
}

void BodyEmitter::check(const Point &point, bool isInReduction) {
  for (int assertion : context.kernel.assertions)
    if (context.kernel.nodes[assertion].isInReduction == isInReduction)
      get(assertion, point);
}

Value BodyEmitter::emitLoad(const Node &node, const Point &point) {
  const View &view = context.views[node.ref];
  const Operand &operand = context.kernel.operands[node.ref];
  if (!node.inputs.empty()) {
    assert(operand.guards.empty() && "no lookup is inlined under a guard");
    return lookups.load(view, point, getInputs(node, point));
  }

  // A transposition loads the rows of other points too.
  bool loadsMore =
      classify(view.access, *frame.schedule).kind == VectorAccess::Transposed;
  bool isVector = has(node.loops, frame.getVectorLoop());
  Value mask, mayRead;
  auto require = [&](Value &all, Value more) {
    all = all ? b.createOrFold<arith::AndIOp>(all, more) : more;
  };
  for (int ref : operand.guards) {
    const Guard &guard = context.kernel.guards[ref];
    if (guard.decide(frame.getIterations(loadsMore ? nullptr : &point)) == true)
      continue;
    Value inside = emitInside(guard, point);
    if (!isa<VectorType>(inside.getType()))
      require(mayRead, inside);
    require(mask, isVector ? spread(inside) : inside);
  }
  Value value = mask ? memory.loadWhere(view, point, mask, mayRead)
                     : memory.load(view, point);
  return isVector ? spread(value) : value;
}

/// Taking a half of an i64, or joining two, as the parts of complex numbers
/// are. Shuffles do that in far fewer instructions than shifts. Null for other
/// nodes.
Value BodyEmitter::emitHalves(const Node &node, const Point &point) {
  ArrayRef<Node> nodes = context.kernel.nodes;
  auto movesByHalf = [&](const Node &shift) {
    auto count =
        dyn_cast_or_null<IntegerAttr>(nodes[shift.inputs[1]].attribute);
    return count && count.getValue() == 32;
  };
  auto isHalf = [&](const Node &wide) {
    return wide.is<arith::ExtUIOp>() &&
           nodes[wide.inputs[0]].type.isInteger(32);
  };
  const Node &first = nodes[node.inputs[0]], &last = nodes[node.inputs.back()];
  bool isVector = has(node.loops, frame.getVectorLoop());
  if (node.is<arith::OrIOp>() && node.type.isInteger(64) && isVector &&
      isHalf(first) && last.is<arith::ShLIOp>() && movesByHalf(last) &&
      isHalf(nodes[last.inputs[0]])) {
    Value low = getSpread(first.inputs[0], point, node.loops);
    Value high = getSpread(nodes[last.inputs[0]].inputs[0], point, node.loops);
    return vector::BitCastOp::create(
        b, VectorType::get(frame.lanes, node.type),
        vector::InterleaveOp::create(b, low, high));
  }
  // A half of one element becomes a load of its own, which can be broadcast.
  bool isHigh = first.is<arith::ShRUIOp>() && movesByHalf(first);
  int whole = isHigh ? first.inputs[0] : node.inputs[0];
  if (!node.is<arith::TruncIOp>() || !node.type.isInteger(32) || isVector ||
      nodes[whole].kind != Node::Load || !nodes[whole].type.isInteger(64) ||
      !context.kernel.operands[nodes[whole].ref].isRegular())
    return nullptr;
  const View &view = context.views[nodes[whole].ref];
  Value element =
      vector::LoadOp::create(b, VectorType::get(1, b.getI64Type()), view.memref,
                             b.value(memory.getAddress(view, point)));
  return vector::ExtractOp::create(
      b, vector::BitCastOp::create(b, VectorType::get(2, node.type), element),
      isHigh);
}

Value BodyEmitter::emitCompute(const Node &node, const Point &point) {
  if (Value halves = emitHalves(node, point))
    return halves;
  // Away from the seams, a guard's other side is never emitted.
  if (const Node &test = context.kernel.nodes[node.inputs[0]];
      test.kind == Node::Inside)
    if (std::optional<bool> holds =
            context.kernel.guards[test.ref].decide(frame.getIterations(&point)))
      return getSpread(node.inputs[*holds ? 1 : 2], point, node.loops);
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
  for (int assertion : node.checks)
    get(assertion, point);
  switch (node.kind) {
  case Node::Load:
    return emitLoad(node, point);
  case Node::Inside:
    return emitInside(context.kernel.guards[node.ref], point);
  case Node::Assert:
    return emitAssert(node, point);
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
