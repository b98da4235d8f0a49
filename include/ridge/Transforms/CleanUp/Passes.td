// Ridge's clean-up pass.

include "ridge/Transforms/PassBase.td"

def ConvertToLinalg : RidgePass<"ridge-convert-to-linalg"> {
  let summary = "Convert TOSA, quant and other tensor ops to linalg, op by op";
  let description = [{
    The first step of `ridge-optimize` and `ridge-tile-loops`. Runs upstream's
    conversions on each op of TOSA or `quant`, on `linalg.softmax`, and on
    `arith` and `math` ops on tensors. An op is replaced only if all of it
    converts; otherwise it stays as it was, with a remark. Signatures do not
    change.

    ```mlir
    %0 = linalg.batch_matmul ins(%a, %b ...)  // was tosa.matmul
    ```
  }];
}

def CleanUp : RidgePass<"ridge-clean-up"> {
  let summary = "Simplify what frontends emit, so that it can be fused";
  let description = [{
    Starts with the work of `ridge-check-sizes`.
    Finds which dynamic sizes are equal, and with that turns `tensor.reshape`
    into `expand_shape` and `collapse_shape`, and broadcasts that are written as
    gathers into indexing maps. Drops the asserts that cannot fail, and merges
    equal ops. Splits a loop that a subscript divides, as in upsampling, and the
    batch loop of attention's products. Unless `strict-fp` is set, takes the
    inserted zeros out of transposed convolutions and the taps that only meet
    padding out of dilated ones, removes channels whose weights are all zero,
    ends attention over a cache at the last key that its mask leaves, and
    folds a batch norm or any other constant scale into the weights of the
    convolution or matmul before it:

    ```mlir
    %0 = linalg.conv_2d_nchw_fchw ins(%x, %scaled_weights ...)
    %1 = linalg.generic ins(%0, %shift ...) { arith.addf }
    ```
  }];
  let options = [StrictFpOption];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::cf::ControlFlowDialect", "mlir::math::MathDialect",
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect",
    "mlir::tensor::TensorDialect"
  ];
}
