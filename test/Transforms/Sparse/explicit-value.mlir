// A linalg op reads every stored entry as the encoding's explicitVal, whichever
// kernel or copy it runs with.

// RUN: ridge-run %s --time=false --print | FileCheck %s

// CHECK-LABEL: @product
// CHECK: result [2, 2, 2,
#ones = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed), explicitVal = 1.0 : f32, implicitVal = 0.0 : f32}>
func.func @product() -> tensor<2x16xf32> {
  %dense = arith.constant dense<[[5.0, 0.0, 7.0], [0.0, 3.0, 0.0]]> : tensor<2x3xf32>
  %a = sparse_tensor.convert %dense : tensor<2x3xf32> to tensor<2x3xf32, #ones>
  %b = arith.constant dense<1.0> : tensor<3x16xf32>
  %zeros = arith.constant dense<0.0> : tensor<2x16xf32>
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32, #ones>, tensor<3x16xf32>) outs(%zeros : tensor<2x16xf32>) -> tensor<2x16xf32>
  return %r : tensor<2x16xf32>
}

// CHECK-LABEL: @on_dense_copies
// CHECK: result [1, 0.5, 1, 0.5, 1, 0.5]
func.func @on_dense_copies() -> tensor<2x3xf32> {
  %a = arith.constant dense<[[5.0, 0.0, 7.0], [0.0, 3.0, 0.0]]> : tensor<2x3xf32, #ones>
  %half = arith.constant dense<0.5> : tensor<2x3xf32>
  %r = linalg.max ins(%a, %half : tensor<2x3xf32, #ones>, tensor<2x3xf32>) outs(%half : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
