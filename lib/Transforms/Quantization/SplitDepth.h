// Restates quantized products in the form that other compilers fuse.

#ifndef RIDGE_LIB_TRANSFORMS_QUANTIZATION_SPLITDEPTH_H
#define RIDGE_LIB_TRANSFORMS_QUANTIZATION_SPLITDEPTH_H

namespace mlir {
class Operation;
} // namespace mlir

namespace ridge::quantization {

/// Makes the quantized products with few rows in `root` sum over groups and
/// over the steps in a group, so that they read their weights with no reshape.
void splitDepthIntoGroups(mlir::Operation *root);

} // namespace ridge::quantization

#endif // RIDGE_LIB_TRANSFORMS_QUANTIZATION_SPLITDEPTH_H
