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
    %weights = tensor.collapse_shape %groups [[0], [1, 2]] ...
    %y = linalg.generic ins(%weights, %x : ...) outs(%zeros : ...)
        attrs = {ridge.quantized = {format = "int8-g32", ...}} ...
    ```

    `ridge.precision` on an op or a function pins a format, or is `"keep"`.
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption,
    Option<"maxError", "max-error", "double", "0.05",
           "Limit on each op's relative RMS error">,
    Option<"qualityWeight", "quality-weight", "double", "0.6",
           "Weight of quality against speed, from 0 to 1">,
    ListOption<"formats", "formats", "std::string",
               "Formats or families to consider (all)">,
    Option<"activations", "activations", "std::string", [{"auto"}],
           "Round activations to int8: auto, keep or int8">,
    ListOption<"samples", "samples", "std::string",
               ".npy files of activations to measure errors on">,
    Option<"errorBudget", "error-budget", "double", "0",
           "Limit on the combined error of a function's ops; 0 is none">,
    Option<"narrowCompute", "narrow-compute", "bool", "false",
           "Let compute-bound ops use a faster int8 unit">,
    ListOption<"dynamicSize", "dynamic-size", "std::string",
               "Sizes to plan for where dimensions are dynamic">,
    Option<"enable", "enable", "bool", "true",
           "If false, only check the other options">
  ];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::linalg::LinalgDialect",
    "mlir::tensor::TensorDialect"
  ];
}

def EmitQuantizedKernels : RidgePass<"ridge-emit-quantized-kernels"> {
  let summary = "Generate kernels that widen quantized weights in registers";
  let description = [{
    A step of `ridge-optimize`. Each product that has a `ridge.quantized`
    becomes a call, with its weights packed for the target's vectors.

    ```mlir
    %0 = call @ridge_quantized(%x, %panels) : (...) -> tensor<4096xf32>
    ```
  }];
  let options = [TargetOption, ThreadsOption];
  let dependentDialects = [
    "mlir::arith::ArithDialect", "mlir::bufferization::BufferizationDialect",
    "mlir::cf::ControlFlowDialect",
    "mlir::func::FuncDialect", "mlir::linalg::LinalgDialect",
    "mlir::LLVM::LLVMDialect", "mlir::memref::MemRefDialect",
    "mlir::scf::SCFDialect", "mlir::tensor::TensorDialect",
    "mlir::vector::VectorDialect"
  ];
}
