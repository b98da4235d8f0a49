// Does in 32 bits what frontends write in 64, where the result is the same.
//
// One op on f64 halves the lanes of a whole kernel, and AVX2 converts an i64 to
// a float one lane at a time. Yet PyTorch's `x < 0.1` arrives as a comparison
// in f64. For an f32, it holds just if x is less than the first f32 above 0.1.

#include "Narrowing.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static bool narrowComparison(Kernel &kernel, int position) {
  Node node = kernel.nodes[position];
  const Node &left = kernel.nodes[node.inputs[0]],
             &right = kernel.nodes[node.inputs[1]];
  if (!left.is<arith::ExtFOp>() || right.kind != Node::Constant)
    return false;
  int element = left.inputs[0];
  auto type = cast<FloatType>(kernel.nodes[element].type);
  using Is = arith::CmpFPredicate;
  auto predicate = Is(cast<DictionaryAttr>(node.attribute)
                          .getAs<IntegerAttr>("predicate")
                          .getInt());
  bool roundsUp =
           llvm::is_contained({Is::OLT, Is::ULT, Is::OGE, Is::UGE}, predicate),
       roundsDown =
           llvm::is_contained({Is::OGT, Is::UGT, Is::OLE, Is::ULE}, predicate),
       isInexact = false;
  APFloat bound = cast<FloatAttr>(right.attribute).getValue();
  bound.convert(type.getFloatSemantics(),
                roundsUp ? APFloat::rmTowardPositive
                         : APFloat::rmTowardNegative,
                &isInexact);
  if (!type.isF32() || (isInexact && !roundsUp && !roundsDown))
    return false;
  node.inputs = {element,
                 kernel.addConstant(FloatAttr::get(type, bound), type)};
  kernel.nodes[position] = node;
  return true;
}

/// The values of an integer that is made of positions and constants.
static std::optional<Interval> getIntegerRange(const Kernel &kernel,
                                               int position) {
  const Node &node = kernel.nodes[position];
  std::optional<Interval> range;
  if (node.kind == Node::Position) {
    range = getValues(kernel.indices[node.ref], getIterations(kernel.loops));
  } else if (auto number = dyn_cast_or_null<IntegerAttr>(node.attribute)) {
    int64_t value = number.getValue().getSExtValue();
    range = {value, value};
  } else if (node.is<arith::IndexCastOp>()) {
    range = getIntegerRange(kernel, node.inputs[0]);
  } else if (node.is<arith::AddIOp, arith::SubIOp, arith::MulIOp>()) {
    auto x = getIntegerRange(kernel, node.inputs[0]),
         y = getIntegerRange(kernel, node.inputs[1]);
    if (!x || !y)
      return std::nullopt;
    int64_t first = std::max(-x->least, x->most),
            second = std::max(-y->least, y->most);
    int64_t most = node.is<arith::MulIOp>() ? first * second : first + second;
    range = {-most, most};
  }
  bool isWide = node.type.isIndex() || node.type.isInteger(64);
  return isWide && range && llvm::isInt<32>(range->least) &&
                 llvm::isInt<32>(range->most)
             ? range
             : std::nullopt;
}

static bool narrowConversion(Kernel &kernel, int position) {
  int integer = kernel.nodes[position].inputs[0];
  if (!getIntegerRange(kernel, integer))
    return false;
  Type i32 = IntegerType::get(kernel.root->getContext(), 32);
  int narrow = kernel.addOp<arith::TruncIOp>(i32, integer);
  kernel.nodes[position].inputs = {narrow};
  return true;
}

bool tiling::narrowWideOps(Kernel &kernel) {
  bool hasChanged = false;
  for (int position : llvm::seq<int>(kernel.nodes.size())) {
    if (kernel.nodes[position].is<arith::CmpFOp>())
      hasChanged |= narrowComparison(kernel, position);
    else if (kernel.nodes[position].is<arith::SIToFPOp>())
      hasChanged |= narrowConversion(kernel, position);
  }
  return hasChanged;
}

// Frontends sum products of i32 in i64, and then drop the upper half. The
// lower half is the same if it is all that is computed.
void tiling::narrowSum(Kernel &kernel, int ref, int partial) {
  auto isTotal = [&](int node) {
    return kernel.nodes[node].kind == Node::Total &&
           kernel.nodes[node].ref == ref;
  };
  auto needsUpperHalf = [&](const Node &node) {
    return llvm::any_of(node.inputs, isTotal) &&
           !(node.is<arith::TruncIOp>() && node.type.isInteger(32));
  };
  Accumulator &sum = kernel.accumulators[ref];
  SmallVector<int, 3> terms = kernel.nodes[sum.next].inputs;
  llvm::erase(terms, partial);
  if (!kernel.nodes[terms[0]].is<arith::MulIOp>() ||
      llvm::any_of(kernel.nodes, needsUpperHalf) ||
      llvm::any_of(kernel.operands, [&](const Operand &operand) {
        return operand.role == Access::Role::Output && isTotal(operand.node);
      }))
    return;

  Type type = kernel.nodes[partial].type =
      IntegerType::get(sum.neutral.getContext(), 32);
  auto narrow = [&](int node) {
    const Node &wide = kernel.nodes[node];
    if (wide.is<arith::ExtSIOp, arith::ExtUIOp>() &&
        kernel.nodes[wide.inputs[0]].type == type)
      return wide.inputs[0];
    return kernel.addOp<arith::TruncIOp>(type, node);
  };
  for (Node &node : kernel.nodes)
    if (node.is<arith::TruncIOp>() && isTotal(node.inputs[0]) &&
        kernel.nodes[node.inputs[0]].type != type)
      node = {Node::Total, type, ref};
  SmallVector<int, 3> factors = kernel.nodes[terms[0]].inputs;
  int product = kernel.addOp<arith::MulIOp>(
      type, {narrow(factors[0]), narrow(factors[1])});
  sum.initial = narrow(sum.initial);
  sum.next = kernel.addOp<arith::AddIOp>(type, {partial, product});
  sum.neutral = IntegerAttr::get(type, 0);
}
