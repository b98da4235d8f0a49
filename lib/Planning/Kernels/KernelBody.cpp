// Simplifies the body of a kernel and puts it in order.
//
// Fusion leaves a graph with dead and repeated nodes. Value numbering removes
// them, by copying only what the outputs need. Then each accumulator is
// examined. If its step is `partial = op(partial, term)` for an associative op,
// and nothing else reads `partial`, the reduction may be regrouped over lanes
// and tiles. So `partial + a * b` becomes an FMA, while `a - partial` keeps its
// order.

#include "ridge/Planning/Kernels/Kernel.h"

#include "Carriers.h"
#include "Inlining.h"
#include "Narrowing.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <map>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

namespace {
/// Copies the nodes that the outputs need, each distinct one once.
class Compactor {
public:
  explicit Compactor(Kernel &kernel)
      : kernel(kernel), oldNodes(std::exchange(kernel.nodes, {})),
        oldAccumulators(std::exchange(kernel.accumulators, {})) {}

  void run();

private:
  int copy(int old, bool isInReduction);
  void dropUnusedOperands();

  Kernel &kernel;
  SmallVector<Node, 0> oldNodes;
  SmallVector<Accumulator, 1> oldAccumulators;
  DenseMap<std::pair<int, int>, int> copies;
  llvm::MapVector<int, int> accumulators;
  std::map<std::tuple<int, int, bool, const void *, const void *, const void *,
                      SmallVector<int, 3>>,
           int>
      distinct;
};
} // namespace

int Compactor::copy(int old, bool isInReduction) {
  // A node that computes with no op is an alias of its input.
  while (oldNodes[old].kind == Node::Compute && !oldNodes[old].name)
    old = oldNodes[old].inputs[0];
  if (auto known = copies.find({old, isInReduction}); known != copies.end())
    return known->second;
  Node node = oldNodes[old];
  node.isInReduction = isInReduction;
  node.loops = 0;
  for (int &check : node.checks)
    check = copy(check, isInReduction);
  for (int &input : node.inputs) {
    input = copy(input, isInReduction);
    node.loops |= kernel.nodes[input].loops;
  }
  if (node.kind == Node::Load) {
    for (const LinearIndex &index : kernel.operands[node.ref].subscript)
      node.loops |= index.getLoops();
    for (int guard : kernel.operands[node.ref].guards)
      node.loops |= kernel.guards[guard].index.getLoops();
  } else if (node.kind == Node::Inside) {
    node.loops = kernel.guards[node.ref].index.getLoops();
  } else if (node.kind == Node::Position) {
    node.loops = kernel.indices[node.ref].getLoops();
  } else if (node.kind == Node::Partial || node.kind == Node::Total) {
    node.ref =
        accumulators.insert({node.ref, accumulators.size()}).first->second;
    for (auto [d, loop] : llvm::enumerate(kernel.loops))
      if (!loop.isUnit() && (!loop.isReduction || node.kind == Node::Partial))
        node.loops |= bit(d);
  }
  auto [entry, isNew] = distinct.try_emplace(
      {node.kind, node.ref, isInReduction, node.type.getAsOpaquePointer(),
       node.name ? node.name->getAsOpaquePointer() : nullptr,
       node.attribute.getAsOpaquePointer(), node.inputs},
      kernel.nodes.size());
  if (isNew)
    kernel.nodes.push_back(node);
  return copies[{old, isInReduction}] = entry->second;
}

void Compactor::dropUnusedOperands() {
  SmallVector<Operand, 0> used;
  for (auto [position, operand] : llvm::enumerate(kernel.operands)) {
    bool isUsed = operand.role == Access::Role::Output;
    for (Node &node : kernel.nodes)
      if (node.kind == Node::Load && node.ref == static_cast<int>(position)) {
        node.ref = used.size();
        isUsed = true;
      }
    if (isUsed)
      used.push_back(std::move(operand));
  }
  kernel.operands = std::move(used);
}

