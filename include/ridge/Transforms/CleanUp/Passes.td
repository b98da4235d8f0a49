// Ridge's clean-up pass.

include "ridge/Transforms/PassBase.td"

def CleanUp : RidgePass<"ridge-clean-up"> {
  let summary = "Simplify what frontends emit, so that it can be fused";
  let description = [{
    Starts with the work of `ridge-check-sizes`.
    Finds which dynamic sizes are equal, and with that turns `tensor.reshape`
    into `expand_shape` and `collapse_shape`, and broadcasts that are written as
    gathers into indexing maps. Drops the asserts that cannot fail, and merges
    equal ops. Unless `strict-fp` is set, folds a batch norm or any other
    constant scale into the weights of the convolution or matmul before it.

    ```mlir
    %0 = linalg.conv_2d_nchw_fchw ins(%x, %scaled_weights ...)
    %1 = linalg.generic ins(%0, %shift ...) { arith.addf }
    ```
  }];
  let options = [StrictFpOption];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::cf::ControlFlowDialect",
    "mlir::linalg::LinalgDialect", "mlir::memref::MemRefDialect",
    "mlir::tensor::TensorDialect"
  ];
}
