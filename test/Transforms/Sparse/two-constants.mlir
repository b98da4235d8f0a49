// Both factors are sparse constants that come with a dimension of size 1.
// RUN: ridge-run %s --time=false | FileCheck %s
// CHECK: check passed

func.func @f(%start: tensor<1x64x256xf32>) -> tensor<1x64x256xf32> {
  %a = arith.constant sparse<[[0, 1, 2], [0, 40, 7]], [2.0, 3.0]> : tensor<1x64x256xf32>
  %b = arith.constant sparse<[[0, 2, 200], [0, 7, 9]], [5.0, 7.0]> : tensor<1x256x256xf32>
  %0 = linalg.batch_matmul ins(%a, %b : tensor<1x64x256xf32>, tensor<1x256x256xf32>) outs(%start : tensor<1x64x256xf32>) -> tensor<1x64x256xf32>
  return %0 : tensor<1x64x256xf32>
}
