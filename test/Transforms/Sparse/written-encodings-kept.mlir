// Ops that upstream's sparsifier lowers well are not converted.

// RUN: ridge-run %s --time=false --print --check=false | FileCheck %s
// RUN: ridge-opt %s --ridge-lower-to-llvm --remarks-filter=ridge-sparse -o /dev/null 2>&1 | count 0

!dense = tensor<2x2xf32>
!csr = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
!coo = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton)}>>
!list = tensor<4xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>
#all = affine_map<(i, j) -> (i, j)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}

// CHECK-LABEL: @sums
// CHECK: result [2, -1, 1, 4]
// CHECK: result [1, -2, 5, 3]
// CHECK: result [2, -1, 1, 4]
func.func @sums() -> (!dense, !dense, !dense) {
  %a = arith.constant dense<[[1.0, -2.0], [0.0, 3.0]]> : !csr
  %b = arith.constant dense<[[0.0, 0.0], [5.0, 0.0]]> : !coo
  %ones = arith.constant dense<1.0> : !dense
  %one = arith.constant 1.0 : f32
  %0 = linalg.add ins(%a, %ones : !csr, !dense) outs(%ones : !dense) -> !dense
  %1 = linalg.add ins(%a, %b : !csr, !coo) outs(%ones : !dense) -> !dense
  %2 = linalg.generic #each ins(%a : !csr) outs(%ones : !dense) {
  ^bb0(%x: f32, %out: f32):
    %sum = arith.addf %x, %one : f32
    linalg.yield %sum : f32
  } -> !dense
  return %0, %1, %2 : !dense, !dense, !dense
}

// CHECK-LABEL: @other_bodies
// CHECK: result [1, 0, 0, 3]
// CHECK: result [1, 4, 0, 9]
// CHECK: result [0]
func.func @other_bodies() -> (!dense, !dense, tensor<f32>) {
  %a = arith.constant dense<[[1.0, -2.0], [0.0, 3.0]]> : !csr
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !dense
  %rectified = linalg.generic #each ins(%a : !csr) outs(%empty : !dense) {
  ^bb0(%x: f32, %out: f32):
    %positive = arith.cmpf ugt, %x, %zero : f32
    %y = arith.select %positive, %x, %zero : f32
    linalg.yield %y : f32
  } -> !dense
  %b = arith.constant dense<[[1.0, -2.0], [0.0, 3.0]]> : !csr
  %squares = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%b : !csr) {
  ^bb0(%x: f32):
    %y = arith.mulf %x, %x : f32
    linalg.yield %y : f32
  } -> !csr
  %copy = sparse_tensor.convert %squares : !csr to !dense
  %nine = arith.constant dense<9.0> : tensor<f32>
  %least = linalg.reduce { arith.minimumf } ins(%squares : !csr) outs(%nine : tensor<f32>) dimensions = [0, 1]
  return %rectified, %copy, %least : !dense, !dense, tensor<f32>
}

// CHECK-LABEL: @convolution_of_a_reshape
// CHECK: result [-19, -2, 30]
func.func @convolution_of_a_reshape() -> tensor<3xf32> {
  %a = arith.constant sparse<[[1, 1], [0, 0], [0, 1]], [3.0, 1.0, -2.0]> : !csr
  %flat = tensor.collapse_shape %a [[0, 1]] : !csr into !list
  %filter = arith.constant dense<[1.0, 10.0]> : tensor<2xf32>
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %y = linalg.conv_1d ins(%flat, %filter : !list, tensor<2xf32>) outs(%zeros : tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
