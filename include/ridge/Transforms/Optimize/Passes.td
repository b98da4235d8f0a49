// The pass that makes and applies the whole plan.

include "ridge/Transforms/PassBase.td"

def PlanPass : RidgePass<"ridge-plan"> {
  let summary = "Choose precision, encodings and tiles together, and apply them";
  let description = [{
    The main step of `ridge-optimize`, whose options it has. It does the work of
    `ridge-quantize`, `ridge-select-encodings`, `ridge-select-tiles` and
    `ridge-apply-tiles` from one plan, so no schedule is searched twice.
  }];
  let options = !listconcat([
    TargetOption, ThreadsOption, StrictFpOption, SearchOption, SignaturesOption,
    Option<"quantize", "quantize", "bool", "false",
           "Narrow the weights of memory-bound ops">,
    ListOption<"dynamicSize", "dynamic-size", "std::string",
               "Sizes to plan for where dimensions are dynamic">,
    Option<"winograd", "winograd", "bool", "true",
           "Let convolutions use Winograd's algorithm">,
    Option<"apply", "apply", "bool", "true",
           "Generate kernels; if false, every choice is only recorded">,
    Option<"printChoices", "print-choices", "bool", "false",
           "Print each kernel's choice and demands to standard error">
  ], PrecisionOptions.all);
  let dependentDialects = KernelDialects.all;
}

def AddVersions : RidgePass<"ridge-add-versions"> {
  let summary = "Copy functions for the dynamic sizes that want other kernels";
  let description = [{
    A step of `ridge-optimize`, whose options it has. Where a public function is
    predicted to gain a tenth at a size of 1, of 2 to 16, or of more, it gets a
    private copy, which the later steps plan for that size.
    `ridge-lower-to-llvm` makes each call pick one.

    ```mlir
    func.func @f(%x: tensor<?x8xf32>) attributes {ridge.versions = [@f.size1]}
    ```
  }];
  let options = [
    TargetOption, ThreadsOption, StrictFpOption,
    Option<"versions", "versions", "std::string", [{"auto"}],
           "Which versions to make: auto, always or never">,
    Option<"quantize", "quantize", "bool", "false",
           "Count on the precision of weights to follow their bound">,
    ListOption<"dynamicSize", "dynamic-size", "std::string",
               "Sizes that the functions themselves are planned for">,
    Option<"winograd", "winograd", "bool", "true",
           "Let convolutions use Winograd's algorithm">
  ];
  let dependentDialects = [
    "mlir::affine::AffineDialect", "mlir::arith::ArithDialect",
    "mlir::cf::ControlFlowDialect", "mlir::math::MathDialect",
    "mlir::linalg::LinalgDialect", "mlir::tensor::TensorDialect"
  ];
}
