// RUN: ridge-opt %s --ridge-select-tiles=target=avx2-server | FileCheck %s
// RUN: ridge-opt %s --ridge-optimize=target=avx2-server | FileCheck %s --check-prefix=CODE
// RUN: ridge-run %s --target=avx2-server --dynamic-size=3 --time=false | FileCheck %s --check-prefix=RAN
// RUN: ridge-run %s --pipeline=ridge-apply-tiles --dynamic-size=3 --time=false | FileCheck %s --check-prefix=RAN
// RAN-COUNT-2: check passed

// RUN: sed 's/layout = .1, 0./layout = [1, 1]/' %s | not ridge-opt --ridge-optimize 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: illegal ridge.schedule: 'layout' must name each of the output's 2 axes once

!x = tensor<1x64x7x7xf32>
!padded = tensor<1x64x9x9xf32>
!w = tensor<64x64x3x3xf32>

// Between the convolutions the channels lie innermost. The result is as written.
// CHECK-LABEL: @chain
// CHECK: linalg.conv_2d_nchw_fchw {{.*}}layout = [0, 2, 3, 1]
// CHECK: linalg.conv_2d_nchw_fchw
// CHECK-NOT: layout
// CHECK: return
// CODE-LABEL: @chain
// CODE-NOT: linalg.
// CODE: call @{{.*}} -> tensor<1x9x9x64xf32>
// CODE-NEXT: arith.constant
// CODE-NEXT: call @{{.*}} -> tensor<1x64x7x7xf32>
func.func @chain(%x: !padded) -> !x {
  %w = arith.constant dense<0.125> : !w
  %zero = arith.constant 0.0 : f32
  %start = arith.constant dense<0.0> : !x
  %0 = linalg.conv_2d_nchw_fchw ins(%x, %w : !padded, !w) outs(%start : !x) -> !x
  %1 = tensor.pad %0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
  ^bb0(%n: index, %c: index, %h: index, %v: index):
    tensor.yield %zero : f32
  } : !x to !padded
  %2 = linalg.conv_2d_nchw_fchw ins(%1, %w : !padded, !w) outs(%start : !x) -> !x
  return %2 : !x
}

// A layout that the user wrote is obeyed, and undone for readers that are no kernels.
// CODE-LABEL: @written
// CODE: call @{{.*}} -> tensor<5x?xf32>
// CODE: linalg.transpose
func.func @written(%a: tensor<?x5xf32>, %b: tensor<5x5xf32>) -> (tensor<?x5xf32>, tensor<?x5xf32>) {
  %0 = linalg.matmul {ridge.schedule = {layout = [1, 0]}}
    ins(%a, %b : tensor<?x5xf32>, tensor<5x5xf32>) outs(%a : tensor<?x5xf32>) -> tensor<?x5xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<?x5xf32>, tensor<5x5xf32>) outs(%a : tensor<?x5xf32>) -> tensor<?x5xf32>
  return %0, %1 : tensor<?x5xf32>, tensor<?x5xf32>
}
