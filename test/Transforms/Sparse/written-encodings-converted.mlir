// Written encodings that upstream's sparsifier crashes on, declines or gets
// wrong are converted first. Each function returns [[1, 2], [0, 3]] combined
// with another operand.

// RUN: ridge-run %s --time=false --print | FileCheck %s
// RUN: ridge-opt %s --ridge-lower-to-llvm --remarks-filter=ridge.* -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK

!dense = tensor<2x2xf32>
!csr = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>>
!unsorted = tensor<2x2xf32, #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed(nonordered))}>>
!blocks = tensor<2x2xf32, #sparse_tensor.encoding<{
  map = (i, j) -> (i : dense, j floordiv 2 : compressed, j mod 2 : dense)}>>
#all = affine_map<(i, j) -> (i, j)>

// REMARK-DAG: Function=plus_a_column {{.*}}dense copies of its operands, because it adds a constant term or a broadcast one
// CHECK-LABEL: @plus_a_column
// CHECK: {{\[\[?}}11, 12{{\]?}}, {{\[?}}20, 23]
func.func @plus_a_column() -> !dense {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !dense
  %column = arith.constant dense<[10.0, 20.0]> : tensor<2xf32>
  %a = sparse_tensor.convert %c : !dense to !csr
  %empty = tensor.empty() : !dense
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#all, affine_map<(i, j) -> (i)>, #all]
      ins(%a, %column : !csr, tensor<2xf32>) outs(%empty : !dense) -> !dense
  return %sum : !dense
}

// REMARK-DAG: Function=maximum {{.*}}upstream's sparsifier cannot skip zeros in its body
// CHECK-LABEL: @maximum
// CHECK: {{\[\[?}}4, 2{{\]?}}, {{\[?}}0, 3]
func.func @maximum() -> !dense {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !dense
  %other = arith.constant dense<[[4.0, 1.0], [-1.0, 0.0]]> : !dense
  %a = sparse_tensor.convert %c : !dense to !csr
  %empty = tensor.empty() : !dense
  %larger = linalg.max ins(%a, %other : !csr, !dense) outs(%empty : !dense) -> !dense
  return %larger : !dense
}

// REMARK-DAG: Function=blocks_squared {{.*}}converted to DCSR on every run
// CHECK-LABEL: @blocks_squared
// CHECK: {{\[\[?}}1, 8{{\]?}}, {{\[?}}0, 9]
func.func @blocks_squared() -> !dense {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !dense
  %zero = arith.constant dense<0.0> : !dense
  %a = sparse_tensor.convert %c : !dense to !blocks
  %square = linalg.matmul ins(%a, %a : !blocks, !blocks) outs(%zero : !dense) -> !dense
  return %square : !dense
}

// REMARK-DAG: Function=unsorted_plus_its_transpose {{.*}}converted to DCSR on every run
// CHECK-LABEL: @unsorted_plus_its_transpose
// CHECK: {{\[\[?}}2, 2{{\]?}}, {{\[?}}2, 6]
func.func @unsorted_plus_its_transpose() -> !dense {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !dense
  %a = sparse_tensor.convert %c : !dense to !unsorted
  %empty = tensor.empty() : !dense
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#all, affine_map<(i, j) -> (j, i)>, #all]
      ins(%a, %a : !unsorted, !unsorted) outs(%empty : !dense) -> !dense
  return %sum : !dense
}

!list = tensor<2xf32, #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>>

// REMARK-DAG: Function=plus_an_encoded_column {{.*}}dense copies of its operands
// CHECK-LABEL: @plus_an_encoded_column
// CHECK: {{\[\[?}}1, 2{{\]?}}, {{\[?}}20, 23]
func.func @plus_an_encoded_column() -> !dense {
  %c = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !dense
  %values = arith.constant dense<[0.0, 20.0]> : tensor<2xf32>
  %a = sparse_tensor.convert %c : !dense to !csr
  %column = sparse_tensor.convert %values : tensor<2xf32> to !list
  %empty = tensor.empty() : !dense
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [#all, affine_map<(i, j) -> (i)>, #all]
      ins(%a, %column : !csr, !list) outs(%empty : !dense) -> !dense
  return %sum : !dense
}

!cube = tensor<2x2x2xf32, #sparse_tensor.encoding<{map = (i, j, k) -> (i : dense, j : dense, k : compressed)}>>

// Upstream would transpose the cube, which makes its level for i the sparse one.
// REMARK-DAG: Function=cube_plus_a_transpose {{.*}}dense copies of its operands
// CHECK-LABEL: @cube_plus_a_transpose
// CHECK: result [10, 10]
func.func @cube_plus_a_transpose() -> tensor<2xf32> {
  %cube = arith.constant dense<1.0> : !cube
  %a = arith.constant dense<[[1.0, 2.0], [0.0, 3.0]]> : !csr
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (k)>],
      iterator_types = ["reduction", "reduction", "parallel"]}
      ins(%cube, %a : !cube, !csr) outs(%zeros : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %term = arith.addf %x, %y : f32
    %sum = arith.addf %out, %term : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %sums : tensor<2xf32>
}

#csc = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
#list = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

// CHECK-LABEL: @dynamic_reshapes
// CHECK: result [1, 2, 0, 3]
func.func @dynamic_reshapes() -> tensor<?x?xf32> {
  %c = arith.constant sparse<[[1, 1], [0, 0], [0, 1]], [3.0, 1.0, 2.0]> : !blocks
  %a = tensor.cast %c : !blocks to tensor<?x?xf32, #csc>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xf32, #csc> into tensor<?xf32, #list>
  %two = arith.constant 2 : index
  %square = tensor.expand_shape %flat [[0, 1]] output_shape [%two, 2] : tensor<?xf32, #list> into tensor<?x2xf32, #csc>
  %shape = arith.constant dense<[4, 1]> : tensor<2xindex>
  %column = tensor.reshape %square(%shape) : (tensor<?x2xf32, #csc>, tensor<2xindex>) -> tensor<?x?xf32, #csc>
  %result = sparse_tensor.convert %column : tensor<?x?xf32, #csc> to tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}
