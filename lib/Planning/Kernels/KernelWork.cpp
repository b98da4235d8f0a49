// Describes the arithmetic of a kernel to the model.
//
// Each node of the body becomes an item of work, with the slots that the
// machine's instruction table gives for the code that it will become. That is
// not always the op as written: `x ^ 2` is one product, a division of integers
// by a constant a few, and the selection of a concatenation's piece none.

#include "KernelWork.h"

#include "Analysis/Cost/ScalarWork.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

static unsigned getBits(Type type) {
  return type.isIndex() ? 64 : std::max(8U, type.getIntOrFloatBitWidth());
}

/// Indices take two registers where floats take one, but they are few. So they
/// decide the width only where nothing else does.
static unsigned getLaneBits(const Kernel &kernel) {
  unsigned all = 0, floats = 0;
  auto add = [&](Type type) {
    all = std::max(all, getBits(type));
    floats = isa<FloatType>(type) ? std::max(floats, getBits(type)) : floats;
  };
  for (const Node &node : kernel.nodes)
    if (node.loops && node.isInReduction == !kernel.accumulators.empty())
      add(node.type);
  if (!all)
    add(kernel.nodes[kernel.operands.back().node].type);
  unsigned bits = floats && kernel.takesAnyBody()
                      ? std::max(floats, std::min(all, 32U))
                      : all;
  for (const Accumulator &accumulator : kernel.accumulators)
    bits = std::max(bits, getBits(kernel.nodes[accumulator.next].type));
  return bits;
}

namespace {
/// The time of one node.
struct Price {
  double slots;
  /// In latencies of an FMA.
  double latency;
  bool onlyMoves = false;
};
} // namespace

/// The products and divisions that make a power with a constant exponent.
static std::optional<std::pair<int, int>> countPowerOps(const Kernel &kernel,
                                                        const Node &node) {
  auto exponent = dyn_cast_or_null<FloatAttr>(
      node.is<math::PowFOp>() ? kernel.nodes[node.inputs[1]].attribute
                              : nullptr);
  double power = exponent ? exponent.getValueAsDouble() : NAN;
  if (power == 1 || power == 2 || power == 3)
    return std::pair(int(power) - 1, 0);
  if (power == -1 || std::abs(power) == 0.5)
    return std::pair(0, power == -0.5 ? 2 : 1);
  return std::nullopt;
}

