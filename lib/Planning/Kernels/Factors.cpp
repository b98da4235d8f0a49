// Recognizes the kernels that only sum the products of two operands.
//
// Such a kernel can use other algorithms than its written body. Those need to
// know which factor is the weights, where the other is read in overlapping
// windows, and how narrow integers are. In a quantized matmul,
//
//   sum += (extsi(x[m][k]) - 3) * extsi(w[k][n])
//
// both factors come from bytes. The 3 can be taken out of the sum, as 3 times
// the sum of each column of w, if that is known at compile time.

#include "Factors.h"

#include "ridge/Data/Quantization/NarrowFloats.h"
#include "ridge/Model/Tiling/Algorithms.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

#include <cstring>
#include <random>

using namespace mlir;
using namespace ridge;
using namespace ridge::tiling;

// So many pairs of weights give the share that saturates closely enough.
static constexpr int64_t kSampledPairs = 4096;
// The same for the share of zeros. With more weights left than the second, a
// list of them cannot win, and layers of one shape can share their search.
static constexpr int64_t kSampledWeights = 4096;
static constexpr double kLargestDensity = 0.5;

static bool isFloatProduct(const Kernel &kernel) {
  const Node &step = kernel.nodes[kernel.accumulators[0].next];
  if (step.kind != Node::Fma || !step.type.isF32())
    return false;
  auto getOperand = [&](int factor) {
    const Node *node = &kernel.nodes[factor];
    while (node->is<arith::ExtFOp>())
      node = &kernel.nodes[node->inputs[0]];
    return node->kind == Node::Load && kernel.operands[node->ref].isRegular()
               ? node->ref
               : -1;
  };
  int left = getOperand(step.inputs[0]), right = getOperand(step.inputs[1]);
  return std::min(left, right) == 0 && std::max(left, right) == 1;
}

/// The range of an integer of `bits` bits once it is extended.
static Interval getRange(unsigned bits, bool isSigned) {
  return isSigned ? Interval{llvm::minIntN(bits), llvm::maxIntN(bits)}
                  : Interval{0, int64_t(llvm::maxUIntN(bits))};
}

/// What can be proved of a node of 32 bits.
static Interval getRange(const Kernel &kernel, int position) {
  const Node &node = kernel.nodes[position];
  if (node.kind == Node::Constant) {
    int64_t value = cast<IntegerAttr>(node.attribute).getValue().getSExtValue();
    return {value, value};
  }
  if (node.is<arith::ExtSIOp, arith::ExtUIOp>())
    return getRange(kernel.nodes[node.inputs[0]].type.getIntOrFloatBitWidth(),
                    node.is<arith::ExtSIOp>());
  Operation *outside = node.kind == Node::Captured
                           ? kernel.scalars[node.ref].getDefiningOp()
                           : nullptr;
  if (isa_and_nonnull<arith::ExtSIOp, arith::ExtUIOp>(outside))
    return getRange(outside->getOperand(0).getType().getIntOrFloatBitWidth(),
                    isa<arith::ExtSIOp>(outside));
  return getRange(32, /*isSigned=*/true);
}

static std::optional<IntegerFactor> matchFactor(const Kernel &kernel,
                                                int value) {
  IntegerFactor factor;
  factor.value = factor.extended = value;
  factor.knownZero = 0;
  if (const Node &node = kernel.nodes[value]; node.is<arith::SubIOp>()) {
    factor.extended = node.inputs[0];
    factor.zero = node.inputs[1];
    if (kernel.nodes[factor.zero].loops)
      return std::nullopt;
    auto [least, most] = getRange(kernel, factor.zero);
    factor.knownZero = least == most ? std::optional(least) : std::nullopt;
  }
  const Node &extended = kernel.nodes[factor.extended];
  if (!extended.is<arith::ExtSIOp, arith::ExtUIOp>())
    return std::nullopt;
  const Node &load = kernel.nodes[extended.inputs[0]];
  if (load.kind != Node::Load || !kernel.operands[load.ref].isRegular() ||
      !(load.type.isInteger(8) ||
        (load.type.isInteger(16) && extended.is<arith::ExtSIOp>())))
    return std::nullopt;
  factor.operand = load.ref;
  factor.range = getRange(kernel, factor.extended);
  return factor;
}