void Compactor::run() {
  for (int &assertion : kernel.assertions)
    assertion = copy(assertion, oldNodes[assertion].isInReduction);
  for (Operand &operand : kernel.operands)
    if (operand.role == Access::Role::Output)
      operand.node = copy(operand.node, operand.isScanned);
  // Steps run only for the sake of an accumulator.
  if (accumulators.empty() && !oldAccumulators.empty() &&
      llvm::any_of(kernel.nodes, std::mem_fn(&Node::isInReduction)))
    accumulators.insert({0, 0});
  // Copying one accumulator's step may call for another accumulator.
  for (size_t i = 0; i < accumulators.size(); ++i) {
    Accumulator accumulator =
        oldAccumulators[(accumulators.begin() + i)->first];
    accumulator.initial = copy(accumulator.initial, false);
    accumulator.next = copy(accumulator.next, true);
    kernel.accumulators.push_back(accumulator);
  }
  dropUnusedOperands();
}

static SmallVector<int> countUses(const Kernel &kernel) {
  SmallVector<int> uses(kernel.nodes.size(), 0);
  for (const Node &node : kernel.nodes)
    for (int input : node.inputs)
      ++uses[input];
  for (const Accumulator &accumulator : kernel.accumulators)
    ++uses[accumulator.next];
  for (const Operand &operand : kernel.operands)
    if (operand.role == Access::Role::Output)
      ++uses[operand.node];
  return uses;
}

/// The neutral element of an associative and commutative op, or null.
static TypedAttr getNeutral(const Node &node, bool strictFp) {
  using Kind = arith::AtomicRMWKind;
  const std::pair<bool, Kind> kinds[] = {
      {node.is<arith::AddIOp, arith::OrIOp, arith::XOrIOp>(), Kind::addi},
      {node.is<arith::MulIOp>(), Kind::muli},
      {node.is<arith::AndIOp>(), Kind::andi},
      {node.is<arith::MaxSIOp>(), Kind::maxs},
      {node.is<arith::MinSIOp>(), Kind::mins},
      {node.is<arith::MaxUIOp>(), Kind::maxu},
      {node.is<arith::MinUIOp>(), Kind::minu},
      {node.is<arith::MaximumFOp>(), Kind::maximumf},
      {node.is<arith::MinimumFOp>(), Kind::minimumf},
      {!strictFp && node.is<arith::AddFOp, math::FmaOp>(), Kind::addf},
      {!strictFp && node.is<arith::MulFOp>(), Kind::mulf},
      {!strictFp && node.is<arith::MaxNumFOp>(), Kind::maxnumf},
      {!strictFp && node.is<arith::MinNumFOp>(), Kind::minnumf}};
  MLIRContext *context = node.type.getContext();
  OpBuilder b(context);
  for (auto [matches, kind] : kinds)
    if (matches && !node.type.isIndex())
      return arith::getIdentityValueAttr(kind, node.type, b,
                                         UnknownLoc::get(context));
  return {};
}

