// Constants of every kind may have an encoding.

// RUN: ridge-run %s --time=false --print | FileCheck %s

!csc = tensor<2x4xi32, #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>>
!pairs = tensor<2x4xi32, #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j floordiv 4 : dense, j mod 4 : structured[2, 4])}>>
!y = tensor<2xi32>

// CHECK: result [15, 7]
// CHECK: result [20, 20]
// CHECK: result [9, 16]
// CHECK: result [4, 10]
func.func @products() -> (!y, !y, !y, !y) {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %zeros = arith.constant dense<0> : !y
  %listed = arith.constant sparse<[[0, 2], [1, 0]], [5, 7]> : !csc
  %splat = arith.constant dense<2> : !csc
  %resource = arith.constant dense_resource<matrix> : !csc
  %structured = arith.constant dense<[[0, 0, 0, 1], [1, 0, 3, 0]]> : !pairs
  %0 = linalg.matvec ins(%listed, %x : !csc, tensor<4xi32>) outs(%zeros : !y) -> !y
  %1 = linalg.matvec ins(%splat, %x : !csc, tensor<4xi32>) outs(%zeros : !y) -> !y
  %2 = linalg.matvec ins(%resource, %x : !csc, tensor<4xi32>) outs(%zeros : !y) -> !y
  %3 = linalg.matvec ins(%structured, %x : !pairs, tensor<4xi32>) outs(%zeros : !y) -> !y
  return %0, %1, %2, %3 : !y, !y, !y, !y
}

{-# dialect_resources: {builtin: {
  matrix: "0x040000000900000000000000000000000000000000000000000000000000000004000000"
}} #-}
