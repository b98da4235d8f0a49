// The record that ridge-quantize leaves on an op, and the weights behind it.

#ifndef RIDGE_ANALYSIS_QUANTIZATION_QUANTIZEDPRODUCT_H
#define RIDGE_ANALYSIS_QUANTIZATION_QUANTIZEDPRODUCT_H

#include "ridge/Analysis/Quantization/WeightUse.h"
#include "ridge/Data/Quantization/QuantizedMatrix.h"

namespace ridge::quantization {

/// On an op with quantized weights: the decision, with every candidate.
constexpr llvm::StringLiteral kQuantizedAttrName = "ridge.quantized";
/// On the op that turns stored weights into floats: the name of their format.
constexpr llvm::StringLiteral kFormatAttrName = "ridge.format";

/// The types of the constants that hold the parts of a matrix.
llvm::SmallVector<mlir::RankedTensorType>
getPartTypes(mlir::MLIRContext *context, const WeightLayout &layout,
             int64_t channels, int64_t depth);

/// A product as ridge-quantize leaves it.
struct QuantizedProduct {
  Product product;
  const WeightFormat *format;
  bool roundsActivations;
  /// The rows that it was priced for, which matters if they are dynamic.
  int64_t plannedRows;
  /// The op that makes floats of the parts, and those.
  mlir::linalg::GenericOp dequantize;
  llvm::SmallVector<mlir::ElementsAttr> parts;

  /// Nothing if `op` is no such product, or has been rearranged since.
  static std::optional<QuantizedProduct> get(mlir::Operation *op);
};

} // namespace ridge::quantization

#endif // RIDGE_ANALYSIS_QUANTIZATION_QUANTIZEDPRODUCT_H
