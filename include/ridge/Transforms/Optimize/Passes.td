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
