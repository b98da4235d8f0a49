// An expectation on a TOSA op follows it through linalg into its kernel.
// DEFINE: %{passes} = --ridge-optimize=target=avx2-server --ridge-expect="target=avx2-server strict=true"
// RUN: ridge-opt %s %{passes} -o /dev/null
// RUN: sed 's/"compute"/"memory"/; s/expect_fused}/expect_fused = false}/' %s \
// RUN:   | not ridge-opt %{passes} 2>&1 | FileCheck %s
// CHECK: error: tosa.matmul should be memory-bound, but is compute-bound
// CHECK: error: tosa.abs should not be fused, but shares its loops with other ops

!m = tensor<1x128x128xf32>
func.func @layer(%a: !m, %b: !m) -> !m {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %h = tosa.matmul %a, %b, %zero, %zero {ridge.expect_bound = "compute", ridge.expect_vectorized}
      : (!m, !m, tensor<1xf32>, tensor<1xf32>) -> !m
  %y = tosa.abs %h {ridge.expect_fused} : (!m) -> !m
  return %y : !m
}
