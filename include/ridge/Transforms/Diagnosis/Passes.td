// Ridge's diagnosis passes.

include "ridge/Transforms/PassBase.td"

def AttachTargetPass : RidgePass<"ridge-attach-target"> {
  let summary = "Write the target on the module as DLTI";
  let description = [{
    Later passes then need no `target` option, and other projects can read the
    cache sizes, vector width and thread count:

    ```mlir
    module attributes {dlti.target_system_spec = #dlti.target_system_spec<
      "CPU" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 32768, ...>>}
    ```
  }];
  let options = [TargetOption];
  let dependentDialects = ["::mlir::DLTIDialect"];
}

def DynamicSizeOption : ListOption<"dynamicSize", "dynamic-size", "std::string",
    "Values of dynamic sizes: SIZE for all, or NAME=SIZE such as arg0.dim0=8">;

def CostPass : Pass<"ridge-cost"> {
  let summary = "Annotate each op with what it computes and moves";
  let description = [{
    The counts are for one execution, and need no target:

    ```mlir
    linalg.matmul {ridge.cost = {bytes_read = 65536, bytes_written = 65536,
        flops = 2097152, int_ops = 0, intensity = 16.0, transcendentals = 0}}
    ```

    A count that depends on a dynamic size is a formula in a string. One that
    cannot be known is absent, and `unknown` says why.

    Also nests under a function. It then sees no callee, so calls are unknown.
  }];
  let options = [DynamicSizeOption];
}

def RooflinePass : RidgePass<"ridge-roofline"> {
  let summary = "Report each op's predicted time, its limit and what would help";
  let description = [{
    Leaves the IR as it is. `docs/reports.md` describes the formats.
  }];
  let options = [
    TargetOption, ThreadsOption, DynamicSizeOption,
    Option<"format", "format", "std::string", [{"text"}],
           "text, json, csv or html">,
    Option<"output", "output", "std::string", [{""}],
           "File to write, or - for standard output (default: standard error)">,
    Option<"top", "top", "unsigned", "20",
           "Rows of each function that the text format lists; 0 is all">,
    Option<"beforeAfter", "before-after", "bool", "false",
           "Report what ridge-optimize would decide for each op, and its gain">,
    Option<"optimizeOptions", "optimize-options", "std::string", [{""}],
           "Further options of ridge-optimize, in braces; implies before-after">,
    Option<"baseline", "baseline", "std::string", [{""}],
           "An earlier JSON report to compare the times with">,
    ListOption<"sweep", "sweep", "std::string",
               "Values of the dynamic sizes at which to price each function">
  ];
}

def ExpectPass : RidgePass<"ridge-expect"> {
  let summary = "Fail if a function or an op is not as fast as expected";
  let description = [{
    Guards performance in a test suite, with no timing. Name a target, so that
    the verdict is the same on every machine. What cannot be priced fails.
    `docs/guard.md` lists the expectations.

    ```mlir
    func.func @layer(...) attributes {ridge.max_seconds = 2.0e-3} {
      linalg.matmul {ridge.expect_bound = "compute"} ...
    ```
  }];
  let options = [
    TargetOption, ThreadsOption, DynamicSizeOption,
    Option<"maxSeconds", "max-seconds", "double", "0",
           "Budget of the public functions that have no ridge.max_seconds">,
    Option<"strict", "strict", "bool", "false",
           "Fail if nothing is checked, or an attribute is misspelt or unchecked">,
    Option<"record", "record", "std::string", [{""}],
           "Append what each budget needs to be to this file, and let it pass">
  ];
}

def TrackExpectationsPass : RidgePass<"ridge-track-expectations"> {
  let summary = "Let expectations on ops outlive the passes that replace them";
  let description = [{
    Marks the location of each op that has an expectation, and lists them on the
    module. `ridge-expect` then checks whatever stems from the op, such as its
    loops, or says that nothing does. `ridge-optimize` starts with this pass.
  }];
}
