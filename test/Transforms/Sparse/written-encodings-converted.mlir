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

// REMARK-DAG: Function=plus_a_column {{.*}}dense copies of its operands, because it adds a dense term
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

// REMARK-DAG: Function=maximum {{.*}}upstream's sparsifier declines it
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
