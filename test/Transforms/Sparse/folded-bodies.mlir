// Reductions whose bodies come down to one of their arguments.
// RUN: ridge-run %s --print --guard --time=false | FileCheck %s

#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
!list = tensor<4xi32, #list>

// CHECK-LABEL: @times_zero
// CHECK-NEXT: [3]
func.func @times_zero() -> tensor<i32> {
  %dense = arith.constant dense<[0, 5, 0, 7]> : tensor<4xi32>
  %a = sparse_tensor.convert %dense : tensor<4xi32> to !list
  %init = arith.constant dense<3> : tensor<i32>
  %r = linalg.reduce ins(%a : !list) outs(%init : tensor<i32>) dimensions = [0] (%x: i32, %sum: i32) {
    %zero = arith.constant 0 : i32
    %term = arith.muli %zero, %x : i32
    %y = arith.subi %sum, %term : i32
    linalg.yield %y : i32
  }
  return %r : tensor<i32>
}

// CHECK-LABEL: @last
// CHECK-NEXT: [7]
func.func @last() -> tensor<i32> {
  %dense = arith.constant dense<[0, 5, 0, 7]> : tensor<4xi32>
  %a = sparse_tensor.convert %dense : tensor<4xi32> to !list
  %init = arith.constant dense<3> : tensor<i32>
  %r = linalg.reduce ins(%a : !list) outs(%init : tensor<i32>) dimensions = [0] (%x: i32, %sum: i32) {
    %none = arith.xori %sum, %sum : i32
    %y = arith.addi %x, %none : i32
    linalg.yield %y : i32
  }
  return %r : tensor<i32>
}
