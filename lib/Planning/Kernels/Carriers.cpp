// Elements that have no vectors of their own, and the integers that carry them.
//
// A vector of i1 is a mask of bits, but memory has a byte for each. And there
// is no vector of complex numbers at all. So a kernel moves the first as i8 and
// the second as i64, which lets it pack, transpose and gather them like any
// other element. In registers, complex numbers are a pair of vectors:
//
//   z = load(a)            bits = load(a) : i64
//   w = z * z              x = low half of bits, y = high half
//   store(w)               store(x * x - y * y, and 2 * x * y above it)

#include "Carriers.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

bool tiling::hasRealForm(Operation *op) {
  return isa<complex::AddOp, complex::ConjOp, complex::ConstantOp,
             complex::CreateOp, complex::ImOp, complex::MulOp, complex::NegOp,
             complex::ReOp, complex::SubOp>(op);
}

namespace {
class Splitter {
public:
  explicit Splitter(Kernel &kernel)
      : kernel(kernel), b(kernel.root->getContext()) {}
  void run();

private:
  using Parts = std::array<int, 2>;
  int addLike(int node, Type type);
  int getHalf() { return kernel.addConstant(b.getI64IntegerAttr(32), i64); }
  Parts split(int position);
  Parts compute(const Node &node);
  int join(Parts halves);

  Kernel &kernel;
  Builder b;
  Type f32 = b.getF32Type(), i32 = b.getI32Type(), i64 = b.getI64Type();
  /// The real and imaginary parts of each complex node.
  DenseMap<int, Parts> parts;
  /// For a complex accumulator, the new one that sums the imaginary parts.
  DenseMap<int, int> imaginarySums;
};
} // namespace

int Splitter::addLike(int node, Type type) {
  kernel.nodes.push_back(Node(kernel.nodes[node]));
  kernel.nodes.back().type = type;
  return kernel.nodes.size() - 1;
}

Splitter::Parts Splitter::split(int position) {
  Node node = kernel.nodes[position];
  auto both = [](auto get) { return Parts{get(0), get(1)}; };
  if (node.kind == Node::Load) {
    int bits = addLike(position, i64);
    return both([&](int part) {
      int half =
          part ? kernel.addOp<arith::ShRUIOp>(i64, {bits, getHalf()}) : bits;
      return kernel.addOp<arith::BitcastOp>(
          f32, kernel.addOp<arith::TruncIOp>(i32, half));
    });
  }
  if (node.kind == Node::Constant)
    return both([&](int part) {
      return kernel.addConstant(cast<ArrayAttr>(node.attribute)[part], f32);
    });
  if (node.kind == Node::Captured)
    return {kernel.addOp<complex::ReOp>(f32, position),
            kernel.addOp<complex::ImOp>(f32, position)};
  if (node.kind == Node::Partial || node.kind == Node::Total) {
    Parts sums = both([&](int) { return addLike(position, f32); });
    kernel.nodes[sums[1]].ref = imaginarySums.at(node.ref);
    return sums;
  }
  return compute(node);
}

Splitter::Parts Splitter::compute(const Node &node) {
  if (node.is<complex::CreateOp>())
    return {node.inputs[0], node.inputs[1]};
  auto [a, b] = parts.at(node.inputs[node.is<arith::SelectOp>()]);
  auto [c, d] = parts.at(node.inputs.back());
  auto add = [&](int x, int y) {
    return kernel.addOp<arith::AddFOp>(f32, {x, y});
  };
  auto subtract = [&](int x, int y) {
    return kernel.addOp<arith::SubFOp>(f32, {x, y});
  };
  auto multiply = [&](int x, int y) {
    return kernel.addOp<arith::MulFOp>(f32, {x, y});
  };
  auto negate = [&](int x) { return kernel.addOp<arith::NegFOp>(f32, x); };
  if (node.is<complex::AddOp>())
    return {add(a, c), add(b, d)};
  if (node.is<complex::SubOp>())
    return {subtract(a, c), subtract(b, d)};
  if (node.is<complex::MulOp>())
    return {subtract(multiply(a, c), multiply(b, d)),
            add(multiply(b, c), multiply(a, d))};
  if (node.is<complex::NegOp, complex::ConjOp>())
    return {node.is<complex::NegOp>() ? negate(a) : a, negate(b)};
  assert(node.is<arith::SelectOp>() && "no other op has a real form");
  return {kernel.addOp<arith::SelectOp>(f32, {node.inputs[0], a, c}),
          kernel.addOp<arith::SelectOp>(f32, {node.inputs[0], b, d})};
}

int Splitter::join(Parts halves) {
  for (int &half : halves)
    half = kernel.addOp<arith::ExtUIOp>(
        i64, kernel.addOp<arith::BitcastOp>(i32, half));
  return kernel.addOp<arith::OrIOp>(
      i64,
      {halves[0], kernel.addOp<arith::ShLIOp>(i64, {halves[1], getHalf()})});
}

void Splitter::run() {
  for (int ref : llvm::seq<int>(kernel.accumulators.size()))
    if (isa<ComplexType>(kernel.nodes[kernel.accumulators[ref].next].type)) {
      imaginarySums[ref] = kernel.accumulators.size();
      kernel.accumulators.emplace_back();
    }

  // A node that computes with no op is an alias of its input.
  auto replace = [&](int position, int by) {
    kernel.nodes[position] = {Node::Compute, kernel.nodes[by].type, -1, {by}};
  };
  for (int position : llvm::seq<int>(kernel.nodes.size())) {
    Node node = kernel.nodes[position];
    if (isa<ComplexType>(node.type)) {
      Parts halves = split(position);
      parts[position] = halves;
    } else if (node.is<complex::ReOp, complex::ImOp>()) {
      replace(position, parts.at(node.inputs[0])[node.is<complex::ImOp>()]);
    } else if (node.kind == Node::Load && node.type.isInteger(1)) {
      replace(position, kernel.addOp<arith::TruncIOp>(
                            node.type, addLike(position, b.getI8Type())));
    }
  }

  for (auto [ref, imaginary] : imaginarySums) {
    Parts initial = parts.at(kernel.accumulators[ref].initial),
          next = parts.at(kernel.accumulators[ref].next);
    kernel.accumulators[ref] = {initial[0], next[0]};
    kernel.accumulators[imaginary] = {initial[1], next[1]};
  }
  for (Operand &operand : kernel.operands) {
    Type element = getElementTypeOrSelf(operand.value);
    bool isComplex = isa<ComplexType>(element);
    if (!isComplex && !element.isInteger(1))
      continue;
    operand.carrier = isComplex ? i64 : b.getI8Type();
    if (operand.role == Access::Role::Output)
      operand.node = isComplex ? join(parts.at(operand.node))
                               : kernel.addOp<arith::ExtUIOp>(operand.carrier,
                                                              operand.node);
  }
}

bool tiling::useCarriers(Kernel &kernel) {
  if (!kernel.takesAnyBody() ||
      llvm::none_of(kernel.nodes, [](const Node &node) {
        return isa<ComplexType>(node.type) || node.type.isInteger(1);
      }))
    return false;
  Splitter(kernel).run();
  return true;
}
