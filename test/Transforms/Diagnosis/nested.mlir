// Passes that nest under a function give what they give on the module.
// RUN: ridge-opt %s --ridge-attach-target=target=neoverse-n1 -o %t.mlir
// DEFINE: %{both} = ridge-cost{dynamic-size=dynamic.arg0.dim0=8},ridge-select-tiles
// RUN: ridge-opt %t.mlir --pass-pipeline='builtin.module(%{both})' -o %t.whole
// RUN: ridge-opt %t.mlir --pass-pipeline='builtin.module(func.func(%{both}))' -o %t.nested
// RUN: FileCheck %s < %t.nested
// RUN: grep -v 'call @' %t.whole > %t.expected
// RUN: grep -v 'call @' %t.nested | diff - %t.expected
// RUN: mlir-opt %t.mlir --load-pass-plugin=%plugin --pass-pipeline='builtin.module(func.func(%{both}))' \
// RUN:   | diff - %t.nested

// The module is not a nested pass's to change, so strict-fp is recorded on the function.
// RUN: ridge-opt %t.mlir --pass-pipeline='builtin.module(func.func(ridge-select-tiles{strict-fp}))' -o %t.strict
// RUN: FileCheck %s --check-prefix=STRICT < %t.strict
// RUN: ridge-opt %t.strict --ridge-apply-tiles=strict-fp | not grep strict_fp
// STRICT: func.func @global_weights({{.*}} attributes {ridge.strict_fp}

// RUN: not ridge-opt %s --pass-pipeline='builtin.module(func.func(ridge-select-tiles{search=none}))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD
// BAD: error: unknown search 'none'

!m = tensor<64x64xf32>
ml_program.global private @weights(dense<0.5> : !m) : !m
func.func private @external()

// CHECK-LABEL: func @global_weights
// CHECK: linalg.matmul {ridge.cost = {{.*}}flops = 524288 {{.*}} ridge.schedule = {{.*}}pack = [1]
func.func @global_weights(%a: !m, %c: !m) -> !m {
  %w = ml_program.global_load_const @weights : !m
  %r = linalg.matmul ins(%a, %w : !m, !m) outs(%c : !m) -> !m
  return %r : !m
}

// CHECK-LABEL: func @dynamic
// CHECK: linalg.negf {ridge.cost = {{.*}}flops = 8 :
func.func @dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.negf ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func @caller
// CHECK: call @global_weights{{.*}}unknown = "the callee is not known"
func.func @caller(%a: !m) -> !m {
  %r = call @global_weights(%a, %a) : (!m, !m) -> !m
  return %r : !m
}
