// RUN: split-file %s %t

// A target survives the trip through DLTI, and the option wins over it.
// RUN: ridge-opt %t/plain.mlir --ridge-attach-target=target=avx512-server -o %t/attached.mlir
// RUN: FileCheck %s --check-prefix=ATTACHED --input-file=%t/attached.mlir
// RUN: mlir-opt %t/attached.mlir | ridge-opt --ridge-attach-target | diff - %t/attached.mlir
// RUN: ridge-opt %t/attached.mlir --ridge-roofline="format=json output=%t/dlti.json" -o /dev/null
// RUN: ridge-opt %t/plain.mlir --ridge-roofline="format=json output=%t/named.json target=avx512-server" -o /dev/null
// RUN: diff %t/dlti.json %t/named.json
// RUN: ridge-opt %t/attached.mlir --ridge-roofline=target=tflite 2>&1 | FileCheck %s --check-prefix=OPTION
// RUN: ridge-opt %t/plain.mlir --ridge-attach-target=target=tflite --ridge-roofline 2>&1 | FileCheck %s --check-prefix=OPTION
// ATTACHED: "CPU" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 49152 : i64,
// ATTACHED-SAME: "max_vector_op_width" = 512 : i64, "num_threads" = 40 : i64, "ridge.target" = {
// OPTION: Target tflite: 50.0 GFLOP/s, DRAM 25.0 GB/s

// RUN: ridge-opt %t/foreign.mlir --ridge-attach-target --remarks-filter=ridge.* 2>&1 | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: remark: {{.*}}taken from the host, because the module's DLTI leaves them out: {{.*}}rates
// FOREIGN: "GPU" = #dlti.target_device_spec<"max_vector_op_width" = 128 : i32>,
// FOREIGN-SAME: "CPU" = #dlti.target_device_spec<"other" = 1 : i32,
// FOREIGN-SAME: "L1_cache_size_in_bytes" = 4096 : i64, "L2_cache_size_in_bytes" = 65536 : i64, "L3_cache_size_in_bytes" = 1048576 : i64,
// FOREIGN-SAME: "max_vector_op_width" = 256 : i64, "num_threads" = 56 : i64

// RUN: not ridge-opt %t/bad.mlir --ridge-roofline 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: DLTI key 'L2_cache_size_in_bytes' must be a whole number from

//--- plain.mlir
module {}

//--- foreign.mlir
module attributes {dlti.target_system_spec = #dlti.target_system_spec<
  "CPU" = #dlti.target_device_spec<"L1_cache_size_in_bytes" = 4096 : ui32, "L2_cache_size_in_bytes" = "65536",
    "L3_cache_size_in_bytes" = 1048576 : ui64, "max_vector_width" = 256 : i32, "num_threads" = 56 : i32, "other" = 1 : i32>,
  "GPU" = #dlti.target_device_spec<"max_vector_op_width" = 128 : i32>>} {}

//--- bad.mlir
module attributes {dlti.target_system_spec = #dlti.target_system_spec<
  "CPU" = #dlti.target_device_spec<"L2_cache_size_in_bytes" = "large">>} {}
