// Weights that are elided when the code is generated are transformed as it runs.
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server --remarks-filter=ridge-tiles -o %t.mlir 2>&1 | FileCheck %s
// RUN: ridge-run %s --function=large --fill-elided --time=false --output=%t.early.npy
// RUN: ridge-run %t.mlir --function=large --fill-elided --time=false --pipeline= --output=%t.late.npy
// RUN: %python -c "import numpy as np; a, b = (np.load('%t.' + x + '.npy') for x in ('early', 'late')); \
// RUN:   assert np.linalg.norm(a - b) < 1e-5 * np.linalg.norm(a)"

// CHECK: Function=large {{.*}} algorithm winograd-4x4{{.*}}; predicted
func.func @large(%x: tensor<1x30x30x64xf32>, %y: tensor<1x28x28x40xf32>) -> tensor<1x28x28x40xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<3x3x64x40xf32>
  %0 = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x30x30x64xf32>, tensor<3x3x64x40xf32>)
    outs(%y : tensor<1x28x28x40xf32>) -> tensor<1x28x28x40xf32>
  return %0 : tensor<1x28x28x40xf32>
}

// With so few pixels, larger weights cost more than the products save.
// CHECK: Function=few_pixels
// CHECK-NOT: algorithm winograd
// CHECK-SAME: predicted
func.func @few_pixels(%x: tensor<1x4x4x1024xf32>, %y: tensor<1x2x2x2048xf32>) -> tensor<1x2x2x2048xf32> {
  %w = arith.constant dense_resource<__elided__> : tensor<3x3x1024x2048xf32>
  %0 = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x4x4x1024xf32>, tensor<3x3x1024x2048xf32>)
    outs(%y : tensor<1x2x2x2048xf32>) -> tensor<1x2x2x2048xf32>
  return %0 : tensor<1x2x2x2048xf32>
}
