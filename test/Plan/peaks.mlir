// An op's counts and its time describe the same work, at the peak of its own type.
// RUN: echo '{"vector": {"bits": 256, "registers": 16}, "peak_gflops": {"f32": 80, "f64": 2.5, "i32": 10}, "bandwidth_gbs": 24, "caches": [{"size_bytes": 1048576, "bandwidth_gbs": 160}]}' > %t.json
// RUN: ridge-opt %s --ridge-roofline='target=%t.json format=json output=-' -o /dev/null | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize='target=%t.json print-choices=true' -o /dev/null 2>&1 | FileCheck %s --check-prefix=LOG

// Only the row that is used is computed.
// CHECK-LABEL: "name": "one_row"
// CHECK: "op":"linalg.mul"{{.*}}"flops":256,{{.*}}"fused_into"
// LOG: linalg.negf at
// LOG: fuses linalg.mul at
// LOG-NEXT: operand 0 tensor<256x256xf32>, dense, reuse distance
// LOG: loops 1 thread(s); slots: {{[0-9.]+}} arithmetic
!m = tensor<256x256xf32>
!row = tensor<1x256xf32>
func.func @one_row(%a: !m, %b: !m) -> !row {
  %e = tensor.empty() : !m
  %product = linalg.mul ins(%a, %b : !m, !m) outs(%e : !m) -> !m
  %first = tensor.extract_slice %product[0, 0] [1, 256] [1, 1] : !m to !row
  %f = tensor.empty() : !row
  %r = linalg.negf ins(%first : !row) outs(%f : !row) -> !row
  return %r : !row
}

// 2 x 96^3 operations take 0.71 ms at 2.5 G/s, and 0.18 ms at 10 G/s.
// CHECK-LABEL: "name": "doubles"
// CHECK: "op":"linalg.matmul"{{.*}}"seconds":0.0007
!d = tensor<96x96xf64>
func.func @doubles(%a: !d, %b: !d, %c: !d) -> !d {
  %r = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  return %r : !d
}

// CHECK-LABEL: "name": "integers"
// CHECK: "op":"linalg.matmul"{{.*}}"seconds":0.0001{{[789]}}
!i = tensor<96x96xi32>
func.func @integers(%a: !i, %b: !i, %c: !i) -> !i {
  %r = linalg.matmul ins(%a, %b : !i, !i) outs(%c : !i) -> !i
  return %r : !i
}
