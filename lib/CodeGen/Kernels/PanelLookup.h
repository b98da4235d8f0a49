// Reads single quantized weights from the panels that a product's kernel reads.

#ifndef RIDGE_LIB_CODEGEN_KERNELS_PANELLOOKUP_H
#define RIDGE_LIB_CODEGEN_KERNELS_PANELLOOKUP_H

#include "CodedPanels.h"

namespace ridge::tiling {

/// The weight at `channel` and `step` as an f32. `panels` is the tensor of
/// bytes that `layout` packs, of codes that have at most 8 bits.
mlir::Value lookUpInPanels(mlir::ImplicitLocOpBuilder &b,
                           const PanelLayout &layout, mlir::Value panels,
                           mlir::Value channel, mlir::Value step);

} // namespace ridge::tiling

#endif // RIDGE_LIB_CODEGEN_KERNELS_PANELLOOKUP_H
