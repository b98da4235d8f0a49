// Reads single quantized weights from the panels that a product's kernel reads.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_LOOKUPS_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_LOOKUPS_H

#include "CodeGen/Kernels/CodedPanels.h"

namespace ridge::quantization {

/// The weight at `channel` and `step` as an f32. `panels` is the tensor of
/// bytes that `layout` packs, of codes that have at most 8 bits.
mlir::Value lookUpInPanels(mlir::ImplicitLocOpBuilder &b,
                           const tiling::PanelLayout &layout,
                           mlir::Value panels, mlir::Value channel,
                           mlir::Value step);

} // namespace ridge::quantization

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_LOOKUPS_H
