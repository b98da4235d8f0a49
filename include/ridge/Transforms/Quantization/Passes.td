// Ridge's quantization passes.

include "ridge/Transforms/PassBase.td"

def Quantize : RidgePass<"ridge-quantize"> {
  let summary = "Choose and apply the precision of constant weights";
  let description = [{
    Narrows the weights of ops that memory limits, to the format with the best
    balance of measured error and predicted time. The result is plain linalg:

    ```mlir
    %y = linalg.matvec ins(%weights, %x : ...) outs(%zeros : ...)
    ```

    becomes

    ```mlir
    %groups = linalg.generic ins(%codes, %scales : ...)
        attrs = {ridge.format = "int8-g32"} ...
    %steps = tensor.expand_shape %x [[0, 1]] ...
    %y = linalg.generic ins(%groups, %steps : ...) outs(%zeros : ...)
        attrs = {ridge.quantized = {format = "int8-g32", ...}} ...
    ```

    `ridge.precision` on an op or a function pins a format, or is `"keep"`.
  }];
  let options = !listconcat([TargetOption, ThreadsOption, StrictFpOption],
                            PrecisionOptions.all, [
    ListOption<"dynamicSize", "dynamic-size", "std::string",
               "Sizes to plan for where dimensions are dynamic">,
    Option<"enable", "enable", "bool", "true",
           "If false, only check the other options">
  ]);
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
    "mlir::tensor::TensorDialect"
  ];
}

def EmitQuantizedKernels : RidgePass<"ridge-emit-quantized-kernels"> {
  let summary = "Generate the kernels of products with quantized weights";
  let description = [{
    Selects and applies tiles for just the products that have a
    `ridge.quantized`. Each becomes a call, with the ops that fuse into it.

    ```mlir
    %0 = call @ridge_quantized(%x, %panels) : (...) -> tensor<4096xf32>
    ```
  }];
  let options = [TargetOption, ThreadsOption];
  let dependentDialects = KernelDialects.all;
}
