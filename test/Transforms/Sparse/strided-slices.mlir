// RUN: ridge-run %s --pipeline=symbol-dce --check=false --time=false --print | FileCheck %s

!csr = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>

// The sparsifier's vectorizer must not take a slice with steps for contiguous.
// CHECK-LABEL: @vector_kernel_on_strided_slices
// CHECK-NEXT: result [11, 17, 5, 7]
func.func @vector_kernel_on_strided_slices() -> tensor<2x2xf32> {
  %c = arith.constant dense<[[0.0, 2.0], [0.0, 0.0]]> : tensor<2x2xf32>
  %a = sparse_tensor.convert %c : tensor<2x2xf32> to !csr
  %whole = arith.constant dense<[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]> : tensor<2x4xf32>
  %b = tensor.extract_slice %whole[0, 0][2, 2][1, 2] : tensor<2x4xf32> to tensor<2x2xf32>
  %r = linalg.matmul {ridge.sparse = {kernel = "vector", lanes = 4}}
      ins(%a, %b : !csr, tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