static Price getPrice(const Kernel &kernel, const Node &node, int64_t lanes,
                      const Machine &machine) {
  // A comparison works on the type of its operands.
  Type type = node.is<arith::CmpFOp, arith::CmpIOp>()
                  ? kernel.nodes[node.inputs[0]].type
                  : node.type;
  auto get = [&, kind = cost::peakKindOf(type)](Instruction instruction) {
    return machine.getSlots(instruction, kind, lanes);
  };
  if (node.kind == Node::Fma)
    return {get(Instruction::Multiply), 1};
  if (node.kind != Node::Compute)
    return {get(Instruction::Move) * node.inputs.size(), 0};
  if (node.is<arith::SelectOp>() &&
      kernel.nodes[node.inputs[0]].kind == Node::Inside)
    return {0, 0};

  // LLVM drops a division by 1.
  if (auto divisor = dyn_cast_or_null<FloatAttr>(
          node.is<arith::DivFOp>() ? kernel.nodes[node.inputs[1]].attribute
                                   : nullptr);
      divisor && divisor.getValueAsDouble() == 1)
    return {0, 0};

  if (kernel.usesVectorMath) {
    if (auto ops = countPowerOps(kernel, node))
      return {ops->first * get(Instruction::Multiply) +
                  ops->second * get(Instruction::Divide),
              ops->first + ops->second * Machine::kDivisionLatency};
    auto base =
        dyn_cast_or_null<FloatAttr>(kernel.nodes[node.inputs[0]].attribute);
    OperationName name = *node.name;
    if (node.is<math::PowFOp>() && base && base.getValueAsDouble() == 2)
      name = OperationName(math::Exp2Op::getOperationName(), name.getContext());
    if (double count = cost::countPolynomials(name, type))
      return {count * get(Instruction::Polynomial),
              count * Machine::kPolynomialLatency};
  }
  Instruction instruction = cost::getInstruction(*node.name, type);
  if (instruction == Instruction::Polynomial)
    instruction = Instruction::LibraryCall;
  if (instruction == Instruction::IntegerDivide &&
      kernel.nodes[node.inputs[1]].kind == Node::Constant)
    return {Machine::kConstantDivisionOps * (getBits(type) > 32
                                                 ? lanes * Machine::kDecodeSlots
                                                 : get(Instruction::Add)),
            Machine::kDivisionLatency};
  auto isConstant = [&](int input) {
    return kernel.nodes[input].kind == Node::Constant;
  };
  // A constant is no NaN, and its sign is known.
  if (instruction == Instruction::ExactMaximum &&
      llvm::any_of(node.inputs, isConstant))
    instruction = Instruction::Add;
  if (node.is<arith::SIToFPOp, arith::UIToFPOp, arith::FPToSIOp,
              arith::FPToUIOp>() &&
      (type.isInteger(64) || kernel.nodes[node.inputs[0]].type.isInteger(64)) &&
      !machine.convertsWideIntegers())
    return {lanes * Machine::kLaneConversionSlots, 2};
  // An FMA negates a factor for nothing.
  if (node.is<arith::NegFOp>() && node.isInReduction)
    return {0, 0};
  double slots = get(instruction);
  if (node.is<arith::TruncFOp>() && type.isBF16())
    return {Machine::kRoundToBFloatOps * machine.moveSlots *
                std::max(1.0, 32.0 * lanes / machine.vectorBits),
            2};
  // A reciprocal square root is a root and then a division.
  if (instruction == Instruction::Divide)
    return {slots * (node.is<math::RsqrtOp>() ? 2 : 1),
            Machine::kDivisionLatency};
  return {slots,
          instruction == Instruction::Multiply ? 1
          : instruction > Instruction::Divide
              ? slots / machine.getLatencySlots()
              : machine.additionLatency,
          instruction == Instruction::Move};
}

void tiling::describeWork(LoopNest &nest, const Kernel &kernel,
                          const Machine &machine) {
  nest.laneBits = getLaneBits(kernel);
  // How long after a step's start each node is ready, if it needs a sum.
  SmallVector<double> waits(kernel.nodes.size(), -INFINITY);
  // And how long after the loads.
  SmallVector<double> depths(kernel.nodes.size(), 0);
  for (auto [position, node] : llvm::enumerate(kernel.nodes)) {
    if (node.kind == Node::Partial)
      waits[position] = 0;
    if (node.inputs.empty() || !node.loops)
      continue;
    Price price =
        getPrice(kernel, node, machine.getLanes(nest.laneBits), machine);
    Work work{node.loops, price.slots, node.isInReduction};
    work.onlyMoves = price.onlyMoves;
    // A lookup scales its indices once for all the rows that share them.
    if (node.kind == Node::Load)
      work.loops = 0;
    for (int input : node.inputs) {
      waits[position] = std::max(waits[position], waits[input] + price.latency);
      depths[position] =
          std::max(depths[position], depths[input] + price.latency);
      work.loops |= kernel.nodes[input].loops;
    }
    const Node &input = kernel.nodes[node.inputs[0]];
    if (input.kind == Node::Load &&
        kernel.operands[input.ref].role != Access::Role::Output &&
        kernel.operands[input.ref].node == static_cast<int>(position))
      work.widensAccess = input.ref;
    nest.work.push_back(work);
  }
  if (kernel.usesVectorMath && kernel.accumulators.empty())
    nest.bodyLatency = *llvm::max_element(depths);
  // Other reductions need the slack, to cover the loads that feed them.
  nest.chainedOps = kernel.isScan() ? 0 : 1;
  for (const Accumulator &accumulator : kernel.accumulators)
    nest.chainedOps = std::max(nest.chainedOps, waits[accumulator.next]);
}