/// Both factors of `sum += left * right` on 32 bits, or none.
static SmallVector<IntegerFactor, 2> matchIntegerProduct(const Kernel &kernel) {
  const Accumulator &sum = kernel.accumulators[0];
  const Node &step = kernel.nodes[sum.next];
  if (!sum.combiner || !step.is<arith::AddIOp>() || !step.type.isInteger(32))
    return {};
  bool sumIsFirst = kernel.nodes[step.inputs[0]].kind == Node::Partial;
  const Node &product = kernel.nodes[step.inputs[sumIsFirst]];
  if (!product.is<arith::MulIOp>())
    return {};
  auto left = matchFactor(kernel, product.inputs[0]),
       right = matchFactor(kernel, product.inputs[1]);
  if (!left || !right || left->operand == right->operand)
    return {};
  return {*left, *right};
}

IntegerFactor tiling::getIntegerFactor(const Kernel &kernel, int operand) {
  SmallVector<IntegerFactor, 2> both = matchIntegerProduct(kernel);
  assert(!both.empty() && "the kernel is a product of integers");
  return both[both[1].operand == operand];
}

IntegerWeights::IntegerWeights(const Kernel &kernel, int operand)
    : factor(getIntegerFactor(kernel, operand)) {
  ElementsAttr storage = kernel.operands[operand].constant->storage;
  isSplat = isa<SplatElementsAttr>(storage);
  bytes = isSplat ? cast<DenseElementsAttr>(storage).getRawData()
                  : getDenseBytes(storage, scratch);
}

int32_t IntegerWeights::operator[](int64_t offset) const {
  offset = isSplat ? 0 : offset;
  int16_t element = 0;
  if (factor.range.most > UINT8_MAX)
    std::memcpy(&element, &bytes[2 * offset], 2);
  else if (element = uint8_t(bytes[offset]); element > factor.range.most)
    element -= 256;
  return element - *factor.knownZero;
}

/// Whether every value of the whole `factor` is a signed integer of `bits`
/// bits.
static bool fits(const Kernel &kernel, const IntegerFactor &factor,
                 unsigned bits) {
  Interval zero = factor.zero < 0 ? Interval() : getRange(kernel, factor.zero);
  return llvm::isIntN(bits, factor.range.least - zero.most) &&
         llvm::isIntN(bits, factor.range.most - zero.least);
}

/// From an even sample of the weights, each paired with the next of the sample.
static double estimateSaturatingShare(const Kernel &kernel, int operand) {
  IntegerWeights weights(kernel, operand);
  int64_t count = kernel.operands[operand].constant->storage.getNumElements();
  int64_t pairs = std::min(kSampledPairs, count / 2), saturating = 0;
  for (int64_t i = 0; i < pairs; ++i)
    saturating +=
        maySaturate(weights[i * count / pairs], weights[i * count / pairs + 1]);
  return pairs ? double(saturating) / pairs : 0;
}

static std::optional<Factors> findIntegerFactors(const Kernel &kernel,
                                                 LoopNest &nest,
                                                 const Machine &machine) {
  SmallVector<IntegerFactor, 2> both = matchIntegerProduct(kernel);
  if (both.empty())
    return std::nullopt;
  auto isKnown = [&](const IntegerFactor &factor) {
    return nest.accesses[factor.operand].isConstant && factor.knownZero &&
           hasData(kernel.operands[factor.operand].constant->storage);
  };
  if (isKnown(both[0]) && !isKnown(both[1]))
    std::swap(both[0], both[1]);
  auto &activations = both[0], &weights = both[1];
  // With known weights, the activations' zero point is taken out of the sum.
  if (!fits(kernel, weights, 16) ||
      (!isKnown(weights) && (!fits(kernel, activations, 16) ||
                             nest.accesses[weights.operand].isConstant)))
    return std::nullopt;
  Factors factors{activations.operand, weights.operand, Factors::Words};
  if (!isKnown(weights) || !fits(kernel, weights, 8) ||
      activations.range.most > UINT8_MAX)
    return factors;
  factors.kind = Factors::Bytes;
  if (machine.findByteUnit() == DotUnit::MultiplyAddPairs)
    factors.saturatingShare = estimateSaturatingShare(kernel, weights.operand);
  return factors;
}