/// Turns the step `partial + term` of a floating-point sum into an FMA if the
/// term is a product, and carries the sum in at least f32.
static void rewriteSum(Kernel &kernel, int ref, int partial) {
  Accumulator &sum = kernel.accumulators[ref];
  SmallVector<int, 3> factors = kernel.nodes[sum.next].inputs;
  llvm::erase(factors, partial);
  if (factors.size() == 1 && kernel.nodes[factors[0]].is<arith::MulFOp>())
    factors = kernel.nodes[factors[0]].inputs;

  // A part of a complex product is two products.
  int start = partial;
  auto isProduct = [&](int node) {
    return kernel.nodes[node].is<arith::MulFOp>();
  };
  if (Node term = kernel.nodes[factors[0]];
      factors.size() == 1 && term.type.isF32() &&
      term.is<arith::AddFOp, arith::SubFOp>() &&
      llvm::all_of(term.inputs, isProduct)) {
    factors = kernel.nodes[term.inputs[0]].inputs;
    factors.push_back(partial);
    start = kernel.nodes.size();
    kernel.nodes.push_back({Node::Fma, term.type, -1, factors});
    factors = kernel.nodes[term.inputs[1]].inputs;
    if (term.is<arith::SubFOp>())
      factors[1] = kernel.addOp<arith::NegFOp>(term.type, factors[1]);
  }

  Type narrow = kernel.nodes[partial].type, type = narrow;
  if (narrow.getIntOrFloatBitWidth() < 32) {
    type = kernel.nodes[partial].type = Float32Type::get(narrow.getContext());
    for (int &factor : factors)
      factor = kernel.addOp<arith::ExtFOp>(type, factor);
    sum.initial = kernel.addOp<arith::ExtFOp>(type, sum.initial);
    for (size_t i = 0, e = kernel.nodes.size(); i < e; ++i) {
      if (kernel.nodes[i].kind != Node::Total || kernel.nodes[i].ref != ref)
        continue;
      kernel.nodes.push_back({Node::Total, type, ref});
      int rounded =
          kernel.addOp<arith::TruncFOp>(narrow, kernel.nodes.size() - 1);
      kernel.nodes[i] = kernel.nodes[rounded];
    }
  }
  factors.push_back(start);
  sum.next = kernel.addOp<arith::AddFOp>(type, factors);
  sum.combiner = kernel.nodes[sum.next].name;
  sum.neutral = FloatAttr::get(type, -0.0);
  if (factors.size() == 3)
    kernel.nodes[sum.next] = {Node::Fma, type, -1, factors};
}

/// Finds the accumulators whose steps may be regrouped; see Accumulator.
static void findCombiners(Kernel &kernel, bool strictFp) {
  SmallVector<int> uses = countUses(kernel);
  for (int partial : llvm::seq<int>(uses.size())) {
    // A step may be regrouped if nothing else looks at a partial value.
    if (kernel.nodes[partial].kind != Node::Partial || uses[partial] != 1)
      continue;
    int ref = kernel.nodes[partial].ref;
    Accumulator &accumulator = kernel.accumulators[ref];
    if (uses[accumulator.next] != 1)
      continue;
    Node &next = kernel.nodes[accumulator.next];
    ArrayRef<int> terms = next.inputs;
    if (!llvm::is_contained(next.is<math::FmaOp>() ? terms.take_back() : terms,
                            partial) ||
        !(accumulator.neutral = getNeutral(next, strictFp)))
      continue;
    accumulator.combiner = next.name;
    // Regrouped partial sums may overflow where the written ones did not.
    next.attribute = {};
    if (next.is<arith::AddFOp, math::FmaOp>())
      rewriteSum(kernel, ref, partial);
    else if (next.is<arith::AddIOp>() && next.type.isInteger(64))
      narrowSum(kernel, ref, partial);
  }
}

