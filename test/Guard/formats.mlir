// Expectations on formats hold before kernels are made and after.
// DEFINE: %{expect} = --ridge-expect="target=avx2-server strict=true" -o /dev/null
// DEFINE: %{optimize} = target=avx2-server quantize=true
// RUN: ridge-opt %s --ridge-optimize="%{optimize} apply=false" %{expect}
// RUN: ridge-opt %s --ridge-optimize="%{optimize}" %{expect}
// RUN: ridge-opt %s --ridge-optimize="%{optimize}" --ridge-emit-sparse-kernels %{expect}
// RUN: sed 's/format = "int8"/format = "quantized"/; s/"csr"/"sparse"/' %s \
// RUN:   | ridge-opt --ridge-optimize="%{optimize}" %{expect}

// RUN: not ridge-opt %s --ridge-optimize=target=avx2-server %{expect} 2>&1 | FileCheck %s --check-prefix=DENSE
// DENSE: error: linalg.matvec should have the format int8, but has dense
// RUN: sed 's/format = "int8"/format = "int4"/; s/"csr"/"CS"/' %s \
// RUN:   | not ridge-opt --ridge-optimize="%{optimize}" --ridge-emit-sparse-kernels %{expect} 2>&1 | FileCheck %s
// CHECK: error: linalg.matvec should have the format int4, but has int8-g32
// CHECK: error: linalg.matvec should have the format CS, but has CSR
// RUN: sed 's/format = "int8"/format = 8/; s/expect_vectorized/& = "yes"/' %s \
// RUN:   | not ridge-opt %{expect} 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: ridge.expect_format must be a name
// BAD: error: ridge.expect_vectorized must be true or false

!v = tensor<64xf32>
func.func @quantized(%x: !v, %y: !v) -> !v {
  %w = arith.constant dense<0.5> : tensor<64x64xf32>
  %r = linalg.matvec {ridge.precision = "int8-g32", ridge.expect_format = "int8", ridge.expect_vectorized,
                      ridge.expect_fused = false}
      ins(%w, %x : tensor<64x64xf32>, !v) outs(%y : !v) -> !v
  return %r : !v
}

!csr = tensor<64x64xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
func.func @sparse(%w: !csr {ridge.sparsity = {density = 0.1}}, %x: !v, %y: !v) -> !v {
  %r = linalg.matvec {ridge.expect_format = "csr"} ins(%w, %x : !csr, !v) outs(%y : !v) -> !v
  return %r : !v
}
