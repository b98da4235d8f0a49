// linalg.index counts the loops as they were written, whatever the levels.
// RUN: ridge-run %s --print --guard --time=false | FileCheck %s

#id = affine_map<(i, j) -> (i, j)>
#csc = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
#bsr = #sparse_tensor.encoding<{map = (i, j) -> (i floordiv 2 : dense, j floordiv 2 : compressed, i mod 2 : dense, j mod 2 : dense)}>

// CHECK-LABEL: @csc
// CHECK-NEXT: [0, 0, 0, 15, 0, 7, 0, 0]
func.func @csc() -> tensor<2x4xi32> {
  %dense = arith.constant dense<[[0, 0, 0, 5], [9, 7, 0, 0]]> : tensor<2x4xi32>
  %a = sparse_tensor.convert %dense : tensor<2x4xi32> to tensor<2x4xi32, #csc>
  %zeros = arith.constant dense<0> : tensor<2x4xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x4xi32, #csc>) outs(%zeros : tensor<2x4xi32>) {
  ^bb0(%x: i32, %unused: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %y = arith.muli %x, %column : i32
    linalg.yield %y : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}

// CHECK-LABEL: @bsr
// CHECK-NEXT: [0, 0, 0, 15, 0, 7, 0, 0]
func.func @bsr() -> tensor<2x4xi32> {
  %dense = arith.constant dense<[[0, 0, 0, 5], [9, 7, 0, 0]]> : tensor<2x4xi32>
  %a = sparse_tensor.convert %dense : tensor<2x4xi32> to tensor<2x4xi32, #bsr>
  %zeros = arith.constant dense<0> : tensor<2x4xi32>
  %r = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x4xi32, #bsr>) outs(%zeros : tensor<2x4xi32>) {
  ^bb0(%x: i32, %unused: i32):
    %j = linalg.index 1 : index
    %column = arith.index_cast %j : index to i32
    %y = arith.muli %x, %column : i32
    linalg.yield %y : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