/// Turns a sum of `x / s * v` into the sum of `x * v` over s, if x is read from
/// memory and s is too, but stays the same. That is how attention weighs its
/// values. Returns whether it did.
static bool divideAfterSum(Kernel &kernel) {
  if (kernel.accumulators.size() != 1)
    return false;
  Accumulator &sum = kernel.accumulators[0];
  if (kernel.nodes[sum.next].kind != Node::Fma)
    return false;
  SmallVector<int> uses = countUses(kernel);
  for (unsigned side : {0, 1}) {
    Node quotient = kernel.nodes[kernel.nodes[sum.next].inputs[side]];
    if (!quotient.is<arith::DivFOp>())
      continue;
    int dividend = quotient.inputs[0], divisor = quotient.inputs[1];
    const Node &load = kernel.nodes[divisor];
    auto isSummed = [&](size_t d) {
      return kernel.loops[d].isReduction && has(load.loops, d);
    };
    if (load.kind != Node::Load || uses[divisor] != 1 ||
        kernel.nodes[dividend].kind != Node::Load ||
        !isExponential(kernel.operands[kernel.nodes[dividend].ref].value) ||
        llvm::any_of(llvm::seq(kernel.loops.size()), isSummed))
      continue;

    // Its operand now comes after the inputs of the reduction.
    int from = load.ref, to = from;
    kernel.operands[from].role = Access::Role::Edge;
    for (; kernel.operands[to + 1].role == Access::Role::Stream; ++to)
      std::swap(kernel.operands[to], kernel.operands[to + 1]);
    for (Node &node : kernel.nodes)
      if (node.kind == Node::Load && node.ref >= from && node.ref <= to)
        node.ref = node.ref == from ? to : node.ref - 1;

    Type type = quotient.type;
    MLIRContext *context = type.getContext();
    auto equal = DictionaryAttr::get(
        context,
        NamedAttribute("predicate", arith::CmpFPredicateAttr::get(
                                        context, arith::CmpFPredicate::OEQ)));
    kernel.nodes[sum.next].inputs[side] = dividend;
    int initial =
        std::exchange(sum.initial, kernel.addConstant(sum.neutral, type));
    for (size_t i = 0, e = kernel.nodes.size(); i < e; ++i) {
      if (kernel.nodes[i].kind != Node::Total)
        continue;
      kernel.nodes.push_back({Node::Total, type, 0});
      int total = kernel.nodes.size() - 1;
      // An empty sum stays 0, though its divisor is 0 as well.
      int isZero = kernel.addOp<arith::CmpFOp>(IntegerType::get(context, 1),
                                               {total, sum.initial}, equal);
      int share = kernel.addOp<arith::DivFOp>(type, {total, divisor});
      share = kernel.addOp<arith::SelectOp>(type, {isZero, total, share});
      total = kernel.addOp<arith::AddFOp>(type, {initial, share});
      kernel.nodes[i] = kernel.nodes[total];
    }
    return true;
  }
  return false;
}

/// Notes which inputs are constants, and which are only ever used widened,
/// since packing can then do the widening.
static void describeInputs(Kernel &kernel) {
  SmallVector<int> uses = countUses(kernel);
  for (auto [position, node] : llvm::enumerate(kernel.nodes)) {
    if (!node.is<arith::ExtFOp, arith::ExtSIOp, arith::ExtUIOp>())
      continue;
    const Node &input = kernel.nodes[node.inputs[0]];
    if (input.kind == Node::Load && uses[node.inputs[0]] == 1 &&
        kernel.operands[input.ref].isRegular() && getElementBytes(node.type))
      kernel.operands[input.ref].node = position;
  }
  for (Operand &operand : kernel.operands)
    if (operand.role != Access::Role::Output && operand.isRegular())
      operand.constant = ConstantView::get(operand.value);
}

void tiling::finishBody(Kernel &kernel, bool strictFp) {
  kernel.usesVectorMath = !strictFp && kernel.backEnd == BackEnd::Kernels;
  Compactor(kernel).run();
  if (useCarriers(kernel))
    Compactor(kernel).run();
  if (narrowWideOps(kernel))
    Compactor(kernel).run();
  if (!kernel.accumulators.empty() && !kernel.isScan()) {
    findCombiners(kernel, strictFp);
    Compactor(kernel).run();
    if (divideAfterSum(kernel))
      Compactor(kernel).run();
  }
  describeInputs(kernel);
}

std::string tiling::describeFusedWork(const Kernel &kernel) {
  SmallVector<StringRef> names;
  for (Operation *op : llvm::SetVector<Operation *>(
           llvm::from_range, llvm::reverse(kernel.fused)))
    if (auto body = dyn_cast<linalg::LinalgOp>(op);
        body && !llvm::hasSingleElement(*body.getBlock()) &&
        kernel.partialOps.lookup_or(op, 1) > 0)
      names.push_back(op->getName().getStringRef());
  return llvm::join(names, " and ");
}
