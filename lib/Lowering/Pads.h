// Expands the pads that upstream's bufferization would write out of bounds.

#ifndef RIDGE_LIB_LOWERING_PADS_H
#define RIDGE_LIB_LOWERING_PADS_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge {

/// Marks `pad` as `nofold` if it may crop. Upstream assumes that none does, so
/// it drops a pad that keeps the shape, such as `low[-1] high[1]`, and merges a
/// crop with the pad that follows it.
void preventFoldingOfCrop(mlir::tensor::PadOp pad);

/// Replaces `pad` if it may crop its source, or if that has no elements.
void expandCroppingPad(mlir::tensor::PadOp pad, mlir::RewriterBase &rewriter);

} // namespace ridge

#endif // RIDGE_LIB_LOWERING_PADS_H
