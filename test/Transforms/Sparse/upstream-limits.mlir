// Formats that would crash upstream's sparsifier here are not chosen.

// RUN: ridge-run %s --pipeline=ridge-select-encodings --time=false

!T = tensor<64x64x64xf32>
!M = tensor<64x64xf32>

func.func @sum_with_broadcast(%m: !M) -> !T {
  %t = arith.constant sparse<[[0, 1, 2], [9, 9, 9]], [1.0, 2.0]> : !T
  %empty = tensor.empty() : !T
  %wide = linalg.broadcast ins(%m : !M) outs(%empty : !T) dimensions = [2]
  %few = arith.constant sparse<[[3, 4]], [5.0]> : !M
  %tall = linalg.broadcast ins(%few : !M) outs(%empty : !T) dimensions = [2]
  %first = linalg.add ins(%t, %tall : !T, !T) outs(%empty : !T) -> !T
  %second = linalg.add ins(%first, %wide : !T, !T) outs(%empty : !T) -> !T
  return %second : !T
}

func.func @blocks_outside_a_matrix_product(%x: !M) -> !M {
  %a = arith.constant sparse<[[4, 8], [4, 9], [4, 10], [4, 11]], [1.0, 2.0, 3.0, 4.0]> : !M
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %a : !M, !M) outs(%x : !M) {
    ^bb0(%first: f32, %second: f32, %out: f32):
      %product = arith.mulf %first, %second : f32
      %sum = arith.addf %out, %product : f32
      linalg.yield %sum : f32
  } -> !M
  return %y : !M
}
