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
