// Reduced from random programs that once failed.
// RUN: ridge-run %s --guard --time=false --print --dynamic-size=3 | FileCheck %s

// CHECK-LABEL: @pad_of_nothing
// CHECK-NEXT: result [2, 2, 2, 2]
func.func @pad_of_nothing(%x: tensor<2x0xf32>) -> tensor<2x2xf32> {
  %two = arith.constant 2.0 : f32
  %0 = tensor.pad %x low[0, 2] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %two : f32
  } : tensor<2x0xf32> to tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
