// Tiling changes no total of flops, remainders included.
// RUN: ridge-opt %s --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s
// RUN: ridge-opt %s --transform-interpreter --ridge-roofline="%json" -o /dev/null \
// RUN:   | %rows | FileCheck %s --check-prefixes=CHECK,TILED
// RUN: ridge-opt %s --transform-interpreter --canonicalize --cse \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries --lower-affine \
// RUN:   --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s
// RUN: ridge-opt %s --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops \
// RUN:   --ridge-roofline="%json" -o /dev/null | %rows | FileCheck %s

// CHECK: @matmul flops=1997998002 {{.*}} unknown=0
// TILED: linalg.matmul x{{[0-9]+}} flops=1344
func.func @matmul(%a: tensor<1001x999xf32>, %b: tensor<999x999xf32>, %c: tensor<1001x999xf32>) -> tensor<1001x999xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<1001x999xf32>, tensor<999x999xf32>) outs(%c : tensor<1001x999xf32>) -> tensor<1001x999xf32>
  return %r : tensor<1001x999xf32>
}

// CHECK: @conv flops=91260 {{.*}} unknown=0
// TILED: linalg.conv_2d_nhwc_hwcf x24 flops=6480
func.func @conv(%x: tensor<1x27x27x3xf32>, %w: tensor<3x3x3x10xf32>, %o: tensor<1x13x13x10xf32>) -> tensor<1x13x13x10xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
      ins(%x, %w : tensor<1x27x27x3xf32>, tensor<3x3x3x10xf32>) outs(%o : tensor<1x13x13x10xf32>) -> tensor<1x13x13x10xf32>
  return %r : tensor<1x13x13x10xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %outer, %l:3 = transform.structured.tile_using_for %matmul tile_sizes [100, 250, 64]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %inner, %k:3 = transform.structured.tile_using_for %outer tile_sizes [6, 16, 7]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %forall = transform.structured.tile_using_forall %conv tile_sizes [0, 4, 5, 6]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
