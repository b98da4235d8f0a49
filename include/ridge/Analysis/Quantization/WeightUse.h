// Recognizes the ops that read a matrix of weights: products and gathers.

#ifndef RIDGE_ANALYSIS_QUANTIZATION_WEIGHTUSE_H
#define RIDGE_ANALYSIS_QUANTIZATION_WEIGHTUSE_H

#include "ridge/Analysis/ConstantView.h"
#include "ridge/Model/Quantization/ProductCost.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace ridge::quantization {

/// A sum of products of two inputs: a matmul in any form, or a convolution.
struct Product {
  mlir::linalg::LinalgOp op;
  mlir::OpOperand *weights, *activations;
  /// The loops that are not of extent 1, by who varies with them: both inputs,
  /// the activations, the weights; and the reduction.
  llvm::SmallVector<unsigned> batch, rows, columns, depth;
  /// Of every loop. Only those of rows may be dynamic.
  llvm::SmallVector<int64_t> extents;

  /// Whether `op` sums products of floats, whatever its indexing maps.
  static bool hasBody(mlir::linalg::LinalgOp op);
  /// Takes input `position` as the weights. The error says why that fails.
  static llvm::Expected<Product> get(mlir::linalg::LinalgOp op,
                                     unsigned position);

  llvm::SmallVector<int64_t> extentsOf(llvm::ArrayRef<unsigned> loops) const;
  /// `rows` is dynamic if any of its loops is.
  ProductShape shape() const;
};

/// Constant storage as channels by depth. Each of the two is a row-major run of
/// axes, given as a size and a stride.
struct WeightMatrix {
  using Axes = llvm::SmallVector<std::pair<int64_t, int64_t>, 2>;

  mlir::ElementsAttr storage;
  int64_t offset = 0;
  Axes channelAxes, depthAxes;

  int64_t channels() const;
  int64_t depth() const;
  bool operator==(const WeightMatrix &other) const;
  /// A hash of its values and its layout, by which statistics name it. The
  /// storage must have data.
  std::string getFingerprint() const;
};

/// One op's use of weights.
struct WeightUse {
  enum Origin { Constant, Elided, Argument };

  mlir::linalg::LinalgOp op;
  /// One of these two is set. A gather's channels are its table's rows.
  std::optional<Product> product;
  mlir::tensor::ExtractOp gather;
  Origin origin = Constant;
  /// An argument has no storage.
  WeightMatrix matrix;

  mlir::Value weights() const;
};

/// Nothing if `op` reads no weights, and an error, which says why, if it reads
/// some that cannot be quantized.
llvm::Expected<std::optional<WeightUse>>
findWeightUse(mlir::linalg::LinalgOp op);

/// `value` before the reshapes, slices, transposes and broadcasts that made it.
mlir::Value skipDataMovement(mlir::Value value);

} // namespace ridge::quantization

#endif // RIDGE_ANALYSIS_QUANTIZATION_WEIGHTUSE_H