static SmallVector<Factors::Window, 2> findWindows(const Operand &activations,
                                                   const LoopNest &nest) {
  SmallVector<Factors::Window, 2> windows;
  for (const LinearIndex &index : activations.subscript) {
    LoopMask taps = index.getLoops() & nest.getReductionLoops(),
             outputs = index.getLoops() & ~taps;
    auto sharesLoops = [&](const LinearIndex &other) {
      return &other != &index && (other.getLoops() & index.getLoops());
    };
    if (!llvm::has_single_bit(taps) || !llvm::has_single_bit(outputs) ||
        llvm::any_of(activations.subscript, sharesLoops))
      continue;
    int o = llvm::countr_zero(outputs), k = llvm::countr_zero(taps);
    if (index.coefficients[o] > 0 && index.coefficients[k] > 0 &&
        !nest.loops[k].isDynamic)
      windows.push_back({o, k, index.coefficients[o], index.coefficients[k]});
  }
  return windows;
}

float tiling::readFloat(const char *bytes, int64_t offset, Type type) {
  if (float value = 0; type.isF32()) {
    std::memcpy(&value, bytes + 4 * offset, 4);
    return value;
  }
  uint16_t bits = 0;
  std::memcpy(&bits, bytes + 2 * offset, 2);
  return type.isF16() ? quantization::fromHalf(bits)
                      : quantization::fromBFloat(bits);
}

/// See Factors::density. Products that index their input plainly have sparse
/// encodings instead.
static double estimateDensity(const Kernel &kernel, const LoopNest &nest) {
  const Operand &weights = kernel.operands[nest.factors->weights];
  auto isStrided = [](const LinearIndex &index) {
    return llvm::has_single_bit(index.getLoops()) &&
           *llvm::max_element(index.coefficients) > 1;
  };
  if (weights.coded || !nest.accesses[nest.factors->weights].isConstant ||
      (nest.factors->windows.empty() &&
       llvm::none_of(kernel.operands[nest.factors->activations].subscript,
                     isStrided)))
    return 1;
  ElementsAttr storage = weights.constant->storage;
  if (!hasData(storage) || isa<SplatElementsAttr>(storage))
    return 1;
  std::vector<char> scratch;
  const char *bytes = getDenseBytes(storage, scratch).data();
  int64_t count = storage.getNumElements(), nonzeros = 0,
          samples = std::min(count, kSampledWeights);
  // An even step could meet the same tap every time.
  std::minstd_rand random;
  for (int64_t i = 0; i < samples; ++i)
    nonzeros +=
        readFloat(bytes, i * count / samples + random() % (count / samples),
                  storage.getElementType()) != 0;
  double density = std::ceil(128.0 * (nonzeros + 1) / (samples + 1)) / 128;
  return density <= kLargestDensity ? density : 1;
}

void tiling::describeFactors(LoopNest &nest, const Kernel &kernel,
                             const Machine &machine) {
  if (kernel.accumulators.size() != 1)
    return;
  nest.isFloatProduct = isFloatProduct(kernel);
  if (!kernel.takesAnyBody() || !kernel.assertions.empty() || kernel.isScan())
    return;
  auto isUsualFloat = [](const Operand &factor) {
    return getElementTypeOrSelf(factor.value).getIntOrFloatBitWidth() >= 16;
  };
  if (nest.isFloatProduct &&
      llvm::all_of(ArrayRef(kernel.operands).take_front(2), isUsualFloat)) {
    nest.isBFloatProduct =
        machine.getBFloatDotSlots() &&
        getElementTypeOrSelf(kernel.operands[0].value).isBF16() &&
        getElementTypeOrSelf(kernel.operands[1].value).isBF16();
    int coded = findCodedAccess(nest);
    int weights = coded >= 0 ? coded
                             : nest.accesses[1].isConstant ||
                                   !nest.accesses[0].isConstant;
    nest.factors = {1 - weights, weights};
    nest.factors->allowsWinograd = kernel.allowsWinograd;
  } else {
    nest.factors = findIntegerFactors(kernel, nest, machine);
  }
  if (!nest.factors)
    return;
  nest.factors->windows =
      findWindows(kernel.operands[nest.factors->activations], nest);
  if (nest.isFloatProduct)
    nest.factors->density = estimateDensity(kernel, nest);
  // A loop that neither factor varies with has no place in their panels.
  LoopMask used = nest.accesses[nest.factors->activations].getLoops() |
                  nest.accesses[nest.factors->weights].getLoops();
  for (auto [d, loop] : llvm::enumerate(nest.loops))
    if (!loop.isUnit() && !has(used, d))
      nest.factors.reset();
}
