// Generates the kernel that multiplies activations by panels of narrow weights.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_PRODUCTKERNEL_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_PRODUCTKERNEL_H

#include "ridge/Model/Quantization/ProductCost.h"
#include "ridge/Transforms/Kernel/KernelBuilder.h"

namespace ridge::quant {

struct ProductKernel {
  WeightLayout layout;
  ProductSchedule schedule;
  /// Its rows are not used; `rows` is.
  ProductShape shape;
  Index rows;

  bool roundsActivations() const { return schedule.dot != DotUnit::None; }
  int64_t numBlocks() const {
    return layout.paddedDepth(shape.depth) / kBlockDepth;
  }
  int64_t numPanels() const {
    return llvm::divideCeil(shape.columns, schedule.lanes);
  }
  int64_t panelBytes() const {
    return schedule.lanes * layout.channelBytes(shape.depth);
  }
  /// How many panels apart those of a register tile are. Where they divide
  /// evenly, each goes on where it ended, as one stream through the whole
  /// kernel.
  int64_t panelGap() const {
    return numPanels() % schedule.panels ? 1 : numPanels() / schedule.panels;
  }
  /// Codes of 8 bits are made signed for a unit that has no unsigned form.
  bool flipsCodes() const {
    return schedule.dot == DotUnit::Sdot && layout.bits == 8;
  }

  // A block of prepared activations is a record of 32-bit words: the values;
  // then, for integer weights, what one step of the zero point adds to the sum
  // (or all of them, if the zero is fixed), and the step of rounded values.
  int64_t offsetWord() const {
    return kBlockDepth / (roundsActivations() ? 4 : 1);
  }
  int64_t stepWord() const { return offsetWord() + 1; }
  int64_t recordWords() const { return offsetWord() + 2 * layout.isInteger(); }
};

/// A code in byte 1 or 2 of a word is converted where it is, which saves a
/// shift. Its activation is divided by two to this power to make up for that.
constexpr int inPlaceShift(int64_t step) { return step % 4 % 3 * 8; }

/// Returns scratch memory with a record for each block of each row of `input`,
/// which is contiguous f32.
mlir::Value prepareActivations(KernelBuilder &b, const ProductKernel &kernel,
                               mlir::Value input);

/// Writes the product of `records` and the bytes of `panels` to `output`.
void emitProduct(KernelBuilder &b, const ProductKernel &kernel,
                 mlir::Value records, mlir::Value panels, mlir::Value output);

/// A vector constant with `value` in every lane.
mlir::Value splat(KernelBuilder &b, mlir::VectorType type, double value);

} // namespace ridge::quant

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_PRODUCTKERNEL_H
