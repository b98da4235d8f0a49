// Recognizes the kernels that only sum the products of two operands.

#ifndef RIDGE_LIB_PLANNING_KERNELS_FACTORS_H
#define RIDGE_LIB_PLANNING_KERNELS_FACTORS_H

#include "ridge/Planning/Kernels/Kernel.h"

namespace ridge::tiling {

/// A factor of 32 bits that is `extend(element) - zero`.
struct IntegerFactor {
  /// The operand that the element is of.
  int operand = -1;
  /// Nodes: the whole factor, the extended element, and the zero point or -1.
  int value = -1, extended = -1, zero = -1;
  /// The range of the extended element.
  Interval range;
  /// The zero point, if it is a constant.
  std::optional<int64_t> knownZero;
};

/// The factor of the integer product `kernel` that reads `operand`.
IntegerFactor getIntegerFactor(const Kernel &kernel, int operand);

/// Reads the weights of an integer product, less their zero point. They must be
/// a constant with data, and that a known one.
class IntegerWeights {
public:
  IntegerWeights(const Kernel &kernel, int operand);
  /// `offset` is in the constant's storage.
  int32_t operator[](int64_t offset) const;

private:
  IntegerFactor factor;
  std::vector<char> scratch;
  llvm::ArrayRef<char> bytes;
  bool isSplat;
};

/// The element at `offset` of weights of f32, f16 or bf16.
float readFloat(const char *bytes, int64_t offset, mlir::Type type);

/// Whether multiplying two neighbouring weights by unsigned bytes can give a
/// sum that does not fit 16 bits.
constexpr bool maySaturate(int32_t first, int32_t second) {
  return 255 * (first + second) > INT16_MAX ||
         255 * (first + second) < INT16_MIN;
}

/// Sets what `nest` knows of the factors. Its accesses are described already.
void describeFactors(LoopNest &nest, const Kernel &kernel,
                     const Machine &machine);

} // namespace ridge::tiling

#endif // RIDGE_LIB_PLANNING_KERNELS_FACTORS_H
